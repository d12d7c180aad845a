package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/chattest"
	"crisisdrill/internal/modeltest"
	"crisisdrill/internal/store/storetest"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

func Test500VotersWithTheBallotClosingAmongThem(t *testing.T) {
	each(t, allTransports, func(t *testing.T, via transport) {
		const voters, beforeClosing = 500, 50
		var f fleet
		if via.http {
			f = via.openFleet(t, 3, noPostingLimits, onRedis(storetest.Redis(t)))
		} else {
			f = via.openFleet(t, 1, noPostingLimits)
		}
		c, ada, ballot := f.openBallot(0)

		var (
			voting, early sync.WaitGroup
			closing       = make(chan struct{})
			mu            sync.Mutex
			told, silent  = sim.Tally{}, sim.Tally{}
			refused       int
		)
		early.Add(beforeClosing)
		for i := range voters {
			// B has two in three of any stretch of voters, and those who are sure to be in time.
			letter, person := "B", c.player(fmt.Sprint("voter", i)).person
			if i >= beforeClosing && i%3 == 0 {
				letter = "A"
			}
			voting.Go(func() {
				if i >= voters/2 {
					<-closing
				}
				exchange, err := person.Click(ballot, letter)
				wait := patience
				if err != nil { // on a busy machine; the platform then tells the person that it failed
					wait = 5 * time.Second
				}
				said, _ := replyWith(exchange, wait, "is in", "has closed", "is over")
				if i < beforeClosing {
					early.Done()
				}
				mu.Lock()
				defer mu.Unlock()
				switch said {
				case "is in":
					told[letter]++
				case "":
					assert.Error(t, err, "an acknowledged vote got no answer")
					silent[letter]++
				default:
					refused++
				}
			})
		}
		early.Wait()
		close(closing)
		ada.insist(func(p chattest.Person) (chattest.Exchange, error) { return p.Click(ballot, "⏹️") }, "Decided", "has closed")
		voting.Wait()
		f.endsWhole(c)

		counted := f.drillIn(c).Round(1).Ballot.Tally
		t.Logf("told %v, counted %v; %d were too late, and %d got no answer in time", told, counted, refused, silent.Total())
		for _, letter := range sim.Advised {
			assert.GreaterOrEqual(t, counted[letter], told[letter])
			assert.LessOrEqual(t, counted[letter], told[letter]+silent[letter])
		}
		assert.Regexp(t, fmt.Sprintf(`B\s+[■□]+\s+%d votes`, counted["B"]), c.see("B won the vote").Text)
	})
}

var (
	loadDrills = flag.Int("drills", 200, "how many drills BenchmarkLoad plays at once")
	loadCalls  = flag.String("calls", "256", "LLM_CONCURRENCY in BenchmarkLoad")
)

// BenchmarkLoad plays many drills at once on one replica, with Slack's limits and a hosted model's pace.
func BenchmarkLoad(b *testing.B) {
	eachStore(b, func(b *testing.B, s settings) { benchmarkLoad(b, s, *loadDrills) })
}

const (
	loadDrillsPerWorkspace = 4
	// loadRamp is the time over which the teams start, and loadPause how long each takes to vote.
	loadRamp, loadPause = 20 * time.Second, 20 * time.Second
	loadPatience        = 30 * time.Minute
)

func benchmarkLoad(b *testing.B, s settings, drills int) {
	model := modeltest.New(b, modeltest.Options{Pace: modeltest.Hosted})
	f := slackHTTP.openFleet(b, 1, chattest.Options{}, s, model.Env(), settings{"LLM_CONCURRENCY": *loadCalls, "CRISIS_API_TOKEN": operatorToken})

	// The first drill loads what all share, such as the Chinese dictionaries and font.
	require.NoError(b, new(load).play(f.channel(0), 0, 0))
	alone, began := f.replica.metrics(), time.Now()

	var (
		l       load
		playing sync.WaitGroup
	)
	for i := 1; i < drills; i++ {
		c := f.channel(i / loadDrillsPerWorkspace)
		playing.Go(func() {
			time.Sleep(loadRamp * time.Duration(i) / time.Duration(drills))
			assert.NoError(b, l.play(c, i, loadPause))
		})
	}
	over := make(chan struct{})
	go func() { playing.Wait(); close(over) }()
	const memory, cpu = "process_resident_memory_bytes", "process_cpu_seconds_total"
	var peak float64
	for running := true; running; {
		select {
		case <-over:
			running = false
		case <-time.After(time.Second):
		}
		peak = max(peak, sampleOf(b, f.replica.metrics(), memory))
	}
	together := f.replica.metrics()
	assert.EqualValues(b, drills, sampleOf(b, together, "crisis_live_drills"))

	slices.Sort(l.acks)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(l.acks[len(l.acks)/2].Seconds()*1000, "ack-p50-ms")
	b.ReportMetric(l.acks[len(l.acks)*99/100].Seconds()*1000, "ack-p99-ms")
	b.ReportMetric(float64(l.repeated.Load()), "repeated-actions")
	b.ReportMetric((peak-sampleOf(b, alone, memory))/float64(drills-1)/(1<<20), "peak-MiB/drill")
	b.ReportMetric((sampleOf(b, together, cpu)-sampleOf(b, alone, cpu))/float64(drills-1), "cpu-s/drill")
	b.ReportMetric(time.Since(began).Seconds(), "s/all")
	b.ReportMetric(float64(strings.Count(f.replica.output.String(), "level=WARN")+strings.Count(f.replica.output.String(), "level=ERROR")), "warnings")
}

func sampleOf(t testing.TB, metrics, name string) float64 {
	found := regexp.MustCompile(`(?m)^` + name + ` (\S+)$`).FindStringSubmatch(metrics)
	require.NotNil(t, found, name)
	value, err := strconv.ParseFloat(found[1], 64)
	require.NoError(t, err)
	return value
}

// load is what many teams have met. They look at their threads seldom, to leave the cores to the bot.
type load struct {
	mu   sync.Mutex
	acks []time.Duration
	// repeated counts the actions that failed, and that the person took again.
	repeated atomic.Int64
}

// play takes a drill through its first round, to the next ballot. Every other one is in Chinese.
func (l *load) play(c channel, number int, pause time.Duration) (err error) {
	deadline := time.Now().Add(loadPatience)
	until := func(what string, holds func() bool) {
		for err == nil && !holds() {
			if time.Sleep(500 * time.Millisecond); time.Now().After(deadline) {
				err = fmt.Errorf("drill %d waited in vain for %s", number, what)
			}
		}
	}
	act := func(name, command string, args chat.Args, texts ...string) {
		until(command, func() bool {
			exchange, failure := c.player(name).person.Run(chat.Command{Name: command, Args: args})
			took := chattest.Deadline
			if failure == nil {
				took = exchange.Took()
			}
			l.mu.Lock()
			l.acks = append(l.acks, took)
			l.mu.Unlock()
			for range 20 {
				if _, told := replyWith(exchange, 0, texts...); told {
					return true
				}
				time.Sleep(500 * time.Millisecond)
			}
			l.repeated.Add(1)
			return false
		})
	}
	ballots := func(count int) {
		until("a ballot", func() bool {
			messages := c.messages()
			return len(messages) > 10*(count-1) && slices.ContainsFunc(messages[10*(count-1):], func(m chattest.Message) bool { return hasButton(m, "A · ") })
		})
	}

	start := chat.Args{"scenario": presets.Keys[number%len(presets.Keys)], "lang": []string{"zh", "en"}[number%2]}
	act("ada", "start", start, "facilitating", "主持人", "under way", "在进行")
	ballots(1)
	dice := rand.New(rand.NewPCG(uint64(number), 0))
	for _, name := range []string{"ada", "ben", "cy", "di", "ed"} {
		time.Sleep(time.Duration(dice.Float64() * 2 * float64(pause) / 5))
		act(name, "vote", chat.Args{"option": sim.Advised[dice.IntN(2)]}, "is in", "已记下")
	}
	act("ada", "strategy", chat.Args{"option": "A"}, "Decided", "has closed", "已选定", "已经结束")
	for range 3 {
		time.Sleep(pause / 5)
		act("ben", "status", nil, "DRILL", "演练")
	}
	ballots(2)
	return err
}
