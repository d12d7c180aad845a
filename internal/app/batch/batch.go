package batch

import (
	"context"
	"errors"
	"fmt"

	"gonum.org/v1/gonum/stat"

	"crisisdrill/internal/app/compare"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/crowd"
	"crisisdrill/sim/engine"
)

// MaxRuns is the most drills in a batch, or on each side of a battle.
const MaxRuns = 1000

// Request says what to play.
type Request struct {
	// Header is the first drill's. Each further one has the next seed, and an id of its own.
	Header   sim.Header
	Scenario *presets.Scenario
	Moves    Moves
	Runs     int
	// Progress may be nil.
	Progress Progress
	// Over, if set, is told the id of each drill as it ends, however it does. Calls may overlap.
	Over func(id string) error
}

// Check refuses a request before anything is spent on it.
func (r Request) Check() error {
	switch {
	case r.Runs < 1 || r.Runs > MaxRuns:
		return i18n.NewProblem("batch.runs", MaxRuns, r.Runs)
	case len(r.Moves) < 1 || len(r.Moves) > sim.MaxRounds:
		return sim.ErrRounds
	}
	return nil
}

// Result is a finished batch. Its figures are changes in mean stance since the opening, over the
// drills that were played in full; with none, it has no figures.
type Result struct {
	Counted int `json:"counted"`
	// Figures run to the last round, where hiding still does better than confessing. Compare InTheEnd.
	Figures
	InTheEnd Figures          `json:"after_epilogue,omitzero"`
	Rounds   []compare.Change `json:"after_each_round,omitempty"`
	// Crowd is the mean over the drills.
	Crowd  compare.Crowd `json:"crowd,omitzero"`
	Drills []Drill       `json:"drills"`
}

// Figures are the changes up to one moment, for everyone and by role.
type Figures struct {
	Overall *compare.Change `json:"overall,omitempty"`
	Groups  []compare.Group `json:"groups,omitempty"`
}

// Drill is how one seed went.
type Drill struct {
	Seed uint64 `json:"seed"`
	// Choices are the letters that were published.
	Choices []string `json:"choices,omitempty"`
	// Change runs to the last round, and InTheEnd to the end of the epilogue.
	Change   float64       `json:"change"`
	InTheEnd float64       `json:"after_epilogue"`
	Crowd    compare.Crowd `json:"crowd,omitzero"`
	// LeftOut is why it was not played in full: the model failed it, a persona's first reaction or an
	// audit is missing, or a template was published in place of the advisor's work.
	LeftOut sim.Reason `json:"left_out,omitempty"`

	byRole         map[presets.RoleID]float64
	byRoleInTheEnd map[presets.RoleID]float64
	byRound        []float64
	course         crowd.Tick
}

// Run plays a batch. A drill that the model fails is left out; the error is that of one that could
// not be played for any other cause.
func Run(ctx context.Context, e *engine.Engine, request Request) (*Result, error) {
	played, err := request.play(ctx, team{e, request.Header.Settings.Lessons})
	if err != nil {
		return nil, err
	}
	return summarise(played[0], func(int) bool { return true }), nil
}

// A team is all that differs between the drills of one seed.
type team struct {
	engine  *engine.Engine
	lessons []string
}

// play returns each team's drills. They take turns, so that a job that is cut short has whole seeds.
func (r Request) play(ctx context.Context, teams ...team) ([][]Drill, error) {
	if err := r.Check(); err != nil {
		return nil, err
	}
	played := make([][]Drill, len(teams))
	for i := range played {
		played[i] = make([]Drill, r.Runs)
		sharing := *teams[i].engine
		sharing.Retriever = shareMaterial(sharing.Retriever)
		teams[i].engine = &sharing
	}
	// Once the model is unreachable or a limit is reached, further drills would fail in the same way.
	usable, giveUp := context.WithCancelCause(context.Background())
	defer giveUp(nil)
	return played, Each(ctx, len(teams)*r.Runs, r.Progress, func(ctx context.Context, i int) error {
		side, run, header := i%len(teams), i/len(teams), r.Header
		header.ID, header.Seed, header.Settings.Lessons = fmt.Sprint(header.ID, "-", i), header.Seed+uint64(run), teams[side].lessons
		var s *sim.State
		var closing error
		err := context.Cause(usable)
		if err == nil {
			if s, err = Play(ctx, teams[side].engine, header, r.Scenario, r.Moves); r.Over != nil {
				closing = r.Over(header.ID)
			}
		}
		if reason, failed := errors.AsType[sim.Reason](err); failed {
			giveUp(reason)
			played[side][run], err = Drill{Seed: header.Seed, LeftOut: reason}, nil
		} else if err == nil {
			played[side][run] = drillOf(s)
		}
		return errors.Join(err, closing)
	})
}

func drillOf(s *sim.State) Drill {
	timeline := s.WholeTimeline()
	d := Drill{Seed: s.Seed, InTheEnd: compare.Rounded(timeline.Mean().Change()), byRole: byRole(s.Timeline()), byRoleInTheEnd: byRole(timeline)}
	d.course = s.Crowd().Whole()
	d.Crowd = compare.CrowdOf(d.course)
	for _, r := range s.Rounds {
		d.Change = compare.Rounded(timeline.UpTo(r.Number).Mean().Change())
		d.Choices, d.byRound = append(d.Choices, r.Statement.Letter), append(d.byRound, d.Change)
		if flaw := whyLeftOut(&r); d.LeftOut == "" {
			d.LeftOut = flaw
		}
	}
	return d
}

func byRole(timeline sim.Timeline) map[presets.RoleID]float64 {
	changes, opening := map[presets.RoleID]float64{}, timeline[0].Cast
	for _, p := range opening {
		peers := lists.Count(opening, func(other sim.Persona) bool { return other.Role == p.Role })
		changes[p.Role] += timeline.Earned(p.ID).Change() / float64(peers)
	}
	return changes
}

func whyLeftOut(r *sim.Round) sim.Reason {
	for _, p := range r.Cast {
		if reason, absent := compare.Absent(r, p.ID); absent {
			return reason
		}
	}
	if published, _ := r.Ballot.Option(r.Statement.Letter); published.Fallback != "" {
		return published.Fallback
	}
	return r.Audit.Failed
}

func summarise(drills []Drill, counts func(run int) bool) *Result {
	var counted []Drill
	for run, d := range drills {
		if d.LeftOut == "" && counts(run) {
			counted = append(counted, d)
		}
	}
	result := &Result{Counted: len(counted), Drills: drills}
	if len(counted) == 0 {
		return result
	}
	over := func(figure func(Drill) float64) compare.Change {
		var samples []float64
		for _, d := range counted {
			samples = append(samples, figure(d))
		}
		return changeOf(samples)
	}
	var courses []crowd.Tick
	for _, d := range counted {
		courses = append(courses, d.course)
	}
	result.Crowd = compare.CrowdOf(courses...)
	result.Overall = new(over(func(d Drill) float64 { return d.Change }))
	result.InTheEnd.Overall = new(over(func(d Drill) float64 { return d.InTheEnd }))
	for _, role := range presets.Roles() {
		if _, cast := counted[0].byRole[role.ID]; cast {
			result.Groups = append(result.Groups, compare.Group{Role: role.ID, Change: over(func(d Drill) float64 { return d.byRole[role.ID] })})
			result.InTheEnd.Groups = append(result.InTheEnd.Groups, compare.Group{Role: role.ID, Change: over(func(d Drill) float64 { return d.byRoleInTheEnd[role.ID] })})
		}
	}
	for round := range counted[0].byRound {
		result.Rounds = append(result.Rounds, over(func(d Drill) float64 { return d.byRound[round] }))
	}
	return result
}

func changeOf(samples []float64) compare.Change {
	change := compare.Change{Mean: compare.Rounded(stat.Mean(samples, nil))}
	if len(samples) > 1 {
		change.Spread = compare.Rounded(stat.StdDev(samples, nil))
	}
	return change
}
