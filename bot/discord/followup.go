package discord

import (
	"context"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/cenkalti/backoff/v5"

	"crisisdrill/internal/i18n"
)

// interactionWebhook sends the ephemeral messages that follow an interaction's acknowledgement. Its
// token is a secret, and lasts 15 minutes.
type interactionWebhook struct {
	client           *client
	appID, id, token string
}

func (w interactionWebhook) create(ctx context.Context, _ int, p part) (string, error) {
	p.Flags |= discordgo.MessageFlagsEphemeral
	m, err := w.send(ctx, request{what: "add a private reply", method: http.MethodPost, url: "?wait=true", body: p, files: p.files})
	return m.ID, err
}

func (w interactionWebhook) edit(ctx context.Context, id string, p part) error {
	_, err := w.send(ctx, request{what: "edit a private reply", method: http.MethodPatch, url: "/messages/" + id, body: p, files: p.files})
	return err
}

func (w interactionWebhook) remove(ctx context.Context, id string) error {
	_, err := w.send(ctx, request{what: "delete a private reply", method: http.MethodDelete, url: "/messages/" + id})
	return err
}

// send makes a request whose URL is relative to the webhook. Over HTTP the request can arrive before
// the acknowledgement, and Discord then does not know the webhook yet, so send retries briefly.
func (w interactionWebhook) send(ctx context.Context, call request) (posted, error) {
	call.url, call.bucketID, call.isInteractionReply = discordgo.EndpointWebhookToken(w.appID, w.token)+call.url, w.id, true
	waits := backoff.NewExponentialBackOff()
	waits.InitialInterval = 20 * time.Millisecond
	return backoff.Retry(ctx, func() (posted, error) {
		m, err := fetch[posted](ctx, w.client, call)
		if apiErrorOf(err).Code == discordgo.ErrCodeMissingPermissions && len(call.files) > 0 {
			err = refused(err, i18n.NewProblem("discord.forbidden"))
		}
		if err != nil && apiErrorOf(err).Code != discordgo.ErrCodeUnknownWebhook {
			err = backoff.Permanent(err)
		}
		return m, err
	}, backoff.WithBackOff(waits), backoff.WithMaxElapsedTime(discordgo.InteractionDeadline))
}
