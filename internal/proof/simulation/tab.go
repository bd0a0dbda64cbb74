package simulation

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"time"

	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/proof/witness"
)

// window is the most unanswered commands of a tab.
const window = 6

// order is one id, however often it is sent.
type order struct {
	fmt.Stringer
	id     record.ID
	submit func(s *host.Session, tag string)
	// hear gets each ack, or refusal by the rules.
	hear func(host.Reply)
}

// tab is a client that keeps to the protocol: it resends all that has no answer, in order.
type tab struct {
	*world
	player  *player
	number  int
	watches bool
	link    *link
	// sent holds every command. Its place is its tag.
	sent, pending, settled []*order
	// stalled is set by a retryable error, until all that is pending has been resent.
	stalled bool
	// expected is the stamp before which all must be known to it, in the end.
	expected witness.Stamp
	// awayUntil is when a tab that has vanished comes back.
	awayUntil time.Time
}

func (t *tab) String() string { return fmt.Sprintf("player %s tab %d", t.player.id, t.number) }

func (w *world) newID() record.ID {
	id := record.FirstID(w.now.UnixMilli())
	binary.BigEndian.PutUint16(id[6:], 0x7000|uint16(w.random.UintN(1<<12)))
	binary.BigEndian.PutUint64(id[8:], 1<<63|w.random.Uint64N(1<<62))
	return id
}

// recover does what a client does after an error or a lost connection.
func (t *tab) recover() {
	if t.link != nil && t.link.process.dead {
		t.leave()
	}
	if t.link == nil {
		t.connect(choose(t.world, t.machines...))
	} else if t.stalled {
		t.resend()
	}
}

// connect does not wait for the welcome.
func (t *tab) connect(m *machine) {
	if m.process == nil || !t.calm && t.now.Before(t.awayUntil) {
		return
	}
	l, connect := &link{tab: t, process: m.process, greeted: t.player.Stamp()}, m.process.host.Connect
	if t.watches {
		connect = m.process.host.Watch
	}
	l.up = append(l.up, func() {
		t.trace("%s: reaches %s", t, m)
		l.session = connect(t.player.id, l)
	})
	t.link, t.links = l, append(t.links, l)
	t.resend()
}

func (t *tab) hangUp() {
	if t.link != nil {
		t.fault("cut connection", t)
		t.leave()
	}
}

// leave loses the replies on their way, and any number of the last requests. The server notices later.
func (t *tab) leave() {
	l := t.link
	l.up = append(l.up[:t.random.IntN(len(l.up)+1)], func() {
		if l.session != nil {
			t.trace("%s: an old session closes", t)
			l.session.Close()
		}
	})
	l.down, t.link = nil, nil
}

func (t *tab) issue(c *order) {
	t.sent, t.pending = append(t.sent, c), append(t.pending, c)
	t.send(c)
}

func (t *tab) send(c *order) {
	l, tag := t.link, strconv.Itoa(slices.Index(t.sent, c))
	if l != nil {
		l.up = append(l.up, func() {
			t.trace("%s: %s %s arrives", t, c, tag)
			c.submit(l.session, tag)
		})
	}
}

func (t *tab) resend() {
	t.stalled = false
	for _, c := range t.pending {
		t.send(c)
	}
}

// duplicate doubles the last message, before it has arrived.
func (t *tab) duplicate() {
	if l := t.link; l != nil && len(l.up) > 0 && l.session != nil {
		t.fault("duplicate", t)
		l.up = append(l.up, l.up[len(l.up)-1])
	}
}

func (t *tab) loseReply() {
	if l := t.link; l != nil && len(l.down) > 0 && l.down[0].To == host.AskCommand {
		t.fault("lost reply", t)
		l.deaf = l.deaf || l.down[0].Code.Retryable()
		l.down = l.down[1:]
	}
}

// timeOut gives up on a connection that has lost an error and gets no further.
func (t *tab) timeOut() {
	if t.link != nil && t.link.deaf && len(t.pending) > 0 {
		t.leave()
	}
}

// repeatOld resends a command that was answered, perhaps long ago.
func (t *tab) repeatOld() {
	if len(t.settled) > 0 {
		t.fault("old command", t)
		t.await(choose(t.world, t.settled...))
		t.resend()
	}
}

func (t *tab) await(c *order) {
	if !slices.Contains(t.pending, c) {
		t.pending = slices.Insert(t.pending, 0, c)
	}
}

func (t *tab) sync() {
	l := t.link
	if l == nil {
		return
	}
	t.syncSince(t.player.Stamp())
	if t.watches {
		l.up = append(l.up, func() { l.session.Refresh() })
	}
}

func (t *tab) syncSince(since witness.Stamp) {
	l := t.link
	l.up = append(l.up, func() { l.session.Sync(strconv.FormatInt(since, 10)) })
}

func (t *tab) receive(r host.Reply) {
	t.trace("%s: gets kind %d for %q, revision %d, now %d, replayed %v %s%s%s", t, r.Kind, r.Tag, r.Revision, r.Now, r.Replayed, r.Code, r.View, r.Own)
	tag, _ := strconv.ParseInt(r.Tag, 10, 64) // A hello and an update have none.
	switch {
	case t.scene.receive(t, r):
	case r.To == host.AskCommand:
		t.answered(t.sent[tag], r)
	case r.Kind != host.Failed:
	case !r.Code.Retryable():
		t.object(fmt.Errorf("%s got %+v", t, r))
	case r.To == host.AskHello:
		t.leave()
	}
}

func (t *tab) answered(c *order, r host.Reply) {
	known := slices.Contains(t.settled, c)
	switch {
	case r.Code.Retryable():
		t.await(c)
		t.stalled = true
		return
	case r.Kind != host.Failed:
		c.hear(r)
	case r.Code != host.Expired || !known:
		t.object(fmt.Errorf("%s got %s for %s", t, r.Code, c))
	}
	t.pending = slices.DeleteFunc(t.pending, func(other *order) bool { return other == c })
	if !known {
		t.settled = append(t.settled, c)
	}
}
