package discord

import (
	"net/http"
	"sync/atomic"
	"time"
)

// serverClock is a transport that estimates Discord's time from the Date header of its responses. It measures from
// there with the monotonic clock, so a wrong or stepped wall clock does not affect it.
type serverClock struct {
	next   http.RoundTripper
	sample atomic.Pointer[clockSample]
}

type clockSample struct {
	serverTime, receivedAt time.Time
}

func (c *serverClock) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := c.next.RoundTrip(request)
	if err == nil && response.StatusCode == http.StatusOK {
		if serverTime, err := http.ParseTime(response.Header.Get("Date")); err == nil {
			c.sample.Store(&clockSample{serverTime, time.Now()})
		}
	}
	return response, err
}

// estimateTime returns the local time until Discord has responded.
func (c *serverClock) estimateTime() time.Time {
	if sample := c.sample.Load(); sample != nil {
		return sample.serverTime.Add(time.Since(sample.receivedAt))
	}
	return time.Now()
}
