package server

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net"
	"net/http"
	"sync"
	"time"
)

const (
	// Above highWater unsent bytes a connection's messages are no longer read, and above maxUnsent it is dropped.
	highWater = 256 << 10
	maxUnsent = 4 << 20
	// closeGrace is how long a closing connection has to take what is left, and to say goodbye.
	closeGrace = 500 * time.Millisecond

	// An idle connection keeps these two buffers. Eight commands fit the first.
	readBuffer  = 1024
	writeBuffer = 256
)

var errSlowReader = errors.New("the client does not read what it is sent")

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func takeBuffer() *bytes.Buffer {
	b, _ := buffers.Get().(*bytes.Buffer)
	b.Reset()
	return b
}

// socket is a connection whose Write never waits. Bytes join a bounded queue,
// and all that has gathered leaves in one system call.
type socket struct {
	net.Conn
	// early is what came in with the HTTP request.
	early []byte
	// flushing is s.flush, bound once.
	flushing func()

	mu      sync.Mutex
	changed sync.Cond
	unsent  *bytes.Buffer
	sending bool
	err     error
}

// upgrade gives the WebSocket library a socket, and smaller buffers than net/http's.
type upgrade struct {
	http.ResponseWriter
	socket *socket
}

// Hijack implements http.Hijacker.
func (u *upgrade) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffered, err := http.NewResponseController(u.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	early, _ := buffered.Peek(buffered.Reader.Buffered())
	s := newSocket(conn)
	s.early, u.socket = bytes.Clone(early), s
	return s, bufio.NewReadWriter(bufio.NewReaderSize(s, readBuffer), bufio.NewWriterSize(s, writeBuffer)), nil
}

func newSocket(conn net.Conn) *socket {
	s := &socket{Conn: conn}
	s.changed.L, s.flushing = &s.mu, s.flush
	return s
}

func (s *socket) Read(p []byte) (int, error) {
	if len(s.early) == 0 {
		return s.Conn.Read(p)
	}
	n := copy(p, s.early)
	s.early = s.early[n:]
	return n, nil
}

func (s *socket) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.unsent != nil && s.unsent.Len() > maxUnsent {
		s.fail(errSlowReader)
	}
	if s.err != nil {
		return 0, s.err
	}
	if s.unsent == nil {
		s.unsent = takeBuffer()
	}
	if !s.sending {
		s.sending = true
		go s.flushing()
	}
	return s.unsent.Write(p)
}

func (s *socket) flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.unsent != nil {
		batch := s.unsent
		s.unsent = nil
		s.changed.Broadcast()
		s.mu.Unlock()
		_, err := s.Conn.Write(batch.Bytes())
		buffers.Put(batch)
		s.mu.Lock()
		if err != nil {
			s.fail(err)
		}
	}
	s.sending = false
	s.changed.Broadcast()
}

// fail needs s.mu.
func (s *socket) fail(err error) {
	s.err, s.unsent = err, nil
	_ = s.Conn.Close() // this is the last thing done to it
	s.changed.Broadcast()
}

// waitForRoom holds back the reader of a client that is not taking its answers.
func (s *socket) waitForRoom() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.unsent != nil && s.unsent.Len() > highWater {
		s.changed.Wait()
	}
}

// Close sends what is left, if the client takes it soon.
func (s *socket) Close() error {
	err := s.SetWriteDeadline(time.Now().Add(closeGrace))
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.sending {
		s.changed.Wait()
	}
	s.fail(io.ErrClosedPipe)
	return err
}
