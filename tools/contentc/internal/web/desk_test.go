package web

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/tickless/internal/design/source"
	"example.com/tickless/tools/contentc/internal/live"
)

func call(d *controls, method, target string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	d.routes().ServeHTTP(response, httptest.NewRequest(method, target, nil))
	return response
}

func TestOnlyAGoodLengthMovesTheClock(t *testing.T) {
	d := newControls()
	for _, c := range []struct {
		method, target string
		want           int
	}{
		{"POST", "/designer/wait?for=90m", http.StatusAccepted},
		{"POST", "/designer/wait?for=-1h", http.StatusBadRequest},
		{"POST", "/designer/wait?for=soon", http.StatusBadRequest},
		{"POST", "/designer/wait?for=900000h", http.StatusBadRequest},
		{"POST", "/designer/wait?for=876000h", http.StatusConflict},
		{"GET", "/designer/wait?for=1h", http.StatusNotFound},
		{"POST", "/designer/speed?times=0", http.StatusBadRequest},
		{"POST", "/designer/speed?times=1001", http.StatusBadRequest},
		{"POST", "/designer/away?for=8h", http.StatusAccepted},
	} {
		if got := call(d, c.method, c.target).Code; got != c.want {
			t.Errorf("%s %s: %d, want %d", c.method, c.target, got, c.want)
		}
	}
	if ahead := time.Until(d.now()).Round(time.Minute); ahead != 90*time.Minute {
		t.Errorf("the clock is %v ahead", ahead)
	}
	if absence := <-d.absences; absence != 8*time.Hour {
		t.Errorf("the absence is %v", absence)
	}
}

func TestSpeedIsExactHoweverManyTabsAskForIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newControls()
		began := d.now()
		for _, speed := range []string{"10", "10", "1", "1000"} {
			call(d, "POST", "/designer/speed?times="+speed)
			time.Sleep(time.Second)
		}
		if passed := d.now().Sub(began); passed != 1021*time.Second {
			t.Errorf("%v passed", passed)
		}
		time.Sleep(365 * 24 * time.Hour)
		if ahead, _ := d.read(); ahead != maxLead {
			t.Errorf("after a year at full speed, the clock is %v ahead", ahead)
		}
	})
}

func TestProblemsLastUntilTheNextSave(t *testing.T) {
	d := newControls()
	state := func() string { return call(d, "GET", "/designer/state").Body.String() }
	d.showVersion(live.Version{Broken: true, Messages: []source.Message{{Text: "no such id", Excerpt: "caf\xe9"}}}, nil)
	for range 2 {
		slog.New(problemLog{d}).Warn("a migration faulted", "player", 7)
	}
	for _, want := range []string{"not loaded", "no such id", "faulted"} {
		if strings.Count(state(), want) != 1 {
			t.Errorf("want %q once in %s", want, state())
		}
	}
	d.showVersion(live.Version{}, nil)
	if !strings.Contains(state(), `"problems":[]`) {
		t.Errorf("after a good save: %s", state())
	}
}
