package matches_test

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/core/health"
	"noughts/bots/core/matches"
	"noughts/bots/core/metrics"
	"noughts/bots/core/outbox"
	"noughts/bots/core/platform"
	"noughts/bots/core/worker"
	"noughts/engine/delivery"
	"noughts/engine/match"
	"noughts/store"
	"noughts/store/storetest"
)

var ann, bob = match.Person{ID: "test:ann", Name: "Ann"}, match.Person{ID: "test:bob", Name: "Bob"}

// fakePlatform records the text of each post and edit.
type fakePlatform struct {
	bots.Platform
	bots.ConnectionState
	mu         sync.Mutex
	shownTexts []string
}

func (*fakePlatform) Name() bots.PlatformName                           { return "test" }
func (*fakePlatform) Limits() bots.Limits                               { return bots.Limits{MaxButtonColumns: 5, MaxButtonRows: 5} }
func (p *fakePlatform) Probe(context.Context) error                     { return p.CheckConnected() }
func (p *fakePlatform) FindConnection(bots.CommunityID) bots.Connection { return p }

func (p *fakePlatform) Post(ctx context.Context, address bots.Address, screen bots.Screen) (bots.MessageID, error) {
	return "1", p.Edit(ctx, address, screen, bots.EditAll)
}

func (p *fakePlatform) Edit(_ context.Context, _ bots.Address, screen bots.Screen, _ bots.EditScope) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.shownTexts = append(p.shownTexts, screen.Text.String())
	return nil
}

type fixture struct {
	*testing.T
	service  *matches.Service
	db       *store.Store
	platform *fakePlatform
}

func runWithService(t *testing.T, test func(fixture)) {
	t.Helper()
	backend, err := store.ParseBackend(storetest.NewDatabase(t, "sqlite"))
	require.NoError(t, err)
	synctest.Test(t, func(t *testing.T) {
		db, err := store.Open(t.Context(), backend)
		require.NoError(t, err)
		log, adapter, executor := slog.New(slog.DiscardHandler), &fakePlatform{}, &worker.Executor{}
		platformMetrics := metrics.New(nil).RegisterPlatform("test")
		runtime := &platform.Runtime{Platform: adapter, Outbox: outbox.New(adapter, platformMetrics, log), Metrics: platformMetrics}
		background := worker.NewBackground(nil)
		adapter.MarkConnected()
		executor.Start()
		defer func() {
			background.Close()
			runtime.Outbox.Close(t.Context())
			executor.Close()
			assert.NoError(t, db.Close())
		}()
		test(fixture{t, matches.New(matches.Options{
			Store: db, Platforms: &platform.Registry{Runtimes: []*platform.Runtime{runtime}}, Executor: executor, Background: background,
			Health: health.NewMonitor(log), Peers: health.NewPeers(time.Now), Now: time.Now, Replica: "only",
		}), db, adapter})
	})
}

// createGame starts a game between ann and bob, as a tournament would: without a chat event.
func (f fixture) createGame() (match.ID, error) {
	rng, setup := rand.New(rand.NewPCG(1, 2)), match.Setup{Game: "classic", TimeControl: match.TimeControl{TurnTimeout: time.Minute}, Side: match.FirstSide}
	m, err := match.NewChallenge(setup, ann, bob, time.Now(), rng)
	require.NoError(f, err)
	m, err = m.Join(bob, time.Now(), rng)
	require.NoError(f, err)
	defer synctest.Wait()
	return f.service.Create(f.Context(), matches.Spec{Match: m, IdempotencyKey: "round 1", Message: delivery.Message{Platform: "test", Chat: "group"}})
}

func (f fixture) loadMatch(id match.ID) store.StoredMatch {
	stored, err := f.db.Load(f.Context(), id)
	require.NoError(f, err)
	return stored
}

func TestCreatePostsOneBoardPerIdempotencyKey(t *testing.T) {
	runWithService(t, func(f fixture) {
		id, err := f.createGame()
		require.NoError(f, err)
		_, err = f.createGame()
		require.ErrorIs(f, err, store.ErrDuplicate)
		require.Len(f, f.platform.shownTexts, 1)
		assert.Contains(f, f.platform.shownTexts[0], "Ann")
		assert.Equal(f, "1", f.loadMatch(id).Primary.ID)
		assert.True(f, f.loadMatch(id).Primary.IsDelivered())
	})
}

func TestCreateAdmitsEverySeatedPlayer(t *testing.T) {
	runWithService(t, func(f fixture) {
		var checked []match.PlayerID
		f.service.AdmissionChecks = []matches.AdmissionCheck{func(_ context.Context, a matches.Admission) error {
			checked = append(checked, a.Profile.Account.ID)
			return map[match.PlayerID]error{bob.ID: assert.AnError}[a.Profile.Account.ID]
		}}
		_, err := f.createGame()
		require.ErrorIs(f, err, assert.AnError)
		assert.Equal(f, []match.PlayerID{ann.ID, bob.ID}, checked)
		assert.Empty(f, f.platform.shownTexts)
		liveCount, err := f.db.CountLiveMatches(f.Context())
		require.NoError(f, err)
		assert.Zero(f, liveCount)
	})
}

func TestUpdateRetriesAfterConflictAndPublishesOnce(t *testing.T) {
	runWithService(t, func(f fixture) {
		id, err := f.createGame()
		require.NoError(f, err)
		var attemptCount, commitCount int
		require.NoError(f, f.service.Update(f.Context(), id, func(u *matches.Update) error {
			if attemptCount++; attemptCount == 1 {
				require.NoError(f, f.db.Save(f.Context(), new(f.loadMatch(id)), nil))
			}
			u.RunAfterCommit(func() { commitCount++ })
			return u.Apply(u.Match.ResignImmediately(ann, u.Now))
		}))
		synctest.Wait()
		assert.Equal(f, []int{2, 1, 2}, []int{attemptCount, commitCount, len(f.platform.shownTexts)})
		assert.False(f, f.loadMatch(id).Match.IsLive())

		assert.True(f, f.loadMatch(id).Primary.Stale, "the acknowledgement is pending")
		require.NoError(f, f.service.FlushAcks())
		assert.True(f, f.loadMatch(id).Primary.IsDelivered())
		assert.Zero(f, f.loadMatch(id).MatchOrMessageDueAt)
	})
}

func TestFailedMutationIsNeitherSavedNorPublished(t *testing.T) {
	runWithService(t, func(f fixture) {
		id, err := f.createGame()
		require.NoError(f, err)
		for mutationErr, expected := range map[error]error{assert.AnError: assert.AnError, matches.ErrNoChange: nil} {
			assert.Equal(f, expected, f.service.Update(f.Context(), id, func(u *matches.Update) error {
				require.NoError(f, u.Apply(u.Match.ResignImmediately(ann, u.Now)))
				return mutationErr
			}))
		}
		synctest.Wait()
		assert.True(f, f.loadMatch(id).Match.IsLive())
		assert.Len(f, f.platform.shownTexts, 1)
	})
}

func TestDeadlineEndsGameOnlyIfBotStayedConnected(t *testing.T) {
	for _, wasDisconnected := range []bool{false, true} {
		runWithService(t, func(f fixture) {
			id, err := f.createGame()
			require.NoError(f, err)
			for deadline := f.loadMatch(id).Match.Deadline; !time.Now().After(deadline); time.Sleep(time.Second) {
				if wasDisconnected && time.Until(deadline) == 10*time.Second {
					f.platform.MarkDisconnected()
					f.platform.MarkConnected()
				}
				<-f.service.Wake(id, func(err error) { assert.NoError(f, err) })
				synctest.Wait()
				require.NoError(f, f.service.FlushAcks())
			}
			assert.Equal(f, wasDisconnected, f.loadMatch(id).Match.IsLive())
		})
	}
}
