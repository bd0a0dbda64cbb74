package standalone

import (
	"context"
	"time"

	"example.com/tickless/engine/host"
	"example.com/tickless/engine/journal"
	"example.com/tickless/internal/live/turns"
	"example.com/tickless/internal/net/session"
	"example.com/tickless/internal/rules/board"
)

// Client is the far end of a connection. Its methods must not block.
type Client interface {
	// Write sends one message, and must not keep it.
	Write(message []byte)
	// Closed says that the connection has ended.
	Closed()
}

// Conn speaks the protocol, as a WebSocket to a server would. Any token names the save's player.
type Conn struct {
	Client
	engine *Engine
	// session is nil until the hello.
	session *session.Session
}

// Connect opens a connection.
func (e *Engine) Connect(client Client) *Conn {
	c := &Conn{Client: client, engine: e}
	e.stopIfSuperseded()
	e.conns[c] = struct{}{}
	return c
}

// Receive takes a message from the client.
func (c *Conn) Receive(ctx context.Context, message []byte) {
	c.engine.stopIfSuperseded()
	if _, open := c.engine.conns[c]; !open {
		return
	}
	if c.session != nil {
		c.session.Handle(new(session.Decode(message)))
		return
	}
	e, hello := c.engine, session.DecodeFirst(message)
	refusal := hello.NotHello()
	if refusal.Code == "" && e.run == nil {
		if err := e.start(ctx); err != nil {
			refusal = e.explain(err)
		}
	}
	if refusal.Code != "" {
		session.Write(c, 0, &refusal)
		c.Close()
		return
	}
	c.session = e.run.sessions.Open(e.run.player, hello.Watch, c)
}

// Close ends the connection. With the last one in all tabs, the player's absence starts.
func (c *Conn) Close() {
	if _, open := c.engine.conns[c]; !open {
		return
	}
	delete(c.engine.conns, c)
	if c.session != nil {
		c.session.Close()
	}
	c.Closed()
}

// Answered implements session.Transport. The SDK hangs up by itself when its hello fails.
func (*Conn) Answered(host.Ask, host.ReplyKind) {}

// Dismiss implements session.Transport. The store never says that its player is gone.
func (*Conn) Dismiss() {}

// Spend implements session.Transport. One player has all of the engine's time.
func (*Conn) Spend(time.Duration) {}

// Pressing implements session.Transport.
func (*Conn) Pressing() bool { return false }

func noRanks(board.Query) host.Question {
	return func(*turns.Loop, *journal.Player) (host.Reply, error) {
		return host.Malformed("board: an exported game has no leaderboards"), nil
	}
}
