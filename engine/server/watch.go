package server

import (
	"sync"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/host"
	"example.com/tickless/internal/net/wire"
	"example.com/tickless/internal/rules/explain"
	"example.com/tickless/internal/rules/view"
)

// retryUpdate is how long a watcher waits after an update could not be made.
const retryUpdate = time.Second

// alarm has a watching session ask for its next update. Until it rings, the player costs nothing.
type alarm struct {
	mu      sync.Mutex
	timer   *time.Timer
	session *host.Session
}

// watch starts the session. The lock holds back its first update until the alarm can be set.
func (a *alarm) watch(c *conn) *host.Session {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.session = c.server.host.Watch(c.player, c)
	return a.session
}

func (a *alarm) set(after time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	switch {
	case a.timer != nil:
		a.timer.Reset(after)
	case a.session != nil:
		a.timer = time.AfterFunc(after, a.session.Refresh)
	}
}

func (a *alarm) stop() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.timer != nil {
		a.timer.Stop()
	}
	a.timer, a.session = nil, nil
}

// update takes what the host has for a watcher.
func (c *conn) update(reply *host.Reply) {
	if reply.Kind != host.Update {
		c.alarm.set(retryUpdate)
		return
	}
	if reply.Changes != nil {
		c.write(reply)
	}
	c.alarm.set(time.Duration(max(reply.Next-reply.Now, 1)) * time.Millisecond)
}

// explainers keeps the explainer of the content that was last asked about.
type explainers struct {
	mu   sync.Mutex
	game *core.Game
	last *explain.Explainer
}

func (e *explainers) of(game *core.Game) *explain.Explainer {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.game != game {
		e.game, e.last = game, explain.New(game.Registry())
	}
	return e.last
}

func (c *conn) details(request *wire.Request) func(*core.Player) []byte {
	targets, explained := request.Targets, request.Explain
	return func(p *core.Player) []byte {
		return wire.Marshal(view.Details(p, targets, c.server.explainers.of(p.Game()), explained))
	}
}
