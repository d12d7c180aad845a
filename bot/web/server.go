package web

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"crisisdrill/bot"
	"crisisdrill/bot/cards"
	"crisisdrill/bot/chat"
	"crisisdrill/internal/app/directory"
	"crisisdrill/sim"
)

// Limits, each on one replica.
const (
	maxBody = 64 << 10
	// maxPaste is the body of a host's action, which may hold a whole scenario or document.
	maxPaste  = 8 << 20
	maxUpload = 200 << 20
	// The rate is for each token, and the API token's is ownerFactor times as high.
	requestsPerSecond = 20
	requestBurst      = 100
	ownerFactor       = 50
	maxStreams        = 5000
	streamsPerToken   = 200
)

// Server serves the page and the API.
type Server struct {
	bot     *bot.Bot
	keys    *Keys
	metrics http.Handler
	mux     *http.ServeMux

	actions *chat.Dispatcher
	// serving ends when the server begins to drain, and takes the streams with it.
	serving context.Context
	stop    context.CancelFunc
	holders *lru.Cache[string, *holder]
	streams atomic.Int64
	// describer draws cards without their images, which a page fetches by address.
	describer cards.Drawer

	titles   *lru.Cache[directory.Listing, string]
	scores   memo[scoreKey, []cards.Message]
	clocks   memo[clockKey, *cards.Clock]
	files    memo[filesKey, chat.Card]
	building memo[buildKey, chat.Card]
}

// holder counts one token's requests and streams.
type holder struct {
	requests *rate.Limiter
	streams  atomic.Int64
}

// NewServer returns a server for a bot that has the room's [Messenger]. It serves metrics to the API token.
func NewServer(b *bot.Bot, keys *Keys, metrics http.Handler) *Server {
	const holders, titles, scores, clocks, files = 10_000, 10_000, 1024, 256, 128
	s := &Server{bot: b, keys: keys, metrics: metrics, mux: http.NewServeMux(), actions: chat.NewDispatcher(b.Log)}
	s.serving, s.stop = context.WithCancel(context.Background())
	s.holders, _ = lru.New[string, *holder](holders) // these fail only on a size below one
	s.titles, _ = lru.New[directory.Listing, string](titles)
	s.scores = newMemo[scoreKey, []cards.Message](scores)
	s.clocks = newMemo[clockKey, *cards.Clock](clocks)
	s.files = newMemo[filesKey, chat.Card](files)
	s.building = newMemo[buildKey, chat.Card](files)
	s.describer = cards.Drawer{App: b.App, Painter: b.Painter.WithoutImages()}
	for pattern, handle := range routes {
		s.mux.Handle(pattern, s.guarded(handle))
	}
	s.mux.Handle("/api/", s.guarded(func(*call) error { return errNoRoute }))
	s.mux.HandleFunc("GET /words/{lang}", serveWords)
	s.mux.HandleFunc("/", servePage)
	return s
}

// routes are described in docs/openapi.yaml.
var routes = map[string]func(*call) error{
	"GET /metrics":       (*call).serveMetrics,
	"GET /api/session":   (*call).describeSession,
	"POST /api/session":  (*call).takeName,
	"GET /api/scenarios": (*call).listScenarios,

	"GET /api/scenarios/{key}/run-sheet": (*call).scenarioSheet,
	"GET /api/drills/{drill}/run-sheet":  onDrill(grant.seesSecrets, (*call).drillSheet),

	"GET /api/rooms/{room}/invitations":                 inRoom(grant.hosts, (*call).listInvitations),
	"POST /api/rooms/{room}/invitations":                inRoom(grant.hosts, (*call).invite),
	"DELETE /api/rooms/{room}/invitations/{invitation}": inRoom(grant.hosts, (*call).voidInvitation),
	"GET /api/rooms/{room}/guests":                      inRoom(grant.hosts, (*call).listGuests),
	"DELETE /api/rooms/{room}/guests/{guest}":           inRoom(grant.hosts, (*call).removeGuest),

	"POST /api/rooms/{room}/actions":    inRoom(grant.belongsTo, (*call).act),
	"GET /api/rooms/{room}/suggestions": inRoom(grant.belongsTo, (*call).suggest),
	"GET /api/rooms/{room}/stream":      inRoom(grant.belongsTo, (*call).streamRoom),

	"GET /api/rooms/{room}/knowledge":               inRoom(grant.hosts, (*call).listKnowledge),
	"POST /api/rooms/{room}/knowledge":              inRoom(grant.hosts, (*call).addKnowledge),
	"GET /api/rooms/{room}/knowledge/search":        inRoom(grant.hosts, (*call).searchKnowledge),
	"DELETE /api/rooms/{room}/knowledge/{document}": inRoom(grant.hosts, (*call).removeKnowledge),

	"POST /api/rooms/{room}/pretests": inRoom(grant.hosts, (*call).pretest),

	"GET /api/drills":                                (*call).listDrills,
	"POST /api/drills":                               (*call).startDrill,
	"GET /api/drills/{drill}":                        onDrill(grant.watches, (*call).showDrill),
	"DELETE /api/drills/{drill}":                     onDrill(grant.manages, (*call).deleteDrill),
	"GET /api/drills/{drill}/files/{message}/{name}": onDrill(grant.watches, (*call).serveThreadFile),
	"GET /api/drills/{drill}/ballot":                 onDrill(grant.watches, (*call).showBallot),
	"POST /api/drills/{drill}/votes":                 onDrill(grant.plays, (*call).vote),
	"POST /api/drills/{drill}/options":               onDrill(grant.plays, (*call).propose),
	"POST /api/drills/{drill}/moves":                 onDrill(grant.plays, (*call).move),
	"GET /api/drills/{drill}/events":                 onDrill(grant.watches, (*call).streamEvents),
	"GET /api/drills/{drill}/stream":                 onDrill(grant.watches, (*call).streamDrill),
	"GET /api/drills/{drill}/report":                 onDrill(grant.watches, (*call).report),
	"GET /api/drills/{drill}/links":                  onDrill(grant.seesSecrets, (*call).links),
	"GET /api/drills/{drill}/backstage":              onDrill(grant.seesSecrets, (*call).backstage),
	"GET /api/drills/{drill}/traces":                 onDrill(grant.seesSecrets, (*call).traces),

	"GET /api/drills/{drill}/inbox":                    onDrill(grant.readsInbox, (*call).listRequests),
	"GET /api/drills/{drill}/inbox/{request}":          onDrill(grant.readsInbox, (*call).showRequest),
	"POST /api/drills/{drill}/inbox/{request}/answers": onDrill(grant.plays, (*call).answerRequest),
	"POST /api/drills/{drill}/inbox/{request}/pass":    onDrill(grant.plays, (*call).passRequest),
	"POST /api/drills/{drill}/messages":                onDrill(grant.plays, (*call).sendMessage),
	"GET /api/drills/{drill}/sources":                  onDrill(grant.watches, (*call).listSources),
	"POST /api/drills/{drill}/enquiries":               onDrill(grant.plays, (*call).enquire),
}

// policy lets the page load its own files and nothing else, and turns no string into markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// ServeHTTP sets no cookie and allows no other origin, so a request is worth only the token in it.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	s.mux.ServeHTTP(w, r)
}

// Drain ends the streams, refuses further actions, and gives those under way some time to finish.
func (s *Server) Drain(grace time.Duration) {
	s.stop()
	s.actions.Drain(grace)
}

// guarded runs a handler for a valid token that is within its rate.
func (s *Server) guarded(handle func(*call) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		c := s.newCall(w, r)
		err := c.admit()
		if err == nil {
			err = handle(c)
		}
		if err != nil {
			c.fail(err)
		}
	}
}

func (c *call) admit() error {
	scheme, token, _ := strings.Cut(c.request.Header.Get("Authorization"), " ")
	g, valid := c.keys.check(token)
	if !valid || !strings.EqualFold(scheme, "Bearer") {
		return errNoToken
	}
	factor := 1
	if g.Role == owner {
		factor = ownerFactor
	}
	c.grant, c.holder = g, &holder{requests: rate.NewLimiter(rate.Limit(factor*requestsPerSecond), factor*requestBurst)}
	who := strings.Join([]string{string(g.Role), g.Room, g.Drill, g.Subject, g.ID}, "/")
	if known, found := c.holders.Get(who); found {
		c.holder = known
	} else {
		c.holders.Add(who, c.holder)
	}
	if !c.holder.requests.Allow() {
		c.response.Header().Set("Retry-After", "1")
		return errTooFast
	}
	return c.mustNotBeVoid(c.context(), g)
}

var roomName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,39}$`)

// CheckRoom says why a room cannot have a name, if it cannot.
func CheckRoom(name string) error {
	if !roomName.MatchString(name) {
		return errRoomName
	}
	return nil
}

// enter returns a room, if may allows the caller there.
func (c *call) enter(name string, may func(grant, string) bool) (sim.Room, error) {
	if err := CheckRoom(name); err != nil {
		return sim.Room{}, err
	}
	if !may(c.grant, name) {
		return sim.Room{}, errForbidden
	}
	return roomNamed(name), nil
}

func inRoom(may func(grant, string) bool, handle func(*call, sim.Room) error) func(*call) error {
	return func(c *call) error {
		room, err := c.enter(c.request.PathValue("room"), may)
		if err != nil {
			return err
		}
		return handle(c, room)
	}
}

// onDrill treats a session as missing if the caller may not watch it, or it is not of the kind that
// the handler takes.
func onDrill[S sim.Session](may func(grant, sim.Session) bool, handle func(*call, S) error) func(*call) error {
	return func(c *call) error {
		s, err := c.load(c.request.PathValue("drill"))
		typed, fits := s.(S)
		switch {
		case err != nil && !errors.Is(err, sim.ErrNoDrill):
			return err
		case !fits || !c.grant.watches(s):
			return errNoDrill
		case !may(c.grant, s):
			return errForbidden
		}
		if err := c.mustNotSpoil(c.context(), s); err != nil {
			return err
		}
		return handle(c, typed)
	}
}

func (c *call) serveMetrics() error {
	if c.grant.Role != owner {
		return errForbidden
	}
	c.metrics.ServeHTTP(c.response, c.request)
	return nil
}
