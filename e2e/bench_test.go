package e2e

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"testing"
	"text/tabwriter"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/modeltest"
	"crisisdrill/presets"
)

var benchCells = flag.String("cells", "", "run only the cells of BenchmarkDrill whose names match this, such as slack/zh/7/3")

// A benchCell is one drill of the benchmark. The last three of its rounds are measured: one with a wording
// never seen before, one with a voted option, and one for its cost. The drill is a round longer, so that
// this cost includes the next ballot.
type benchCell struct {
	via              string
	lang             lang.Lang
	personas, rounds int
}

const benchUsualCast = 7

func (c benchCell) String() string {
	return fmt.Sprintf("%s/%s/%d/%d", c.via, c.lang, c.personas, c.rounds)
}

func (c benchCell) unseenRound() int { return c.rounds - 2 }
func (c benchCell) votedRound() int  { return c.rounds - 1 }

func chosenBenchCells(b *testing.B) (cells []benchCell) {
	for _, via := range []string{"run", "slack", "discord"} {
		for _, l := range []lang.Lang{lang.Chinese, lang.English} {
			for _, personas := range []int{benchUsualCast, presets.MaxPersonas} {
				cells = append(cells, benchCell{via, l, personas, 3}, benchCell{via, l, personas, 19})
			}
		}
	}
	chosen, err := regexp.Compile(*benchCells)
	require.NoError(b, err)
	cells = slices.DeleteFunc(cells, func(c benchCell) bool { return !chosen.MatchString(c.String()) })
	require.NotEmpty(b, cells, "no cell matches -cells")
	return cells
}

// benchWaits run from the end of a vote.
type benchWaits struct{ firstReaction, nextBallot time.Duration }

type benchFigures struct {
	voted, unseen benchWaits
	// cost is that of one whole round, with both options simulated.
	cost          modeltest.Stats
	longestPrompt int
}

// A benchGate holds back what is timed until every cell has done its untimed work.
type benchGate struct {
	arrive func()
	all    *sync.WaitGroup
	// place is the cell's turn to go, from 0.
	place int
}

func (g benchGate) pass() {
	g.arrive()
	g.all.Wait()
	g.stagger()
}

// stagger keeps the cells from all ending their votes at one instant, and so timing each other.
func (g benchGate) stagger() { time.Sleep(time.Duration(g.place) * 2300 * time.Millisecond) }

// BenchmarkDrill prints the table of docs/performance.md. Its cells mostly wait, so they run side by side.
func BenchmarkDrill(b *testing.B) {
	cells := chosenBenchCells(b)
	figures := make([]*benchFigures, len(cells))
	var ready, done sync.WaitGroup
	ready.Add(len(cells))
	for i, cell := range cells {
		done.Go(func() {
			gate := benchGate{sync.OnceFunc(ready.Done), &ready, i}
			defer gate.arrive() // a cell that fails must not hold up the rest
			if cell.via == "run" {
				figures[i] = cell.throughRun(b, gate)
			} else {
				figures[i] = cell.throughChat(b, gate)
			}
		})
	}
	done.Wait()

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "\nthrough/language/\tvoted:\t\tunseen:\t\tcalls\tfresh chars\tlongest\t")
	fmt.Fprintln(table, "personas/rounds\treaction\tballot\treaction\tballot\ta round\ta round\tprompt\t")
	for i, f := range figures {
		if f != nil {
			fmt.Fprintf(table, "%s\t%.3f s\t%.2f s\t%.2f s\t%.2f s\t%d\t%d\t%d\t\n", cells[i],
				f.voted.firstReaction.Seconds(), f.voted.nextBallot.Seconds(), f.unseen.firstReaction.Seconds(), f.unseen.nextBallot.Seconds(),
				f.cost.Calls, f.cost.FreshChars, f.longestPrompt)
		}
	}
	require.NoError(b, table.Flush())
}

// A benchMeter reads a model's costs late in two pauses that are a round apart. Look-ahead has made
// all its calls by then, and adding them up disturbs nothing that is timed.
type benchMeter struct {
	model    *modeltest.Server
	readings []modeltest.Stats
}

// sitOut waits at a round's ballot for as long as the team takes.
func (m *benchMeter) sitOut(c benchCell, round int, pause time.Duration) {
	over := time.After(pause)
	if round >= c.votedRound() {
		time.Sleep(pause - time.Second)
		m.readings = append(m.readings, m.model.Stats())
	}
	<-over
}

func (m *benchMeter) figures(voted, unseen benchWaits) *benchFigures {
	figures := &benchFigures{voted: voted, unseen: unseen, cost: m.readings[1].Minus(m.readings[0])}
	for _, request := range m.model.Requests() {
		figures.longestPrompt = max(figures.longestPrompt, utf8.RuneCountInString(request.Prompt))
	}
	return figures
}

func (c benchCell) settings() settings {
	return settings{"CRISIS_LANG": string(c.lang)}
}

func (c benchCell) unseenWording() string {
	if c.lang == lang.Chinese {
		return "这件事是我们的错。我们已经停售相关产品，将承担顾客的全部医疗费用，并向本月购买过的每一位顾客退款。"
	}
	return "This was our fault. We have stopped selling the drink, will pay for the customer's care, and will refund everyone who bought one this month."
}

const benchScenarioKey = "bench"

// scenario is the tea scenario, whose personas are repeated under new names to fill a larger cast.
func (c benchCell) scenario() *presets.Scenario {
	tea, _ := presets.Builtin("tea_safety", c.lang)
	scenario := *tea
	scenario.Key, scenario.Personas = benchScenarioKey, slices.Clone(tea.Personas)
	for i := len(tea.Personas); i < c.personas; i++ {
		twin := tea.Personas[i%len(tea.Personas)]
		twin.ID, twin.Name = fmt.Sprint(twin.ID, i), fmt.Sprint(twin.Name, " ", i)
		scenario.Personas = append(scenario.Personas, twin)
	}
	return &scenario
}

func (c benchCell) scenarioFile(t testing.TB) string {
	data, err := c.scenario().YAML()
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "bench.yaml")
	require.NoError(t, os.WriteFile(path, data, 0o600))
	return path
}

func TestPromptSizeLevelsOff(t *testing.T) {
	t.Parallel()
	for _, l := range []lang.Lang{lang.English, lang.Chinese} {
		t.Run(string(l), func(t *testing.T) {
			t.Parallel()
			model := modeltest.New(t, modeltest.Options{})
			fresh(t, model.Env(), settings{"MAX_ROUNDS": "20"}).run(t, "run", "tea_safety", "--lang", string(l), "--seed", "1", "--json")

			sizes := map[string][]int{}
			for _, request := range model.Requests() {
				sizes[request.Name] = append(sizes[request.Name], utf8.RuneCountInString(request.Prompt))
			}
			for _, name := range []string{"react", "follow_up", "advise", "reflect", "audit"} {
				quarter := len(sizes[name]) / 4
				require.GreaterOrEqual(t, quarter, 5, name)
				second, last := slices.Max(sizes[name][quarter:2*quarter]), slices.Max(sizes[name][3*quarter:])
				assert.LessOrEqual(t, last, second*115/100, "the longest %s prompt of rounds 16 to 20, against that of 6 to 10", name)
			}
		})
	}
}
