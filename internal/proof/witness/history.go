package witness

import (
	"cmp"
	"sync"
)

// Stamp orders all that clients did and heard.
type Stamp = int64

// Operator is the tab from which gifts come. They are in no order.
const Operator = -1

// Command is one id, however often it is sent.
type Command struct {
	ID   [16]byte
	Move Move

	tab     int
	sent    Stamp
	answers []Answer
}

// Answer is an ack, or a refusal by the rules.
type Answer struct {
	Revision int64
	Refusal  string
	Replayed bool

	heard Stamp
}

// Sight is state that a tab was shown.
type Sight struct {
	Tab int
	// Since is the stamp before which all that any tab has heard must be in it.
	Since    Stamp
	Revision int64
	// Now is the server's clock, in milliseconds.
	Now     int64
	Amounts map[string]string
	// Pushed says that it holds only what changed.
	Pushed bool
	// Held says that the server could not renew its lease, so that its time waited short of what was shown elsewhere.
	Held bool

	heard Stamp
}

// History is what the tabs of one player did and heard. It is safe for concurrent use.
type History struct {
	// Player names them in a finding.
	Player string

	mu       sync.Mutex
	stamp    Stamp
	commands []*Command
	sights   []*Sight
	// split is how many sights came before the servers' clocks parted, or 0.
	split int
}

// SplitClocks says that from now on servers may disagree on the time. Each then
// shows what its own clock has paid, so only the total is held against them.
func (h *History) SplitClocks() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.split = cmp.Or(h.split, len(h.sights))
}

// Stamp returns the present.
func (h *History) Stamp() Stamp {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.next()
}

func (h *History) next() Stamp {
	h.stamp++
	return h.stamp
}

// Issue notes a command, before it is first sent.
func (h *History) Issue(tab int, id [16]byte, move Move) *Command {
	h.mu.Lock()
	defer h.mu.Unlock()
	c := &Command{ID: id, Move: move, tab: tab, sent: h.next()}
	h.commands = append(h.commands, c)
	return c
}

// Hear notes an answer.
func (h *History) Hear(c *Command, a Answer) {
	h.mu.Lock()
	defer h.mu.Unlock()
	a.heard = h.next()
	c.answers = append(c.answers, a)
}

// See notes a sight. The first and the last must be taken while nothing is
// failing, and the last by a clock that is ahead of all earlier ones.
func (h *History) See(s Sight) {
	h.mu.Lock()
	defer h.mu.Unlock()
	s.heard = h.next()
	h.sights = append(h.sights, &s)
}

// Counts is the size of some histories.
type Counts struct {
	Players, Commands, Refused, Sights int
	// Recovered commands were stored without their answer arriving, so that the first to come was a replay.
	Recovered int
	// Replays are answers to resends.
	Replays int
}

// Add counts a history in.
func (n *Counts) Add(h *History) {
	n.Players++
	n.Commands += len(h.commands)
	n.Sights += len(h.sights)
	for _, c := range h.commands {
		for i, a := range c.answers {
			if a.Replayed {
				n.Replays++
			}
			if i == 0 && a.Replayed {
				n.Recovered++
			}
			if i == 0 && a.Refusal != "" {
				n.Refused++
			}
		}
	}
}
