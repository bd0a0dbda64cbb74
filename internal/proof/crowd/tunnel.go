package crowd

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"os"
)

// tunnel is TLS that only seals and opens bytes, so that a worker can go on moving them itself. A nil one leaves them as they are.
type tunnel struct {
	secure *tls.Conn
	ends   ends
	opened bytes.Buffer
}

// ends is what TLS takes for its connection: the socket during the handshake, and two buffers after it.
type ends struct {
	net.Conn
	buffered bool
	in, out  bytes.Buffer
}

func (e *ends) Read(p []byte) (int, error) {
	switch {
	case !e.buffered:
		return e.Conn.Read(p)
	case e.in.Len() == 0:
		return 0, os.ErrDeadlineExceeded // TLS can go on reading after this error.
	}
	return e.in.Read(p)
}

func (e *ends) Write(p []byte) (int, error) {
	if !e.buffered {
		return e.Conn.Write(p)
	}
	return e.out.Write(p)
}

func newTunnel(ctx context.Context, socket net.Conn, config *tls.Config) (*tunnel, error) {
	t := &tunnel{ends: ends{Conn: socket}}
	t.secure = tls.Client(&t.ends, config)
	err := t.secure.HandshakeContext(ctx)
	t.ends.buffered = true
	return t, err
}

// seal returns what to send. That lasts until the next call.
func (t *tunnel) seal(plain []byte) ([]byte, error) {
	if t == nil || len(plain) == 0 {
		return plain, nil
	}
	t.ends.out.Reset()
	_, err := t.secure.Write(plain)
	return t.ends.out.Bytes(), err
}

// open returns what has been received in whole records. That lasts until the next call.
func (t *tunnel) open(received []byte) ([]byte, error) {
	if t == nil {
		return received, nil
	}
	t.ends.in.Write(received)
	t.opened.Reset()
	if _, err := t.opened.ReadFrom(t.secure); !errors.Is(err, os.ErrDeadlineExceeded) {
		return nil, errors.Join(net.ErrClosed, err)
	}
	return t.opened.Bytes(), nil
}
