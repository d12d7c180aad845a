package discord

import (
	"crypto/ed25519"
	"encoding/hex"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
)

// Config holds the settings for Discord.
type Config struct {
	BotToken string `env:"DISCORD_BOT_TOKEN"`
	// PublicKey, if set, makes actions come by signed HTTP in place of the gateway.
	PublicKey string `env:"DISCORD_PUBLIC_KEY"`
	// APIURL replaces the scheme and host of Discord's API.
	APIURL string `env:"DISCORD_API_URL"`
	// Guilds are the only servers served, because anyone who adds the bot could otherwise spend its
	// owner's model credit.
	Guilds []string `env:"DISCORD_GUILDS"`
	// Lang is the language of findings.
	Lang lang.Lang `env:"CRISIS_LANG"`
}

// Enabled reports whether Discord is set up at all.
func (c Config) Enabled() bool { return c.token() != "" }

func (c Config) token() string {
	return strings.TrimPrefix(strings.TrimSpace(c.BotToken), "Bot ")
}

// key is nil on the gateway.
func (c Config) key() (ed25519.PublicKey, error) {
	text := strings.TrimSpace(c.PublicKey)
	if text == "" {
		return nil, nil
	}
	key, err := hex.DecodeString(text)
	if err != nil || len(key) != ed25519.PublicKeySize {
		return nil, i18n.NewProblem("discord.config.key")
	}
	return key, nil
}

// api is nil for Discord's own address.
func (c Config) api() (*url.URL, error) {
	if c.APIURL == "" {
		return nil, nil
	}
	api, err := url.Parse(c.APIURL)
	if err != nil || api.Host == "" || (api.Scheme != "http" && api.Scheme != "https") {
		return nil, i18n.NewProblem("discord.config.api")
	}
	return api, nil
}

func (c Config) guilds() ([]string, error) {
	ids := strings.FieldsFunc(strings.Join(c.Guilds, ","), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(",;，；、", r)
	})
	for i, id := range ids {
		if _, err := strconv.ParseUint(id, 10, 64); err != nil {
			// The entry is not quoted, in case a secret was pasted here by mistake.
			return nil, i18n.NewProblem("discord.config.guild", i+1)
		}
	}
	return ids, nil
}
