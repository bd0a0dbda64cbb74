package crowd

import (
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"example.com/tickless/internal/proof/client"
)

// MaxInFlight is as many requests as a server reads ahead of its answers.
const MaxInFlight = 256

// Load is what each player of a crowd does.
type Load struct {
	// Command is the message to send, with uuid.Nil where each new id goes.
	Command string
	// InFlight is how many are unanswered. Those that fall due together leave in one write.
	InFlight int
	// Think is the mean wait after an answer. With none, the server is saturated.
	Think time.Duration
}

// Act is one action in flight, over and over.
func Act(action string) Load {
	return Load{Command: client.Command(uuid.Nil, "act", action), InFlight: 1}
}

// Play sends commands until ctx ends, and then waits for their answers.
func (c *Crowd) Play(ctx context.Context, load Load) (Result, error) {
	if load.InFlight < 1 || load.InFlight > MaxInFlight || !strings.Contains(load.Command, uuid.Nil.String()) {
		return Result{}, fmt.Errorf("a load needs a command with a place for its id, and from 1 to %d in flight", MaxInFlight)
	}
	run, size := saturation(len(c.conns))
	if load.Think > 0 {
		run, size = (*worker).runOne, 1
	}
	var workers []*worker
	var group errgroup.Group
	start := time.Now()
	for conns := range slices.Chunk(c.conns, size) {
		t := newWorker(conns, load, c.echoes)
		workers = append(workers, t)
		group.Go(func() error { return run(t, ctx) })
	}
	err := group.Wait()
	total := Result{Elapsed: time.Since(start)}
	for _, t := range workers {
		total.Answers, total.Refused = append(total.Answers, t.Answers...), total.Refused+t.Refused
	}
	return total, err
}

// Idle only answers pings, until ctx ends. It fails if a connection does.
func (c *Crowd) Idle(ctx context.Context) error {
	var group errgroup.Group
	for i := range c.conns {
		conn := &c.conns[i]
		group.Go(func() error {
			err := conn.SetReadDeadline(time.Time{})
			defer context.AfterFunc(ctx, func() { _ = conn.SetReadDeadline(time.Now()) })()
			for buffer := make([]byte, 128); err == nil; {
				err = conn.readOnce(buffer, func([]byte) error { return nil })
			}
			if errors.Is(err, os.ErrDeadlineExceeded) {
				return nil
			}
			return err
		})
	}
	return group.Wait()
}

// worker runs some of the players on one goroutine.
type worker struct {
	Load
	Result
	players []player
	echoes  bool
	// message is Command, and id the part of it that is written anew each time.
	message, id []byte
	unanswered  int
}

type player struct {
	*conn
	// inFlight is a ring of the commands from number answered up to number sent.
	inFlight       []command
	sent, answered int
}

type command struct {
	id   [36]byte
	sent time.Time
}

func newWorker(conns []conn, load Load, echoes bool) *worker {
	t := &worker{Load: load, echoes: echoes, message: []byte(load.Command)}
	t.id = t.message[strings.Index(load.Command, uuid.Nil.String()):][:36]
	for i := range conns {
		t.players = append(t.players, player{conn: &conns[i], inFlight: make([]command, load.InFlight)})
	}
	return t
}

// refill appends as many new commands as the player has room for.
func (t *worker) refill(out []byte, p *player, now time.Time) []byte {
	for ; p.sent-p.answered < t.InFlight && (p.seat == nil || len(p.seat.due) > 0); p.sent++ {
		message, text := t.message, t.id
		if s := p.seat; s != nil {
			message, text, s.due = s.due, s.due[len(idPrefix):], s.due[:0]
		}
		id := client.NewID(now.UnixMilli())
		hex.Encode(text, id[:4])
		hex.Encode(text[9:], id[4:6])
		hex.Encode(text[14:], id[6:8])
		hex.Encode(text[19:], id[8:10])
		hex.Encode(text[24:], id[10:])
		p.inFlight[p.sent%t.InFlight] = command{[36]byte(text), now}
		out = appendFrame(out, textFrame, message)
		t.unanswered++
	}
	return out
}

// handle takes a message, which answers the player's oldest command unless it is an update or a table.
func (t *worker) handle(p *player, message []byte, now time.Time) error {
	if p.seat != nil && p.seat.noteTable(message) {
		return nil
	}
	oldest := &p.inFlight[p.answered%t.InFlight]
	if !t.echoes {
		if answers, err := t.Judge(message, oldest.id[:]); !answers {
			return err
		}
	} else if len(message) != len(t.message) || !bytes.Contains(message, oldest.id[:]) {
		return fmt.Errorf("the echo of %s was %q", oldest.id, message)
	}
	p.answered++
	if p.answered > p.sent {
		return fmt.Errorf("the server answered twice: %q", message)
	}
	t.unanswered--
	t.Add(oldest.sent, now)
	return nil
}

// runOne runs a worker that has one player.
func (t *worker) runOne(ctx context.Context) (err error) {
	p, buffer := &t.players[0], make([]byte, 4096)
	handle := func(message []byte) error { return t.handle(p, message, time.Now()) }
	for out := []byte(nil); err == nil; {
		if p.sent == 0 || ctx.Err() == nil {
			out = t.refill(out[:0], p, time.Now())
			err = p.send(out)
		}
		if p.answered == p.sent {
			break
		}
		err = errors.Join(err, p.SetReadDeadline(time.Now().Add(answerTimeout)))
		for before := p.answered; err == nil && p.answered == before; {
			err = p.readOnce(buffer, handle)
		}
		if t.Think > 0 {
			time.Sleep(rand.N(2 * t.Think))
		}
	}
	return err
}
