package server

import (
	"errors"
	"time"

	"example.com/tickless/engine/host"
	"example.com/tickless/internal/net/limit"
)

const (
	// window is how many requests a connection may have unanswered. Past that
	// it is not read, so a client that sends in bulk is slowed, not refused.
	window = 256
	// viewWeight is how much of the window a request takes whose answer may be large.
	viewWeight = 16
	// freeReads is how often a connection is read for one message before it has to pay its way.
	freeReads = 4
)

// takeSeat counts a connection in as its player's, or says why it cannot be.
func (c *conn) takeSeat() host.Reply {
	s := c.server
	c.tab.Join(c.player)
	if c.tab.Wait(c.ctx, helloFee) != nil {
		s.config.TurnedAway("time")
		return host.Overloaded.Reply()
	}
	if c.seated = s.guard.players.Take(c.player, s.config.Limits.PlayerConnections); !c.seated {
		s.config.TurnedAway("player_connections")
		return host.Reply{Kind: host.Failed, Code: host.RateLimited, Message: "The game is open in too many places. Close some of them."}
	}
	return host.Reply{}
}

func (c *conn) leaveSeat() {
	if c.seated {
		c.server.guard.players.Leave(c.player)
	}
	c.server.guard.sockets.leave(c.address)
}

// admit waits until the connection may ask for more, and says whether the request is to be shed instead.
func (c *conn) admit(asks host.Ask) (shed bool, err error) {
	c.socket.waitForRoom()
	c.held.Store(true)
	defer c.held.Store(false)
	if c.ctx.Err() != nil || !c.unanswered.TryAcquire(c.weight(asks)) {
		if err := c.unanswered.Acquire(c.ctx, c.weight(asks)); err != nil {
			return false, err
		}
		c.tab.Answered() // A request that was waiting for an answer came after no rest, however late this goroutine ran.
	}
	switch err = c.tab.Wait(c.ctx, messageFee); {
	case errors.Is(err, limit.ErrOverloaded):
		c.server.config.TurnedAway("time")
		return true, nil
	case err != nil:
		c.unanswered.Release(c.weight(asks))
	}
	return false, err
}

func (c *conn) weight(asks host.Ask) int64 {
	switch {
	case asks == host.AskCommand || asks == host.AskNothing:
		return 1
	case asks == host.AskHello || c.tab == nil:
		return viewWeight
	}
	// What a look costs is known only afterwards, so the next one waits for that.
	return window/2 + 1
}

// toll follows each read from the socket. It is what slows a flood of frames that never make a message.
func (c *conn) toll(bytes int) {
	c.tab.Spend(readFee + time.Duration(bytes)*byteFee)
	if c.reads++; c.reads > freeReads {
		_ = c.tab.Wait(c.ctx, 0) // there is no request to shed, and a stopped connection fails its next read
	}
}

// Spend implements host.Payer.
func (c *conn) Spend(work time.Duration) { c.tab.Spend(work) }

// Pressing implements host.Payer.
func (c *conn) Pressing() bool { return c.tab.Pressing() }
