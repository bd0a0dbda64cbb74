package crowd

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"
)

const ack = `{"type":"ack","id":"ID","revision":2,"replayed":false}`

// mock welcomes anyone, pings them, and answers each command with these messages, in which ID is its id.
type mock struct {
	answers        []string
	commands, pong atomic.Int64
}

func (m *mock) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ws, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = ws.CloseNow() }() // the client has gone
	for answers := []string{`{"type":"progress"}`, `{"type":"welcome","away":{}}`}; ; answers = m.answers {
		var message struct {
			ID string `json:"id"`
		}
		_, text, err := ws.Read(r.Context())
		if err != nil || json.Unmarshal(text, &message) != nil {
			return
		}
		if message.ID != "" {
			m.commands.Add(1)
		}
		for _, answer := range answers {
			_ = ws.Write(r.Context(), websocket.MessageText, []byte(strings.Replace(answer, "ID", message.ID, 1)))
		}
		if message.ID == "" {
			go func() {
				if ws.Ping(r.Context()) == nil {
					m.pong.Add(1)
				}
			}()
		}
	}
}

func (m *mock) crowd(t *testing.T) *Crowd {
	t.Helper()
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	c, err := Connect(t.Context(), slices.Repeat([]string{`{"type":"hello"}`}, 3), server.Listener.Addr().String())
	if err != nil || c.Returned() != 3 {
		t.Fatalf("%d of 3 returned: %v", c.Returned(), err)
	}
	t.Cleanup(c.Close)
	return c
}

// bothPumps runs a test on players who never think, and on players who do.
func bothPumps(t *testing.T, test func(t *testing.T, play func(*Crowd) (Result, error))) {
	t.Helper()
	for _, think := range []time.Duration{0, time.Millisecond} {
		t.Run(fmt.Sprint("think ", think), func(t *testing.T) {
			test(t, func(c *Crowd) (Result, error) {
				ctx, stop := context.WithTimeout(t.Context(), 20*time.Millisecond)
				defer stop()
				load := Act("mine")
				load.InFlight, load.Think = 4, think
				return c.Play(ctx, load)
			})
		})
	}
}

func TestCountsEachCommandOnce(t *testing.T) {
	bothPumps(t, func(t *testing.T, play func(*Crowd) (Result, error)) {
		m := &mock{answers: []string{`{"type":"update","view":"` + strings.Repeat("x", 70_000) + `"}`, ack}}
		c, answers := m.crowd(t), 0
		for range 2 {
			r, err := play(c)
			if answers += len(r.Answers); err != nil || len(r.Answers) < 12 || r.Refused > 0 || answers != int(m.commands.Load()) {
				t.Fatalf("%d answers to %d commands, %d refused: %v", answers, m.commands.Load(), r.Refused, err)
			}
		}
	})
}

func TestCountsRefusals(t *testing.T) {
	bothPumps(t, func(t *testing.T, play func(*Crowd) (Result, error)) {
		m := &mock{answers: []string{`{"type":"error","id":"ID","code":"locked","replayed":false}`}}
		if r, err := play(m.crowd(t)); err != nil || r.Refused != int(m.commands.Load()) {
			t.Errorf("%d of %d refused: %v", r.Refused, m.commands.Load(), err)
		}
	})
}

func TestFailsOnAWrongAnswer(t *testing.T) {
	for name, answers := range map[string][]string{
		"another id": {strings.Replace(ack, "ID", "01b8dac5-b400-7000-8000-000000000000", 1)},
		"replayed":   {strings.Replace(ack, "false", "true", 1)},
		"not stored": {`{"type":"error","id":"ID","code":"overloaded","retryable":true}`},
		"twice":      {ack, ack},
	} {
		t.Run(name, func(t *testing.T) {
			bothPumps(t, func(t *testing.T, play func(*Crowd) (Result, error)) {
				if _, err := play((&mock{answers: answers}).crowd(t)); err == nil || !strings.Contains(err.Error(), "the server answered") {
					t.Errorf("got %v", err)
				}
			})
		})
	}
}

func TestIdlePlayersAnswerPings(t *testing.T) {
	m := new(mock)
	c := m.crowd(t)
	ctx, stop := context.WithTimeout(t.Context(), answerTimeout)
	go func() {
		defer stop()
		for m.pong.Load() < 3 && ctx.Err() == nil {
			time.Sleep(time.Millisecond)
		}
	}()
	if err := c.Idle(ctx); err != nil || m.pong.Load() != 3 {
		t.Errorf("%d of 3 answered: %v", m.pong.Load(), err)
	}
}

func TestPercentiles(t *testing.T) {
	var r Result
	now := time.Now()
	for n := range time.Duration(200) {
		r.Add(now, now.Add((200-n)*time.Millisecond))
	}
	if p50, p99 := r.Percentile(50), r.Percentile(99); p50 != 100*time.Millisecond || p99 != 198*time.Millisecond {
		t.Errorf("got %v and %v", p50, p99)
	}
}

func unpackAll(pieces ...[]byte) (heard []string, failed bool) {
	var c conn
	for _, piece := range pieces {
		_, err := c.unpack(nil, piece, func(message []byte) error {
			heard = append(heard, string(message))
			return nil
		})
		if err != nil {
			return heard, true
		}
	}
	return heard, false
}

func TestMessagesSurviveAnyCut(t *testing.T) {
	long := strings.Repeat("y", 300)
	stream := []byte("\x81\x02hi\x89\x00\x81\x7e\x01\x2c" + long + "\x81\x7f\x00\x00\x00\x00\x00\x00\x00\x01z")
	rapid.Check(t, func(t *rapid.T) {
		pieces := slices.Collect(slices.Chunk(stream, rapid.IntRange(1, len(stream)).Draw(t, "size")))
		if heard, failed := unpackAll(pieces...); failed || !slices.Equal(heard, []string{"hi", long, "z"}) {
			t.Fatalf("heard %q", heard)
		}
	})
}

func FuzzUnpack(f *testing.F) {
	f.Add([]byte("\x81\x02hi\x81"), []byte("\x7f\xff\xff\xff\xff\xff\xff\xff\xff"))
	f.Fuzz(func(t *testing.T, first, second []byte) {
		whole, wholeFailed := unpackAll(append(bytes.Clone(first), second...))
		if cut, failed := unpackAll(first, second); failed != wholeFailed || !slices.Equal(cut, whole) {
			t.Errorf("heard %q in two pieces, and %q in one", cut, whole)
		}
	})
}
