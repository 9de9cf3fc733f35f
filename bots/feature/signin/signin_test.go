package signin_test

import (
	"fmt"
	"log/slog"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/feature/signin"
	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/store"
	"noughts/store/storetest"
)

func openService(t *testing.T, url string, eventsPerSecond int) (*signin.Service, *store.Store) {
	t.Helper()
	backend, err := store.ParseBackend(url)
	require.NoError(t, err)
	db, err := store.Open(t.Context(), backend)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })
	service, _ := signin.New(db, eventsPerSecond, slog.New(slog.DiscardHandler))
	return service, db
}

func newRequest(account bots.UserID, nameKey string, browser bots.Secret) bots.SignInRequest {
	return bots.SignInRequest{Person: bots.Person{ID: account, Handle: account.LocalID()}, NameKey: nameKey, BrowserToken: browser}
}

func trySignIn(t *testing.T, service *signin.Service, request bots.SignInRequest) error {
	_, err := service.SignIn(t.Context(), request)
	return err
}

func TestOneOfConcurrentBrowsersGetsName(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		_, db := openService(t, url, 25)
		var wg sync.WaitGroup
		var ownerCount atomic.Int32
		for i := range 8 {
			// Separate services share no lock, like separate processes.
			service, _ := signin.New(db, 25, slog.New(slog.DiscardHandler))
			wg.Go(func() {
				if err := trySignIn(t, service, newRequest(bots.UserID(fmt.Sprint("web:spelling", i%2)), "ann", bots.Secret(fmt.Sprint(i)))); err == nil {
					ownerCount.Add(1)
				} else {
					assert.ErrorIs(t, err, bots.ErrNameTaken)
				}
			})
		}
		wg.Wait()
		assert.EqualValues(t, 1, ownerCount.Load())
	})
}

func TestEachFormat3SpellingGoesToItsFirstBrowser(t *testing.T) {
	service, db := openService(t, storetest.NewDatabase(t, "sqlite"), 25)
	for _, account := range []bots.UserID{"web:ann_lee", "web:annlee"} {
		_, err := db.UpdateProfile(t.Context(), match.Person{ID: match.PlayerID(account), Name: "Ann"}, func(*profile.Profile) error { return nil })
		require.NoError(t, err)
	}
	for _, account := range []bots.UserID{"web:ann_lee", "web:annlee"} {
		result, err := service.SignIn(t.Context(), newRequest(account, "annlee", bots.Secret(account)))
		require.NoError(t, err)
		assert.Equal(t, account, result.Person.ID)
		require.ErrorIs(t, trySignIn(t, service, newRequest(account, "annlee", "second")), bots.ErrNameTaken)
	}
	require.ErrorIs(t, trySignIn(t, service, newRequest("web:a_nn_lee", "annlee", "second")), bots.ErrNameTaken)
}

func TestLinksExpireAndAddBoundedNumberOfBrowsers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		service, db := openService(t, storetest.NewDatabase(t, "sqlite"), 25)
		require.NoError(t, trySignIn(t, service, newRequest("web:ann", "ann", "first")))
		openLink := func(browser bots.Secret, delay time.Duration) (err error) {
			request := newRequest("web:ann", "ann", browser)
			request.LinkSecret, err = service.CreateLinkSecret(t.Context(), "web:ann")
			require.NoError(t, err)
			time.Sleep(delay)
			return trySignIn(t, service, request)
		}
		require.ErrorIs(t, openLink("late", 15*time.Minute), bots.ErrInvalidLink)
		for i := range 12 {
			require.NoError(t, openLink(bots.Secret(fmt.Sprint(i)), 15*time.Minute-time.Second))
		}
		require.ErrorIs(t, trySignIn(t, service, newRequest("web:ann", "ann", "1")), bots.ErrNameTaken)
		time.Sleep(time.Hour)
		require.NoError(t, trySignIn(t, service, newRequest("web:ann", "ann", "2")))
		binding, err := db.LoadNameBinding(t.Context(), "web:ann")
		require.NoError(t, err)
		assert.WithinDuration(t, time.Now(), binding.SeenAt, 0, "a visit postpones the name's expiry")
	})
}

func TestNewNamesAreRateLimitedByAddress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		service, _ := openService(t, storetest.NewDatabase(t, "sqlite"), 1)
		takeName := func(name int, address string) error {
			request := newRequest(bots.UserID(fmt.Sprint("web:", name)), fmt.Sprint(name), bots.Secret(fmt.Sprint(name)))
			request.ClientAddress = netip.MustParseAddr(address)
			return trySignIn(t, service, request)
		}
		for name := range 4 {
			require.NoError(t, takeName(name, fmt.Sprint("2001:db8::", name)))
		}
		require.ErrorIs(t, takeName(4, "2001:db8::4"), bots.ErrTooManyNames)
		require.NoError(t, takeName(0, "2001:db8::4"), "the name is not new")
		require.NoError(t, takeName(5, "192.0.2.1"))
		time.Sleep(time.Minute + time.Second)
		require.NoError(t, takeName(4, "2001:db8::4"))
	})
}
