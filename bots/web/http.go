package web

import (
	"embed"
	"encoding/json"
	"html"
	"io"
	"io/fs"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/gorilla/websocket"

	"noughts/bots"
)

//go:embed page
var pageFiles embed.FS

// upgrader rejects cross-origin requests, by default.
var upgrader = websocket.Upgrader{ReadBufferSize: 512, WriteBufferPool: new(sync.Pool)}

// Mount registers the page, its pictures and its WebSocket endpoint on mux.
func (p *Page) Mount(mux *http.ServeMux) {
	files, _ := fs.Sub(pageFiles, "page") // The name is a valid path.
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(files))
	routes.HandleFunc("GET /{$}", p.serveIndex)
	routes.HandleFunc("GET /pictures/{key}", p.servePNG)
	routes.HandleFunc("GET /animations/{key}", p.serveGIF)
	routes.HandleFunc("GET /socket", p.serveSocket)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if !p.isAllowedHost(r.Host) {
			http.Error(w, "This page does not answer to that host name. Add it to web.hosts.", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		// A page on another port of this host also sends the cookie.
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		routes.ServeHTTP(w, r)
	})
}

func (p *Page) serveSocket(w http.ResponseWriter, r *http.Request) {
	if !p.sessionSlots.TryAcquire(1) {
		http.Error(w, "This page has too many connections. Try again later.", http.StatusServiceUnavailable)
		return
	}
	header := http.Header{}
	address, _ := netip.ParseAddrPort(r.RemoteAddr) // Clients without an IP address share the zero one.
	credentials := bots.SignInRequest{BrowserToken: renewBrowserToken(header, r), ClientAddress: address.Addr()}
	socket, err := upgrader.Upgrade(w, r, header)
	if err != nil {
		p.sessionSlots.Release(1)
		return
	}
	s, query := newSession(socket, credentials, getRequestLanguage(r)), r.URL.Query()
	name, hasLink := query.Get("name"), query.Has("link")
	// Returning frees the request's buffers.
	go func() {
		defer p.sessionSlots.Release(1)
		p.serveSession(s, name, hasLink)
	}()
}

// isAllowedHost prevents DNS rebinding, which would pass the origin check. An IP address cannot be rebound.
func (p *Page) isAllowedHost(hostAndPort string) bool {
	host := (&url.URL{Host: hostAndPort}).Hostname()
	if _, err := netip.ParseAddr(host); err == nil {
		return true
	}
	matchesHost := func(allowed string) bool { return strings.EqualFold(allowed, host) }
	return matchesHost("localhost") || slices.ContainsFunc(p.options.AllowedHosts, matchesHost)
}

func getRequestLanguage(r *http.Request) bots.Language {
	// Sessions and caches retain the result. The header lists the preferred languages first.
	const maxLanguageBytes = 128
	header := r.Header.Get("Accept-Language")
	if len(header) > maxLanguageBytes {
		header = strings.Clone(header[:max(0, strings.LastIndexByte(header[:maxLanguageBytes], ','))])
	}
	return bots.Language(header)
}

func (p *Page) translate(language bots.Language, key string) string {
	return p.options.Translations.LookupAdapterStrings(Name, language).Entries[key]
}

// serveIndex replaces each ${key} in index.html with its translation, and passes all of them to the scripts.
func (p *Page) serveIndex(w http.ResponseWriter, r *http.Request) {
	index, _ := pageFiles.ReadFile("page/index.html") // An embedded file is always readable.
	translations := p.options.Translations.LookupAdapterStrings(Name, getRequestLanguage(r))
	translationsJSON, _ := json.Marshal(translations.Entries) // Marshaling strings cannot fail.
	translations.Entries["language"], translations.Entries["translations"] = string(translations.Language), string(translationsJSON)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	renewBrowserToken(w.Header(), r)
	_, _ = io.WriteString(w, os.Expand(string(index), func(key string) string { return html.EscapeString(translations.Entries[key]) }))
}
