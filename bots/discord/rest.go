package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/bwmarrin/discordgo"

	"noughts/bots"
)

func init() {
	// The logger is process-wide. discordgo's log can contain tokens, and its errors are returned to the caller anyway.
	discordgo.Logger = func(int, int, string, ...any) {}
}

var (
	// errTokenExpired also covers the token of an interaction that was never acknowledged.
	errTokenExpired         = fmt.Errorf("%w: the interaction token is expired or unknown", bots.ErrRejected)
	errAlreadyAcknowledged  = fmt.Errorf("%w: the interaction is already acknowledged", bots.ErrRejected)
	errEphemeralUnreachable = fmt.Errorf("%w: an ephemeral message requires a valid interaction token", bots.ErrMessageNotFound)
	errNoChannelAccess      = fmt.Errorf("%w: the bot is not a member and has no valid interaction token for the message", bots.ErrChatInaccessible)
	errThreadArchived       = fmt.Errorf("%w: the thread is archived", bots.ErrMessageNotFound)
	errEntryPointOmitted    = fmt.Errorf("%w: the command list omits the Entry Point command", bots.ErrRejected)
	errForcedEphemeral      = fmt.Errorf("%w: the guild forces responses to be ephemeral", bots.ErrChatInaccessible)
)

// restClient disables discordgo's rate limit waits and retries, which ignore the context and block other messages.
type restClient struct {
	baseURL string
	// unauthenticatedSession keeps the bot token out of requests that use an interaction token.
	botSession, unauthenticatedSession *discordgo.Session
	transport                          *rateLimitTransport
	clock                              *serverClock
}

type restRequest struct {
	method, path string
	// bucketKey groups the bot token requests that share a rate limit.
	bucketKey string
	// payload, if not nil, is sent as JSON.
	payload any
	upload  upload
}

func newRESTClient(options Options) *restClient {
	transport := newRateLimitTransport(options)
	clock := &serverClock{next: transport}
	return &restClient{
		baseURL:                options.APIURL.JoinPath("v10").String(),
		botSession:             newSession("Bot "+options.Token, clock),
		unauthenticatedSession: newSession("", transport),
		transport:              transport,
		clock:                  clock,
	}
}

func newSession(authorization string, transport http.RoundTripper) *discordgo.Session {
	session, _ := discordgo.New(authorization) // It never returns an error.
	session.Client = &http.Client{Transport: transport, Timeout: 20 * time.Second}
	session.ShouldRetryOnRateLimit, session.MaxRestRetries = false, 0
	return session
}

func (r *restClient) callWithBotToken(ctx context.Context, request restRequest, result any) error {
	if err := r.transport.waitForBotTokenCall(ctx); err != nil {
		return err
	}
	bucket := r.botSession.Ratelimiter.GetBucket(request.method + request.bucketKey)
	if !bucket.TryLock() {
		return bots.RateLimitError{RetryAfter: 100 * time.Millisecond}
	}
	if delay := r.botSession.Ratelimiter.GetWaitTime(bucket, 1); delay > 0 {
		bucket.Unlock()
		return bots.RateLimitError{RetryAfter: delay}
	}
	return r.sendRequest(ctx, r.botSession, bucket, request, result)
}

// callWithInteractionToken uses a throwaway bucket, because discordgo would leak one bucket per token.
func (r *restClient) callWithInteractionToken(ctx context.Context, request restRequest, result any) error {
	return r.sendRequest(ctx, r.unauthenticatedSession, discordgo.NewRatelimiter().LockBucket(""), request, result)
}

// sendRequest unlocks bucket, which the caller must have locked.
func (r *restClient) sendRequest(ctx context.Context, session *discordgo.Session, bucket *discordgo.Bucket, request restRequest, result any) error {
	contentType := "application/json"
	var body []byte
	if request.payload != nil {
		var err error
		if body, err = json.Marshal(request.payload); err != nil {
			bucket.Unlock()
			return err
		}
	}
	var form *[]byte
	if request.upload.chunks != nil {
		form = formBufferPool.Get().(*[]byte)
		*form = appendForm((*form)[:0], body, request.upload)
		contentType, body = formContentType, *form
	}
	response, err := session.RequestWithLockedBucket(request.method, r.baseURL+request.path, contentType, body, bucket, 0, discordgo.WithContext(ctx))
	if err == nil && form != nil {
		// After an error the transport may still be reading form.
		formBufferPool.Put(form)
	}
	if err != nil {
		return translateError(err, request, session == r.botSession)
	} else if result == nil {
		return nil
	}
	return json.Unmarshal(response, result)
}

// translateError maps err to the errors of package bots. It omits the URL, which can contain a token.
func translateError(err error, request restRequest, usedBotToken bool) error {
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		return urlErr.Err
	}
	restErr, ok := errors.AsType[*discordgo.RESTError](err)
	if !ok {
		return errors.New("invalid response from Discord")
	}
	status := restErr.Response.StatusCode
	if restErr.Message == nil || status >= http.StatusInternalServerError {
		restErr.Message = &discordgo.APIErrorMessage{Message: http.StatusText(status)}
	}
	detail := fmt.Errorf("HTTP %d, code %d: %s", status, restErr.Message.Code, restErr.Message.Message)
	sentinel := errorsByCode[restErr.Message.Code]
	switch {
	case status >= http.StatusInternalServerError:
		return detail
	case status == http.StatusUnauthorized && usedBotToken:
		return bots.ErrInvalidToken
	case status == http.StatusUnauthorized:
		sentinel = errTokenExpired
	case restErr.Message.Code == discordgo.ErrCodeMissingPermissions && request.upload.chunks != nil:
		sentinel = bots.ErrNoPictures
	case sentinel == nil:
		sentinel = bots.ErrRejected
	}
	return fmt.Errorf("%w (%w)", sentinel, detail)
}

const errCodeEntryPointOmitted, errCodeNoMutualGuild, errCodeUploadsLimited = 50240, 50278, 400001

var errorsByCode = map[int]error{
	discordgo.ErrCodeUnknownWebhook:                        errTokenExpired,
	discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged: errAlreadyAcknowledged,
	discordgo.ErrCodeUnknownMessage:                        bots.ErrMessageNotFound,
	discordgo.ErrCodePerformedOperationOnArchivedThread:    errThreadArchived,
	discordgo.ErrCodeUnknownChannel:                        bots.ErrChatInaccessible,
	discordgo.ErrCodeUnknownGuild:                          bots.ErrChatInaccessible,
	discordgo.ErrCodeMissingAccess:                         bots.ErrChatInaccessible,
	discordgo.ErrCodeMissingPermissions:                    bots.ErrChatInaccessible,
	discordgo.ErrCodeCannotSendMessagesToThisUser:          bots.ErrChatInaccessible,
	discordgo.ErrCodeThreadIsLocked:                        bots.ErrChatInaccessible,
	errCodeUploadsLimited:                                  bots.ErrNoPictures,
	errCodeEntryPointOmitted:                               errEntryPointOmitted,
	errCodeNoMutualGuild:                                   bots.ErrChatInaccessible,
}
