package bots

import (
	"context"
	"errors"
	"net/netip"
)

// AccessControl does for the page what a chat service does for its own users: it decides who may use a name, who is the
// admin, and how fast they may write.
type AccessControl interface {
	// SignIn assigns a free name to the request's browser. It returns one of the errors below if that may not use the name.
	SignIn(context.Context, SignInRequest) (SignInResult, error)
	// CreateLinkSecret returns a SignInRequest.LinkSecret for the name of user, and revokes the previous one.
	CreateLinkSecret(ctx context.Context, user UserID) (Secret, error)
	IsAdmin(ctx context.Context, user UserID) (bool, error)
	// AllowRequest counts a request that stores data without an Event, and reports whether it is within the rate limit.
	AllowRequest(user UserID) bool
}

// Secret is a random credential. It is never logged, and only its hash is stored.
type Secret string

// SignInRequest is a browser's request to use a name.
type SignInRequest struct {
	Person Person
	// NameKey is equal for all spellings of the name, whose Person.ID may differ.
	NameKey      string
	BrowserToken Secret
	// LinkSecret, if set, is from a sign-in link for this name or from the admin's link.
	LinkSecret    Secret
	ClientAddress netip.Addr
}

// SignInResult is a successful sign-in.
type SignInResult struct {
	// Person has the ID and the handle of the spelling that was used first.
	Person Person
	// IsNew is true if the name was free, so that no other browser may use it.
	IsNew bool
}

// The rejections of AccessControl.SignIn.
var (
	ErrNameTaken    = errors.New("the name belongs to another browser")
	ErrInvalidLink  = errors.New("the link has expired or has been used")
	ErrTooManyNames = errors.New("too many new names from one address")
)

// UserDataCache is a Platform that holds its users' messages in this process.
type UserDataCache interface {
	// EvictUser discards what was written by user or only for them, once their account has been erased.
	EvictUser(user UserID)
}
