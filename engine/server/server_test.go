package server_test

import (
	"context"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/google/uuid"
	"go.uber.org/goleak"

	"example.com/tickless/content/minerloop"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/engine/server"
	"example.com/tickless/internal/history/memory"
	"example.com/tickless/internal/proof/client"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const seed = "a secret of thirty-two bytes...."

// gatedStore holds commits back while its gate is locked.
type gatedStore struct {
	*memory.Store
	gate    sync.Mutex
	entered atomic.Int64
}

func (s *gatedStore) Commit(ctx context.Context, batch []record.Commit) ([]int, error) {
	s.entered.Add(1)
	s.gate.Lock()
	defer s.gate.Unlock()
	return s.Store.Commit(ctx, batch)
}

// site is Miner Loop, embedded as a program would, on a clock that the test moves.
type site struct {
	*testing.T
	ctx     context.Context
	address string
	server  *server.Server
	store   *gatedStore
	now     atomic.Int64
	stop    func()
}

func newSite(t *testing.T, limits server.Limits, changes ...func(*server.Config)) *site {
	t.Helper()
	game, err := registry.Decode(minerloop.Registry)
	if err != nil {
		t.Fatal(err)
	}
	return newSiteOf(t, game, limits, changes...)
}

func newSiteOf(t *testing.T, game *registry.Game, limits server.Limits, changes ...func(*server.Config)) *site {
	t.Helper()
	s := &site{T: t, store: &gatedStore{Store: memory.New()}}
	var cancel context.CancelFunc
	s.ctx, cancel = context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	s.now.Store(1893456000000)
	config := server.Config{
		Store: s.store, Clock: func() time.Time { return time.UnixMilli(s.now.Load()) },
		Seeds: strings.NewReader(strings.Repeat(seed, 100)), Log: slog.New(slog.DiscardHandler), Limits: limits,
	}
	for _, change := range changes {
		change(&config)
	}
	var err error
	s.server, err = server.New(s.ctx, game, config)
	s.check(err)
	listener, err := server.Listen(s.ctx, "127.0.0.1:0")
	s.check(err)
	s.address = listener.Addr().String()
	ctx, stop := context.WithCancel(s.ctx)
	done := make(chan error)
	go func() { done <- s.server.Serve(ctx, listener) }()
	s.stop = stop
	t.Cleanup(func() { s.check(<-done) })
	return s
}

func (s *site) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) equal(got, want any) {
	s.Helper()
	if !reflect.DeepEqual(got, want) {
		s.Fatalf("got %+v, want %+v", got, want)
	}
}

func (s *site) await(condition func() bool) {
	s.Helper()
	for !condition() {
		s.check(s.ctx.Err())
		time.Sleep(time.Millisecond)
	}
}

func (s *site) token() string {
	s.Helper()
	guest, err := client.NewGuest(s.ctx, s.address)
	s.check(err)
	return guest.Token
}

func (s *site) dial() client.Conn {
	s.Helper()
	c, err := client.Dial(s.ctx, s.address)
	s.check(err)
	s.Cleanup(func() { _ = c.CloseNow() })
	return c
}

func (s *site) connect(token string) client.Conn {
	s.Helper()
	c := s.dial()
	s.equal(s.ask(c, client.Hello(token)).Type, "welcome")
	return c
}

func (s *site) ask(c client.Conn, text string) client.Message {
	s.Helper()
	m, err := c.Ask(s.ctx, text)
	s.check(err)
	return m
}

func (s *site) next(c client.Conn) client.Message {
	s.Helper()
	m, err := c.Next(s.ctx)
	s.check(err)
	return m
}

func (s *site) closes(c client.Conn, want websocket.StatusCode) {
	s.Helper()
	_, err := c.Next(s.ctx)
	s.equal(websocket.CloseStatus(err), want)
}

func (s *site) id() uuid.UUID { return client.NewID(s.now.Load()) }
func (s *site) mine() string  { return client.Command(s.id(), "act", "mine") }

// absent says whether the first player's absence is stored.
func (s *site) absent() bool {
	p, err := s.store.Load(s.ctx, 1)
	return err == nil && p.Lease.Server == 0
}

func (s *site) status(method, path, name, value string) int {
	s.Helper()
	request, err := http.NewRequestWithContext(s.ctx, method, "http://"+s.address+path, http.NoBody)
	s.check(err)
	request.Close = true
	if request.Header.Set(name, value); name == "Host" {
		request.Host = value
	}
	response, err := http.DefaultClient.Do(request)
	s.check(err)
	s.check(response.Body.Close())
	return response.StatusCode
}

const sync1 = `{"type":"sync","id":"1"}`

func TestBulkIsAnsweredInOrder(t *testing.T) {
	s := newSite(t, server.Limits{Limits: host.Limits{CommandRate: host.Unlimited}})
	c := s.dial()
	s.check(c.Send(s.ctx, client.Hello(s.token())))
	var ids []string
	for range 2000 {
		id := s.id()
		ids = append(ids, id.String())
		s.check(c.Send(s.ctx, client.Command(id, "act", "mine")))
	}
	s.check(c.Send(s.ctx, sync1))
	s.equal(s.next(c).Now, s.now.Load())
	for i, id := range ids {
		m := s.next(c)
		// Five seconds' worth of clicks are allowed.
		s.equal([]any{m.ID, m.Revision, m.Code == "too_fast"}, []any{id, int64(i + 2), i >= 100})
	}
	s.equal(s.next(c).View.Amounts["ore"], "100")
}

func TestHelloComesFirst(t *testing.T) {
	s := newSite(t, server.Limits{})
	for text, code := range map[string]string{client.Hello("wrong"): "unauthorized", s.mine(): "unauthorized", "hello": "bad_request"} {
		c := s.dial()
		m := s.ask(c, text)
		s.equal([]any{m.Code, m.Retryable}, []any{code, false})
		s.closes(c, websocket.StatusPolicyViolation)
	}
}

func TestMalformedMessageLeavesTheConnectionUsable(t *testing.T) {
	s := newSite(t, server.Limits{})
	token := s.token()
	c := s.connect(token)
	for range 100 {
		for _, text := range []string{"{", client.Hello(token), `{"type":"sync","id":"1","more":1}`} {
			s.equal(s.ask(c, text).Code, "bad_request")
		}
	}
	s.check(c.Write(s.ctx, websocket.MessageBinary, []byte(sync1)))
	s.equal(s.next(c).Code, "bad_request")
	s.equal(s.ask(c, s.mine()).Type, "ack")
}

func TestMessageSizeIsLimited(t *testing.T) {
	s := newSite(t, server.Limits{})
	c := s.connect(s.token())
	largest := sync1 + strings.Repeat(" ", 64<<10-len(sync1))
	s.equal(s.ask(c, largest).Type, "state")
	s.equal(s.ask(c, largest+" ").Code, "bad_request")
	s.closes(c, websocket.StatusMessageTooBig)
}

func TestForeignHostAndOriginAreRefused(t *testing.T) {
	s := newSite(t, server.Limits{})
	for _, route := range [][2]string{{"GET", "/"}, {"POST", "/readyz"}, {"POST", "/v1/guests"}, {"GET", "/v1/play"}} {
		for _, header := range [][2]string{
			{"Host", "game.example"}, {"Host", "localhost.example:80"}, {"Origin", "http://game.example"},
			{"Origin", "null"}, {"Origin", "http://127.0.0.1:1"},
		} {
			s.equal(s.status(route[0], route[1], header[0], header[1]), http.StatusForbidden)
		}
	}
	for _, header := range [][2]string{{"Host", "localhost:8080"}, {"Host", "[::1]:8080"}, {"Origin", "http://" + s.address}} {
		s.equal(s.status("POST", "/v1/guests", header[0], header[1]), http.StatusCreated)
	}
}

// publicListener claims an address that it does not have.
type publicListener struct{ net.Listener }

func (publicListener) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4zero} }
func (publicListener) Close() error   { return nil }

func TestOnlyLoopbackIsServed(t *testing.T) {
	s := newSite(t, server.Limits{})
	// No such port can be bound, so this opens nothing even if the check is gone.
	for _, address := range []string{":99999", "0.0.0.0:99999", "[::]:99999"} {
		_, err := server.Listen(s.ctx, address)
		s.equal(strings.Contains(fmt.Sprint(err), "only loopback"), true)
	}
	s.equal(strings.Contains(fmt.Sprint(s.server.Serve(s.ctx, publicListener{})), "only loopback"), true)
}

func TestGuestRateIsLimited(t *testing.T) {
	s := newSite(t, server.Limits{GuestRate: 2})
	add := func() int { return s.status("POST", "/v1/guests", "Accept", "*/*") }
	s.equal([]int{add(), add(), add()}, []int{201, 201, 429})
	s.now.Add(30_000)
	s.equal([]int{add(), add()}, []int{201, 429})
}

func TestSilentClientIsDropped(t *testing.T) {
	s := newSite(t, server.Limits{Patience: 300 * time.Millisecond})
	s.closes(s.dial(), websocket.StatusGoingAway)
}

func TestPingsDropOnlyDeadConnections(t *testing.T) {
	s := newSite(t, server.Limits{Ping: 300 * time.Millisecond})
	dead, token := s.token(), s.token()
	live := s.connect(token)
	answer := make(chan client.Message, 1)
	go func() {
		m, _ := live.Next(s.ctx) // answers pings meanwhile
		answer <- m
	}()
	time.Sleep(300 * time.Millisecond)
	s.connect(dead)
	s.await(s.absent)
	s.check(live.Send(s.ctx, sync1))
	s.equal((<-answer).Type, "state")
}

func TestDrainAnswersWhatItTookOn(t *testing.T) {
	s := newSite(t, server.Limits{})
	c := s.connect(s.token())
	s.store.gate.Lock()
	s.check(c.Send(s.ctx, s.mine()))
	s.await(func() bool { return s.store.entered.Load() == 2 })
	s.stop()
	time.Sleep(50 * time.Millisecond)
	s.store.gate.Unlock()
	s.equal(s.next(c).Type, "ack")
	s.closes(c, websocket.StatusGoingAway)
	s.await(s.absent)
}

func TestSeedNeverLeavesTheServer(t *testing.T) {
	s := newSite(t, server.Limits{})
	token, received := s.token(), ""
	for range 2 {
		c := s.dial()
		for _, text := range []string{client.Hello(token), s.mine(), client.Command(s.id(), "buy", "seed"), sync1, `{"seed":1}`} {
			s.check(c.Send(s.ctx, text))
			_, data, err := c.Read(s.ctx)
			s.check(err)
			received += string(data)
		}
		s.check(c.CloseNow())
		s.await(s.absent)
	}
	stored, err := s.store.Load(s.ctx, 1)
	s.check(err)
	s.equal(strings.Contains(string(stored.Save), seed), true)
	part := []byte(seed[:6])
	for _, form := range []string{string(part), hex.EncodeToString(part), base64.StdEncoding.EncodeToString(part)} {
		s.equal(strings.Contains(received, form), false)
	}
}

func TestEveryCodeIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../docs/protocol.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, code := range host.Codes() {
		row := "| `" + string(code) + "` |"
		if code.Retryable() {
			row += " yes |"
		}
		if !strings.Contains(string(page), row) {
			t.Errorf("docs/protocol.md lacks the row %s", row)
		}
	}
}
