package server

import (
	"bufio"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"example.com/tickless/engine/host"
	"example.com/tickless/internal/net/limit"
	"example.com/tickless/internal/net/session"
	"example.com/tickless/internal/proof/crowd"
)

// pipeResponse hands a pipe to the WebSocket library.
type pipeResponse struct {
	http.ResponseWriter
	pipe net.Conn
}

func (p pipeResponse) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return p.pipe, bufio.NewReadWriter(bufio.NewReader(p.pipe), bufio.NewWriter(p.pipe)), nil
}

// pipedConn has a full allowance of its own, and a message waiting.
func pipedConn(t *testing.T, shares *limit.Shares, message string) *conn {
	t.Helper()
	near, far := net.Pipe()
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", http.NoBody)
	request.Header = http.Header{
		"Connection": {"Upgrade"}, "Upgrade": {"websocket"}, "Sec-Websocket-Version": {"13"}, "Sec-Websocket-Key": {"AAAAAAAAAAAAAAAAAAAAAA=="},
	}
	ws, err := websocket.Accept(pipeResponse{httptest.NewRecorder(), near}, request, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = ws.CloseNow() })
	go func() { _, _ = far.Write(crowd.AppendText(nil, []byte(message))) }()
	return newConn(nil, ws, newStream(near, nil), netip.Addr{}, shares.Meter(netip.Addr{}))
}

// twoCoreShares are the defaults on two cores.
func twoCoreShares() *limit.Shares {
	own := limit.Allowance{PerSecond: 20 * time.Millisecond, Burst: 20 * time.Millisecond}
	return &limit.Shares{Player: own, Requests: 200, Pool: 125 * time.Millisecond, MaxWait: 5 * time.Second}
}

func TestLongMessagesThatComeTogetherAreDecodedAtThePoolsPace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shares, began := twoCoreShares(), time.Now()
		var readers sync.WaitGroup
		var long, plain atomic.Int64
		read := func(bytes int, decoded *atomic.Int64) {
			c := pipedConn(t, shares, strings.Repeat("x", bytes))
			readers.Go(func() {
				_, _ = c.read(func([]byte) (r session.Request) {
					decoded.Add(1)
					return r
				})
			})
		}
		for range 50 {
			read(60_000, &long)
			read(8000, &plain)
		}
		// Each long one costs 3 ms, and the pool has 2 ms in hand.
		if synctest.Wait(); long.Load() != 0 || plain.Load() != 50 {
			t.Errorf("%d long and %d plain messages were decoded at once", long.Load(), plain.Load())
		}
		// The other 148 ms take 1,184 at 125 ms a second.
		if readers.Wait(); long.Load() != 50 || time.Since(began).Round(10*time.Millisecond) != 1180*time.Millisecond {
			t.Errorf("%d long messages were decoded in %v", long.Load(), time.Since(began))
		}
	})
}

func TestAnAllowanceCoversFewerQuestionsThanCommandsInOneGo(t *testing.T) {
	for asks, covered := range map[host.Ask]int{host.AskCommand: 16, host.AskSync: 4, host.AskDetail: 4, host.AskRank: 4} {
		synctest.Test(t, func(t *testing.T) {
			shares := twoCoreShares()
			// One who never stops keeps the pool empty.
			flood := &conn{Meter: shares.Meter(netip.Addr{}), ctx: t.Context()}
			go func() {
				for err := error(nil); err == nil; {
					err = flood.waitForTime(host.AskCommand)
				}
			}()
			synctest.Wait()
			c := &conn{Meter: shares.Meter(netip.Addr{}), ctx: t.Context()}
			atOnce := func() bool {
				began := time.Now()
				return c.waitForTime(asks) == nil && time.Since(began) == 0
			}
			// Ten seconds at the command rate, or of fifty questions a second, leave the allowance whole.
			pause := map[int]time.Duration{16: 10 * time.Millisecond, 4: 20 * time.Millisecond}[covered]
			for range 10 * time.Second / pause {
				if !atOnce() {
					t.Fatalf("request %d waited at a steady pace", asks)
				}
				time.Sleep(pause)
			}
			passed := 0
			for atOnce() {
				passed++
			}
			if passed != covered {
				t.Errorf("%d of request %d passed at once, want %d", passed, asks, covered)
			}
		})
	}
}
