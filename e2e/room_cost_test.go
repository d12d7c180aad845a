package e2e

import (
	"fmt"
	"iter"
	"net/http"
	"path"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// metric reads one of the server's figures.
func (c apiClient) metric(name string) float64 {
	value, err := strconv.ParseFloat(regexp.MustCompile(`(?m)^` + name + ` (.*)`).FindStringSubmatch(c.expect(http.StatusOK, "GET /metrics", ""))[1], 64)
	require.NoError(c.t, err)
	return value
}

// readership is the people who have a room open: its host, and then guests.
type readership struct {
	people []apiClient
	next   []func() (apiEvent, bool)
	stop   []func()
	// bytes counts the data that all have been sent.
	bytes int
}

func newReadership(owner apiClient, size int) *readership {
	r := &readership{people: []apiClient{owner}}
	for i := 1; i < size; i++ {
		r.people = append(r.people, owner.invited().named(fmt.Sprint("Guest ", i)))
	}
	return r
}

// join opens a drill's thread for each person, and reads it to its end.
func (r *readership) join(drill string) {
	for _, person := range r.people {
		next, stop := iter.Pull(person.events("/api/rooms/main/stream?thread=" + path.Base(drill)))
		r.next, r.stop = append(r.next, next), append(r.stop, stop)
	}
	r.until("caught_up")
}

// until reads each stream until an event has some text in its name or data.
func (r *readership) until(text string) {
	for _, next := range r.next {
		for found := false; !found; {
			e, more := next()
			require.True(r.people[0].t, more, "the stream ended before %s", text)
			r.bytes, found = r.bytes+len(e.data), e.name == text || strings.Contains(e.data, text)
		}
	}
}

func (r *readership) leave() {
	for _, stop := range r.stop {
		stop()
	}
	r.next, r.stop = nil, nil
}

// costs sums figures by their unit.
type costs map[string]float64

// add runs a step some times, and adds what one of them took: the server's CPU time and allocations, and each reader's data.
func (c costs) add(r *readership, name string, times int, step func()) {
	count := func(weight float64) {
		time.Sleep(300 * time.Millisecond) // for the server to fall idle
		c["cpu-ms/"+name] += weight * r.people[0].metric("process_cpu_seconds_total") * 1000
		c["alloc-MiB/"+name] += weight * r.people[0].metric("go_memstats_alloc_bytes_total") / (1 << 20)
		c["sent-KiB/"+name] += weight * float64(r.bytes) / (1 << 10) / float64(len(r.people))
	}
	count(-1 / float64(times))
	for range times {
		step()
	}
	count(1 / float64(times))
}

// benchmarkCosts plays with one reader and with 30. The system counts CPU time in steps of 10 ms, so run it several times.
func benchmarkCosts(b *testing.B, play func(apiClient, *readership, costs)) {
	for _, size := range []int{1, 30} {
		b.Run(fmt.Sprint("readers=", size), func(b *testing.B) {
			owner, sums := apiOwner(startReplica(b, fresh(b))), costs{}
			readers := newReadership(owner, size)
			for b.Loop() {
				play(owner, readers, sums)
				owner.typed(http.StatusOK, "/stop")
			}
			for unit, sum := range sums {
				b.ReportMetric(sum/float64(b.N), unit)
			}
		})
	}
}

// BenchmarkRoomCostOfARound measures, early and late in an offline drill, what it costs to open the
// thread, to pause and resume, and to play a round; and then the last round with its report. It fetches no images.
func BenchmarkRoomCostOfARound(b *testing.B) {
	benchmarkCosts(b, func(owner apiClient, readers *readership, sums costs) {
		drill := owner.start("main", 20)
		for round := 1; round <= 19; round++ {
			owner.await("GET "+drill+"/ballot", fmt.Sprintf(`"round":%d,"phase":"voting","open":true`, round))
			move := func() { owner.expect(http.StatusOK, "POST "+drill+"/moves", `{"move": "A"}`) }
			if round != 2 && round != 19 {
				move()
				continue
			}
			sums.add(readers, fmt.Sprint("join", round), 1, func() { readers.join(drill) })
			sums.add(readers, fmt.Sprint("pause", round), 1, func() {
				for _, action := range []string{"pause", "resume"} {
					owner.typed(http.StatusOK, "/control "+action)
					readers.until(`"kind":"` + action + `d"`)
				}
			})
			sums.add(readers, fmt.Sprint("round", round), 1, func() {
				move()
				readers.until(fmt.Sprintf("vote?ballot=%d", round+1))
			})
			if round == 19 {
				sums.add(readers, "ending", 1, func() {
					move()
					readers.until("report-")
				})
			}
			readers.leave()
		}
	})
}

// BenchmarkRoomCostOfATick measures a move of the clock in the first and the last hour of a live drill.
func BenchmarkRoomCostOfATick(b *testing.B) {
	benchmarkCosts(b, func(owner apiClient, readers *readership, sums costs) {
		drill := "/api/drills/" + owner.field("id", http.StatusCreated, "POST /api/drills", `{"scenario": "payday_outage", "live": true, "speed": 1}`)
		for _, hour := range []int{1, 4} {
			for gjson.Get(owner.await("GET "+drill, `"running":true`), "clock.seconds").Int() < int64(hour-1)*3600+600 {
				owner.typed(http.StatusOK, "/control skip 10")
				time.Sleep(100 * time.Millisecond)
			}
			readers.join(drill)
			minute := gjson.Get(owner.expect(http.StatusOK, "GET "+drill, ""), "clock.seconds").Int() / 60
			sums.add(readers, fmt.Sprint("tick-hour", hour), 10, func() {
				owner.typed(http.StatusOK, "/control skip 1")
				minute++
				readers.until(fmt.Sprintf(`"clock":{"time":"%02d:%02d"`, 8+minute/60, minute%60))
			})
			readers.leave()
		}
	})
}

// BenchmarkRoomMemory measures the server's resident memory, at its highest, for each further reader
// of a 20-round drill: one who reads it all, and one who has stalled and reads nothing.
func BenchmarkRoomMemory(b *testing.B) {
	const size = 100
	for _, kind := range []string{"reading", "stalled"} {
		b.Run(kind, func(b *testing.B) {
			sum := 0.0
			for b.Loop() {
				r := startReplica(b, fresh(b))
				owner := apiOwner(r)
				drill, readers := playedInRoom(owner, "main", 20), newReadership(owner, size)
				owner.until(drill+"/stream", "report-")
				before, most := owner.metric("process_resident_memory_bytes"), 0.0
				if kind == "reading" {
					readers.join(drill)
				} else {
					for _, person := range readers.people {
						person.events("/api/rooms/main/stream?thread=" + path.Base(drill))
					}
				}
				for range 50 {
					most = max(most, owner.metric("process_resident_memory_bytes"))
					time.Sleep(100 * time.Millisecond)
				}
				sum += (most - before) / size / (1 << 20)
				readers.leave()
				r.kill()
			}
			b.ReportMetric(sum/float64(b.N), "MiB/reader")
		})
	}
}
