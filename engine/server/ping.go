package server

import "time"

// emptyPing is a whole frame. The library's Ping would keep a goroutine waiting for each answer.
var emptyPing = []byte{pingFrame, 0}

func (c *conn) startPinging() {
	c.pinger = time.AfterFunc(time.Hour, c.ping)
	c.schedulePing()
}

// schedulePing picks a time that many connections share, so that an idle server wakes seldom.
func (c *conn) schedulePing() {
	every := c.server.config.Limits.Ping
	c.pinger.Reset(time.Until(time.Now().Add(every).Truncate(every / 32)))
}

// mostUnanswered is how many pings in a row a connection may leave unanswered.
const mostUnanswered = 2

// ping stops a connection from which nothing has come for too long.
func (c *conn) ping() {
	if c.held.Load() {
		c.silence.Store(0)
	}
	switch {
	case c.ctx.Err() != nil:
	case c.silence.Add(1) <= mostUnanswered:
		c.socket.send(emptyPing, nil)
		c.schedulePing()
	default:
		c.stop()
	}
}
