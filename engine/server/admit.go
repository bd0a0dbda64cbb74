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
	// freeReads is how many reads one message may take before each further one waits for the allowance.
	freeReads = 4
	// longMessage is more bytes than any message of play has.
	longMessage = 8 << 10
)

// countForPlayer counts a connection against its player's limits, or says which of them it is past.
func (c *conn) countForPlayer() host.Reply {
	s := c.server
	c.SetPlayer(c.visit.Player)
	if c.Wait(c.ctx, helloCost) != nil {
		s.config.TurnedAway("time")
		return host.Overloaded.Reply()
	}
	c.counted = s.guard.players.Add(c.visit.Player, s.config.Limits.PlayerConnections)
	if !c.counted {
		s.config.TurnedAway("player_connections")
		return host.Reply{Kind: host.Failed, Code: host.RateLimited, Message: "The game is open in too many places. Close some of them."}
	}
	return host.Reply{}
}

func (c *conn) uncount() {
	if c.counted {
		c.server.guard.players.Remove(c.visit.Player)
	}
	c.server.guard.sockets.remove(c.address)
}

// admit waits until the connection may ask for more. After limit.ErrOverloaded the request is to be shed.
func (c *conn) admit(asks host.Ask) error {
	c.stream.waitForRoom()
	c.throttled.Store(true)
	defer c.throttled.Store(false)
	if c.ctx.Err() != nil || !c.unanswered.TryAcquire(c.weight(asks)) {
		if err := c.unanswered.Acquire(c.ctx, c.weight(asks)); err != nil {
			return err
		}
		c.StartIdle() // The client was not idle while its request waited here.
	}
	err := c.waitForTime(asks)
	if errors.Is(err, limit.ErrOverloaded) {
		c.server.config.TurnedAway("time")
	} else if err != nil {
		c.unanswered.Release(c.weight(asks))
	}
	return err
}

func (c *conn) waitForTime(asks host.Ask) error {
	if hasShortAnswer(asks) {
		return c.Wait(c.ctx, messageCost)
	}
	return c.WaitToAsk(c.ctx, messageCost)
}

func hasShortAnswer(asks host.Ask) bool { return asks == host.AskCommand || asks == host.AskNothing }

func (c *conn) weight(asks host.Ask) int64 {
	switch {
	case hasShortAnswer(asks):
		return 1
	case asks == host.AskHello || c.Meter == nil:
		return viewWeight
	}
	// What a view costs is known only afterwards, so only one at a time fits the window.
	return window/2 + 1
}

// chargeRead follows each read from the socket. It slows a flood of frames that never make a message.
func (c *conn) chargeRead(bytes int) {
	c.Spend(readCost + time.Duration(bytes)*byteCost)
	c.reads++
	if c.reads > freeReads {
		_ = c.Wait(c.ctx, 0) // There is no request to shed, and a stopped connection fails its next read.
	}
}

// chargeLong has the pool pay for a long message before it is decoded. If their own
// allowances paid, all who begin to flood together would have several decoded at once.
func (c *conn) chargeLong(bytes int) {
	if bytes > longMessage {
		c.ChargePool(c.ctx, time.Duration(bytes)*byteCost)
	}
}
