package throughput

import (
	"context"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"

	"noughts/bots/bottest"
	"noughts/bots/discord/discordtest"
	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/cmd/noughts/noughtstest"
)

//go:embed peers
var peerFiles embed.FS

var (
	tictactoeUI = &harness.PeerUI{JoinLabel: "Accept", MarkLabels: []string{"X", "O"}, TurnPrompt: ", select your move", IsEnded: func(m bottest.Message) bool {
		return tictactoeEndPattern.MatchString(m.Text)
	}}
	gamecordUI = &harness.PeerUI{JoinLabel: "Accept", MarkLabels: []string{"❌", "🔵"}, IsEnded: func(m bottest.Message) bool {
		return !slices.ContainsFunc(m.ListGridButtons(), func(cell bottest.Button) bool { return !cell.Disabled })
	}}
	tictactoeEndPattern = regexp.MustCompile(`has won|a tie|expired`)
)

// installPeers installs the third-party bots in dir, or in the user's cache directory if dir is empty.
// It does not run the packages' install scripts.
func installPeers(ctx context.Context, dir string) ([]*benchmarkTarget, error) {
	if dir == "" {
		cacheDir, err := os.UserCacheDir()
		if err != nil {
			return nil, err
		}
		dir = filepath.Join(cacheDir, "noughts-bench", "peers")
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	for _, name := range []string{"package.json", "launch.js"} {
		content, err := peerFiles.ReadFile("peers/" + name)
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), content, 0o644)
		}
		if err != nil {
			return nil, err
		}
	}
	command := exec.CommandContext(ctx, "npm", "install", "--ignore-scripts", "--engine-strict", "--prefer-offline", "--no-audit", "--no-fund")
	command.Dir = dir
	if output, err := command.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("install the peers, which need Node.js 26 and npm (--alone needs neither): %w\n%s", err, output)
	}
	launcherPath := filepath.Join(dir, "launch.js")
	return []*benchmarkTarget{
		newPeerTarget(ctx, launcherPath, "discord-tictactoe", tictactoeUI), newPeerTarget(ctx, launcherPath, "discord-gamecord", gamecordUI),
	}, nil
}

// newPeerTarget returns a target whose process receives no address other than the fake server's.
func newPeerTarget(ctx context.Context, launcherPath, packageName string, ui *harness.PeerUI) *benchmarkTarget {
	var server *discordtest.Server
	return &benchmarkTarget{name: packageName, peerUI: ui, spec: harness.BotSpec{
		Prepare: func(env *harness.Environment) (err error) {
			env.ProfileDir = ""
			if server, err = discordtest.Start(discordtest.Options{Network: bottest.Loopback{}, ThirdPartyBot: true}); err == nil {
				env.AddPlatform(server)
			}
			return err
		},
		StartPeer: func(env *harness.Environment) (*noughtstest.Process, error) {
			variables := noughtstest.Environment{"NODE_ENV": "production"}
			return noughtstest.StartProcess(ctx, "node", env.TempDir, variables, launcherPath, packageName, server.APIURL, discordtest.Token)
		},
	}}
}
