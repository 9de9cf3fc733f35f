package web_test

import (
	"net/http"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/web"
)

func TestEvictedAnimationRedirectsToPNG(t *testing.T) {
	page := web.New(web.Options{})
	s := servePage(t, page, nil)
	for _, key := range []string{"0", "1", "2", "3", "4", "4", "4"} {
		picture := newCheckerboardPicture(key, 1, 1)
		picture.GIF = make([]byte, 1<<20)
		_, err := page.Post(t.Context(), bots.Address{Chat: bots.Chat{ID: "lobby"}}, bots.Screen{Picture: picture})
		require.NoError(t, err)
		assert.NotNil(t, picture.GIF, "Post must not modify the picture")
	}
	for key, expected := range []string{"image/png", "image/gif", "image/gif", "image/gif", "image/gif"} {
		status, header := s.fetchPath("/animations/"+strconv.Itoa(key), "localhost")
		assert.Equal(t, http.StatusOK, status)
		assert.Equal(t, expected, header.Get("Content-Type"), key)
	}
	status, _ := s.fetchPath("/animations/unknown", "localhost")
	assert.Equal(t, http.StatusNotFound, status)
}
