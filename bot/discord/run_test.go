package discord

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/chattest"
	"crisisdrill/internal/chattest/contract"
	"crisisdrill/internal/chattest/discordtest"
)

// noopHandler is a handler with one command, which does nothing.
type noopHandler struct{ chat.Handler }

func (noopHandler) Commands() []chat.Spec                               { return []chat.Spec{{Name: "status"}} }
func (noopHandler) Handle(context.Context, chat.Action, chat.Responder) {}

// logLines signals each line that is logged.
type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

func TestGatewayReconnectsAfterOutagesHangsAndDrops(t *testing.T) {
	t.Parallel()
	server, logged := discordtest.New(t, chattest.Options{}), make(logLines, 1000)
	adapter := newAdapter(t, server.Env(), unpaced{openStore(t)})
	adapter.log, adapter.handshakeLimit = slog.New(slog.NewTextHandler(logged, nil)), time.Second
	server.SetDown(true)
	server.InterruptHandshakes(1)
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- adapter.Run(ctx, noopHandler{}) }()

	assert.Contains(t, contract.Receive(t, logged), "HTTP 502")
	assert.False(t, adapter.Ready())
	server.SetDown(false)
	require.Eventually(t, adapter.Ready, contract.Timeout, contract.PollInterval)
	logins := server.Logins()

	server.DropSockets()
	require.Eventually(t, func() bool { return server.Connections() == 1 }, contract.Timeout, contract.PollInterval)
	assert.Equal(t, logins, server.Logins(), "the session is resumed")
	_, err := server.Person(server.NewChannel(0), "ana").Run(status)
	require.NoError(t, err)

	stop()
	require.NoError(t, contract.Receive(t, ended))
	require.Eventually(t, func() bool { return server.Connections() == 0 }, contract.Timeout, contract.PollInterval)
}

func TestASessionThatCannotBeResumedIsReplaced(t *testing.T) {
	t.Parallel()
	for _, code := range []int{4000, 4003, 4007, 4009, discordtest.InvalidSession} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			s, server := newFixture(t)
			server.EndSessions(code)
			require.Eventually(t, func() bool { return server.Connections() == 2 }, contract.Timeout, contract.PollInterval)
			assert.Equal(t, 4, server.Logins(), "each replica has logged in once more")
			s.Must(s.Ana.Run(status))
		})
	}
}

func TestALoginThatIsRefusedForGoodEndsRun(t *testing.T) {
	t.Parallel()
	server := discordtest.New(t, chattest.Options{})
	server.RefuseLogins(4014)
	err := newAdapter(t, server.Env(), unpaced{openStore(t)}).Run(t.Context(), noopHandler{})
	require.ErrorContains(t, err, "not to try again (websocket: close 4014")
}

func TestWrongTokenEndsRun(t *testing.T) {
	t.Parallel()
	settings := discordtest.New(t, chattest.Options{}).Env()
	settings["DISCORD_BOT_TOKEN"] = "wrong-secret"
	adapter := newAdapter(t, settings, unpaced{})
	err := adapter.Run(t.Context(), noopHandler{})
	require.ErrorIs(t, err, errToken)
	assert.NotContains(t, err.Error(), "wrong-secret")
	assert.Equal(t, []chat.Finding{{Text: errToken.Error()}}, adapter.Diagnose(t.Context()))
}

func TestSettings(t *testing.T) {
	t.Parallel()
	log := slog.New(slog.DiscardHandler)
	adapter, err := New(Config{BotToken: " Bot abc\n", Guilds: []string{"1", " 2；3 4", ""}}, unpaced{}, log)
	require.NoError(t, err)
	assert.Equal(t, "abc", adapter.client.token)
	assert.Equal(t, []string{"1", "2", "3", "4"}, adapter.guilds)

	for setting, config := range map[string]Config{
		"DISCORD_BOT_TOKEN":         {},
		"DISCORD_PUBLIC_KEY":        {BotToken: "abc", PublicKey: "abcd"},
		"DISCORD_API_URL":           {BotToken: "abc", APIURL: "localhost:80"},
		"Entry 2 of DISCORD_GUILDS": {BotToken: "abc", Guilds: []string{"1", "general"}},
	} {
		_, err := New(config, unpaced{}, log)
		assert.ErrorContains(t, err, setting)
	}
}

func TestDiagnoseSpeaksTheServersLanguage(t *testing.T) {
	t.Parallel()
	settings := discordtest.New(t, chattest.Options{}).Env()
	settings["CRISIS_LANG"] = "zh"
	findings := newAdapter(t, settings, unpaced{}).Diagnose(t.Context())
	require.NotEmpty(t, findings)
	for _, finding := range findings {
		assert.Regexp(t, `\p{Han}`, finding.Text)
	}
}

func TestDiagnose(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		overHTTP            bool
		setting, value, bad string
	}{
		{}, {overHTTP: true},
		{setting: "DISCORD_GUILDS", bad: "DISCORD_GUILDS is empty"},
		{setting: "DISCORD_GUILDS", value: "42", bad: "lists 42, but the bot is not in that server"},
		{overHTTP: true, setting: "DISCORD_PUBLIC_KEY", bad: "not through the gateway"},
		{overHTTP: true, setting: "DISCORD_PUBLIC_KEY", value: strings.Repeat("ab", 32), bad: "not this application's key"},
	} {
		settings := discordtest.New(t, chattest.Options{HTTP: test.overHTTP}).Env()
		settings[test.setting] = test.value
		findings := newAdapter(t, settings, unpaced{}).Diagnose(t.Context())
		assert.Contains(t, fmt.Sprint(findings), "scope=bot+applications.commands&permissions=309774633984")
		var bad []string
		for _, finding := range findings {
			if !finding.OK {
				bad = append(bad, finding.Text)
			}
		}
		if test.bad == "" {
			assert.Empty(t, bad)
		} else if assert.Len(t, bad, 1) {
			assert.Contains(t, bad[0], test.bad)
		}
	}
}
