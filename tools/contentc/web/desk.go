package web

import (
	"embed"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/client/page"
	"example.com/tickless/tools/contentc/live"
)

//go:embed dist
var designerFiles embed.FS

const (
	// farthest keeps the clock well inside what a time.Duration holds.
	farthest     = 100 * 365 * 24 * time.Hour
	mostProblems = 100
)

// desk is what the page's designer bar talks to: the clock, and what is wrong with the game.
type desk struct {
	absences chan time.Duration
	reloads  atomic.Int64

	mu       sync.Mutex
	skipped  time.Duration
	problems []string
}

func newDesk() *desk { return &desk{absences: make(chan time.Duration, 16)} }

func (d *desk) now() time.Time {
	d.mu.Lock()
	defer d.mu.Unlock()
	return time.Now().Add(d.skipped)
}

// skip puts the clock forward. A connected player catches up with their next message.
func (d *desk) skip(length time.Duration) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	fits := d.skipped+length <= farthest
	if fits {
		d.skipped += length
	}
	return fits
}

// leave asks for an absence. To wait for it would hold up the restart that an earlier one has begun.
func (d *desk) leave(length time.Duration) bool {
	select {
	case d.absences <- length:
		return true
	default:
		return false
	}
}

func (d *desk) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", page.Handler(designerFiles))
	mux.HandleFunc("GET /designer/state", d.state)
	mux.HandleFunc("POST /designer/wait", timeControl(d.skip))
	mux.HandleFunc("POST /designer/away", timeControl(d.leave))
	return mux
}

func timeControl(pass func(time.Duration) bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		switch length, err := time.ParseDuration(r.URL.Query().Get("for")); {
		case err != nil || length <= 0 || length > farthest:
			http.Error(w, "for: give a length of time such as 90s or 8h, up to 100 years", http.StatusBadRequest)
		case !pass(length):
			http.Error(w, "no more time can be skipped now", http.StatusConflict)
		default:
			w.WriteHeader(http.StatusAccepted)
		}
	}
}

func (d *desk) state(w http.ResponseWriter, _ *http.Request) {
	d.mu.Lock()
	state := struct {
		Reloads  int64    `json:"reloads"`
		Skipped  int64    `json:"skipped"`
		Problems []string `json:"problems"`
	}{d.reloads.Load(), d.skipped.Milliseconds(), slices.Clone(d.problems)}
	d.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	// A message may quote a file that is not UTF-8. A page that is gone needs no answer.
	_ = json.MarshalWrite(w, state, jsontext.AllowInvalidUTF8(true))
}

// showVersion replaces the problems with those of a compilation.
func (d *desk) showVersion(version live.Version, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.problems = nil
	if err != nil || version.Broken {
		d.problems = []string{"This save was not loaded. The last good one goes on."}
	}
	if err != nil {
		d.problems = append(d.problems, err.Error())
		return
	}
	for _, message := range version.Messages {
		d.problems = append(d.problems, fmt.Sprint(message))
	}
}

// Write takes a line of the server's log, such as a formula that could not be computed.
func (d *desk) Write(line []byte) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if text := strings.TrimSpace(string(line)); len(d.problems) < mostProblems && !slices.Contains(d.problems, text) {
		d.problems = append(d.problems, text)
	}
	return len(line), nil
}
