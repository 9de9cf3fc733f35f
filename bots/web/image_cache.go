package web

import (
	"net/http"
	"slices"
	"strconv"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"noughts/bots"
)

const (
	maxPictures       = 4096
	maxAnimationBytes = 4 << 20
)

// imageKey includes the reader, because anyone can compute the key of a position, and a response would confirm a guess
// at hidden marks.
type imageKey struct {
	// reader is empty for a public picture.
	reader bots.UserID
	key    string
}

// imageCache holds the pictures of recent messages: the render function of each PNG, and GIFs up to maxAnimationBytes.
type imageCache struct {
	staticImages, animations *lru.Cache[imageKey, *bots.Picture]

	mu             sync.Mutex
	animationBytes int
}

func newImageCache() *imageCache {
	c := &imageCache{}
	// The constructors fail only if the size is not positive.
	c.staticImages, _ = lru.New[imageKey, *bots.Picture](maxPictures)
	c.animations, _ = lru.NewWithEvict(maxPictures, func(_ imageKey, evicted *bots.Picture) { c.animationBytes -= cap(evicted.GIF) })
	return c
}

// put caches picture for reader, and returns it without its GIF, so that a message can retain it indefinitely.
func (c *imageCache) put(reader bots.UserID, picture *bots.Picture) *bots.Picture {
	key := imageKey{reader, picture.Key}
	if picture.GIF != nil {
		c.putAnimation(key, picture)
		withoutGIF := *picture
		withoutGIF.GIF, picture = nil, &withoutGIF
	}
	c.staticImages.Add(key, picture)
	return picture
}

func (c *imageCache) putAnimation(key imageKey, picture *bots.Picture) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.animations.Remove(key)
	c.animations.Add(key, picture)
	for c.animationBytes += cap(picture.GIF); c.animationBytes > maxAnimationBytes; {
		c.animations.RemoveOldest()
	}
}

// findPicture returns the picture that r requests, if it is public or was shown to a user of the requesting browser.
func (p *Page) findPicture(cache *lru.Cache[imageKey, *bots.Picture], r *http.Request) (*bots.Picture, bool) {
	for _, reader := range append(p.listSignedInUsers(r), "") {
		if picture, found := cache.Get(imageKey{reader, r.PathValue("key")}); found {
			return picture, true
		}
	}
	return nil, false
}

func (p *Page) servePNG(w http.ResponseWriter, r *http.Request) {
	if picture, found := p.findPicture(p.images.staticImages, r); found {
		serveImage(w, "image/png", picture.PNG()...)
	} else {
		http.NotFound(w, r)
	}
}

func (p *Page) serveGIF(w http.ResponseWriter, r *http.Request) {
	if picture, found := p.findPicture(p.images.animations, r); found {
		serveImage(w, "image/gif", picture.GIF)
	} else {
		// A redirect is not cached, so the animation is shown if it is rendered again.
		http.Redirect(w, r, "../pictures/"+r.PathValue("key"), http.StatusFound)
	}
}

func serveImage(w http.ResponseWriter, mediaType string, parts ...[]byte) {
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Cache-Control", "private, max-age=3600")
	// With chunked encoding, each part would cost several writes to the socket.
	image := slices.Concat(parts...)
	w.Header().Set("Content-Length", strconv.Itoa(len(image)))
	_, _ = w.Write(image)
}
