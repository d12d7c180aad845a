package debrief_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/internal/app/debrief"
	"crisisdrill/internal/app/plan"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

// moves are what a random team says in the tea scenario, besides A and B.
var moves = map[lang.Lang][]string{
	lang.English: {"A", "B", denial, apology, confession, "We never paid anyone to delete a post. She is lying, and we will sue her."},
	lang.Chinese: {"A", "B", "此前从未收到过类似投诉。我们将在24小时内公布独立检测报告。", "是我们错了，对不起。我们将全额退款。", "网传内容不实，对造谣者将追究法律责任。"},
}

// randomDrill plays the tea scenario in rounds or, for one seed in four, the rest of payday's morning.
func (g *rig) randomDrill(l lang.Lang, seed uint64, rounds int) *sim.State {
	g.luck = seed
	dice, id := rand.New(rand.NewPCG(seed, 1)), fmt.Sprint("d", seed)
	if seed%4 == 3 {
		s := g.payday(id, l)
		for ; s.Live(); s = g.skip(id, 25) {
			for _, q := range s.Inbox(ada.ID) {
				if q.State() != sim.RequestAnswered && dice.IntN(3) == 0 {
					g.do(id, func(s *sim.State) ([]sim.Body, error) {
						return s.AnswerRequest(ada, q.Number, paydayWords[l][dice.IntN(2)])
					})
				}
			}
		}
		return s
	}
	s := g.play(id, tea(g.t, l), rounds)
	for s.Live() {
		s = g.do(id, sim.Play(moves[l][dice.IntN(len(moves[l]))]))
	}
	return s
}

// figures is what a drill's own timeline, ledger and inbox say, worked out without the report.
type figures struct {
	*sim.State
	words i18n.Words
}

func (f figures) pushed(causes ...sim.Cause) (sum float64) {
	for _, step := range f.WholeTimeline() {
		for _, change := range step.Changes {
			for _, push := range change.Pushes {
				if slices.Contains(causes, push.Cause) {
					sum += push.By / float64(len(step.Changes))
				}
			}
		}
	}
	return sum
}

// lies has each round's untrue claims, once each.
func (f figures) lies() (lies []sim.Entry) {
	for _, e := range f.Ledger {
		again := func(o sim.Entry) bool {
			return o.Round == e.Round && (strings.Contains(o.Quote, e.Quote) || strings.Contains(e.Quote, o.Quote))
		}
		if f.IsFalse(e) && !slices.ContainsFunc(lies, again) {
			lies = append(lies, e)
		}
	}
	return lies
}

func (f figures) knew(e sim.Entry) bool {
	fact, _ := f.Fact(e.Fact)
	if f.Settings.Timed() { // the team's first statement alone comes before its enquiry
		return e.Round > 1
	}
	return fact.KnownToTeam() || slices.ContainsFunc(f.Rounds[:e.Round], func(r sim.Round) bool {
		return slices.ContainsFunc(r.News, func(n sim.News) bool { return slices.Contains(n.Reveals, e.Fact) })
	})
}

func (f figures) reckoned(kind sim.Cause, wanted func(sim.Consequence) bool) int {
	all := f.Epilogue().Consequences
	for _, r := range f.Played() {
		all = slices.Concat(all, r.Score.Consequences)
	}
	return lists.Count(all, func(c sim.Consequence) bool { return c.Kind == kind && (wanted == nil || wanted(c)) })
}

// must lists phrases that the brief has to hold.
func (f figures) must(r *debrief.Report) []string {
	w, sum := f.words, 0
	for _, round := range r.Rounds {
		sum += *round.Assessment.Score
	}
	phrases := []string{
		fmt.Sprintf("**%d / 100**", (2*sum+len(r.Rounds))/(2*len(r.Rounds))), f.WholeTimeline().Mean().String(), w.T("debrief.tile.stance_note"),
		f.Began().Format("2006-01-02"), fmt.Sprintf("%s · **%d**", w.T("debrief.tile.untrue"), len(f.lies())),
		w.T("debrief.stakes.won", lists.Count(f.Epilogue().Stakes, func(s sim.Settlement) bool { return s.Won }), len(f.Epilogue().Stakes)),
	}
	chart := []string{w.T("charts.opening") + " " + i18n.Signed(f.WholeTimeline().Mean().From)}
	for _, step := range f.WholeTimeline() {
		label := w.T("debrief.when.epilogue")
		if !step.Epilogue && f.Settings.Timed() {
			label = f.TimeOfDay(f.Round(step.Round).Said)
		} else if !step.Epilogue {
			label = w.T("debrief.round", step.Round)
		}
		chart = append(chart, label+" "+i18n.Signed(step.Changes.Mean().To))
	}
	phrases = append(phrases, strings.Join(chart, w.T("charts.separator")))
	if len(f.lies()) > 0 {
		phrases = append(phrases, w.T("debrief.tile.untrue_note", lists.Count(f.lies(), f.knew)))
	}
	if promises := lists.Count(f.Ledger, func(e sim.Entry) bool { return e.Kind == sim.Promise && e.Repeats == 0 }); promises > 0 && !f.Settings.Timed() {
		phrases = append(phrases, fmt.Sprintf("%s · **%d / %d**", w.T("debrief.tile.promises"), f.reckoned(sim.Broken, nil), promises))
	}
	if !f.Settings.Timed() {
		return append(phrases, w.T("briefing.rounds", len(f.Played())))
	}
	due := lists.Without(f.Requests, func(q sim.Request) bool { return q.State() == sim.RequestOpen })
	grave := lists.Without(due, func(q sim.Request) bool { return q.Matters == presets.Minor })
	inTime := func(q sim.Request) bool { return q.MissedIn == 0 }
	return append(phrases, w.T("debrief.live", f.TimeOfDay(0), f.TimeOfDay(f.Now())), w.T("debrief.tile.requests_note", lists.Count(grave, inTime), len(grave)),
		fmt.Sprintf("%s · **%d / %d**", w.T("debrief.tile.requests"), lists.Count(due, inTime), len(due)))
}

// may lists the other phrases with figures that are true of the drill.
func (f figures) may(r *debrief.Report) (phrases []string) {
	add := func(key string, args ...any) { phrases = append(phrases, f.words.T(key, args...)) }
	missed := lists.Without(f.Requests, func(q sim.Request) bool { return q.MissedIn == 0 })
	add("debrief.finding.count.missed", len(missed), len(f.Requests))
	add("debrief.finding.mattered", lists.Count(missed, func(q sim.Request) bool { return q.Matters != presets.Minor }))
	add("debrief.finding.count.false", lists.Count(f.lies(), f.knew))
	add("debrief.finding.count.unchecked", len(f.lies())-lists.Count(f.lies(), f.knew))
	add("debrief.finding.count.broken", f.reckoned(sim.Broken, nil))
	add("debrief.finding.count.silence", f.reckoned(sim.Silence, nil))
	add("debrief.finding.count.told_first", f.reckoned(sim.ToldFirst, nil))
	add("debrief.finding.count.kept", f.reckoned(sim.Kept, func(c sim.Consequence) bool { return c.Round <= len(f.Played()) }))
	for _, average := range r.Verdict.Averages {
		add("debrief.finding.average", average.Level)
	}
	for _, stake := range f.Epilogue().Stakes {
		phrases = append(phrases, stake.Reasons...)
	}
	for _, round := range f.Rounds {
		add("debrief.milestone.untrue", lists.Count(f.lies(), func(e sim.Entry) bool {
			return e.Round == round.Number && round.Statement != nil && strings.Contains(round.Statement.Text, e.Quote)
		}))
	}
	if f.Settings.Timed() {
		add("debrief.milestone.untrue", 1) // each answer holds at most the one
		add("span.minutes", 10)
		add("span.minutes", 5)
	}
	return phrases
}

// moments lists the times of day, or the rounds, at which anything happened.
func (f figures) moments() (phrases []string) {
	for _, r := range f.Rounds {
		if !f.Settings.Timed() {
			phrases = append(phrases, f.words.T("debrief.at.round", r.Number), f.words.T("debrief.round", r.Number))
			continue
		}
		phrases = append(phrases, f.TimeOfDay(r.Said))
		for _, news := range r.News {
			phrases = append(phrases, f.TimeOfDay(news.At))
		}
	}
	for _, q := range f.Requests {
		phrases = append(phrases, f.TimeOfDay(q.At), f.TimeOfDay(q.Due))
	}
	for _, m := range f.Mail {
		phrases = append(phrases, f.TimeOfDay(m.At))
	}
	return phrases
}

func TestEveryFigureInTheBriefComesFromTheTimeline(t *testing.T) {
	t.Parallel()
	// Quotations are the drill's own words. The rest only number a list or name a fact.
	quoted := regexp.MustCompile(`(?m)(\| |<br>)\*[^*].*?\*(<br>| \|)|(Fact |事实 )\d[:：].*?(<br>| \|)|([Ff]act|事实|finding|发现) \d|^\| (\*\*)?\d\\\.`)
	for seed := range uint64(16) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			g, l := offlineRig(t), lang.All[seed/4%2]
			s := g.randomDrill(l, seed, 1+int(seed)%7)
			r, f := g.report(s), figures{s, i18n.In(l)}

			effects, traced := map[debrief.Trait]float64{}, 0.0
			for _, share := range r.Shares {
				traced += share.By
			}
			assert.InDelta(t, s.WholeTimeline().Mean().Change(), traced, 1e-6, "every change is traced once")
			may := f.may(r)
			for _, found := range r.Findings {
				if found.Effect == nil {
					continue
				}
				effects[found.Kind], may = *found.Effect, append(may, f.words.T("debrief.finding.effect", i18n.Signed(*found.Effect)))
				switch found.Kind {
				case debrief.BadWording, debrief.GoodWording:
					assert.InDelta(t, f.wording(found.Round), *found.Effect, 1e-9)
				case debrief.KeptBack:
					assert.GreaterOrEqual(t, *found.Effect+1e-9, f.pushed(sim.Exposed))
					assert.Equal(t, 1, found.Round)
				case debrief.Lied, debrief.SpokeUnchecked:
					assert.True(t, slices.ContainsFunc(f.lies(), func(e sim.Entry) bool { return e.Round == found.Round && e.Quote == found.Quote }))
				case debrief.FellSilent:
					want := f.pushed(sim.Silence)
					for _, round := range lists.Without(s.Played(), func(r sim.Round) bool { return !r.Statement.Silent() }) {
						want += f.wording(round.Number)
					}
					assert.InDelta(t, want, *found.Effect, 1e-9)
				case debrief.KeptPromise:
					assert.LessOrEqual(t, *found.Effect-1e-9, f.pushed(sim.Kept))
				default:
					cause := map[debrief.Trait]sim.Cause{debrief.MissedRequests: sim.Ignored}[found.Kind]
					assert.InDelta(t, f.pushed(cause, sim.Cause(found.Kind)), *found.Effect, 1e-9, found.Kind)
				}
			}
			if knowing := lists.Count(f.lies(), f.knew); knowing > 0 && knowing == len(f.lies()) {
				assert.InDelta(t, f.pushed(sim.Contradicted), effects[debrief.Lied], 1e-9)
			}

			text := strings.ReplaceAll(brief(t, r, debrief.Markdown), `\$`, "$")
			rows := strings.Count(text[strings.Index(text, f.words.T("debrief.chapter.chronology")):strings.Index(text, "## "+f.words.T("debrief.chapter.findings"))], "\n| **")
			may = append(may, f.words.T("debrief.milestone.shown", rows, len(r.Chronology)))
			for _, stake := range s.Epilogue().Stakes {
				may = append(may, stake.Outcome)
			}
			for _, q := range s.Requests {
				may = append(may, q.From)
			}
			for _, phrase := range f.must(r) {
				phrase = strings.ReplaceAll(phrase, "\u00a0", " ")
				assert.Contains(t, text, phrase)
				text = strings.Replace(text, phrase, "", 1)
			}
			text = quoted.ReplaceAllString(text, "")
			for _, phrase := range slices.Concat(may, f.moments()) {
				text = regexp.MustCompile(`(^|\D)`+regexp.QuoteMeta(phrase)+`(\D|$)`).ReplaceAllString(text, "$1$2")
			}
			assert.Empty(t, regexp.MustCompile(`.{0,30}\d.{0,30}`).FindAllString(text, -1), "figures that nothing accounts for")
		})
	}
}

func (f figures) wording(round int) (sum float64) {
	changes := f.Round(round).Score.Changes
	for _, change := range changes {
		push, _ := lists.Find(change.Pushes, func(p sim.Push) bool { return p.Cause == sim.TheStatement })
		sum += push.By / float64(len(changes))
	}
	return sum
}

// crowded fills a report to every limit, with the widest text of its language.
func crowded(r *debrief.Report) *debrief.Report {
	full, long := *r, func(n int) string {
		return lang.Clip(strings.Repeat(map[lang.Lang]string{lang.English: "Women Make Memos ", lang.Chinese: "危机演练"}[r.Lang], n), n)
	}
	full.Title, full.Organisation, full.Facilitator, full.Verdict.Summary = long(presets.MaxTitle), long(presets.MaxTitle), long(80), long(900)
	full.Stakes = slices.Repeat([]sim.Settlement{{Title: long(presets.MaxTitle), Outcome: long(presets.MaxShortText), Reasons: []string{long(400)}}}, presets.MaxStakes)
	full.Tasks = slices.Repeat([]debrief.Task{{Text: long(400), Owner: long(debrief.MaxOwner)}}, 12)
	full.Previous = &debrief.Previous{Title: long(presets.MaxTitle), Findings: slices.Repeat([]debrief.Recurrence{{Title: r.Findings[0].Title, Outcome: debrief.Met}}, 3)}
	full.Objectives = nil
	for i := range plan.MaxObjectives {
		full.Objectives = append(full.Objectives, debrief.Objective{
			Objective: sim.Objective{Text: long(plan.MaxLength)}, Outcome: debrief.Missed, Evidence: long(300), Quote: fmt.Sprint(i, long(300)), ByJudge: true,
		})
	}
	return &full
}

func TestTheBriefPrintsOnTwoPages(t *testing.T) {
	t.Parallel()
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("this test needs chromium on PATH")
	}
	ctx, stop := chromedp.NewExecAllocator(t.Context(), chromedp.ExecPath(path), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun,
		chromedp.WSURLReadTimeout(5*time.Minute), chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.*"))
	defer stop()
	ctx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()

	for _, l := range lang.All {
		g := offlineRig(t)
		reports := map[string]*debrief.Report{
			"three rounds": g.report(g.randomDrill(l, 1, 3)), "twenty rounds": g.report(g.randomDrill(l, 2, sim.MaxRounds)), "live": g.report(g.randomDrill(l, 3, 0)),
		}
		reports["every limit"] = crowded(reports["live"])
		for name, r := range reports {
			html := brief(t, r, debrief.HTML)
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, html) }))
			defer server.Close()
			require.NoError(t, chromedp.Do(ctx, chromedp.Navigate(server.URL)))
			for paper, inches := range map[string][2]float64{"A4": {8.27, 11.69}, "Letter": {8.5, 11}} {
				pdf, err := chromedp.Call(ctx, page.PrintToPDF, page.PrintToPDFParams{PaperWidth: inches[0], PaperHeight: inches[1]})
				require.NoError(t, err)
				assert.Equal(t, 2, bytes.Count(pdf.Data, []byte("/Type /Page\n")), "%s, %s, %s", l, name, paper)
			}
		}
		assert.Contains(t, render(t, reports["every limit"], debrief.Markdown), reports["every limit"].Tasks[0].Text, "the appendix has what was cut")
	}
}
