package server

import (
	"context"
	"errors"
	"io"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/semaphore"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/host"
	"example.com/tickless/internal/net/limit"
	"example.com/tickless/internal/net/session"
	"example.com/tickless/internal/net/wire"
)

// conn is one WebSocket, and the transport of its session. Its one lasting goroutine reads.
type conn struct {
	*limit.Meter
	server  *Server
	ws      *websocket.Conn
	stream  *stream
	address netip.Addr
	visit   *account.Visit
	// ctx ends when the connection should read no more.
	ctx        context.Context
	cancel     context.CancelFunc
	unanswered *semaphore.Weighted
	limited    io.LimitedReader
	pinger     *time.Timer
	// writing keeps a ping from landing in the middle of a message.
	writing sync.Mutex
	// counted says that it counts against its player's limit on connections.
	counted bool
	// reads counts those from the socket since the last message.
	reads int

	welcomed atomic.Bool
	// expelled is why the player's sign-in has ended, once it has.
	expelled atomic.Pointer[error]
	// missedPings counts the pings since the last message or pong.
	missedPings atomic.Int32
	// throttled is set while the server holds off reading, so that a pong would go unseen.
	throttled atomic.Bool
}

func newConn(s *Server, ws *websocket.Conn, stream *stream, address netip.Addr, meter *limit.Meter) *conn {
	c := &conn{Meter: meter, server: s, ws: ws, stream: stream, address: address, unanswered: semaphore.NewWeighted(window)}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	stream.afterRead = c.chargeRead
	ws.SetReadLimit(-1) // read has a limit of its own, so that the client can be told.
	return c
}

func (c *conn) run() {
	defer c.server.untrack(c)
	defer c.uncount()
	c.close(c.endVisit(c.serve()))
}

// serve returns the status with which to close.
func (c *conn) serve() websocket.StatusCode {
	hello, accepted := c.readHello()
	if !accepted {
		return c.status(websocket.StatusPolicyViolation)
	}
	c.startPinging()
	defer c.pinger.Stop()
	c.unanswered.TryAcquire(c.weight(host.AskHello))
	opened := c.server.sessions.Open(c.visit.Player, hello.Watch, c)
	defer opened.Close()
	var err error
	for err == nil {
		err = c.forward(opened)
	}
	tooBig := errors.Is(err, websocket.ErrMessageTooBig)
	if c.welcomed.Load() && c.expelled.Load() == nil && (tooBig || c.ctx.Err() != nil) {
		c.awaitAnswers()
	}
	if tooBig {
		return websocket.StatusMessageTooBig
	}
	return c.status(websocket.StatusNormalClosure)
}

func (c *conn) status(otherwise websocket.StatusCode) websocket.StatusCode {
	if c.ctx.Err() != nil {
		return websocket.StatusGoingAway
	}
	return otherwise
}

// readHello reads the first message, and answers it unless it names a player who may play.
func (c *conn) readHello() (hello session.Request, accepted bool) {
	timeout := time.AfterFunc(c.server.config.Limits.Patience, c.stop)
	hello, err := c.read(session.DecodeFirst)
	timeout.Stop()
	if err != nil && hello.Malformed == "" {
		c.ChargePool(c.ctx, helloCost)
		return hello, false
	}
	refusal := hello.NotHello()
	if refusal.Code == "" {
		refusal = c.identify(hello.Token)
	}
	if refusal.Code == "" {
		refusal = c.countForPlayer()
	}
	if refusal.Code == "" {
		return hello, true
	}
	if !refusal.Code.Retryable() {
		c.ChargePool(c.ctx, helloCost)
	}
	refusal.Tag = hello.Tag
	session.Write(c, 0, &refusal)
	return hello, false
}

// identify asks on another goroutine. The database needs a deep stack, which this one would keep while the connection lasts.
func (c *conn) identify(token string) host.Reply {
	done := make(chan error)
	go func() {
		var err error
		c.visit, err = c.server.accounts.Attend(c.ctx, token, c)
		done <- err
	}()
	if err := <-done; err != nil {
		return c.server.explain(err)
	}
	return host.Reply{}
}

// forward hands the next message to the session.
func (c *conn) forward(to *session.Session) error {
	request, readErr := c.read(session.Decode)
	if readErr != nil && request.Malformed == "" {
		return readErr
	}
	switch err := c.admit(request.Type); {
	case errors.Is(err, limit.ErrOverloaded):
		to.Shed(&request)
	case err != nil:
		return err
	default:
		to.Handle(&request)
	}
	return readErr
}

// read returns the next request. After an error nothing more can be read, but a Malformed request is still to be answered.
func (c *conn) read(decode func([]byte) session.Request) (request session.Request, err error) {
	// A context that ends would close the socket before the last answers are out, so stop uses a deadline.
	kind, reader, err := c.ws.Reader(context.Background())
	if err != nil {
		return request, err
	}
	c.missedPings.Store(0)
	buffer := takeBuffer()
	defer buffers.Put(buffer)
	c.limited = io.LimitedReader{R: reader, N: wire.MaxMessage + 1}
	if _, err := buffer.ReadFrom(&c.limited); err != nil {
		return request, err
	}
	c.reads = 0
	if c.limited.N == 0 {
		err = websocket.ErrMessageTooBig
	}
	if kind != websocket.MessageText {
		return session.Request{Malformed: "messages must be text, not binary"}, err
	}
	c.chargeLong(buffer.Len())
	return decode(buffer.Bytes()), err
}

func (c *conn) awaitAnswers() {
	ctx, cancel := context.WithTimeout(context.Background(), c.server.config.Limits.Drain)
	defer cancel()
	_ = c.unanswered.Acquire(ctx, window) // The client resends what stays unanswered.
}

// Write implements session.Transport.
func (c *conn) Write(message []byte) {
	c.writing.Lock()
	defer c.writing.Unlock()
	_ = c.ws.Write(context.Background(), websocket.MessageText, message) // A failure has closed the socket, which the reader will find.
}

// Answered implements session.Transport.
func (c *conn) Answered(to host.Ask, kind host.ReplyKind) {
	c.StartIdle()
	c.unanswered.Release(c.weight(to))
	if kind == host.Welcome {
		c.welcomed.Store(true)
	} else if to == host.AskHello {
		c.stop()
	}
}

// Dismiss implements session.Transport.
func (c *conn) Dismiss() { c.Expel(account.ErrUnauthorized) }

// stop makes the reader finish up. It does not wait.
func (c *conn) stop() {
	c.cancel()
	now := time.Now()
	// These fail only on a socket that is closed already.
	_ = c.stream.SetReadDeadline(now)
	_ = c.stream.SetWriteDeadline(now.Add(c.server.config.Limits.Drain))
}

// close sends the close frame and all that is queued, and gives the client a moment to answer.
func (c *conn) close(status websocket.StatusCode) {
	c.cancel()
	// Whatever these return, the socket ends up closed.
	_ = c.stream.SetReadDeadline(time.Now().Add(closeGrace))
	_ = c.ws.Close(status, "")
	_ = c.stream.Close()
}
