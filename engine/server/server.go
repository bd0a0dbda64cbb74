// Package server serves a game over HTTP and WebSocket. A program embeds it
// by giving New a store and a registry, and calling Serve.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/audit"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/ranking"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
)

// DefaultGuestRate is new guests per minute per address.
const DefaultGuestRate = 120

// Store keeps all that a server knows.
type Store interface {
	host.Store
	admin.Store
	ranking.Store
}

// Config is what a server takes from outside. Only Store has no default.
type Config struct {
	Store Store
	// Clock is the wall clock of the game. Timeouts do not use it.
	Clock func() time.Time
	// Uptime, Observer and Admin are those of host.Config.
	Uptime   func() time.Duration
	Observer host.Observer
	Admin    string
	// Retention is how long receipts and history are kept.
	Retention time.Duration
	// Seeds gives each new player their secret.
	Seeds  io.Reader
	Log    *slog.Logger
	Limits Limits
	// Accounts decides how players sign in.
	Accounts account.Policy
	// Page answers every request that is not the protocol's. Without one, those get 404.
	Page http.Handler
}

// Limits bound what clients may ask. A field left at 0 takes its default.
type Limits struct {
	host.Limits
	// GuestRate is new guests per minute per address. host.Unlimited lifts it.
	GuestRate int
	// Patience is how long a client may take to send a request or its hello.
	Patience time.Duration
	// Ping is how often a connection is tested, and how long it has to answer.
	Ping time.Duration
	// Drain is how long a server that is stopping waits for work in hand.
	Drain time.Duration
}

// Server runs one game.
type Server struct {
	config     Config
	host       *host.Host
	retention  *audit.Retention
	ranking    *ranking.Ranking
	workers    *workers
	guests     *addressRates
	explainers explainers
	accounts   *account.Accounts
	// operator exports and erases at a player's own wish, and exports holds a place for each export under way.
	operator *admin.Operator
	exports  chan struct{}

	mu       sync.Mutex
	conns    map[*conn]struct{}
	draining bool
	open     sync.WaitGroup
}

// New prepares to serve a linked registry. It starts nothing.
func New(ctx context.Context, game *registry.Game, config Config) (*Server, error) {
	var s *Server
	workers := newWorkers()
	hosting := host.Config{
		Go:    workers.start,
		Store: config.Store, Clock: config.Clock, Seeds: config.Seeds, Log: config.Log, Limits: config.Limits.Limits,
		Uptime: config.Uptime, Observer: config.Observer, Admin: config.Admin,
		Noticed: func(player record.PlayerID) error { return s.accounts.Review(context.Background(), player) },
	}.WithDefaults()
	config.Log = hosting.Log
	config.Limits = Limits{
		Limits:    hosting.Limits,
		GuestRate: cmp.Or(config.Limits.GuestRate, DefaultGuestRate),
		Patience:  cmp.Or(config.Limits.Patience, 10*time.Second),
		Ping:      cmp.Or(config.Limits.Ping, 50*time.Second),
		Drain:     cmp.Or(config.Limits.Drain, 5*time.Second),
	}
	h, err := host.Open(ctx, game, hosting)
	if err != nil {
		return nil, err
	}
	s = &Server{
		config: config, host: h, workers: workers,
		ranking: ranking.New(ranking.Config{Store: config.Store, Contents: h.Contents(), Now: h.Now, Log: config.Log}),
		retention: &audit.Retention{
			Auditor: &audit.Auditor{Store: config.Store, Contents: h.Contents()},
			Period:  cmp.Or(config.Retention, audit.DefaultRetention), Log: config.Log,
		},
		guests: newAddressRates(config.Limits.GuestRate), conns: map[*conn]struct{}{},
	}
	s.openAccounts()
	return s, nil
}

// Host is for changing the content and reading the counts.
func (s *Server) Host() *host.Host { return s.host }

// Retention is what prunes the journal while the server runs.
func (s *Server) Retention() *audit.Retention { return s.retention }

// Listen opens a TCP address, which must be one that only this machine can reach.
func Listen(ctx context.Context, address string) (net.Listener, error) {
	name, _, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fmt.Errorf("listen on %q: write it as HOST:PORT, such as 127.0.0.1:8080", address)
	}
	if !isLoopback(name) {
		return nil, fmt.Errorf("listen on %q: %w", address, errNotLoopback)
	}
	// Pings find dead peers, so the kernel need not.
	return (&net.ListenConfig{KeepAlive: -1}).Listen(ctx, "tcp", address)
}

var errNotLoopback = errors.New("only loopback addresses are served, such as 127.0.0.1:8080")

// Serve serves until ctx ends. Then it answers what it has taken on, closes
// every connection and the listener, and returns nil. Call it once.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	if address, ok := listener.Addr().(*net.TCPAddr); ok && !address.IP.IsLoopback() {
		return errors.Join(errNotLoopback, listener.Close())
	}
	web := &http.Server{
		Handler:        s.routes(),
		ReadTimeout:    s.config.Limits.Patience,
		WriteTimeout:   s.config.Limits.Patience,
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 64 << 10,
		ErrorLog:       slog.NewLogLogger(s.config.Log.Handler(), slog.LevelWarn),
	}
	stopped := make(chan error, 1)
	go func() { stopped <- web.Serve(listener) }()
	defer s.drain(context.WithoutCancel(ctx), web)
	var sweeper sync.WaitGroup
	defer sweeper.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	sweeper.Go(func() { s.ranking.Run(ctx) })
	sweeper.Go(func() { s.retention.Run(ctx, s.host.Now) })
	sweeper.Go(func() { s.accounts.KeepAlive(ctx) })
	ticker := time.NewTicker(host.TickEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			s.host.Tick()
		case err := <-stopped:
			return fmt.Errorf("serve: %w", err)
		case <-ctx.Done():
			return nil
		}
	}
}

func (s *Server) drain(ctx context.Context, web *http.Server) {
	ctx, cancel := context.WithTimeout(ctx, s.config.Limits.Drain)
	defer cancel()
	s.mu.Lock()
	s.draining = true
	for c := range s.conns {
		c.stop()
	}
	s.mu.Unlock()
	// Shutdown does not see WebSockets, and would wait long for a connection that a browser opened in advance.
	brief, cancel := context.WithTimeout(ctx, closeGrace)
	defer cancel()
	if web.Shutdown(brief) != nil {
		_ = web.Close() // its only error is the listener's, which is closed already
	}
	s.open.Wait()
	s.host.Close(ctx)
	s.workers.stop()
}

// track counts a connection in, unless the server is stopping.
func (s *Server) track(c *conn) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.draining {
		s.conns[c] = struct{}{}
		s.open.Add(1)
	}
	return !s.draining
}

func (s *Server) untrack(c *conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.conns, c)
	s.open.Done()
}
