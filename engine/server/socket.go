package server

import (
	"bytes"
	"crypto/tls"
	"errors"
	"io"
	"net"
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
	// closeGrace is how long a closing connection has to take what is left, and to answer the close frame.
	closeGrace = 500 * time.Millisecond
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
	flusher *flusher
	// direct is used if isDirect is set. Otherwise each write needs a goroutine that may wait.
	direct   direct
	isDirect bool

	mu      sync.Mutex
	changed sync.Cond
	unsent  *bytes.Buffer
	sending bool
	err     error
	// stalled is how long the current write has been known to wait.
	stalled atomic.Int64
}

func newSocket(conn net.Conn, flusher *flusher) *socket {
	s := &socket{Conn: conn, flusher: flusher}
	s.changed.L, s.isDirect = &s.mu, s.direct.attach(conn)
	return s
}

func (s *socket) Read(p []byte) (int, error) {
	if s.isDirect {
		return s.direct.Read(p)
	}
	return s.Conn.Read(p)
}

func (s *socket) Write(data []byte) (int, error) {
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
		s.flusher.add(s)
	}
	s.flusher.unsent.Add(int64(len(data)))
	return s.unsent.Write(data)
}

// flushAtOnce sends what the system takes without waiting, and leaves the rest to a goroutine.
func (s *socket) flushAtOnce() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.unsent != nil && s.isDirect {
		n := s.direct.write(s.unsent.Bytes())
		s.flusher.unsent.Add(-int64(n))
		s.unsent.Next(n)
		if s.unsent.Len() == 0 {
			buffers.Put(s.unsent)
			s.unsent = nil
			s.stalled.Store(0)
		}
	}
	s.sending = s.unsent != nil
	if s.sending {
		go s.flush()
	}
	s.changed.Broadcast()
}

func (s *socket) flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.unsent != nil {
		batch := s.unsent
		s.unsent = nil
		s.changed.Broadcast()
		s.mu.Unlock()
		err := s.writeAll(batch)
		buffers.Put(batch)
		s.mu.Lock()
		if err != nil {
			s.fail(err)
		}
	}
	s.sending = false
	s.changed.Broadcast()
}

func (s *socket) writeAll(batch *bytes.Buffer) (err error) {
	defer s.flusher.unsent.Add(-int64(batch.Len()))
	for batch.Len() > 0 && err == nil {
		_, err = s.Conn.Write(batch.Next(chunk))
		s.stalled.Store(0)
	}
	return err
}

// dropIfStalled closes a socket whose write has waited too long. passed is the time since the last call.
func (s *socket) dropIfStalled(passed, longest time.Duration) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.sending || s.err != nil {
		return false
	}
	stalled := s.stalled.Add(int64(passed))
	if stalled <= int64(longest) {
		return false
	}
	s.fail(errSlowReader)
	return true
}

// fail needs s.mu.
func (s *socket) fail(err error) {
	if s.unsent != nil {
		s.flusher.unsent.Add(-int64(s.unsent.Len()))
	}
	s.err, s.unsent = err, nil
	conn := s.Conn
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn() // Closing TLS would wait to send an alert, which the close frame makes needless.
	}
	_ = conn.Close() // Nothing more is done with it.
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
