package archive

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"time"

	"crisisdrill/internal/safe"
	"crisisdrill/internal/store"
	"crisisdrill/sim"
	"crisisdrill/sim/engine"
)

// Listing is what tells one stored drill from another.
type Listing struct {
	ID      string     `json:"id"`
	Title   string     `json:"title"`
	Started time.Time  `json:"started"`
	Status  sim.Status `json:"status"`
	Played  int        `json:"played"`
	// Rounds is zero for a timed drill, which has no set number.
	Rounds int `json:"rounds"`
	// Platform is where it was played, or that of [Room].
	Platform string `json:"platform"`
	Parent   string `json:"parent,omitempty"`
}

// List returns the stored drills, the newest first. Councils and other logs are passed over. So is a
// drill that cannot be read, and unreadable is told why.
func List(ctx context.Context, st store.Store, unreadable func(error)) ([]Listing, error) {
	contents, err := st.Contents(ctx)
	found, failures := make([]Listing, len(contents.Logs)), make([]error, len(contents.Logs))
	reading := safe.NewGroup()
	reading.SetLimit(2 * runtime.GOMAXPROCS(0))
	for i, id := range contents.Logs {
		reading.Go(func() error {
			found[i], failures[i] = listingOf(ctx, st, id)
			return nil
		})
	}
	err = errors.Join(err, reading.Wait())
	listings := []Listing{}
	for i, failure := range failures {
		if failure == nil {
			listings = append(listings, found[i])
		} else if !errors.Is(failure, sim.ErrNoDrill) {
			unreadable(failure)
		}
	}
	slices.SortStableFunc(listings, func(a, b Listing) int { return b.Started.Compare(a.Started) })
	return listings, err
}

func listingOf(ctx context.Context, st store.Store, id string) (Listing, error) {
	s, err := engine.Load[*sim.State](ctx, engine.Open(st, id, time.Now))
	if err != nil {
		return Listing{}, err
	}
	listing := Listing{id, s.Scenario.Title, s.Began(), s.Status, len(s.Played()), s.Settings.Rounds, s.Room.Platform, s.Parent}
	if s.Settings.Timed() {
		listing.Rounds = 0
	}
	return listing, nil
}
