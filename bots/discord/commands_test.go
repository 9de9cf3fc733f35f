package discord_test

import (
	"context"
	"log/slog"
	"net/url"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/app"
	"noughts/bots/bottest"
	"noughts/bots/discord"
	"noughts/bots/discord/discordtest"
)

var (
	ann, bob = bottest.User{ID: 101, Name: "Ann"}, bottest.User{ID: 102, Name: "Bob", Handle: "bob"}
	nonBotDM = bottest.Room{ID: 602, Private: true, InteractionOnly: true}
)

// runWithConnectedBot calls test once the bot has registered its commands.
func runWithConnectedBot(t *testing.T, options discordtest.Options, test func(*testing.T, *discordtest.Server, bots.TokenInfo, <-chan bots.Action)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		options.Network, options.SpecsDir = &bottest.MemoryNetwork{}, bottest.LookupSpecsDir()
		server, err := discordtest.Start(options)
		require.NoError(t, err)
		t.Cleanup(server.Close)
		apiURL, err := url.Parse(server.APIURL)
		require.NoError(t, err)
		bot := discord.New(discord.Options{
			Token: discordtest.Token, APIURL: apiURL, ReplicaState: &bots.ReplicaState{}, Transport: bottest.NewTransport(options.Network),
			Translations: app.New(app.Options{}).Translations(), Log: slog.New(slog.DiscardHandler),
		})
		tokenInfo, err := bot.CheckToken(t.Context())
		require.NoError(t, err)

		actions, runResult := make(chan bots.Action, 1), make(chan error)
		go func() {
			runResult <- bot.Run(t.Context(), func(event bots.Event) <-chan struct{} {
				actions <- event.Action
				return nil
			})
		}()
		t.Cleanup(func() { assert.ErrorIs(t, <-runResult, context.Canceled) })
		select {
		case <-server.Ready():
		case <-time.After(time.Minute):
			require.FailNow(t, "the commands were not registered", server.Transcript().Violations())
		}
		test(t, server, tokenInfo, actions)
	})
}

func TestUserInstallMakesCommandsAvailableInOtherDMs(t *testing.T) {
	runWithConnectedBot(t, discordtest.Options{}, func(t *testing.T, server *discordtest.Server, tokenInfo bots.TokenInfo, actions <-chan bots.Action) {
		server.SendUserCommand(ann, nonBotDM, "Challenge", bob)
		assert.Equal(t, bots.Command{Name: "play", MentionedUsers: []bots.Person{{ID: "discord:102", Name: "Bob", Handle: "bob"}}}, <-actions)
		server.SendCommand(ann, nonBotDM, bottest.Command{Name: "play", Clock: "1d"})
		assert.Equal(t, bots.Command{Name: "play", Args: []string{"1d"}}, <-actions)
		server.SendCommand(ann, nonBotDM, bottest.Command{Name: "join", Code: "abc def "})
		assert.Equal(t, bots.Command{Name: "join", Args: []string{"abc def"}}, <-actions)
		assert.Empty(t, server.Transcript().Violations())
		assert.Contains(t, tokenInfo.InstallURL, "integration_type=1")
		assert.Empty(t, tokenInfo.Hint)
	})
}

func TestCommandsWorkInGuildsWithoutUserInstall(t *testing.T) {
	runWithConnectedBot(t, discordtest.Options{NoUserInstall: true}, func(t *testing.T, server *discordtest.Server, tokenInfo bots.TokenInfo, actions <-chan bots.Action) {
		server.SendUserCommand(ann, bottest.Room{ID: 501}, "Challenge", bob)
		<-actions
		assert.Empty(t, server.Transcript().Violations())
		server.SendCommand(ann, nonBotDM, bottest.Command{Name: "play"})
		<-actions
		assert.Len(t, server.Transcript().Violations(), 1)
		assert.Contains(t, tokenInfo.Hint, "User Install")
		assert.Empty(t, tokenInfo.InstallURL+tokenInfo.Problem)
	})
}

func TestRegistrationKeepsEntryPointCommand(t *testing.T) {
	runWithConnectedBot(t, discordtest.Options{HasEntryPoint: true}, func(t *testing.T, server *discordtest.Server, _ bots.TokenInfo, actions <-chan bots.Action) {
		server.SendCommand(ann, ann.DM(), bottest.Command{Name: "play"})
		assert.Equal(t, bots.Command{Name: "play"}, <-actions)
		assert.Empty(t, server.Transcript().Violations())
	})
}
