package web_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/app"
	"noughts/bots/web"
)

func TestIndexUsesAcceptLanguage(t *testing.T) {
	routes := http.NewServeMux()
	web.New(web.Options{Translations: app.New(app.Options{}).Translations()}).Mount(routes)
	for accepted, parts := range map[string][]string{
		"ja, fr-CH;q=0.9, en;q=0.5": {`lang="fr"`, ">Envoyer<"},
		"":                          {`lang="en"`, ">Send<"},
	} {
		request, response := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://localhost/", nil), httptest.NewRecorder()
		request.Header.Set("Accept-Language", accepted)
		routes.ServeHTTP(response, request)
		for _, part := range parts {
			assert.Contains(t, response.Body.String(), part)
		}
	}
}

func TestPageTranslationKeysExistInCatalog(t *testing.T) {
	paths, err := filepath.Glob("page/*")
	require.NoError(t, err)
	entries, keyCount := app.New(app.Options{}).Translations().LookupAdapterStrings(web.Name, "").Entries, 0
	entries["language"], entries["translations"] = "", ""
	patterns := map[string]*regexp.Regexp{".html": regexp.MustCompile(`\${(.*?)}`), ".js": regexp.MustCompile(`\btranslate\("(.*?)"`)}
	for _, path := range paths {
		if pattern := patterns[filepath.Ext(path)]; pattern != nil {
			source, err := os.ReadFile(path)
			require.NoError(t, err)
			for _, match := range pattern.FindAllSubmatch(source, -1) {
				assert.Contains(t, entries, string(match[1]), path)
				keyCount++
			}
		}
	}
	assert.NotZero(t, keyCount)
}
