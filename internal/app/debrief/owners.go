package debrief

import (
	"context"
	"maps"
	"slices"
	"unicode/utf8"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/store"
	"crisisdrill/sim"
)

// owners holds the name of each next action's owner, by the action's text.
func (d Reporter) owners(drill string) store.Table[string] {
	return store.TableOf[string](d.Store, "owners/"+drill)
}

// MaxOwner is the longest name of an owner, in characters.
const MaxOwner = 80

// Assign gives a report's next action, numbered from 1, to an owner, or with no name to nobody.
func (d Reporter) Assign(ctx context.Context, r *Report, number int, owner string) error {
	switch owner = lang.OneLine(owner); {
	case r.Status == sim.StatusRunning || r.Status == sim.StatusPaused:
		return i18n.NewProblem("debrief.still_live")
	case number < 1 || number > len(r.Tasks):
		return i18n.NewProblem("debrief.no_task", number, len(r.Tasks))
	case utf8.RuneCountInString(owner) > MaxOwner:
		return i18n.NewProblem("sim.long_text", utf8.RuneCountInString(owner), MaxOwner)
	}
	task := &r.Tasks[number-1]
	if task.Owner = owner; owner == "" {
		return d.owners(r.ID).Delete(ctx, task.Text)
	}
	return d.owners(r.ID).Put(ctx, task.Text, owner)
}

func (d Reporter) owned(ctx context.Context, drill string) (tasks []Task, _ error) {
	owners, err := d.owners(drill).All(ctx)
	for _, text := range slices.Sorted(maps.Keys(owners)) {
		tasks = append(tasks, Task{text, owners[text]})
	}
	return tasks, err
}
