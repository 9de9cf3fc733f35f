package discord

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/errgroup"

	"noughts/bots"
	"noughts/bots/adapter"
)

const (
	maxRetryDelay = time.Minute
	// identifyInterval is Discord's minimum of 5 s between identifies, plus a margin.
	identifyInterval = 5200 * time.Millisecond
)

// gateway is the set of shards for one shard count. It does not use discordgo's client, which ends the sessions that it
// means to resume, ignores close codes and cannot be probed.
type gateway struct {
	bot    *Bot
	handle bots.Handler
	shards []*shard
	// identifyBuckets has a channel for each max_concurrency bucket, which holds the time of its latest identify. It is
	// empty while a shard connects.
	identifyBuckets []chan time.Time
	// observedShards holds the shard that last delivered an interaction from each guild that has not installed the bot.
	// Discord does not document which shard that is.
	observedShards *lru.Cache[bots.CommunityID, *shard]
	onReady        func(self *discordgo.User)
}

func (b *Bot) runGateway(ctx context.Context, handle bots.Handler) error {
	var background sync.WaitGroup
	defer background.Wait()
	runCtx, cancel := context.WithCancel(ctx)
	defer cancel()

	var registerOnce sync.Once
	var identifyBuckets []chan time.Time
	onReady := func(self *discordgo.User) {
		b.self.Store(self)
		// The error can be ignored: the gateway also reports a rejected token.
		registerOnce.Do(func() { background.Go(func() { _ = b.registerCommandsWithRetry(runCtx, func(application) {}) }) })
	}
	return adapter.Retry(runCtx, b.options.Log, "reach the gateway", maxRetryDelay, func() error {
		gatewayInfo, err := b.fetchGatewayInfo(runCtx)
		if err != nil {
			return err
		}
		concurrency := max(gatewayInfo.SessionStartLimit.MaxConcurrency, 1)
		for len(identifyBuckets) < concurrency {
			bucket := make(chan time.Time, 1)
			bucket <- time.Time{}
			identifyBuckets = append(identifyBuckets, bucket)
		}
		g := &gateway{bot: b, handle: handle, identifyBuckets: identifyBuckets[:concurrency], observedShards: newCache[bots.CommunityID, *shard](), onReady: onReady}
		for id := range max(gatewayInfo.Shards, 1) {
			g.shards = append(g.shards, &shard{gateway: g, id: id, log: b.options.Log.With("shard", id), changed: make(chan struct{})})
		}
		b.gateway.Store(g)
		if err = g.runShards(runCtx); !errors.Is(err, errShardCountChanged) {
			return adapter.NewPermanentError(err)
		}
		return err
	})
}

func (b *Bot) fetchGatewayInfo(ctx context.Context) (gatewayInfo discordgo.GatewayBotResponse, err error) {
	err = b.rest.callWithBotToken(ctx, restRequest{method: http.MethodGet, path: "/gateway/bot"}, &gatewayInfo)
	return gatewayInfo, err
}

func (g *gateway) runShards(ctx context.Context) error {
	shards, ctx := errgroup.WithContext(ctx)
	for _, s := range g.shards {
		shards.Go(func() error { return s.run(ctx) })
	}
	return shards.Wait()
}

// findShard returns the shard that receives the events of community. DMs go to shard 0.
func (g *gateway) findShard(community bots.CommunityID) *shard {
	if s, isObserved := g.observedShards.Peek(community); isObserved {
		return s
	}
	guildID, _ := strconv.ParseUint(bots.UserID(community).LocalID(), 10, 64)
	return g.shards[(guildID>>22)%uint64(len(g.shards))]
}

// waitForIdentifyQuota blocks until a shard may start a session. Discord resets the token of a bot that exhausts its daily
// identifies, so once half are used the rest are spread over the time until the reset. It uses Discord's count, which
// includes the identifies of a crash loop.
func (g *gateway) waitForIdentifyQuota(ctx context.Context) (gatewayURL string, err error) {
	gatewayInfo, err := g.bot.fetchGatewayInfo(ctx)
	limit := gatewayInfo.SessionStartLimit
	if err != nil || limit.Remaining >= limit.Total/2 {
		return gatewayInfo.URL, err
	}
	const reservedIdentifies = 20
	identifiesPerShard := max((limit.Remaining-reservedIdentifies)/len(g.shards), 1)
	delay := time.Duration(limit.ResetAfter/identifiesPerShard) * time.Millisecond
	g.bot.options.Log.Warn("delaying identify to stay within the daily session limit", "left", limit.Remaining, "wait", delay.Round(time.Second))
	return gatewayInfo.URL, sleepWithContext(ctx, delay)
}

// paceIdentify calls identify at least identifyInterval after the end of the previous call in the bucket of shardID.
func (g *gateway) paceIdentify(ctx context.Context, shardID int, identify func() (*gatewayConn, error)) (*gatewayConn, error) {
	bucket := g.identifyBuckets[shardID%len(g.identifyBuckets)]
	// The shard that emptied bucket fills it again when ctx ends.
	identifiedAt := <-bucket
	defer func() { bucket <- identifiedAt }()
	if err := sleepWithContext(ctx, identifyInterval-min(time.Since(identifiedAt), identifyInterval)); err != nil {
		return nil, err
	}
	conn, err := identify()
	if err == nil {
		identifiedAt = time.Now()
	}
	return conn, err
}

func sleepWithContext(ctx context.Context, delay time.Duration) error {
	select {
	case <-time.After(delay):
	case <-ctx.Done():
	}
	return ctx.Err()
}
