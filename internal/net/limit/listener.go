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
	Admit func(remote net.Addr) (leave func())
}

// Accept implements net.Listener.
func (l Listener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		leave := l.Admit(conn.RemoteAddr())
		if leave == nil {
			_ = conn.Close() // nothing has been said on it
			continue
		}
		if tcp, ok := conn.(*net.TCPConn); ok {
			_ = tcp.SetWriteBuffer(sendBuffer) // without it, the kernel's own limit holds
		}
		return &seated{Conn: conn, leave: leave}, nil
	}
}

type seated struct {
	net.Conn
	leave func()
	left  sync.Once
}

func (c *seated) Close() error {
	c.left.Do(c.leave)
	return c.Conn.Close()
}

// CloseWrite lets net/http get a refusal out before it closes on an unread request.
func (c *seated) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}

// SyscallConn implements syscall.Conn.
func (c *seated) SyscallConn() (syscall.RawConn, error) {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.SyscallConn()
	}
	return nil, errors.ErrUnsupported
}
