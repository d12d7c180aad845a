package discord

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/i18n"
)

// Diagnose checks the token, the transport and the servers, and gives the link that adds the bot to
// one.
func (a *Adapter) Diagnose(ctx context.Context) []chat.Finding {
	app, err := a.loadApplication(ctx)
	if err != nil {
		return []chat.Finding{a.failure(err)}
	}
	var permissions int64
	for _, permission := range requiredPermissions {
		permissions |= permission.bit
	}
	invite := fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d", app.ID, permissions)
	return slices.Concat(
		[]chat.Finding{a.finding(true, "discord.doctor.token", app.Name), a.diagnoseTransport(app)},
		a.diagnoseGuilds(ctx),
		[]chat.Finding{a.finding(true, "discord.doctor.invite", invite)},
	)
}

func (a *Adapter) diagnoseTransport(app *application) chat.Finding {
	switch {
	case a.key == nil && app.Endpoint == "":
		return a.finding(true, "discord.doctor.gateway")
	case a.key == nil:
		return a.finding(false, "discord.doctor.endpoint.set", app.Endpoint)
	case !strings.EqualFold(app.VerifyKey, hex.EncodeToString(a.key)):
		return a.finding(false, "discord.doctor.key", app.VerifyKey)
	case app.Endpoint == "":
		return a.finding(false, "discord.doctor.endpoint.unset")
	}
	return a.finding(true, "discord.doctor.http", app.Endpoint)
}

func (a *Adapter) diagnoseGuilds(ctx context.Context) (findings []chat.Finding) {
	if len(a.guilds) == 0 {
		findings = append(findings, a.finding(false, "discord.doctor.guilds.none"))
	}
	const pageSize = 200
	absent := slices.Clone(a.guilds)
	for after := "0"; after != ""; {
		page, err := get[[]discordgo.UserGuild](ctx, a.client, "list servers", discordgo.EndpointUserGuilds("@me")+"?after="+after)
		if err != nil {
			return append(findings, a.failure(err))
		}
		for _, guild := range page {
			key := "discord.doctor.guild.unlisted"
			if slices.Contains(a.guilds, guild.ID) {
				key = "discord.doctor.guild.served"
			}
			findings = append(findings, a.finding(true, key, guild.Name, guild.ID))
			absent = slices.DeleteFunc(absent, func(id string) bool { return id == guild.ID })
		}
		if after = ""; len(page) == pageSize {
			after = page[pageSize-1].ID
		}
	}
	for _, id := range absent {
		findings = append(findings, a.finding(false, "discord.doctor.guild.absent", id))
	}
	return findings
}

func (a *Adapter) finding(ok bool, key string, args ...any) chat.Finding {
	return chat.Finding{OK: ok, Text: i18n.In(a.lang).T(key, args...)}
}

func (a *Adapter) failure(err error) chat.Finding {
	if problem, ok := errors.AsType[*i18n.Problem](err); ok {
		return chat.Finding{Text: problem.In(a.lang)}
	}
	return a.finding(false, "discord.doctor.unreachable", err.Error())
}
