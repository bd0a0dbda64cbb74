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

// ping stops a connection from which nothing has come since the last one.
func (c *conn) ping() {
	switch {
	case c.ctx.Err() != nil:
	case c.alive.Swap(false) || c.held.Load():
		c.socket.send(emptyPing, nil)
		c.schedulePing()
	default:
		c.stop()
	}
}
