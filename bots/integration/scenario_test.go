package integration_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/bots/ui/i18n"
	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
)

// TestScenarios runs each file in testdata/scenarios. A line is a comment that starts with #, or one of gameSteps and
// menuSteps. Every press requires an immediate response.
func TestScenarios(t *testing.T) {
	files, err := filepath.Glob("testdata/scenarios/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for i, file := range files {
		if testing.Short() && i%4 != 0 {
			continue
		}
		content, err := os.ReadFile(file)
		require.NoError(t, err)
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) {
			transports := allTransports
			if !runsSlowTests {
				transports = sampleOne(t, allTransports)
			}
			forEachTransport(t, transports, func(h *harness) {
				s := &scenario{harness: h, savedMessages: map[string]bottest.Message{}}
				location := ""
				defer func() {
					if h.Failed() {
						h.Log(location)
					}
				}()
				for lineIndex, line := range strings.Split(string(content), "\n") {
					if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
						location = fmt.Sprintf("%s:%d: %s", file, lineIndex+1, line)
						s.runStep(line)
					}
				}
				assert.Zero(h, h.fakePlatform.Transcript().DuplicateResponseCount())
			})
		})
	}
}

type scenario struct {
	*harness
	// message is the current message: the latest one with buttons, unless a step selects another.
	message bottest.Message
	// previousMessage is the state of message before the latest press.
	previousMessage bottest.Message
	note            string
	savedMessages   map[string]bottest.Message
}

var usersByName = map[string]bottest.User{
	"ann": ann, "bob": bob, "eve": eve,
	"noughts": bottest.BotUser, "otherbot": {ID: 104, Name: "otherbot", Handle: "OtherBot", IsBot: true},
	"mallory": {ID: 105, Name: "@everyone <b>*x*</b> a.co/`|", Handle: "mal"},
	"marvin":  {ID: 106, Name: `[a](https://x.io) <@102> /ban \`, Handle: "marvin"},
}

type scenarioStep struct {
	pattern *regexp.Regexp
	run     func(s *scenario, args []string)
}

var gameSteps = []scenarioStep{
	{regexp.MustCompile(`^(\w+) sends /(\w+)(.*?)( in private)?$`), (*scenario).runCommandStep},
	{regexp.MustCompile(`^(\w+) (immediately )?presses (.+?)(?: on "(.+)")?$`), (*scenario).runPressStep},
	{regexp.MustCompile(`^(\w+) sends the data "(.*)"$`), func(s *scenario, args []string) {
		s.pressData(usersByName[args[1]], s.reloadMessage(s.message), s.expandPlaceholders(args[2]))
	}},
	{regexp.MustCompile(`^(\w+) plays (\w\d)$`), func(s *scenario, args []string) { s.press(usersByName[args[1]], s.message, args[2], "Accept") }},
	{regexp.MustCompile(`^note contains "(.+)"$`), func(s *scenario, args []string) { require.Contains(s, s.note, args[1]) }},
	{regexp.MustCompile(`^rejected with "(.+)"$`), func(s *scenario, args []string) {
		require.Contains(s, s.note, args[1])
		if s.previousMessage.ID != "" {
			after := s.reloadMessage(s.previousMessage)
			require.Equal(s, []any{stripClock(s.previousMessage.Text), s.previousMessage.PictureHash, s.previousMessage.Buttons}, []any{stripClock(after.Text), after.PictureHash, after.Buttons})
		}
	}},
	{regexp.MustCompile(`^shows "(.+)"$`), func(s *scenario, args []string) { require.Contains(s, s.reloadMessage(s.message).Text, args[1]) }},
	{regexp.MustCompile(`^first line is "(.+)"$`), func(s *scenario, args []string) {
		first, _, _ := strings.Cut(s.reloadMessage(s.message).Text, "\n")
		require.Equal(s, args[1], first)
	}},
	{regexp.MustCompile(`^does not show "(.+)"$`), func(s *scenario, args []string) { require.NotContains(s, s.reloadMessage(s.message).Text, args[1]) }},
	{regexp.MustCompile(`^board (\S+)$`), func(s *scenario, args []string) {
		m := s.reloadMessage(s.message)
		require.Regexp(s, "^"+strings.ReplaceAll(regexp.QuoteMeta(args[1]), "_", "[.O]")+"$", m.FormatGrid())
		require.NotEmpty(s, m.PictureHash)
	}},
	{regexp.MustCompile(`^controls(.*)$`), func(s *scenario, args []string) {
		m, labels := s.reloadMessage(s.message), ""
		for _, button := range slices.Concat(m.Buttons...)[len(m.ListGridButtons()):] {
			labels += " [" + button.Label + "]"
		}
		// The order differs on a platform with fewer rows.
		require.ElementsMatch(s, strings.Split(args[1], " ["), strings.Split(labels, " ["))
	}},
	{regexp.MustCompile(`^has no links or mentions$`), func(s *scenario, _ []string) {
		m := s.reloadMessage(s.message)
		require.Empty(s, slices.Concat(m.Links, m.Mentions))
	}},
	{regexp.MustCompile(`^the room has (\d+) messages?$`), func(s *scenario, args []string) {
		messages, _ := s.fakePlatform.Transcript().ListMessages(s.message.Room)
		require.Equal(s, args[1], fmt.Sprint(len(messages)))
	}},
	{regexp.MustCompile(`^save message as "(.+)"$`), func(s *scenario, args []string) { s.savedMessages[args[1]] = s.reloadMessage(s.message) }},
	{regexp.MustCompile(`^select message "(.+)"$`), func(s *scenario, args []string) { s.message = s.savedMessages[args[1]] }},
	{regexp.MustCompile(`^wait (\S+)$`), func(s *scenario, args []string) { s.sleep(s.parseDuration(args[1])) }},
	{regexp.MustCompile(`^crash and restart after (\S+)$`), func(s *scenario, args []string) { s.crashAndRestart(s.parseDuration(args[1])) }},
}

var clockLinePattern = regexp.MustCompile(`[🟩⬜]+ \d+s`)

func stripClock(text string) string { return clockLinePattern.ReplaceAllString(text, "") }

func (s *scenario) runStep(line string) {
	for _, step := range slices.Concat(gameSteps, menuSteps) {
		if args := step.pattern.FindStringSubmatch(line); args != nil {
			step.run(s, args)
			return
		}
	}
	s.Fatal("the line matches no step pattern")
}

func (s *scenario) parseDuration(text string) time.Duration {
	d, err := time.ParseDuration(text)
	require.NoError(s, err)
	return d
}

// expandPlaceholders replaces {id} in data with the match ID in the current message's buttons, and {other} with that of
// the message saved as "other".
func (s *scenario) expandPlaceholders(data string) string {
	parseID := func(m bottest.Message) string { return strings.Split(m.Buttons[0][0].Data, ".")[1] }
	if other, isSaved := s.savedMessages["other"]; isSaved {
		data = strings.ReplaceAll(data, "{other}", parseID(other))
	}
	return strings.ReplaceAll(data, "{id}", parseID(s.reloadMessage(s.message)))
}

func (s *scenario) runCommandStep(args []string) {
	user, room, command := usersByName[args[1]], group, bottest.Command{Name: args[2]}
	if args[4] != "" {
		room = user.DM()
	}
	for word := range strings.FieldsSeq(args[3]) {
		switch {
		case slices.Contains(cpu.Levels, cpu.Level(word)):
			command.Level = word
		case slices.Contains(i18n.ListGameIDs(), engine.GameID(word)):
			command.Game = word
		case slices.Contains(match.Sides, match.Side(word)):
			command.Side = word
		default:
			command.Target = new(usersByName[word])
		}
	}
	if s.transport == webPage && command.Target != nil && *command.Target == usersByName["otherbot"] {
		s.Skip("the page has no other bots")
	}
	s.sleep(actionInterval)
	messagesBefore, _ := s.fakePlatform.Transcript().ListMessages(room)
	s.previousMessage, s.note = bottest.Message{}, s.requireResponse(s.fakePlatform.SendCommand(user, room, command))
	if messages, _ := s.fakePlatform.Transcript().ListMessages(room); len(messages) > len(messagesBefore) {
		// Telegram has no private response to a command.
		posted := messages[len(messages)-1]
		if s.note = posted.Text; posted.Buttons != nil {
			s.message = posted
		}
	}
}

func (s *scenario) runPressStep(args []string) {
	if args[2] == "" {
		s.sleep(actionInterval)
	}
	source, isSaved := s.savedMessages[args[4]]
	if !isSaved {
		source = s.reloadMessage(s.message)
	}
	s.pressData(usersByName[args[1]], source, s.findButtonData(source, args[3]))
}

func (s *scenario) pressData(user bottest.User, source bottest.Message, data string) {
	s.previousMessage = s.reloadMessage(source)
	s.note = s.requireResponse(s.fakePlatform.Press(user, source, data))
}
