package server

import (
	"bufio"
	"bytes"
	"crypto/tls"
	"io"
	"net"
	"net/http"
)

// An idle connection keeps these two buffers. Eight commands fit the first, and any control frame the second.
const (
	readBuffer  = 1024
	writeBuffer = 128
)

// stream is what the WebSocket library reads and writes: a socket, through TLS if there is any.
type stream struct {
	*socket
	// plain is the socket, or the TLS on top of it.
	plain io.ReadWriter
	// early is what came in with the HTTP request.
	early []byte
	// afterRead, if set, follows each read.
	afterRead func(bytes int)
}

// newStream puts the socket beneath the server's own TLS, so that a write through TLS never waits either.
func newStream(conn net.Conn, flusher *flusher) *stream {
	if secure, ok := conn.(*tls.Conn); ok {
		if beneath, ok := secure.NetConn().(*replaceable); ok {
			s := newSocket(beneath.Conn, flusher)
			beneath.Conn = s
			return &stream{socket: s, plain: secure}
		}
	}
	s := newSocket(conn, flusher)
	return &stream{socket: s, plain: s}
}

func (s *stream) Read(p []byte) (int, error) {
	if len(s.early) > 0 {
		n := copy(p, s.early)
		s.early = s.early[n:]
		return n, nil
	}
	n, err := s.plain.Read(p)
	if s.afterRead != nil && err == nil {
		s.afterRead(n)
	}
	return n, err
}

func (s *stream) Write(data []byte) (int, error) { return s.plain.Write(data) }

// replaceable is a connection beneath TLS, in whose place newStream can put a socket.
type replaceable struct{ net.Conn }

type replaceableListener struct{ net.Listener }

// Accept implements net.Listener.
func (l replaceableListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &replaceable{conn}, nil
}

// upgrade gives the WebSocket library a stream, and smaller buffers than net/http's.
type upgrade struct {
	http.ResponseWriter
	flusher *flusher
	stream  *stream
}

// Hijack implements http.Hijacker.
func (u *upgrade) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffered, err := http.NewResponseController(u.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	early, _ := buffered.Peek(buffered.Reader.Buffered())
	s := newStream(conn, u.flusher)
	s.early, u.stream = bytes.Clone(early), s
	return s, bufio.NewReadWriter(bufio.NewReaderSize(s, readBuffer), bufio.NewWriterSize(s, writeBuffer)), nil
}
