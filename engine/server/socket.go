package server

import (
	"bufio"
	"bytes"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// Above highWater unsent bytes a connection's messages are no longer read, and above maxUnsent it is dropped.
	highWater = 256 << 10
	maxUnsent = 4 << 20
	// chunk is the most in one write, so that a slow client can be told from a stalled one.
	chunk = 64 << 10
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
	// toll, if set, follows each read.
	toll func(bytes int)
	// total counts the unsent bytes of all sockets.
	total *atomic.Int64

	mu      sync.Mutex
	changed sync.Cond
	unsent  *bytes.Buffer
	sending bool
	err     error
	// stalled is how long the write in hand has been known to wait.
	stalled atomic.Int64
}

// upgrade gives the WebSocket library a socket, and smaller buffers than net/http's.
type upgrade struct {
	http.ResponseWriter
	total  *atomic.Int64
	socket *socket
}

// Hijack implements http.Hijacker.
func (u *upgrade) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffered, err := http.NewResponseController(u.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	early, _ := buffered.Peek(buffered.Reader.Buffered())
	s := newSocket(conn, u.total)
	s.early, u.socket = bytes.Clone(early), s
	return s, bufio.NewReadWriter(bufio.NewReaderSize(s, readBuffer), bufio.NewWriterSize(s, writeBuffer)), nil
}

func newSocket(conn net.Conn, total *atomic.Int64) *socket {
	s := &socket{Conn: conn, total: total}
	s.changed.L, s.flushing = &s.mu, s.flush
	return s
}

func (s *socket) Read(p []byte) (int, error) {
	if len(s.early) == 0 {
		n, err := s.Conn.Read(p)
		if s.toll != nil && err == nil {
			s.toll(n)
		}
		return n, err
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
	s.total.Add(int64(len(p)))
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
		err := s.send(batch)
		buffers.Put(batch)
		s.mu.Lock()
		if err != nil {
			s.fail(err)
		}
	}
	s.sending = false
	s.changed.Broadcast()
}

func (s *socket) send(batch *bytes.Buffer) (err error) {
	defer s.total.Add(-int64(batch.Len()))
	for batch.Len() > 0 && err == nil {
		_, err = s.Conn.Write(batch.Next(chunk))
		s.stalled.Store(0)
	}
	return err
}

// dropIfStalled is called each time that so long has passed.
func (s *socket) dropIfStalled(passed, patience time.Duration) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.sending || s.err != nil || s.stalled.Add(int64(passed)) <= int64(patience) {
		return false
	}
	s.fail(errSlowReader)
	return true
}

// fail needs s.mu.
func (s *socket) fail(err error) {
	if s.unsent != nil {
		s.total.Add(-int64(s.unsent.Len()))
	}
	s.err, s.unsent = err, nil
	conn := s.Conn
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn() // TLS would wait to say goodbye, and the WebSocket has its own
	}
	_ = conn.Close() // this is the last thing done to it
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
