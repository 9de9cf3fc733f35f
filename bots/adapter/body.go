package adapter

import (
	"bytes"
	"errors"
	"net/http"
)

// MaxBodySize is several times the size of the largest update, which embeds one or two whole messages.
const MaxBodySize = 256 << 10

// maxPreallocatedSize caps the buffer allocated from the untrusted Content-Length.
const maxPreallocatedSize = 16 << 10

// ReadBody returns the body of r. On failure it writes an error response to w and returns false.
func ReadBody(w http.ResponseWriter, r *http.Request) ([]byte, bool) {
	body := bytes.NewBuffer(make([]byte, 0, min(max(r.ContentLength, 0), maxPreallocatedSize)+bytes.MinRead))
	_, err := body.ReadFrom(http.MaxBytesReader(w, r.Body, MaxBodySize))
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		http.Error(w, "the request body exceeds 256 KiB", http.StatusRequestEntityTooLarge)
	} else if err != nil {
		http.Error(w, "the request body is truncated", http.StatusBadRequest)
	}
	return body.Bytes(), err == nil
}
