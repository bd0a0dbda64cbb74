package host

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/turns"
)

// Session is one connection of a player. Call its methods from one goroutine.
// They queue a request and return, and the answer goes to the Client.
type Session struct {
	owner    *owner
	client   Client
	payer    Payer
	closed   atomic.Bool
	watches  bool
	welcomed atomic.Bool
	// skipped belongs to whoever runs the turn. Once a request of a closed
	// session has been skipped, so are the rest, lest they overtake it.
	skipped bool

	// The owner's mu guards the rest.

	// stall is the retryable error of the command stalledOn. Later commands get
	// it too until that one comes again, so that none overtakes it.
	stall     Code
	stalledOn record.ID
	// broken is why the session could not start.
	broken Code
}

// Ask is what a request asks for.
type Ask uint8

// The kinds of request.
const (
	// AskNothing is a malformed message, which only keeps its answer's place in the order.
	AskNothing Ask = iota
	AskHello
	AskCommand
	AskSync
	AskDetail
	AskRank
	AskLobby
	AskInbox
	AskGuild
	// AskUpdate comes from a watcher's timer. The Update that ends its turn answers it.
	AskUpdate
	// askLeave follows a player's last session.
	askLeave
	// askVisit comes from a shared thing, such as a table that owes the player something.
	askVisit
)

type request struct {
	kind    Ask
	session *Session
	tag     string
	id      record.ID
	command core.Command
	// shared takes the place of command for one that goes to a shared thing.
	shared turns.Command
	visit  turns.Visit
	// look encodes the answer to a hello, a sync, a detail or a lobby.
	look func(*core.Player) []byte
	// question takes the place of look for an answer that needs more than the state.
	question Question
	// when is its arrival. It takes effect then, however long a catch-up keeps it waiting.
	when journal.Moment
	// done, if set, is called once it has been answered.
	done func()
	// payer is billed for it, and size is its part of the backlog.
	payer Payer
	size  int
	// shed has it answered Overloaded in its turn.
	shed bool
	// denied says that reply is settled without a look at the player.
	denied bool
	reply  Reply
}

// spentRequests are blank. They would otherwise be a third of all that a command allocates.
var spentRequests = sync.Pool{New: func() any { return new(request) }}

func (r *request) deny(reply Reply) { r.denied, r.reply = true, reply }

// Connect starts a session, whose first answer is a Welcome. If it is
// Failed, the session is of no use.
func (h *Host) Connect(player record.PlayerID, client Client) *Session {
	return h.connect(player, &Session{client: client})
}

func (h *Host) connect(player record.PlayerID, s *Session) *Session {
	s.payer, _ = s.client.(Payer)
	h.mu.Lock()
	o := h.owner(player)
	o.mu.Lock()
	o.sessions = append(o.sessions, s)
	o.mu.Unlock()
	h.mu.Unlock()
	s.owner = o
	s.submit(&request{kind: AskHello, look: s.client.Look})
	return s
}

// loaded returns the player's owner, or nil.
func (h *Host) loaded(player record.PlayerID) *owner {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.owners[player]
}

// owner needs h.mu.
func (h *Host) owner(player record.PlayerID) *owner {
	o := h.owners[player]
	if o == nil {
		o = newOwner(h, player)
		h.owners[player] = o
	}
	return o
}

// Command applies a command, unless its id has been used.
func (s *Session) Command(tag string, id record.ID, command core.Command) {
	r, _ := spentRequests.Get().(*request)
	r.kind, r.tag, r.id, r.command = AskCommand, tag, id, command
	s.submit(r)
}

// Sync asks for a State that includes all earlier requests.
func (s *Session) Sync(tag string) { s.submit(&request{kind: AskSync, tag: tag, look: s.client.Look}) }

// Detail is Sync with a look of the caller's own, which must not keep or change the player.
func (s *Session) Detail(tag string, look func(*core.Player) []byte) {
	s.submit(&request{kind: AskDetail, tag: tag, look: look})
}

// Reject answers a malformed message in its turn.
func (s *Session) Reject(tag, why string) {
	s.submit(&request{kind: AskNothing, tag: tag, denied: true, reply: Malformed(why)})
}

// Shed answers a request with Overloaded in its turn. A command needs its id, so that none overtakes it.
func (s *Session) Shed(kind Ask, tag string, id record.ID) {
	s.submit(&request{kind: kind, tag: tag, id: id, shed: true})
}

func (s *Session) submit(r *request) {
	o := s.owner
	r.session, r.payer, r.when = s, s.payer, o.host.timeline.Now()
	o.mu.Lock()
	if s.closed.Load() { // A timer can outlive its session.
		o.mu.Unlock()
		return
	}
	if code := s.admit(r); code != "" {
		r.deny(code.Reply())
	} else if r.shed {
		r.fail(Overloaded)
	}
	if o.makeRoom(r) {
		o.enqueue(r)
		o.mu.Unlock()
		return
	}
	if !r.denied {
		r.fail(Overloaded)
	}
	o.mu.Unlock()
	r.answer()
}

// admit returns why a request is turned away at the door, if it is.
func (s *Session) admit(r *request) Code {
	switch {
	case s.broken != "":
		return s.broken
	case r.kind == AskHello && !s.owner.quota.take(2, day+grace, r.when.Wall): // a return and a leave
		s.broken = RateLimited
		return RateLimited
	case r.kind != AskCommand:
		return ""
	case s.stall != "" && r.id != s.stalledOn:
		return s.stall
	case s.owner.allowance != nil && !s.owner.allowance.AllowN(time.UnixMilli(r.when.Wall), 1), !s.owner.quota.take(1, day, r.when.Wall):
		s.stall, s.stalledOn = RateLimited, r.id
		return RateLimited
	}
	s.stall = ""
	return ""
}

// fail denies r, and the session's later requests where order demands it. It needs the owner's mu.
func (r *request) fail(code Code) {
	r.deny(code.Reply())
	switch s := r.session; {
	case r.kind == AskHello:
		s.broken = code
	case r.kind == AskCommand && code.Retryable():
		s.stall, s.stalledOn = code, r.id
	}
}

func (r *request) answer() {
	if r.session == nil || r.session.closed.Load() || r.kind == AskUpdate && !r.denied {
		return
	}
	if r.kind == AskCommand {
		r.session.owner.host.config.Observer.Answered(r.reply.Code, r.reply.Replayed)
	}
	r.reply.To, r.reply.Tag = r.kind, r.tag
	r.session.client.Send(r.reply)
	if r.reply.Kind == Welcome {
		r.session.welcomed.Store(true)
		r.session.owner.host.tables.Greet(r.session.owner.id)
	}
}

// Close ends the session, and with a player's last one their absence starts.
// What it has queued may still be stored, but is not answered.
func (s *Session) Close() {
	if s.closed.Swap(true) {
		return
	}
	o, h := s.owner, s.owner.host
	now := h.timeline.Now()
	h.mu.Lock()
	defer h.mu.Unlock()
	o.mu.Lock()
	defer o.mu.Unlock()
	o.sessions = slices.DeleteFunc(o.sessions, func(other *Session) bool { return other == s })
	if len(o.sessions) > 0 {
		return
	}
	o.enqueue(&request{kind: askLeave, when: now, payer: s.payer})
	o.mayIdle()
}
