package drill

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"sync"
	"time"
)

// Cut is a way to break a connection at a commit. The server cannot tell them apart.
type Cut int

// The cuts.
const (
	// LoseCommit keeps the commit from the database.
	LoseCommit Cut = iota
	// LoseAnswer lets the commit through, and keeps its answer from the server.
	LoseAnswer
	// DelayCommit lets it through after the server has given up, and perhaps tried again.
	DelayCommit
)

// longestDelay is that of a delayed commit.
const longestDelay = 300 * time.Millisecond

// Proxy stands between servers and a PostgreSQL without TLS.
type Proxy struct {
	// Address is its HOST:PORT.
	Address string

	database string
	listener net.Listener
	// cuts is read by the next connection that commits.
	cuts    chan Cut
	running sync.WaitGroup
}

// NewProxy listens on a free loopback port, and passes connections on to the database's HOST:PORT.
func NewProxy(database string) (*Proxy, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	p := &Proxy{Address: listener.Addr().String(), database: database, listener: listener, cuts: make(chan Cut)}
	p.running.Go(func() {
		for server, err := listener.Accept(); err == nil; server, err = listener.Accept() {
			p.running.Go(func() { p.relay(server) })
		}
	})
	return p, nil
}

// Close waits for the connections to end, so stop the servers first.
func (p *Proxy) Close() error {
	defer p.running.Wait()
	return p.listener.Close()
}

// Cut strikes the next commit.
func (p *Proxy) Cut(ctx context.Context, how Cut) error {
	select {
	case p.cuts <- how:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(patience):
		return errors.New("the proxy saw no commit to cut")
	}
}

func (p *Proxy) relay(server net.Conn) {
	defer server.Close()
	database, err := net.Dial("tcp", p.database)
	if err != nil {
		return
	}
	defer database.Close()
	answered := make(chan struct{})
	p.running.Go(func() {
		_, _ = io.Copy(server, database) // It ends when either side does.
		_ = server.Close()
		close(answered)
	})
	requests := requestReader{from: bufio.NewReader(server), commits: map[string]bool{}}
	for {
		request, commits, err := requests.next()
		if err != nil {
			return
		}
		if how, cut := p.due(commits); cut {
			_ = server.Close()
			if how.deliver(database, request) {
				<-answered
			}
			return
		}
		if _, err := database.Write(request); err != nil {
			return
		}
	}
}

func (p *Proxy) due(commits bool) (how Cut, cut bool) {
	if commits {
		select {
		case how = <-p.cuts:
			return how, true
		default:
		}
	}
	return how, false
}

// deliver says whether the database got the request.
func (c Cut) deliver(database io.Writer, request []byte) bool {
	if c == LoseCommit {
		return false
	}
	if c == DelayCommit {
		time.Sleep(rand.N(longestDelay))
	}
	_, err := database.Write(request)
	return err == nil
}

// requestReader splits what a client of PostgreSQL sends into round trips.
type requestReader struct {
	from    *bufio.Reader
	started bool
	// commits says of each prepared statement whether it is the store's group commit, which has no COMMIT after it.
	commits map[string]bool
}

// next returns the messages up to one that waits for an answer, and whether they commit.
func (r *requestReader) next() (request []byte, commits bool, err error) {
	for {
		kind, body, err := r.message(&request)
		if err != nil {
			return nil, false, err
		}
		fields := bytes.SplitN(body, []byte{0}, 3)
		switch kind {
		case 'P': // Parse: a name, and its SQL
			r.commits[string(fields[0])] = bytes.Contains(fields[1], []byte("commit_changes("))
		case 'B': // Bind: a portal, and a statement's name
			commits = commits || r.commits[string(fields[1])]
		case 'Q': // a simple query
			return request, bytes.EqualFold(fields[0], []byte("commit")), nil
		case 'D', 'E', 'C': // Describe, Execute and Close are followed by more.
		default:
			return request, commits, nil
		}
	}
}

// message appends one to the request. The first of a connection has no kind.
func (r *requestReader) message(request *[]byte) (kind byte, body []byte, err error) {
	if r.started {
		kind, err = r.from.ReadByte()
		if err != nil {
			return 0, nil, err
		}
		*request = append(*request, kind)
	}
	r.started = true
	length, err := r.from.Peek(4)
	if err != nil {
		return 0, nil, err
	}
	whole := make([]byte, binary.BigEndian.Uint32(length))
	_, err = io.ReadFull(r.from, whole)
	*request = append(*request, whole...)
	return kind, whole[4:], err
}
