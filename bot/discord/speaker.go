package discord

import (
	"context"
	"net/http"
	"regexp"
	"strings"

	"github.com/bwmarrin/discordgo"

	"crisisdrill/bot/chat"
)

const maxUsername = 80

// postAsSpeaker posts under a speaker's name and avatar, through the channel's webhook.
func (a *Adapter) postAsSpeaker(ctx context.Context, place chat.Place, message chat.Message) ([]string, error) {
	parts, err := renderSpeakerCard(message.Card)
	if err != nil {
		return nil, err
	}
	username, fallback := usernames(message)
	var ids []string
	if message.Unsure {
		if ids, err = a.speakerParts(ctx, place, message); err != nil {
			return nil, err
		}
		if len(ids) >= len(parts) {
			return ids[len(ids)-len(parts):], nil
		}
	}
	picture, err := a.avatarURL(ctx, place, message)
	if err != nil {
		return nil, err
	}
	for _, p := range parts[len(ids):] {
		p.Username, p.AvatarURL = username, picture
		id, err := a.execute(ctx, place, p)
		if apiErrorOf(err).Fields["username"] != nil {
			username, p.Username = fallback, fallback
			id, err = a.execute(ctx, place, p)
		}
		if err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	return ids, nil
}

// usernames gives the name to post under, and one for when Discord refuses that.
func usernames(message chat.Message) (name, fallback string) {
	return safeName(message.As.Name), message.Card.Words().T("discord.name.fallback", message.As.Avatar+1)
}

// speakerParts finds the parts of a post that have arrived. A webhook takes no nonce and its
// text may be unreadable, so it matches the messages with the speaker's name that follow the last
// known message. If none is known, it matches only those after the last post of any other bot or
// webhook.
func (a *Adapter) speakerParts(ctx context.Context, place chat.Place, message chat.Message) (ids []string, err error) {
	username, fallback := usernames(message)
	messages, err := a.messagesAfter(ctx, target(place), message.After)
	for _, m := range messages {
		switch {
		case m.WebhookID != "" && (m.Author.Username == username || m.Author.Username == fallback):
			ids = append(ids, m.ID)
		case message.After == "" && m.Author.Bot:
			ids = nil
		}
	}
	return ids, err
}

var (
	reservedWord     = regexp.MustCompile(`(?i)discord|clyde|^(?:everyone|here)$`)
	usernameReplacer = strings.NewReplacer("@", "＠", "#", "＃", ":", "：", "`", "'")
)

// safeName keeps a name readable while avoiding what Discord is known to refuse in one.
func safeName(name string) string {
	name = strings.Join(strings.Fields(usernameReplacer.Replace(name)), " ")
	name = reservedWord.ReplaceAllStringFunc(name, func(word string) string { return word[:1] + "·" + word[1:] })
	if name == "" {
		return "?"
	}
	return label(name, maxUsername)
}

// webhook is the one that a channel's speakers share. Its token is a secret.
type webhook struct{ id, token string }

// execute posts one part, and makes the webhook again if someone has deleted it.
func (a *Adapter) execute(ctx context.Context, place chat.Place, p part) (string, error) {
	for remade := false; ; remade = true {
		hook, err := a.webhook(ctx, place.Channel)
		if err != nil {
			return "", err
		}
		address := discordgo.EndpointWebhookToken(hook.id, hook.token) + "?wait=true"
		if place.Thread != "" {
			address += "&thread_id=" + place.Thread
		}
		m, err := fetch[posted](ctx, a.client, request{
			what: "post as a speaker", method: http.MethodPost, url: address, bucketID: hook.id,
			body: p, files: p.files, rateLimits: webhookLimits(place.Channel),
		})
		if code := apiErrorOf(err).Code; code != discordgo.ErrCodeUnknownWebhook && code != discordgo.ErrCodeInvalidWebhookTokenProvided {
			return m.ID, err
		}
		if a.webhooks.Remove(place.Channel); remade {
			return "", err
		}
	}
}

func (a *Adapter) webhook(ctx context.Context, channel string) (webhook, error) {
	if hook, ok := a.webhooks.Get(channel); ok {
		return hook, nil
	}
	found, err, _ := a.lookups.Do(channel, func() (any, error) { return a.findWebhook(ctx, channel) })
	if err != nil {
		return webhook{}, err
	}
	a.webhooks.Add(channel, found.(webhook))
	return found.(webhook), nil
}

func (a *Adapter) findWebhook(ctx context.Context, channel string) (webhook, error) {
	app, err := a.loadApplication(ctx)
	if err != nil {
		return webhook{}, err
	}
	hooks, err := get[[]discordgo.Webhook](ctx, a.client, "list webhooks", discordgo.EndpointChannelWebhooks(channel))
	if err != nil {
		return webhook{}, err
	}
	for _, hook := range hooks {
		if hook.ApplicationID == app.ID && hook.Token != "" {
			return webhook{hook.ID, hook.Token}, nil
		}
	}
	hook, err := fetch[discordgo.Webhook](ctx, a.client, request{
		what: "create a webhook", method: http.MethodPost, url: discordgo.EndpointChannelWebhooks(channel), bucketID: channel,
		body: map[string]string{"name": productName},
	})
	return webhook{hook.ID, hook.Token}, err
}
