package server

import "time"

// emptyPing is a whole frame (RFC 6455, section 5.5.2). The library's Ping would keep a goroutine waiting for each answer.
var emptyPing = []byte{0x89, 0}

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
	if c.throttled.Load() {
		c.missedPings.Store(0)
	}
	if c.ctx.Err() != nil {
		return
	}
	missed := c.missedPings.Add(1)
	if missed > mostUnanswered {
		c.stop()
		return
	}
	c.writing.Lock()
	defer c.writing.Unlock()
	_, _ = c.stream.Write(emptyPing) // A failure has closed the socket, which the reader will find.
	c.schedulePing()
}
