package bottest

import (
	"bytes"
	"context"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// FakeServer is the part of Platform that the fake Discord and Telegram servers share by embedding it.
type FakeServer struct {
	// Context is canceled by Close.
	Context context.Context
	// MarkReady closes the Ready channel. It is idempotent.
	MarkReady func()

	transcript Transcript
	ready      chan struct{}
	stop       func()
	lastID     atomic.Int64
}

// Listen initializes s, serves handler on network until Close, and returns the base URL.
func (s *FakeServer) Listen(network Network, handler http.Handler) (url string, err error) {
	ctx, cancel := context.WithCancel(context.Background())
	s.Context, s.ready, s.MarkReady = ctx, make(chan struct{}), sync.OnceFunc(func() { close(s.ready) })
	url, stop, err := Serve(network, handler)
	s.stop = func() { cancel(); stop() }
	return url, err
}

// Close stops the server and closes its connections.
func (s *FakeServer) Close() { s.stop() }

// Transcript implements Chat.
func (s *FakeServer) Transcript() *Transcript { return &s.transcript }

// Ready implements Platform.
func (s *FakeServer) Ready() <-chan struct{} { return s.ready }

// AllocateID returns 1, 2, 3 and so on.
func (s *FakeServer) AllocateID() int64 { return s.lastID.Add(1) }

// Fault is a failure mode of one of the bot's API calls.
type Fault string

// The faults.
const (
	NoFault Fault = ""
	// FaultHang blocks until the caller cancels, and the call has no effect.
	FaultHang Fault = "a timeout"
	// FaultLostResponse applies the call, and then closes the connection without a response.
	FaultLostResponse Fault = "a lost reply"
	// FaultSlow applies the call after SlowCallDelay.
	FaultSlow        Fault = "a slow call"
	FaultServerError Fault = "a 5xx"
	// FaultRateLimited and FaultLongRateLimited return 429 with a Retry-After of one second and of LongRetryAfter.
	FaultRateLimited     Fault = "a 429"
	FaultLongRateLimited Fault = "a 429 with a long wait"
	FaultBlocked         Fault = "a blocked chat"
	FaultNoPermission    Fault = "lost permission"
	// FaultNoPictures fails only a call that carries a picture.
	FaultNoPictures Fault = "pictures forbidden"
	// FaultNoAnimations fails only a call that carries a GIF, on a platform that has a separate permission for them.
	FaultNoAnimations Fault = "animations forbidden"
)

// The durations of faults.
const (
	SlowCallDelay  = 1500 * time.Millisecond
	LongRetryAfter = 245 * time.Second
)

// Call describes an API call that responds, posts or edits.
type Call struct {
	RoomID int64
	// IsResponse is true for the response to a command or a press.
	IsResponse bool
	// HasPicture is true for any picture, and HasAnimation only for a GIF.
	HasPicture, HasAnimation bool
}

// FaultInjector selects a Fault for each call.
type FaultInjector struct {
	faultFunc atomic.Pointer[func(Call) Fault]
}

// SetFaultFunc sets the function that selects faults, which is called concurrently. Nil disables faults.
func (f *FaultInjector) SetFaultFunc(faultFunc func(Call) Fault) { f.faultFunc.Store(&faultFunc) }

// ApplyFault applies FaultHang, FaultLostResponse and FaultSlow itself, and returns any other fault for the fake server to encode.
// If fault is NoFault, the fake server must apply the call and run finish before it responds.
func (f *FaultInjector) ApplyFault(r *http.Request, call Call) (fault Fault, finish func()) {
	if faultFunc := f.faultFunc.Load(); faultFunc != nil && *faultFunc != nil {
		fault = (*faultFunc)(call)
	}
	switch {
	case fault == FaultHang:
		<-r.Context().Done()
		panic(http.ErrAbortHandler)
	case fault == FaultLostResponse:
		return NoFault, func() { panic(http.ErrAbortHandler) }
	case fault == FaultSlow:
		time.Sleep(SlowCallDelay)
		fault = NoFault
	case fault == FaultNoPictures && !call.HasPicture, fault == FaultNoAnimations && !call.HasAnimation:
		fault = NoFault
	}
	return fault, func() {}
}

// RetryAfter returns the delay in the 429 response for f.
func (f Fault) RetryAfter() time.Duration {
	if f == FaultLongRateLimited {
		return LongRetryAfter
	}
	return time.Second
}

// SlidingWindowLimiter limits the number of calls in any period. It is not safe for concurrent use.
type SlidingWindowLimiter struct {
	callTimes []time.Time
}

// TryAcquire counts a call and returns the remaining calls, or returns retryAfter if limit calls were made in period.
func (l *SlidingWindowLimiter) TryAcquire(limit int, period time.Duration) (remaining int, retryAfter time.Duration) {
	now := time.Now()
	for len(l.callTimes) > 0 && now.Sub(l.callTimes[0]) >= period {
		l.callTimes = l.callTimes[1:]
	}
	if len(l.callTimes) >= limit {
		return 0, l.callTimes[0].Add(period).Sub(now)
	}
	l.callTimes = append(l.callTimes, now)
	return limit - len(l.callTimes), 0
}

// Form is a request's body: JSON, or the parts of a multipart form.
type Form struct {
	JSON  []byte
	Parts map[string]FormPart
}

// FormPart is a field, or an upload if Filename is set.
type FormPart struct {
	Filename string
	Data     []byte
}

var bodyBufferPool = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// ReadForm reads and parses the body of r.
func ReadForm(r *http.Request) (Form, error) {
	body := bodyBufferPool.Get().(*bytes.Buffer)
	defer bodyBufferPool.Put(body)
	body.Reset()
	if _, err := body.ReadFrom(r.Body); err != nil {
		// The client disconnected, which is not a violation.
		panic(http.ErrAbortHandler)
	}
	mediaType, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch {
	case body.Len() == 0:
		return Form{}, nil
	case mediaType == "application/json":
		return Form{JSON: bytes.Clone(body.Bytes())}, nil
	case mediaType != "multipart/form-data":
		return Form{}, errors.New("the body is neither JSON nor a multipart form")
	}
	data := bytes.NewBuffer(make([]byte, 0, body.Len()+bytes.MinRead))
	form, parts := Form{Parts: map[string]FormPart{}}, multipart.NewReader(body, parameters["boundary"])
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return form, nil
		} else if err != nil {
			return Form{}, err
		}
		start := data.Len()
		if _, err := data.ReadFrom(part); err != nil {
			return Form{}, err
		}
		form.Parts[part.FormName()] = FormPart{part.FileName(), slices.Clip(data.Bytes()[start:])}
	}
}
