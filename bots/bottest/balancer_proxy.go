package bottest

import (
	"io"
	"maps"
	"net/http"
)

// ServeHTTP forwards r, without its body, to the next replica that accepts a connection, and relays any status. It
// rotates independently of Post, so that a bot's probes do not change which replica receives an event.
func (b *Balancer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.mu.Lock()
	urls, firstIndex := b.replicaURLs, b.nextProxyIndex
	b.nextProxyIndex++
	b.mu.Unlock()
	for i := range urls {
		request, err := http.NewRequestWithContext(r.Context(), r.Method, urls[(firstIndex+i)%len(urls)]+r.URL.Path, nil)
		if err != nil {
			break
		}
		request.Header = r.Header.Clone()
		request.Header.Del("Connection")
		if response, err := b.client.Do(request); err == nil {
			maps.Copy(w.Header(), response.Header)
			w.WriteHeader(response.StatusCode)
			_, _ = io.Copy(w, response.Body)
			_ = response.Body.Close()
			return
		}
	}
	w.WriteHeader(http.StatusBadGateway)
}
