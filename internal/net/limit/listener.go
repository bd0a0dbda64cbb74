package limit

import (
	"errors"
	"net"
	"sync"
	"syscall"
)

// sendBuffer keeps the kernel from holding megabytes for each client that does not read.
const sendBuffer = 128 << 10

// Listener closes, unread, each connection that Admit turns away.
type Listener struct {
	net.Listener
	// Admit returns what to call once the connection is closed, or nil to turn it away.
	Admit func(remote net.Addr) (release func())
}

// Accept implements net.Listener.
func (l Listener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		release := l.Admit(conn.RemoteAddr())
		if release == nil {
			_ = conn.Close() // nothing has been said on it
			continue
		}
		if tcp, ok := conn.(*net.TCPConn); ok {
			_ = tcp.SetWriteBuffer(sendBuffer) // without it, the kernel's own limit holds
		}
		return &admitted{Conn: conn, release: release}, nil
	}
}

type admitted struct {
	net.Conn
	release  func()
	released sync.Once
}

func (c *admitted) Close() error {
	c.released.Do(c.release)
	return c.Conn.Close()
}

// CloseWrite lets net/http get a refusal out before it closes on an unread request.
func (c *admitted) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}

// SyscallConn implements syscall.Conn.
func (c *admitted) SyscallConn() (syscall.RawConn, error) {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.SyscallConn()
	}
	return nil, errors.ErrUnsupported
}
