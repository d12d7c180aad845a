package e2e

import (
	"fmt"
	"image/png"
	"net/http"
	"path"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// playedInRoom plays a whole drill with option A.
func playedInRoom(owner apiClient, room string, rounds int) string {
	drill := owner.start(room, rounds)
	for round := 1; round <= rounds; round++ {
		owner.await("GET "+drill+"/ballot", fmt.Sprintf(`"round":%d,"phase":"voting","open":true`, round))
		owner.expect(http.StatusOK, "POST "+drill+"/moves", `{"move": "A"}`)
	}
	owner.await("GET "+drill, `"finished"`)
	return drill
}

func TestAThreadComesInPagesWithItsImagesByAddress(t *testing.T) {
	t.Parallel()
	const rounds = 8
	r := startReplica(t, fresh(t))
	owner := apiOwner(r)
	drill := playedInRoom(owner, "main", rounds)
	owner.until(drill+"/stream", "report-")

	var urls []string
	pages, keys := 0, map[string]bool{}
	for e := range owner.events("/api/rooms/main/stream?thread=" + path.Base(drill)) {
		if e.name == "caught_up" {
			break
		}
		if e.name != "messages" {
			continue
		}
		pages++
		assert.Less(t, len(e.data), 64<<10)
		assert.NotContains(t, e.data, `"data":`)
		for _, m := range gjson.Parse(e.data).Array() {
			assert.False(t, keys[m.Get("key").Str], "each message comes once")
			keys[m.Get("key").Str] = true
			for _, file := range append(m.Get("card.images").Array(), m.Get("card.files").Array()...) {
				urls = append(urls, file.Get("url").Str)
			}
		}
	}
	assert.Greater(t, pages, 1)
	require.Len(t, urls, 2*rounds+3)
	_, err := png.Decode(strings.NewReader(owner.invited().named("Ann").expect(http.StatusOK, "GET "+urls[0], "")))
	require.NoError(t, err)
	assert.Contains(t, owner.expect(http.StatusOK, "GET "+urls[2*rounds], ""), "data:image/png;base64,iVBOR", "the report has its charts")
	owner.as("none").expect(http.StatusUnauthorized, "GET "+urls[0], "")
	for _, missing := range []string{"1-0/a.png", "9999-0/a.png", "-1-0/a.png", "2-9/a.png", "x/a.png"} {
		owner.expect(http.StatusNotFound, "GET "+drill+"/files/"+missing, "")
	}

	alone := fresh(t, settings{"MAX_ROUNDS": strconv.Itoa(rounds)})
	alone.run(t, "report", gjson.Get(alone.run(t, "run", "tea_safety", "--json"), "id").Str)
	inRoom := r.settings.run(t, "data", "export", "-")
	assert.Less(t, len(inRoom), len(alone.run(t, "data", "export", "-"))*5/4, "a room stores no copy of its threads")
	assert.NotContains(t, inRoom, `"log":{"name":"room/`, "nor signals through logs")
}

func TestTheRoomShowsEachPersonTheirButtonsAndThePastAsItWas(t *testing.T) {
	t.Parallel()
	owner := apiOwner(startReplica(t, fresh(t)))
	drill := owner.start("main", 2)
	guest, thread := owner.invited().named("Ann"), "/api/rooms/main/stream?thread="+path.Base(drill)
	guest.typed(http.StatusOK, "/status")
	opening, _ := owner.until(thread, "No votes yet")
	assert.Contains(t, opening, `"close?`)
	shown, reached := guest.until(thread, "No votes yet")
	assert.Contains(t, shown, `"vote?`)
	for _, command := range []string{`"close?`, `"act?`, `"press.open?`} {
		assert.NotContains(t, shown, command)
	}

	person := regexp.MustCompile(`"label":"Ann","value":"(\w+)"`).FindStringSubmatch(owner.expect(http.StatusOK, "POST /api/rooms/main/actions", `{"command": "control.hand_over"}`))[1]
	owner.expect(http.StatusOK, "POST "+drill+"/moves", `{"move": "A"}`)
	owner.await("GET "+drill+"/ballot", `"round":2`)
	owner.expect(http.StatusOK, "POST /api/rooms/main/actions", `{"command": "control.hand_over?person=`+person+`"}`)
	missed, _ := guest.withHeader("Last-Event-ID", reached).until(thread, `"close?ballot=2`)
	assert.Contains(t, missed, `"press.open?`)

	cast := regexp.MustCompile(`"cast":\[.*?\]`)
	later, _ := owner.until(thread, "Round 2 of 2: what")
	assert.Equal(t, cast.FindString(opening), cast.FindString(later), "the opening card keeps the opening stances")
	assert.Contains(t, later, "Facilitator: Host")
}

func TestTheSeedStaysHiddenWhileItsDrillIsLive(t *testing.T) {
	t.Parallel()
	r := startReplica(t, fresh(t))
	owner := apiOwner(r)
	drill := owner.start("main", 2)
	owner.expect(http.StatusOK, "POST "+drill+"/moves", `{"move": "A"}`)
	owner.await("GET "+drill+"/ballot", `"round":2`)
	events, _ := owner.until(drill+"/events", `"seed"`)
	seed, guest := regexp.MustCompile(`"seed":(\d+)`).FindStringSubmatch(events)[1], owner.invited().named("Ann")

	branch := "/api/drills/" + regexp.MustCompile(`"opened":"(\w+)"`).FindStringSubmatch(owner.typed(http.StatusOK, "/whatif 1 B"))[1]
	owner.await("GET "+branch+"/ballot", `"round":2,"phase":"voting","open":true`)
	owner.expect(http.StatusOK, "POST "+branch+"/moves", `{"move": "A"}`)
	owner.await("GET "+branch, `"finished"`)
	for _, format := range []string{"json", "md", "html"} {
		assert.NotContains(t, guest.expect(http.StatusOK, "GET "+drill+"/report?format="+format, ""), seed)
		assert.NotContains(t, guest.expect(http.StatusOK, "GET "+branch+"/report?format="+format, ""), seed)
	}
	branchFacilitator := owner.as(owner.field("facilitator", http.StatusOK, "GET "+branch+"/links", ""))
	assert.NotContains(t, branchFacilitator.expect(http.StatusOK, "GET "+branch+"/events", ""), seed)

	owner.typed(http.StatusOK, "/stop")
	assert.Contains(t, guest.expect(http.StatusOK, "GET "+drill+"/report?format=md", ""), seed)
}

func TestAButtonCanBeTypedByItsName(t *testing.T) {
	t.Parallel()
	owner := apiOwner(startReplica(t, fresh(t, settings{"CRISIS_VOTE_SECONDS": "3600"})))
	drill, guest := owner.start("main", 2), owner.invited().named("Ann")
	const suggestions = "GET /api/rooms/main/suggestions?line=/clo"
	assert.Contains(t, owner.expect(http.StatusOK, suggestions, ""), "Close the vote")
	assert.JSONEq(t, "[]", guest.expect(http.StatusOK, suggestions, ""))

	guest.typed(http.StatusOK, "/say We are sorry.")
	assert.Contains(t, guest.typed(http.StatusOK, "/withdraw"), `"withdraw?ballot=1`)
	guest.typed(http.StatusOK, "/vote B")
	for _, line := range []string{"/close", "/pause"} {
		assert.Contains(t, guest.typed(http.StatusOK, line), "facilitator", line)
	}
	owner.typed(http.StatusOK, "/pause")
	owner.await("GET "+drill, `"status":"paused"`)
	owner.typed(http.StatusOK, "/resume")
	assert.Contains(t, owner.typed(http.StatusOK, "/close"), "option B")
	owner.await("GET "+drill+"/ballot", `"round":2`)
}

func TestAPauseSendsAgainOnlyWhatHasButtons(t *testing.T) {
	t.Parallel()
	owner := apiOwner(startReplica(t, fresh(t)))
	drill := owner.start("main", 2)
	owner.expect(http.StatusOK, "POST "+drill+"/moves", `{"move": "A"}`)
	owner.await("GET "+drill+"/ballot", `"round":2,"phase":"voting","open":true`)
	var again string
	paused := false
	for e := range owner.events("/api/rooms/main/stream?thread=" + path.Base(drill)) {
		if paused {
			again += e.data
		}
		if e.name == "caught_up" && !paused {
			owner.typed(http.StatusOK, "/control pause")
			paused = true
		}
		if strings.Contains(again, `"kind":"paused"`) {
			break
		}
	}
	assert.Contains(t, again, "Scoreboard, round 1")
	for _, text := range []string{`"press.open?`, `"vote?`, "stance-1.png", "Round 1 of 2", `"kind":"post"`} {
		assert.NotContains(t, again, text)
	}
}
