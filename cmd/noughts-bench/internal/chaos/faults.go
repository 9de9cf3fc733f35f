package chaos

import (
	"context"
	"errors"
	"fmt"
	"time"

	"noughts/bots/bottest"
	"noughts/bots/discord/discordtest"
	"noughts/bots/telegram/telegramtest"
	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/store"
)

type faultKind string

const (
	processKill            faultKind = "kill -9"
	databaseOutage         faultKind = "database outage"
	replicaPartition       faultKind = "one replica cut off"
	delayedDiscordEvents   faultKind = "delayed Discord events"
	delayedTelegramUpdates faultKind = "delayed Telegram updates"
	discordBlock           faultKind = "Discord block"
	unreachableEndpoint    faultKind = "unreachable endpoint"
	removedWebhook         faultKind = "removed webhook"
	replacedWebhook        faultKind = "replaced webhook"
	// deletedBoard is caused by a client, in its own match.
	deletedBoard faultKind = "deleted board"
)

const (
	// faultDuration exceeds turnTimeout, so that a fault outlasts every turn that is running when it starts.
	faultDuration = turnTimeout + time.Second
	// webhookRecoveryTimeout exceeds the bot's longest backoff between two registrations of its webhook.
	webhookRecoveryTimeout = 90 * time.Second
)

type fault struct {
	// platform is nil if the fault affects both.
	platform bottest.Platform
	// isDowntime is true if a press on platform can be lost without a trace, so that the bot cannot tell who was idle.
	isDowntime bool
	// inject returns when the fault has ended. injectionIndex counts its earlier calls.
	inject func(ctx context.Context, injectionIndex int) error
}

var blockKinds = []discordtest.BlockKind{discordtest.BlockWithJSON, discordtest.BlockWithHTML, discordtest.BlockGlobalLimit}

// newFaults returns the faults that apply to env: one process on SQLite, or replicas behind HTTP on PostgreSQL.
func newFaults(env *harness.Environment, replicaCount int) (map[faultKind]fault, error) {
	discord, telegram := env.Platforms[0].(*discordtest.Server), env.Platforms[1].(*telegramtest.Server)
	faults := map[faultKind]fault{
		processKill: {isDowntime: replicaCount == 1, inject: func(ctx context.Context, injectionIndex int) error {
			env.Replicas[injectionIndex%replicaCount].Kill()
			return env.StartReplica(ctx, injectionIndex%replicaCount)
		}},
		delayedDiscordEvents: {platform: discord, inject: func(ctx context.Context, _ int) error {
			discord.DelayEvents(faultDuration)
			return harness.Sleep(ctx, faultDuration)
		}},
		delayedTelegramUpdates: {platform: telegram, inject: func(ctx context.Context, _ int) error {
			telegram.DelayUpdates(faultDuration)
			return harness.Sleep(ctx, faultDuration)
		}},
		discordBlock: {platform: discord, inject: func(ctx context.Context, injectionIndex int) error {
			discord.Block(blockKinds[injectionIndex%len(blockKinds)], faultDuration)
			return harness.Sleep(ctx, faultDuration)
		}},
	}
	if replicaCount == 1 {
		faults[databaseOutage] = fault{inject: func(ctx context.Context, _ int) error { return holdWriteLock(ctx, env.DatabaseURL) }}
		return faults, nil
	}

	proxies, err := startDatabaseProxies(env, replicaCount)
	faults[databaseOutage] = fault{inject: func(ctx context.Context, _ int) error {
		return harness.RunWorkers(ctx, replicaCount, func(ctx context.Context, replicaIndex int) error {
			return proxies[replicaIndex].dropConnections(ctx, faultDuration)
		})
	}}
	faults[replicaPartition] = fault{inject: func(ctx context.Context, injectionIndex int) error {
		proxy := proxies[injectionIndex/2%replicaCount]
		if injectionIndex%2 == 0 {
			return proxy.dropConnections(ctx, faultDuration)
		}
		return proxy.stallConnections(ctx, faultDuration)
	}}
	faults[unreachableEndpoint] = fault{platform: discord, isDowntime: true, inject: func(ctx context.Context, _ int) error {
		discord.SetEndpointFault(discordtest.EndpointUnreachable)
		defer discord.SetEndpointFault(discordtest.EndpointWorks)
		return harness.Sleep(ctx, faultDuration)
	}}
	faults[removedWebhook] = fault{platform: telegram, inject: func(ctx context.Context, _ int) error {
		return breakWebhook(ctx, telegram, telegram.RemoveWebhook)
	}}
	faults[replacedWebhook] = fault{platform: telegram, isDowntime: true, inject: func(ctx context.Context, _ int) error {
		return breakWebhook(ctx, telegram, telegram.ReplaceWebhook)
	}}
	return faults, err
}

// breakWebhook calls changeWebhook, and waits until the bot has registered its URL again.
func breakWebhook(ctx context.Context, telegram *telegramtest.Server, changeWebhook func()) error {
	ctx, cancel := context.WithTimeout(ctx, webhookRecoveryTimeout)
	defer cancel()
	botURL := telegram.WebhookURL()
	for changeWebhook(); telegram.WebhookURL() != botURL; {
		if err := harness.Sleep(ctx, 10*time.Millisecond); err != nil {
			return fmt.Errorf("wait for the bot to set its webhook again: %w", err)
		}
	}
	return nil
}

// holdWriteLock locks the SQLite file at databaseURL for faultDuration.
func holdWriteLock(ctx context.Context, databaseURL string) error {
	backend, err := store.ParseBackend(databaseURL)
	if err != nil {
		return err
	}
	pool, err := backend.Connect()
	if err != nil {
		return err
	}
	tx, err := pool.BeginTx(ctx, nil)
	if err == nil {
		err = errors.Join(harness.Sleep(ctx, faultDuration), tx.Rollback())
	}
	return errors.Join(err, pool.Close())
}
