package web

import (
	"embed"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/client/page"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/tools/contentc/internal/live"
)

//go:embed dist
var designerFiles embed.FS

const mostProblems = 100

// controls is what the page's designer bar talks to: the clock, and what is wrong with the game.
type controls struct {
	clock
	absences chan time.Duration
	// freshStarts asks for the save that is held back to be served, with no players.
	freshStarts chan struct{}
	reloads     atomic.Int64

	mu       sync.Mutex
	problems []string
	heldBack bool
	// serving is the source of the game that is being played.
	serving *compile.Result
}

func newControls() *controls {
	return &controls{absences: make(chan time.Duration, 16), freshStarts: make(chan struct{}, 1)}
}

// leave queues an absence without waiting. Waiting would block the restart that an earlier absence has begun.
func (d *controls) leave(length time.Duration) bool {
	select {
	case d.absences <- length:
		return true
	default:
		return false
	}
}

func (d *controls) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", page.Handler(designerFiles))
	mux.HandleFunc("GET /designer/state", d.state)
	mux.HandleFunc("POST /designer/wait", timeControl(d.skip))
	mux.HandleFunc("POST /designer/away", timeControl(d.leave))
	mux.HandleFunc("POST /designer/speed", d.chooseSpeed)
	mux.HandleFunc("POST /designer/afresh", d.startAfresh)
	return mux
}

func (d *controls) chooseSpeed(w http.ResponseWriter, r *http.Request) {
	speed, err := strconv.Atoi(r.URL.Query().Get("times"))
	if err != nil || speed < 1 || speed > maxSpeed {
		http.Error(w, fmt.Sprint("times: give a whole number from 1 to ", maxSpeed), http.StatusBadRequest)
		return
	}
	d.setSpeed(speed)
	w.WriteHeader(http.StatusAccepted)
}

func (d *controls) startAfresh(w http.ResponseWriter, _ *http.Request) {
	select {
	case d.freshStarts <- struct{}{}:
	default: // It has been asked for already.
	}
	w.WriteHeader(http.StatusAccepted)
}

func timeControl(pass func(time.Duration) bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		switch length, err := time.ParseDuration(r.URL.Query().Get("for")); {
		case err != nil || length <= 0 || length > maxLead:
			http.Error(w, "for: give a length of time such as 90s or 8h, up to 100 years", http.StatusBadRequest)
		case !pass(length):
			http.Error(w, "no more time can be skipped now", http.StatusConflict)
		default:
			w.WriteHeader(http.StatusAccepted)
		}
	}
}

func (d *controls) state(w http.ResponseWriter, _ *http.Request) {
	skipped, speed := d.read()
	d.mu.Lock()
	state := struct {
		Reloads  int64    `json:"reloads"`
		Skipped  int64    `json:"skipped"`
		Problems []string `json:"problems"`
		Speed    int      `json:"speed"`
		HeldBack bool     `json:"heldBack"`
	}{d.reloads.Load(), skipped.Milliseconds(), slices.Clone(d.problems), speed, d.heldBack}
	d.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	// A message may quote a file that is not UTF-8. A page that is gone needs no answer.
	_ = json.MarshalWrite(w, state, jsontext.AllowInvalidUTF8(true))
}

// showVersion replaces the problems with those of a compilation. An error is why it was not loaded.
func (d *controls) showVersion(version live.Version, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.problems, d.heldBack = nil, false
	if err != nil || version.Broken {
		d.problems = []string{"This save was not loaded. The last good one goes on."}
	} else {
		d.serving = version.Compiled
	}
	if err != nil {
		d.problems = append(d.problems, err.Error())
		return
	}
	for _, message := range version.Messages {
		d.problems = append(d.problems, fmt.Sprint(message))
	}
}

func (d *controls) source() *compile.Result {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.serving
}

// holdBack reports a valid save that the existing players cannot be carried over to. They go on with the game that is being served.
func (d *controls) holdBack(serving *compile.Result, why error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.serving, d.heldBack = serving, true
	d.problems = []string{
		"This save was not loaded, since your progress cannot carry over to it. The last good one goes on.",
		why.Error(),
		"Undo the change to keep your progress, or press New player to play this save from the start.",
	}
}

// note adds a problem that has come up in play.
func (d *controls) note(describe func(serving *compile.Result) string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if text := describe(d.serving); len(d.problems) < mostProblems && !slices.Contains(d.problems, text) {
		d.problems = append(d.problems, text)
	}
}
