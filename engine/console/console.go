// Package console is the admin interface: HTTP calls and a page, on a listener
// of their own. Every call needs a key, whose secret travels only in a header.
package console

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/net/limit"
)

// files are built from client/console.
//
//go:embed dist
var files embed.FS

// policy lets the page load only its own files, and turn no string into markup or code.
const policy = "default-src 'self'; form-action 'none'; frame-ancestors 'none'; base-uri 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// Console serves an operator's powers. Metrics and Debug may be nil.
type Console struct {
	Operator *admin.Operator
	Log      *slog.Logger
	Metrics  http.Handler
	// Debug gets the requests below /debug/.
	Debug http.Handler
	// Queue, if set, is where long work on a player takes turns with that of a server. See host.Host.Queue.
	Queue journal.Queue
}

// Serve serves until ctx ends, and then gives the calls in hand a moment.
func (c *Console) Serve(ctx context.Context, listener net.Listener) error {
	web := &http.Server{
		Handler: limit.FinishBodies(c.Handler()), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10,
		BaseContext: func(net.Listener) context.Context { return context.WithValue(ctx, servingKey{}, ctx) },
		ErrorLog:    slog.NewLogLogger(c.Log.Handler(), slog.LevelWarn),
	}
	stopped := make(chan error, 1)
	go func() { stopped <- web.Serve(listener) }()
	select {
	case err := <-stopped:
		return fmt.Errorf("serve the admin interface: %w", err)
	case <-ctx.Done():
	}
	brief, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if web.Shutdown(brief) != nil {
		_ = web.Close() // its only error is the listener's, which is closed already
	}
	return nil
}

// servingKey finds, in a request's context, the one that lasts while the interface is served.
type servingKey struct{}

// outlast returns a context that goes on when the caller is gone, for as long as the interface is served.
func (c *call) outlast() (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(c.ctx))
	serving, served := c.ctx.Value(servingKey{}).(context.Context)
	if !served {
		return ctx, cancel
	}
	stop := context.AfterFunc(serving, cancel)
	return ctx, func() {
		stop()
		cancel()
	}
}

// Handler returns all routes. Only the page's own files, which tell nothing of the game, need no key.
func (c *Console) Handler() http.Handler {
	mux := http.NewServeMux()
	page, _ := fs.Sub(files, "dist") // fails only for a malformed name
	mux.Handle("GET /", http.FileServerFS(page))
	for _, route := range routes {
		mux.Handle(route.pattern, c.guard(route.scope, route.answer))
	}
	if c.Metrics != nil {
		mux.Handle("GET /metrics", c.guard(admin.MetricsOnly, passTo(c.Metrics)))
	}
	if c.Debug != nil {
		mux.Handle("GET /debug/", c.guard(admin.Everything, passTo(c.Debug)))
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		mux.ServeHTTP(w, r)
	})
}

// call is a request whose key has passed.
type call struct {
	*admin.Operator
	ctx    context.Context
	w      http.ResponseWriter
	r      *http.Request
	key    admin.Key
	by     string
	player record.PlayerID
	guild  record.GuildID
	log    *slog.Logger
}

// answer returns what to send as JSON, or nil if it has written the response itself.
type answer func(*call) (any, error)

func passTo(handler http.Handler) answer {
	return func(c *call) (any, error) {
		handler.ServeHTTP(c.w, c.r)
		return nil, nil
	}
}

var errScope = errors.New("this key does not allow that")

func (c *Console) guard(scope admin.Scope, answer answer) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		call := &call{Operator: c.Operator, ctx: journal.WithQueue(r.Context(), c.Queue), w: w, r: r, log: c.Log}
		var result any
		err := call.admit(scope)
		if err == nil {
			result, err = answer(call)
		}
		status := http.StatusOK
		if err != nil {
			status, result = c.explain(err)
		}
		if status != http.StatusOK || scope != admin.MetricsOnly {
			// The pattern is logged in place of the URL, which holds whatever the caller put there.
			c.Log.Info("admin call", "by", call.by, "call", r.Pattern, "player", call.player, "status", status)
		}
		if result != nil {
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(status)
			_ = json.MarshalWrite(w, result, jsontext.AllowInvalidUTF8(true)) // a caller that is gone needs no answer
			_, _ = w.Write([]byte("\n"))
		}
	})
}

func (c *call) admit(scope admin.Scope) error {
	key, err := c.Identify(c.ctx, account.Bearer(c.r.Header.Get("Authorization")))
	if err != nil {
		return err
	}
	c.key, c.by = key, key.Name
	if !key.Allows(scope) {
		return errScope
	}
	if name := c.r.PathValue("player"); name != "" {
		c.player, err = c.Find(c.ctx, name)
	} else if name := c.r.PathValue("guild"); name != "" {
		c.guild, err = admin.FindGuild(name)
	}
	return err
}
