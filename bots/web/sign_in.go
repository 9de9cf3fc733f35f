package web

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"noughts/bots"
)

const (
	// CookieName is the cookie that holds a browser's token.
	CookieName = "noughts_browser"
	// cookieTTL is the longest that browsers allow. Each visit renews it.
	cookieTTL = 400 * 24 * time.Hour
	// signInTTL is how long a session's requests rely on one sign-in. The next one keeps the name from expiring.
	signInTTL = 10 * time.Minute
)

// browserTokenPattern matches the results of rand.Text, which may become longer.
var browserTokenPattern = regexp.MustCompile(`^[A-Z2-7]{26,64}$`)

// getBrowserToken returns "" unless r has a well-formed token.
func getBrowserToken(r *http.Request) bots.Secret {
	if cookie, err := r.Cookie(CookieName); err == nil && browserTokenPattern.MatchString(cookie.Value) {
		return bots.Secret(strings.Clone(cookie.Value))
	}
	return ""
}

// renewBrowserToken returns the token of r or a new one, and adds its cookie to header.
func renewBrowserToken(header http.Header, r *http.Request) bots.Secret {
	token := getBrowserToken(r)
	if token == "" {
		token = bots.Secret(rand.Text())
	}
	// With SameSiteStrictMode a link from another site would arrive without the cookie, and so replace it. The default
	// path is the page's directory, also behind a proxy.
	header.Add("Set-Cookie", (&http.Cookie{
		Name: CookieName, Value: string(token), MaxAge: int(cookieTTL.Seconds()), HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: r.Header.Get("X-Forwarded-Proto") == "https" || strings.HasPrefix(r.Header.Get("Origin"), "https:"),
	}).String())
	header.Set("Cache-Control", "no-store")
	return token
}

// FormatAdminLink returns the link that sends secret to the page at pageURL. Like that of a sign-in link, the secret is
// in the fragment, which a browser puts in no request and no Referer header.
func FormatAdminLink(pageURL string, secret bots.Secret) string {
	return pageURL + "/#admin=" + string(secret)
}

// startSession signs s in as name. If hasLink, the first request on the socket has the link's secret.
func (p *Page) startSession(s *session, name string, hasLink bool) (err error) {
	if s.person, err = parsePerson(name); err != nil {
		return rejectionError{closeInvalidName, p.translate(s.language, err.Error())}
	}
	s.credentials.Person, s.credentials.NameKey = s.person, computeNameKey(s.person.Handle)
	var first Request
	if hasLink {
		_ = s.socket.SetReadDeadline(time.Now().Add(writeTimeout)) // A socket that has failed also fails the read.
		if first, err = s.readRequest(); err != nil {
			return err
		}
		_ = s.socket.SetReadDeadline(time.Time{})
	}
	s.person, err = p.signIn(s, first.LinkSecret)
	return err
}

// signIn returns a rejectionError unless the browser of s may use its name.
func (p *Page) signIn(s *session, linkSecret bots.Secret) (bots.Person, error) {
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	request := s.credentials
	request.LinkSecret = linkSecret
	result, err := p.options.AccessControl.SignIn(ctx, request)
	switch {
	case errors.Is(err, bots.ErrNameTaken):
		return s.person, rejectionError{closeInvalidName, p.translate(s.language, "name.taken")}
	case errors.Is(err, bots.ErrTooManyNames):
		return s.person, rejectionError{closeInvalidName, p.translate(s.language, "name.too_many")}
	case errors.Is(err, bots.ErrInvalidLink):
		return s.person, rejectionError{closeInvalidLink, p.translate(s.language, "name.invalid_link")}
	case err != nil:
		return s.person, errReconnect
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if s.signInExpiry = time.Now().Add(signInTTL); result.IsNew {
		// These sessions date from before the name was erased.
		for other := range p.sessions {
			if other.person.ID == result.Person.ID && other.credentials.BrowserToken != request.BrowserToken {
				delete(p.sessions, other)
				other.signInExpiry = time.Time{}
				_ = other.socket.Close()
			}
		}
	}
	return result.Person, nil
}

// errReconnect makes the page connect again in a second.
var errReconnect = rejectionError{websocket.CloseTryAgainLater, "could not sign in; try again"}

// renewSignIn signs s in again if its sign-in has expired.
func (p *Page) renewSignIn(s *session) error {
	p.mu.Lock()
	isCurrent := time.Now().Before(s.signInExpiry)
	p.mu.Unlock()
	if isCurrent {
		return nil
	}
	person, err := p.signIn(s, "")
	if err == nil && person != s.person {
		return errReconnect
	}
	return err
}

// createSignInLink returns the response to Request.CreateLink.
func (p *Page) createSignInLink(s *session) Response {
	if !p.options.AccessControl.AllowRequest(s.person.ID) {
		return p.newNoteResponse(s, "rate_limited")
	}
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	secret, err := p.options.AccessControl.CreateLinkSecret(ctx, s.person.ID)
	if err != nil {
		return p.newNoteResponse(s, "link.failed")
	}
	return Response{SignInLink: "#" + url.Values{"name": {s.person.Name}, "secret": {string(secret)}}.Encode()}
}

// EvictUser implements bots.UserDataCache. The user's sessions stay open, and take the name again with their next request.
func (p *Page) EvictUser(user bots.UserID) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.history.deleteUserMessages(user)
	for s := range p.sessions {
		if s.person.ID == user {
			s.signInExpiry = time.Time{}
			s.sendUpdate(Update{SignedOut: true})
		}
	}
}

// listSignedInUsers returns the users as whom the browser of r has a session.
func (p *Page) listSignedInUsers(r *http.Request) (users []bots.UserID) {
	token := getBrowserToken(r)
	p.mu.Lock()
	defer p.mu.Unlock()
	for s := range p.sessions {
		if s.credentials.BrowserToken == token {
			users = append(users, s.person.ID)
		}
	}
	return users
}
