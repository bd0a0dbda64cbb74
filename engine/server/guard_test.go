package server_test

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"example.com/tickless/engine/host"
	"example.com/tickless/engine/server"
	"example.com/tickless/engine/server/edge"
	"example.com/tickless/internal/proof/client"
)

// proxiedSite lets a test be the proxy, and so name any address while all stays on loopback.
type proxiedSite struct {
	*site
	// met holds the names of the limits that have been met.
	met sync.Map
}

const studio = "https://studio.example"

func newProxiedSite(t *testing.T, limits server.Limits) *proxiedSite {
	t.Helper()
	e, err := edge.New(edge.Config{TrustedProxies: []string{"127.0.0.1"}, AllowedOrigins: []string{studio}})
	if err != nil {
		t.Fatal(err)
	}
	s := &proxiedSite{}
	s.site = newSite(t, limits, func(c *server.Config) {
		c.Edge, c.Seeds, c.TurnedAway = e, nil, func(limit string) { s.met.Store(limit, true) }
	})
	return s
}

func (s *proxiedSite) hasMet(limit string) bool {
	_, met := s.met.Load(limit)
	return met
}

func (s *site) with(header, value string) client.Route {
	return client.Route{URL: "http://" + s.address, Header: http.Header{header: {value}}}
}

// dialFrom gives the status with which a WebSocket was answered.
func (s *site) dialFrom(address string) (client.Conn, int) {
	s.Helper()
	c, err := s.with("X-Forwarded-For", address).Dial(s.ctx)
	if status, refused := errors.AsType[client.Status](err); refused {
		return c, int(status)
	}
	s.check(err)
	s.Cleanup(func() { _ = c.CloseNow() })
	return c, http.StatusSwitchingProtocols
}

func (s *site) statusesFrom(addresses ...string) (statuses []int) {
	s.Helper()
	for _, address := range addresses {
		_, status := s.dialFrom(address)
		statuses = append(statuses, status)
	}
	return statuses
}

func TestConnectionsAreLimitedPerAddressAndInAll(t *testing.T) {
	s := newProxiedSite(t, server.Limits{AddressConnections: 2, Connections: 5})
	first, _ := s.dialFrom("192.0.2.1")
	s.equal(s.statusesFrom("192.0.2.1", "192.0.2.1"), []int{101, 429})
	s.equal(s.statusesFrom("2001:db8::1", "2001:db8::2", "2001:db8::3"), []int{101, 101, 429})
	s.equal(s.statusesFrom("2001:db8:0:1::1", "192.0.2.2"), []int{101, 503})
	s.equal(s.hasMet("address_connections") && s.hasMet("connections"), true)
	s.check(first.CloseNow())
	// Its seat is free a moment after it has closed, and a handshake that fails keeps none.
	s.await(func() bool {
		return s.status("GET", "/v1/play", "X-Forwarded-For", "192.0.2.1") == http.StatusUpgradeRequired
	})
	s.equal(s.statusesFrom("192.0.2.1"), []int{101})
}

func TestConnectionsAreLimitedPerPlayer(t *testing.T) {
	s := newSite(t, server.Limits{PlayerConnections: 2})
	token := s.token()
	first, second, third := s.connect(token), s.connect(token), s.dial()
	refusal := s.ask(third, client.Hello(token))
	s.equal([]any{refusal.Code, refusal.Retryable}, []any{"rate_limited", true})
	s.closes(third, websocket.StatusPolicyViolation)
	s.equal(s.ask(second, s.mine()).Type, "ack")
	s.check(first.CloseNow())
	s.await(func() bool { open, _ := s.server.Connections(); return open == 1 })
	s.connect(token)
}

func TestSilentTCPConnectionsAreLimited(t *testing.T) {
	s := newSite(t, server.Limits{AddressConnections: 2})
	served := func() (net.Conn, bool) {
		conn, err := net.Dial("tcp", s.address)
		s.check(err)
		s.Cleanup(func() { _ = conn.Close() })
		_, _ = io.WriteString(conn, "GET /readyz HTTP/1.1\r\nHost: localhost\r\n\r\n")
		_, err = conn.Read(make([]byte, 1))
		return conn, err == nil
	}
	var last net.Conn
	for n := range 5 {
		conn, ok := served()
		if s.equal(ok, n < 4); ok {
			last = conn
		}
	}
	s.check(last.Close())
	s.await(func() bool {
		s.now.Add(10_000) // earns one more attempt
		_, ok := served()
		return ok
	})
}

func TestEveryRouteThatTakesASecretIsLimitedPerAddress(t *testing.T) {
	s := newProxiedSite(t, server.Limits{SignInRate: 1})
	for i, path := range []string{
		"/v1/sessions", "/v1/recoveries", "/v1/account", "/v1/account/password", "/v1/account/codes",
		"/v1/account/name", "/v1/account/link", "/v1/account/unlink", "/v1/account/erase",
	} {
		limited := func() bool {
			return s.status("POST", path, "X-Forwarded-For", fmt.Sprintf("192.0.2.%d", i+1)) == http.StatusTooManyRequests
		}
		s.equal([]any{path, limited(), limited()}, []any{path, false, true})
	}
}

func TestLiftedGuestRateLiftsEveryLimitPerAddress(t *testing.T) {
	s := newSite(t, server.Limits{GuestRate: host.Unlimited, SignInRate: 1, AddressConnections: 1})
	for range 5 {
		s.connect(s.token())
		s.equal(s.status("POST", "/v1/sessions", "Accept", "*/*") == http.StatusTooManyRequests, false)
	}
}

func TestASchoolBehindOneAddressCanPlay(t *testing.T) {
	s := newSite(t, server.Limits{}, func(c *server.Config) { c.Seeds = nil })
	var pupils []client.Conn
	for range 250 {
		pupils = append(pupils, s.connect(s.token()))
	}
	for _, c := range pupils {
		s.equal(s.ask(c, s.mine()).Type, "ack")
	}
}

func TestAStudiosOwnPagesMayPlay(t *testing.T) {
	s := newProxiedSite(t, server.Limits{GuestRate: 1})
	call := func(method, origin string) (int, http.Header) {
		request, err := http.NewRequestWithContext(s.ctx, method, "http://"+s.address+"/v1/guests", http.NoBody)
		s.check(err)
		request.Close, request.Header = true, http.Header{
			"Origin": {origin}, "Access-Control-Request-Method": {"DELETE"}, "Access-Control-Request-Headers": {"authorization,content-type"},
		}
		response, err := http.DefaultClient.Do(request)
		s.check(err)
		s.check(response.Body.Close())
		return response.StatusCode, response.Header
	}
	// The page may also read why it was refused.
	for i, method := range []string{"OPTIONS", "POST", "POST"} {
		status, header := call(method, studio)
		s.equal([]any{status, header.Get("Access-Control-Allow-Origin")}, []any{[]int{204, 201, 429}[i], studio})
		s.equal(header.Get("Access-Control-Allow-Credentials"), "")
		status, header = call(method, "https://other.example")
		s.equal([]any{status, header.Get("Access-Control-Allow-Origin")}, []any{[]int{204, 403, 403}[i], ""})
	}
	c, err := s.with("Origin", studio).Dial(s.ctx)
	s.check(err)
	s.check(c.CloseNow())
	_, err = s.with("Origin", "https://other.example").Dial(s.ctx)
	s.equal(errors.Is(err, client.Status(http.StatusForbidden)), true)
}

func TestReadersThatStallAreDropped(t *testing.T) {
	lifted := host.Limits{CommandRate: host.Unlimited}
	for name, limits := range map[string]server.Limits{
		"in time":     {Limits: lifted, Stall: time.Second, Ping: time.Hour},
		"to save RAM": {Limits: lifted, Stall: time.Hour, Ping: time.Hour, Unsent: 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newProxiedSite(t, limits)
			reader, stalled := s.connect(s.token()), s.connect(s.token())
			large := `{"type":"sync","id":"` + strings.Repeat("s", 60<<10) + `"}`
			for err := error(nil); err == nil; {
				err = stalled.Send(s.ctx, large)
			}
			s.await(func() bool { return s.hasMet("slow_reader") })
			s.equal(s.ask(reader, s.mine()).Type, "ack")
		})
	}
}

func TestAFloodIsShedInOrderAndOthersAreNot(t *testing.T) {
	s := newProxiedSite(t, server.Limits{Shed: time.Nanosecond, GuestRate: host.Unlimited})
	calm, flooder := s.connect(s.token()), s.connect(s.token())
	var commands, codes []string
	for range 100 {
		commands = append(commands, s.mine())
		s.check(flooder.Send(s.ctx, commands[len(commands)-1]))
	}
	for _, text := range commands {
		answer := s.next(flooder)
		s.equal(strings.Contains(text, answer.ID), true)
		codes = append(codes, answer.Code)
	}
	shed := slices.Index(codes, "overloaded")
	s.equal(slices.Compact(codes), []string{"", "overloaded"})
	s.equal(s.ask(calm, s.mine()).Type, "ack")
	// After a rest the first that was shed goes through, and it had not run before.
	var answer client.Message
	s.await(func() bool {
		time.Sleep(100 * time.Millisecond)
		answer = s.ask(flooder, commands[shed])
		return !answer.Retryable
	})
	s.equal([]any{answer.Type, answer.Replayed, answer.Revision}, []any{"ack", false, int64(shed + 2)})
}
