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
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/engine/server/edge"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/live/guilds"
	"example.com/tickless/internal/live/ranking"
	"example.com/tickless/internal/live/turns"
	"example.com/tickless/internal/net/limit"
	"example.com/tickless/internal/net/session"
	"example.com/tickless/internal/net/wire"
	"example.com/tickless/internal/rules/board"
)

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
	// Seeds gives each new player and table its secret.
	Seeds  io.Reader
	Log    *slog.Logger
	Limits Limits
	// Accounts decides how players sign in.
	Accounts account.Policy
	// Edge says how players reach the server. Without one, only this machine can.
	Edge *edge.Edge
	// TurnedAway hears the name of each limit that is met. It must be quick.
	TurnedAway func(limit string)
	// Page answers every request that is not the protocol's. Without one, those get 404.
	Page http.Handler
	// FreeBytes, if given, tells the room on the database's disk, for the statistics.
	FreeBytes func() (float64, error)
	// Uncounted keeps no statistics. It is for measuring what they cost: all servers of a game must agree on it.
	Uncounted bool
}

// Server runs one game.
type Server struct {
	config Config
	// database is the store's lasting id.
	database  string
	host      *host.Host
	retention *audit.Retention
	ranking   *ranking.Ranking
	guilds    *guilds.Guilds
	workers   *workers
	flusher   *flusher
	guard     *guard
	sessions  *session.Service
	accounts  *account.Accounts
	// operator exports and erases at a player's own wish.
	operator *admin.Operator
	exports  *exports

	mu       sync.Mutex
	conns    map[*conn]struct{}
	draining bool
	open     sync.WaitGroup
}

// New prepares to serve a linked registry. It starts nothing.
func New(ctx context.Context, game *registry.Game, config Config) (*Server, error) {
	var s *Server
	workers := new(workers)
	hosting := host.Config{
		Go:    workers.start,
		Store: config.Store, Clock: config.Clock, Seeds: config.Seeds, Log: config.Log, Limits: config.Limits.Limits,
		Uptime: config.Uptime, Observer: config.Observer, Admin: config.Admin, Encode: wire.Marshal, Uncounted: config.Uncounted,
		Name: func(player record.PlayerID) string {
			stored, _ := config.Store.Account(context.Background(), player) // Without a name, they are known by their seat.
			return stored.Name
		},
		Noticed: func(player record.PlayerID) error {
			s.guilds.Noticed(player)
			return s.accounts.Review(context.Background(), player)
		},
	}.WithDefaults()
	config.Log = hosting.Log
	config.Limits, config.Edge = config.Limits.withDefaults(hosting.Limits), cmp.Or(config.Edge, new(edge.Edge))
	if config.TurnedAway == nil {
		config.TurnedAway = func(string) {}
	}
	if config.Limits.CommandRate > 0 {
		hosting.Stopwatch = limit.Stopwatch
	}
	identity, err := config.Store.Identity(ctx)
	if err != nil {
		return nil, err
	}
	h, err := host.Open(ctx, game, hosting)
	if err != nil {
		return nil, err
	}
	s = &Server{
		config: config, database: identity.ID, host: h, workers: workers, flusher: newFlusher(workers.start),
		ranking: ranking.New(ranking.Config{Store: config.Store, Contents: h.Contents(), Now: h.Now, Log: config.Log, Queue: h.Queue}),
		retention: &audit.Retention{
			Auditor: &audit.Auditor{Store: config.Store, Contents: h.Contents()},
			Period:  cmp.Or(config.Retention, audit.DefaultRetention), Log: config.Log,
		},
		guard: newGuard(config.Limits), conns: map[*conn]struct{}{},
	}
	s.guilds = guilds.New(h.Runner(), config.Store)
	s.sessions = &session.Service{Host: h, Ranks: s.ranks, Guilds: s.guilds}
	s.openAccounts()
	return s, nil
}

func (s *Server) ranks(query board.Query) host.Question {
	return func(_ *turns.Loop, p *journal.Player) (host.Reply, error) {
		ranks, err := s.guilds.Ranks(p, query)
		if ranks == nil && err == nil {
			ranks, err = s.ranking.Ask(p, query)
		}
		switch {
		case errors.Is(err, ranking.ErrNoBoard):
			return host.Malformed(fmt.Sprintf("board: the game has no leaderboard %.40q", query.Board)), nil
		case err != nil:
			return host.Reply{Code: host.Unavailable, Message: "The leaderboard is being read. Ask again in a moment."}, nil
		default:
			return host.Reply{Kind: host.State, View: wire.Marshal(ranks)}, nil
		}
	}
}

// Host is for changing the content and reading the counts.
func (s *Server) Host() *host.Host { return s.host }

// Retention is what prunes the journal while the server runs.
func (s *Server) Retention() *audit.Retention { return s.retention }

// Ranking is for an operator in the same process, who then need not read all scores again.
func (s *Server) Ranking() *ranking.Ranking { return s.ranking }

// LeaderboardLag is how far the leaderboards are behind.
func (s *Server) LeaderboardLag() time.Duration { return s.ranking.Lag() }

// Settling is how many players' scores prizes are waiting for.
func (s *Server) Settling() int { return s.ranking.Settling() }

// Connections gives the number of WebSockets that are open, and the most that may be.
func (s *Server) Connections() (open, most int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.conns), s.config.Limits.Connections
}

// Listen opens a TCP address that only this machine can reach. An Edge can open others.
func Listen(ctx context.Context, address string) (net.Listener, error) {
	return new(edge.Edge).Listen(ctx, address)
}

// Serve serves until ctx ends. Then it answers what it has taken on, closes
// every connection and the listener, and returns nil. Call it once.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	if address, ok := listener.Addr().(*net.TCPAddr); ok {
		if err := s.config.Edge.Permits(address.String()); err != nil {
			return errors.Join(err, listener.Close())
		}
	}
	listener = limit.Listener{Listener: listener, Admit: s.accept}
	if s.config.Edge.Scheme() == "https" {
		listener = s.config.Edge.Secure(replaceableListener{listener})
	}
	web := &http.Server{
		Handler:        limit.FinishBodies(s.routes()),
		ReadTimeout:    s.config.Limits.Patience,
		WriteTimeout:   s.config.Limits.Patience,
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 64 << 10,
		ErrorLog:       edge.ErrorLog(s.config.Log),
	}
	stopped := make(chan error, 1)
	go func() { stopped <- web.Serve(listener) }()
	defer s.drain(context.WithoutCancel(ctx), web)
	var chores sync.WaitGroup
	defer chores.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	chores.Go(func() { s.ranking.Run(ctx) })
	chores.Go(func() { s.retention.Run(journal.WithQueue(ctx, s.host.Queue), s.host.Now) })
	chores.Go(func() { s.accounts.KeepAlive(ctx) })
	chores.Go(func() { s.accounts.Keep(ctx, s.config.Log) })
	chores.Go(func() { s.operator.KeepGivingOwed(ctx, s.config.Log) })
	chores.Go(func() { s.operator.KeepDoingWhatIsDue(ctx, s.config.Log) })
	chores.Go(func() { s.beat(ctx) })
	if !s.config.Uncounted {
		chores.Go(func() { s.keepStatistics(ctx) })
		chores.Go(func() { s.keepHealth(ctx) })
	}
	ticker := time.NewTicker(host.TickEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			s.host.Tick()
			s.guilds.Tick()
			s.dropStalled()
		case err := <-stopped:
			return fmt.Errorf("serve: %w", err)
		case <-ctx.Done():
			return nil
		}
	}
}

// beat has a goroutine of its own, so that tables' deadlines do not wait for a Tick.
func (s *Server) beat(ctx context.Context) {
	ticker := time.NewTicker(host.BeatEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			s.host.Beat()
		case <-ctx.Done():
			return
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
	s.noteShutdown(ctx)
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
