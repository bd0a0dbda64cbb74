// Package crowd is many players on WebSockets, for measuring a server.
//
// It shares its cores with what it measures, so it frames messages itself and
// searches answers instead of parsing them. It still checks that each answer
// is the first receipt of the command whose turn it is.
package crowd

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// handshakes is how many may be under way. More would overflow the
	// listener's backlog, and time the kernel's retries instead of the server.
	handshakes = 1000
	// answerTimeout is how long a server may leave a crowd without an answer.
	answerTimeout = time.Minute

	upgrade = "GET /v1/play HTTP/1.1\r\nHost: %s\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n" +
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: YSBjcm93ZCBvZiBwbGF5cw==\r\n\r\n"
)

// Crowd is players who are connected. It does one thing at a time.
type Crowd struct {
	conns []conn
	// echoes says that the server repeats each message instead of answering it.
	echoes   bool
	returned atomic.Int64
}

type conn struct {
	stream
	tunnel *tunnel
	// partial is the start of a frame whose rest has not come.
	partial []byte
	seat    *seat
}

type stream interface {
	io.ReadWriteCloser
	syscall.Conn
	SetReadDeadline(time.Time) error
}

// Connect sends each hello on a connection of its own, all at once, and waits
// for the welcomes. The players are spread evenly over the addresses, which are on loopback.
func Connect(ctx context.Context, hellos []string, addresses ...string) (*Crowd, error) {
	return ConnectUnder(ctx, nil, hellos, addresses...)
}

// ConnectUnder is Connect under TLS, unless secure is nil.
func ConnectUnder(ctx context.Context, secure *tls.Config, hellos []string, addresses ...string) (*Crowd, error) {
	c := &Crowd{conns: make([]conn, len(hellos))}
	return c, c.connect(ctx, secure, addresses, func(i int) error { return c.greet(&c.conns[i], hellos[i]) })
}

// ConnectToEcho opens n connections to a server that repeats what it is sent, under TLS unless secure is nil.
func ConnectToEcho(ctx context.Context, secure *tls.Config, n int, address string) (*Crowd, error) {
	c := &Crowd{conns: make([]conn, n), echoes: true}
	return c, c.connect(ctx, secure, []string{address}, func(int) error { return nil })
}

func (c *Crowd) connect(ctx context.Context, secure *tls.Config, addresses []string, then func(int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	underWay := make(chan struct{}, handshakes)
	for i := range c.conns {
		underWay <- struct{}{}
		group.Go(func() error {
			err := c.conns[i].open(ctx, dialer(i), secure, addresses[i%len(addresses)])
			<-underWay
			if err != nil {
				return err
			}
			return then(i)
		})
	}
	err := group.Wait()
	if err != nil {
		c.Close()
	}
	return err
}

func (c *conn) open(ctx context.Context, dialer *net.Dialer, secure *tls.Config, address string) error {
	dialed, err := dialer.DialContext(ctx, "tcp", address)
	if err != nil {
		return err
	}
	tcp, _ := dialed.(*net.TCPConn)
	c.stream = tcp
	// Without lingering, a closed connection gives its port back in time for the next crowd.
	err = errors.Join(tcp.SetLinger(0), c.SetReadDeadline(time.Now().Add(answerTimeout)))
	if err == nil && secure != nil {
		c.tunnel, err = newTunnel(ctx, tcp, secure)
	}
	if err != nil {
		return err
	}
	return c.upgrade(address)
}

func (c *conn) upgrade(address string) error {
	if err := c.send(fmt.Appendf(nil, upgrade, address)); err != nil {
		return err
	}
	var head []byte
	for buffer := make([]byte, 512); !bytes.Contains(head, []byte("\r\n\r\n")); {
		received, err := c.receive(buffer)
		if err != nil {
			return fmt.Errorf("connect: %w", err)
		}
		head = append(head, received...)
	}
	if status, _, _ := bytes.Cut(head, []byte("\r\n")); !bytes.HasPrefix(status, []byte("HTTP/1.1 101")) {
		return fmt.Errorf("connect: %q", status)
	}
	return nil
}

func (c *Crowd) greet(conn *conn, hello string) error {
	welcomed := false
	handle := func(message []byte) error {
		switch {
		case has(message, `"type":"welcome"`):
			welcomed = true
			if has(message, `"away":`) {
				c.returned.Add(1)
			}
		case has(message, `"type":"error"`):
			return fmt.Errorf("hello: %q", message)
		}
		return nil
	}
	err := conn.send(appendFrame(nil, textFrame, []byte(hello)))
	for buffer := make([]byte, 512); err == nil && !welcomed; {
		err = conn.readOnce(buffer, handle)
	}
	return err
}

func (c *conn) send(data []byte) error {
	data, err := c.tunnel.seal(data)
	if err == nil {
		_, err = c.Write(data)
	}
	return err
}

func (c *conn) receive(buffer []byte) ([]byte, error) {
	n, err := c.Read(buffer)
	if err != nil {
		return nil, err
	}
	return c.tunnel.open(buffer[:n])
}

// readOnce reads once, hands on the messages that are then whole, and answers pings.
func (c *conn) readOnce(buffer []byte, handle func(message []byte) error) error {
	received, err := c.receive(buffer)
	if err != nil {
		return err
	}
	pongs, err := c.unpack(nil, received, handle)
	if err == nil && len(pongs) > 0 {
		err = c.send(pongs)
	}
	return err
}

// Returned is how many of the welcomes ended an absence.
func (c *Crowd) Returned() int { return int(c.returned.Load()) }

// Close drops every connection.
func (c *Crowd) Close() {
	for i := range c.conns {
		if conn := &c.conns[i]; conn.stream != nil {
			_ = conn.Close() // the measurement is over
		}
	}
}

func has(message []byte, text string) bool { return bytes.Contains(message, []byte(text)) }
