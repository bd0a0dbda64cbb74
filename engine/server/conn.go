package server

import (
	"context"
	"errors"
	"io"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/semaphore"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/net/limit"
	"example.com/tickless/internal/net/wire"
)

// conn is one WebSocket. Its one lasting goroutine reads.
type conn struct {
	server *Server
	ws     *websocket.Conn
	socket *socket
	player record.PlayerID
	visit  *account.Visit
	// ctx ends when the connection should read no more.
	ctx        context.Context
	cancel     context.CancelFunc
	unanswered *semaphore.Weighted
	limited    io.LimitedReader
	pinger     *time.Timer
	watches    bool
	alarm      alarm

	address netip.Addr
	tab     *limit.Tab
	// seated says that it counts as one of its player's.
	seated bool
	// reads counts those from the socket since the last message.
	reads int

	welcomed atomic.Bool
	// expelled is why the session has ended, once it has.
	expelled atomic.Pointer[error]
	// silence counts the pings since the last message or pong.
	silence atomic.Int32
	// held is set while it is we who do not read.
	held atomic.Bool
}

func newConn(s *Server, ws *websocket.Conn, socket *socket, address netip.Addr, tab *limit.Tab) *conn {
	c := &conn{server: s, ws: ws, socket: socket, address: address, tab: tab, unanswered: semaphore.NewWeighted(window)}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	socket.toll = c.toll
	ws.SetReadLimit(-1) // read has its own, so that the client can be told
	return c
}

func (c *conn) run() {
	defer c.server.untrack(c)
	defer c.leaveSeat()
	c.close(c.depart(c.converse()))
}

// converse returns the status with which to close.
func (c *conn) converse() websocket.StatusCode {
	if !c.greet() {
		return c.status(websocket.StatusPolicyViolation)
	}
	c.startPinging()
	defer c.pinger.Stop()
	c.unanswered.TryAcquire(c.weight(host.AskHello))
	session := c.connect()
	defer session.Close()
	defer c.alarm.stop()
	var err error
	for err == nil {
		err = c.forward(session)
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

func (c *conn) connect() *host.Session {
	if c.watches {
		return c.alarm.watch(c)
	}
	return c.server.host.Connect(c.player, c)
}

func (c *conn) status(otherwise websocket.StatusCode) websocket.StatusCode {
	if c.ctx.Err() != nil {
		return websocket.StatusGoingAway
	}
	return otherwise
}

// greet reads the hello, and says whether it named a player.
func (c *conn) greet() bool {
	impatience := time.AfterFunc(c.server.config.Limits.Patience, c.stop)
	request, malformed, err := c.read()
	impatience.Stop()
	var refusal host.Reply
	switch {
	case malformed != nil:
		refusal = host.Malformed(malformed.Error())
	case err != nil:
		c.tab.Fine(c.ctx, helloFee)
		return false
	case request.Type != host.AskHello:
		refusal = host.Unauthorized.Reply()
	default:
		if refusal = c.identify(request.Token); refusal.Code == "" {
			refusal = c.takeSeat()
		}
		if refusal.Code == "" {
			c.watches = request.Watch
			return true
		}
	}
	if !refusal.Code.Retryable() {
		c.tab.Fine(c.ctx, helloFee)
	}
	refusal.Tag = request.Tag
	c.write(&refusal)
	return false
}

// identify asks on another goroutine, because the database needs a deep stack and this one's is kept.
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
	c.player = c.visit.Player
	return host.Reply{}
}

// forward hands the next message to the host.
func (c *conn) forward(session *host.Session) error {
	request, malformed, err := c.read()
	if err != nil && malformed == nil {
		return err
	}
	if request.Type == host.AskHello {
		request, malformed = wire.Request{}, errors.New("hello may be sent only once")
	}
	if shed, err := c.admit(request.Type); err != nil {
		return err
	} else if shed && malformed == nil {
		session.Shed(request.Type, request.Tag, request.ID)
		return nil
	}
	switch request.Type {
	case host.AskCommand:
		if at := request.AtTable; at != nil {
			session.Play(request.Tag, request.ID, at.Table, at.Command)
		} else {
			session.Command(request.Tag, request.ID, request.Command)
		}
	case host.AskLobby:
		session.Lobby(request.Tag, request.Sought)
	case host.AskRank:
		session.Rank(request.Tag, c.server.ranks(request.Query))
	case host.AskSync:
		session.Sync(request.Tag)
	case host.AskDetail:
		session.Detail(request.Tag, c.details(&request))
	default:
		session.Reject(request.Tag, malformed.Error())
	}
	return err
}

// read returns the next request, or why it is malformed. After an err nothing more can be read.
func (c *conn) read() (request wire.Request, malformed, err error) {
	message, taken, err := takeText(c.socket.in)
	if err != nil {
		return request, nil, err
	} else if !taken {
		return c.readAnyFrames()
	}
	c.silence.Store(0)
	c.reads = 0
	request, malformed = wire.Decode(message)
	return request, malformed, nil
}

func (c *conn) readAnyFrames() (request wire.Request, malformed, err error) {
	// A context that ends would close the socket before the last answers are out, so stop uses a deadline.
	kind, reader, err := c.ws.Reader(context.Background())
	if err != nil {
		return request, nil, err
	}
	c.silence.Store(0)
	buffer := takeBuffer()
	defer buffers.Put(buffer)
	c.limited = io.LimitedReader{R: reader, N: wire.MaxMessage + 1}
	if _, err := buffer.ReadFrom(&c.limited); err != nil {
		return request, nil, err
	}
	if c.reads = 0; c.limited.N == 0 {
		err = websocket.ErrMessageTooBig
	}
	if kind != websocket.MessageText {
		return request, errors.New("messages must be text, not binary"), err
	}
	request, malformed = wire.Decode(buffer.Bytes())
	return request, malformed, err
}

func (c *conn) awaitAnswers() {
	ctx, cancel := context.WithTimeout(context.Background(), c.server.config.Limits.Drain)
	defer cancel()
	_ = c.unanswered.Acquire(ctx, window) // what stays unanswered, the client resends
}

// Look implements host.Client.
func (*conn) Look(p *core.Player) []byte { return wire.View(p) }

// Send implements host.Client.
func (c *conn) Send(reply host.Reply) {
	if reply.Kind == host.Dismissed {
		c.Expel(account.ErrUnauthorized)
		return
	}
	if reply.To == host.AskUpdate {
		c.update(&reply)
		return
	}
	c.write(&reply)
	if reply.Kind != host.Progress && reply.Kind != host.TableShown {
		c.tab.Answered()
		c.unanswered.Release(c.weight(reply.To))
	}
	if reply.Kind == host.Welcome {
		c.welcomed.Store(true)
	}
	if reply.To == host.AskHello && reply.Kind == host.Failed {
		c.stop()
	}
}

func (c *conn) write(reply *host.Reply) {
	buffer := takeBuffer()
	defer buffers.Put(buffer)
	buffer.Grow(256 + len(reply.View) + len(reply.Own))
	c.socket.sendText(wire.AppendReply(buffer.AvailableBuffer(), c.player, reply))
}

// stop makes the reader finish up. It does not wait.
func (c *conn) stop() {
	c.cancel()
	now := time.Now()
	// These fail only on a socket that is closed already.
	_ = c.socket.SetReadDeadline(now)
	_ = c.socket.SetWriteDeadline(now.Add(c.server.config.Limits.Drain))
}

// close says goodbye, and gives the client a moment to answer.
func (c *conn) close(status websocket.StatusCode) {
	c.cancel()
	_ = c.socket.SetReadDeadline(time.Now().Add(closeGrace))
	_ = c.ws.Close(status, "") // the socket is closed whatever it returns
	_ = c.socket.Close()       // and its last bytes are out
}
