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

	// An idle connection keeps these two buffers. Eight commands fit the first, and any control frame the second.
	readBuffer  = 1024
	writeBuffer = 128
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
	// in is the buffer through which the library reads, too.
	in *bufio.Reader
	// early is what came in with the HTTP request.
	early    []byte
	couriers *couriers
	// Unless it isDirect, each write needs a goroutine that may wait.
	direct   direct
	isDirect bool
	// toll, if set, follows each read.
	toll func(bytes int)

	mu      sync.Mutex
	changed sync.Cond
	unsent  *bytes.Buffer
	sending bool
	// farewell says that the close frame has been queued, which no message may follow.
	farewell bool
	err      error
	// stalled is how long the write in hand has been known to wait.
	stalled atomic.Int64
}

// upgrade gives the WebSocket library a socket, and smaller buffers than net/http's.
type upgrade struct {
	http.ResponseWriter
	couriers *couriers
	socket   *socket
}

// Hijack implements http.Hijacker.
func (u *upgrade) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffered, err := http.NewResponseController(u.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	early, _ := buffered.Peek(buffered.Reader.Buffered())
	s := newSocket(conn, u.couriers)
	s.early, s.in, u.socket = bytes.Clone(early), bufio.NewReaderSize(s, readBuffer), s
	return s, bufio.NewReadWriter(s.in, bufio.NewWriterSize(s, writeBuffer)), nil
}

func newSocket(conn net.Conn, couriers *couriers) *socket {
	s := &socket{Conn: conn, couriers: couriers}
	s.changed.L, s.isDirect = &s.mu, s.direct.attach(conn)
	return s
}

func (s *socket) Read(p []byte) (n int, err error) {
	switch {
	case len(s.early) > 0:
		n = copy(p, s.early)
		s.early = s.early[n:]
		return n, nil
	case s.isDirect:
		n, err = s.direct.Read(p)
	default:
		n, err = s.Conn.Read(p)
	}
	if s.toll != nil && err == nil {
		s.toll(n)
	}
	return n, err
}

// Write takes the WebSocket library's own frames. They are short, so each comes whole.
func (s *socket) Write(frame []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.farewell = s.farewell || bytes.HasPrefix(frame, []byte{closeFrame})
	return len(frame), s.enqueue(frame, nil)
}

func (s *socket) sendText(message []byte) {
	s.send(appendTextHead(make([]byte, 0, 10), len(message)), message)
}

func (s *socket) send(head, payload []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.farewell {
		_ = s.enqueue(head, payload) // A failure has closed the socket, which its reader will find.
	}
}

// enqueue needs s.mu.
func (s *socket) enqueue(head, rest []byte) error {
	if s.unsent != nil && s.unsent.Len() > maxUnsent {
		s.fail(errSlowReader)
	}
	if s.err != nil {
		return s.err
	}
	if s.unsent == nil {
		s.unsent = takeBuffer()
	}
	if !s.sending {
		s.sending = true
		s.couriers.add(s)
	}
	s.couriers.unsent.Add(int64(len(head) + len(rest)))
	s.unsent.Write(head)
	s.unsent.Write(rest)
	return nil
}

// flushAtOnce sends what the system takes without waiting, and leaves the rest to a goroutine.
func (s *socket) flushAtOnce() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.unsent != nil && s.isDirect {
		n := s.direct.write(s.unsent.Bytes())
		s.couriers.unsent.Add(-int64(n))
		if s.unsent.Next(n); s.unsent.Len() == 0 {
			buffers.Put(s.unsent)
			s.unsent = nil
			s.stalled.Store(0)
		}
	}
	if s.sending = s.unsent != nil; s.sending {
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
	defer s.couriers.unsent.Add(-int64(batch.Len()))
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
		s.couriers.unsent.Add(-int64(s.unsent.Len()))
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
