package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/pprof"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
	"golang.org/x/sync/errgroup"

	"example.com/tickless/client/page"
	"example.com/tickless/content/minerloop"
	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/console"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/metrics"
	"example.com/tickless/engine/registry"
	"example.com/tickless/engine/server"
	"example.com/tickless/engine/store/postgres"
	"example.com/tickless/internal/history/audit"
)

type serveCommand struct {
	accountFlags
	Registry    string        `placeholder:"FILE" help:"The game, as built by contentc. SIGHUP loads it anew. Without one, the database's game goes on, or Miner Loop starts."`
	Page        string        `placeholder:"DIR" help:"A folder with an index.html, to serve in place of the built-in page."`
	AdminListen string        `default:"127.0.0.1:0" help:"The loopback address of the admin interface. Port 0 takes a free one, which tickless status shows."`
	Retention   time.Duration `default:"${retention}" help:"How long receipts and history are kept."`
	LogFormat   string        `default:"text" enum:"text,json" help:"One of ${enum}."`
	Uncounted   bool          `hidden:"" env:"-" help:"Keep no statistics, which gives the measurement of their cost its baseline."`

	Backups  backupFlags `embed:"" group:"Backups:"`
	Exposure exposure    `embed:"" group:"Reaching it:"`
	Limits   limitFlags  `embed:"" group:"Limits (0 lifts one):"`
}

var serveDefaults = kong.Vars{
	"sessionLifetime":    fmt.Sprintf("%.0fh", account.DefaultLifetime.Hours()),
	"guestRate":          strconv.Itoa(server.DefaultGuestRate),
	"signInRate":         strconv.Itoa(server.DefaultSignInRate),
	"connections":        strconv.Itoa(server.DefaultConnections),
	"addressConnections": strconv.Itoa(server.DefaultAddressConnections),
	"playerConnections":  strconv.Itoa(server.DefaultPlayerConnections),
	"commandRate":        strconv.Itoa(host.DefaultCommandRate),
	"retention":          fmt.Sprintf("%.0fh", audit.DefaultRetention.Hours()),
}

// Validate is called by kong.
func (c *serveCommand) Validate() error {
	if c.Retention < audit.ShortestRetention {
		return fmt.Errorf("--retention must be %v at least, so that a command can be resent", audit.ShortestRetention)
	}
	return c.Backups.validate()
}

// Run serves until ctx ends.
func (c *serveCommand) Run(ctx context.Context, db *database) (err error) {
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	var game *registry.Game
	if c.Registry != "" {
		game, err = readRegistry(c.Registry)
		if err != nil {
			return err
		}
	}
	if err := c.Backups.prepare(); err != nil {
		return fmt.Errorf("--backup-dir: %w", err)
	}
	front, err := c.openPage(db)
	if err != nil {
		return fmt.Errorf("--page: %w", err)
	}
	front, err = page.AllowFrames(front, c.Exposure.AllowFrame...)
	if err != nil {
		return fmt.Errorf("--allow-frame: %w", err)
	}
	log := c.logger()
	edge, err := c.Exposure.openEdge(log)
	if err != nil {
		return err
	}
	private, err := server.Listen(ctx, c.AdminListen)
	if err != nil {
		return fmt.Errorf("--admin-listen: %w", err)
	}
	public, err := edge.Listen(ctx, c.Exposure.Listen)
	if err != nil {
		return err
	}
	config := server.Config{Log: log, Edge: edge, Limits: c.Limits.limits(), Page: front, Retention: c.Retention, Admin: "http://" + private.Addr().String()}
	config.Uncounted = c.Uncounted
	config.Accounts, err = c.policy(ctx, config.Log)
	if err != nil {
		return err
	}
	// A signal during start-up takes effect once that is done, so that it too ends in a clean exit.
	s, desk, err := start(context.WithoutCancel(ctx), db, game, config)
	if err != nil {
		return err
	}
	config.Log.Info("serving", "content", s.Host().Content().String(), "db", db.name(), "address", edge.Scheme()+"://"+public.Addr().String())
	config.Log.Info("the admin interface is up, for holders of a key from: tickless key add NAME", "admin", private.Addr().String())

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return s.Serve(ctx, public) })
	group.Go(func() error { return desk.Serve(ctx, private) })
	group.Go(func() error { return db.watch(ctx) })
	if c.Backups.BackupDir != "" {
		group.Go(func() error {
			c.Backups.schedule(db.opened).Run(ctx, config.Log)
			return nil
		})
	}
	c.reloadOn(ctx, hangups, s.Host(), config.Log)
	return group.Wait()
}

// start opens the database, and wires a server to its admin interface.
func start(ctx context.Context, db *database, game *registry.Game, config server.Config) (*server.Server, *console.Console, error) {
	store, err := db.serve(ctx)
	if err != nil {
		return nil, nil, err
	}
	if eras, err := store.Eras(ctx, 0); err == nil && len(eras) == 0 {
		config.Log.Warn("this is a new database, so a new game starts with no players; if there should be some, stop the server and check --db", "db", db.fullName())
	}
	game, err = firstContent(ctx, store, game)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", db.name(), err)
	}
	started := time.Now()
	config.Clock, config.Uptime = db.now, func() time.Duration { return time.Since(started) }
	observer := metrics.New()
	config.Store, config.Observer, config.TurnedAway = store, observer, observer.TurnedAway
	if !postgres.IsURL(db.DB) {
		config.FreeBytes = func() (float64, error) { return metrics.FreeBytes(filepath.Dir(db.DB)) }
	}
	s, err := server.New(ctx, game, config)
	if errors.Is(err, journal.ErrOtherGame) {
		return nil, nil, fmt.Errorf("%s: %w; give each game its own --db", db.name(), err)
	} else if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", db.name(), err)
	}
	time.Sleep(s.Host().Changeover()) // so that its first player gets the content that it was started with
	observer.Watch(s.Host(), s.Retention())
	observer.WatchConnections(s.Connections)
	observer.WatchLeaderboards(s.LeaderboardLag)
	observer.WatchPrizes(s.Settling)
	if config.FreeBytes != nil {
		observer.WatchDisk(config.FreeBytes)
	}
	operator := admin.New(admin.Config{Store: store, Contents: s.Host().Contents(), Ranking: s.Ranking(), Clock: s.Host().Now, Changed: func(moved journal.Totals) {
		observer.Moved(moved)
		s.Host().Listen()
	}})
	return s, &console.Console{Operator: operator, Log: config.Log, Metrics: observer.Handler(), Debug: profiles(), Queue: s.Host().Queue}, nil
}

// firstContent is what a server starts with: the registry given, or else the database's, or else Miner Loop.
func firstContent(ctx context.Context, store journal.Store, given *registry.Game) (*registry.Game, error) {
	if given != nil {
		return given, nil
	}
	contents := journal.NewContents(store)
	eras, err := contents.Refresh(ctx)
	if err != nil {
		return nil, err
	} else if len(eras) == 0 {
		return registry.Decode(minerloop.Registry)
	}
	game, err := contents.Game(ctx, len(eras))
	if err != nil {
		return nil, err
	}
	return game.Registry(), nil
}

// profiles leaves out the command line, which may hold a password.
func profiles() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return mux
}

func (c *serveCommand) logger() *slog.Logger {
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, nil))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, nil))
}

func (c *serveCommand) openPage(db *database) (http.Handler, error) {
	if c.Page == "" {
		return page.Handler(), nil
	}
	if postgres.IsURL(db.DB) {
		db = &database{}
	}
	return page.Folder(c.Page, db.DB, c.Registry, c.Exposure.TLSKey, c.Backups.anyBackup())
}

func (c *serveCommand) reloadOn(ctx context.Context, hangups <-chan os.Signal, h *host.Host, log *slog.Logger) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-hangups:
		}
		if c.Registry == "" {
			log.Warn("SIGHUP has no file to load, since the server was started without --registry")
			continue
		}
		game, err := readRegistry(c.Registry)
		if err == nil {
			err = h.ReloadContent(ctx, game)
			time.Sleep(h.Changeover())
		}
		if err != nil {
			log.Error("the registry was refused, and the old one goes on", "error", err)
		} else {
			log.Info("the registry was loaded", "content", game.Hash.String())
		}
	}
}
