package discord

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"

	"crisisdrill/bot/chat"
)

// A search for earlier messages reads at most maxPages of pageSize messages.
const (
	pageSize = 100
	maxPages = 10
)

// messagesAfter lists the messages after one, oldest first. If after is empty, it lists the latest
// messages.
func (a *Adapter) messagesAfter(ctx context.Context, target string, after chat.Ref) ([]posted, error) {
	last := slices.MaxFunc(append(idsOf(after), ""), compareIDs)
	var found []posted
	for range maxPages {
		address := discordgo.EndpointChannelMessages(target) + fmt.Sprint("?limit=", pageSize)
		if len(found) > 0 {
			address += "&before=" + found[0].ID
		}
		page, err := fetch[[]posted](ctx, a.client, request{what: "list messages", method: http.MethodGet, url: address, bucketID: target})
		if err != nil {
			return nil, fmt.Errorf("%w: %w", chat.ErrNoHistory, err)
		}
		page = slices.DeleteFunc(page, func(m posted) bool { return compareIDs(m.ID, last) <= 0 })
		slices.SortFunc(page, func(x, y posted) int { return compareIDs(x.ID, y.ID) })
		if found = append(page, found...); len(page) < pageSize {
			break
		}
	}
	return found, nil
}

// compareIDs orders ids by age. They are decimal numbers that grow with time.
func compareIDs(x, y string) int { return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y)) }
