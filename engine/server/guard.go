package server

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"strconv"

	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/server/edge"
	"example.com/tickless/internal/net/limit"
)

// tcpPerSocket leaves room for the requests that go with a WebSocket, such as those for the page.
const tcpPerSocket = 2

// guard holds what the limits have counted.
type guard struct {
	guests, signIns, accepts *limit.Rate
	// shares is nil if the command rate is lifted.
	shares *limit.Shares

	tcp, sockets connections
	players      limit.Counter[record.PlayerID]
}

// connections counts those that are open, in all and by address.
type connections struct {
	most, mostPerAddress int
	all                  limit.Counter[struct{}]
	addresses            limit.AddressCounter
}

var (
	errFull        = errors.New("connections")
	errAddressFull = errors.New("address_connections")
)

func (c *connections) add(address netip.Addr, mostHere int) error {
	if !c.addresses.Add(address, mostHere) {
		return errAddressFull
	}
	if !c.all.Add(struct{}{}, c.most) {
		c.addresses.Remove(address)
		return errFull
	}
	return nil
}

func (c *connections) remove(address netip.Addr) {
	c.all.Remove(struct{}{})
	c.addresses.Remove(address)
}

func newGuard(limits Limits) *guard {
	return &guard{
		guests: limit.NewRate(limits.GuestRate), signIns: limit.NewRate(limits.SignInRate),
		accepts: limit.NewRate(3 * limits.AddressConnections), shares: limits.shares(),
		sockets: connections{most: limits.Connections, mostPerAddress: limits.AddressConnections},
		tcp:     connections{most: min(tcpPerSocket*limits.Connections, usableFiles()), mostPerAddress: tcpPerSocket * limits.AddressConnections},
	}
}

// accept counts a TCP connection in, before anything is spent on it.
func (s *Server) accept(remote net.Addr) (release func()) {
	peer, g := edge.Peer(remote.String()), s.guard
	mostHere := g.tcp.mostPerAddress
	if s.config.Edge.Trusts(peer) {
		mostHere = host.Unlimited
	} else if !g.accepts.Allow(peer, s.host.Now()) {
		s.config.TurnedAway("tcp_rate")
		return nil
	}
	if err := g.tcp.add(peer, mostHere); err != nil {
		s.config.TurnedAway("tcp_" + err.Error())
		return nil
	}
	return func() { g.tcp.remove(peer) }
}

// guarded puts every request through the checks that apply to all routes.
func (s *Server) guarded(routes http.Handler) http.Handler {
	e := s.config.Edge
	return e.Headers(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		meter := s.guard.shares.Meter(e.Client(r))
		if meter.Wait(r.Context(), requestCost) != nil {
			s.turnAway(w, "time", host.Overloaded, 1)
		} else if isHealthCheck(r) {
			routes.ServeHTTP(w, r)
		} else if err := e.Check(r); err != nil {
			refuse(w, http.StatusForbidden, host.Malformed(err.Error()))
		} else if e.Bypasses(r) {
			refuse(w, http.StatusForbidden, host.Malformed("this server is reached through its proxy, which its operator names with --trust-proxy"))
		} else {
			routes.ServeHTTP(w, r)
		}
	}))
}

// limitGuests is for a route that makes a player.
func (s *Server) limitGuests(route http.HandlerFunc) http.HandlerFunc {
	return s.perAddress("guest_rate", s.guard.guests, route)
}

// limitSignIns is for a route that checks or sets a secret.
func (s *Server) limitSignIns(route http.HandlerFunc) http.HandlerFunc {
	return s.perAddress("sign_in_rate", s.guard.signIns, route)
}

func (s *Server) perAddress(name string, rate *limit.Rate, route http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if rate.Allow(s.config.Edge.Client(r), s.host.Now()) {
			route(w, r)
		} else {
			s.turnAway(w, name, host.RateLimited, rate.RetryAfter())
		}
	}
}

// countSocket counts a WebSocket in, or else answers its request.
func (s *Server) countSocket(w http.ResponseWriter, address netip.Addr) bool {
	err := s.guard.sockets.add(address, s.guard.sockets.mostPerAddress)
	if errors.Is(err, errFull) {
		s.turnAway(w, err.Error(), host.Overloaded, 10)
	} else if err != nil {
		s.turnAway(w, err.Error(), host.RateLimited, 10)
	}
	return err == nil
}

func (s *Server) turnAway(w http.ResponseWriter, limit string, code host.Code, seconds int) {
	s.config.TurnedAway(limit)
	w.Header().Set("Retry-After", strconv.Itoa(seconds))
	status := http.StatusTooManyRequests
	if code == host.Overloaded {
		status = http.StatusServiceUnavailable
	}
	refuse(w, status, code.Reply())
}

// dropStalled closes the connections that take nothing of what they are sent. It is called at each tick.
func (s *Server) dropStalled() {
	unsent, limits := s.flusher.unsent.Load(), &s.config.Limits
	if unsent == 0 {
		return
	}
	longest := limits.Stall
	if unsent > int64(limits.Unsent) {
		longest = min(longest, host.TickEvery)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for c := range s.conns {
		if c.stream.dropIfStalled(host.TickEvery, longest) {
			s.config.TurnedAway("slow_reader")
		}
	}
}
