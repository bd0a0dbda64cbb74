package journal

import (
	"context"
	"encoding/binary"
	"fmt"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/board"
)

const (
	// A patch up to freePatch bytes costs about what an empty one does.
	freePatch = 128
	// checkpointCost is what a whole save costs beyond its bytes: a page of its own.
	checkpointCost = 4096
)

// Player is a loaded player, with the entries that have yet to be committed.
type Player struct {
	// Player is nil until the game has begun.
	*core.Player
	ID       record.PlayerID
	Revision int64
	// Last is the id of the newest entry.
	Last record.ID
	// Era names their content. Passed is the last era that they have met, which is later if it stranded them.
	Era, Passed int
	// Lease is that of the server on which they are in play, as it was on loading. Its Server is 0 in an absence.
	Lease record.Lease
	// Others are further servers on which they are in play. They are stored in the state, under the fence.
	Others  []record.ServerID
	Pending []record.Entry
	Tally   board.Tally
	// SpentUntil is the host's count of the entries that they have added of late. It is stored while it is well ahead.
	SpentUntil record.Millis

	contents   *Contents
	listener   func(core.Entry)
	pause      func()
	arithmetic int
	used       usedIDs
	// notify says that the next change concerns other servers.
	notify bool

	// hasBase says that the stored save is the one that patches build on.
	hasBase  bool
	baseSize int
	baseSum  uint32
	// excess is what long patches have cost since the base, in bytes.
	excess int
}

// Blank is a player at a revision, with no state yet.
func (c *Contents) Blank(id record.PlayerID, stored record.Player) *Player {
	p := &Player{ID: id, Revision: stored.Revision, Last: stored.Last, Lease: stored.Lease, contents: c, arithmetic: core.Arithmetic}
	p.Tally.Load(stored.Scores)
	return p
}

// Load reads a player, under the content that they were saved with.
func (c *Contents) Load(ctx context.Context, id record.PlayerID) (*Player, error) {
	stored, err := c.store.Load(ctx, id)
	if err != nil {
		return nil, fmt.Errorf("load player %s: %w", id, err)
	}
	return c.Read(ctx, id, stored)
}

// Read is Load for a row that is at hand.
func (c *Contents) Read(ctx context.Context, id record.PlayerID, stored record.Player) (*Player, error) {
	p := c.Blank(id, stored)
	if stored.Revision == 0 && stored.Save == nil && stored.State == nil {
		return p, nil
	}
	p.hasBase, p.baseSize, p.baseSum = true, len(stored.Save), checksum(0, stored.Save)
	patch, err := p.readState(stored.State)
	if err != nil {
		return nil, err
	}
	game, err := c.Game(ctx, p.Era)
	if err != nil {
		return nil, err
	}
	if p.Player, err = game.Load(stored.Save, patch); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	if err := p.ScoreAsToday(ctx); err != nil {
		return nil, err
	}
	p.Tally.Read(p.Player)
	return p, nil
}

// Listen is that of the core, but goes on when the state is replaced.
func (p *Player) Listen(listener func(core.Entry)) {
	if p.listener = listener; p.Player != nil {
		p.Player.Listen(listener)
	}
}

// PauseWith is that of the core, but goes on when the state is replaced.
func (p *Player) PauseWith(pause func()) {
	p.pause = pause
	if p.Player != nil {
		p.Player.PauseWith(pause)
	}
}

// Replace gives the player a state that is not a patch on the stored one.
func (p *Player) Replace(state *core.Player) {
	p.Player, p.hasBase = state, false
	state.Listen(p.listener)
	state.PauseWith(p.pause)
}

// Begin starts the game, in play.
func (p *Player) Begin(ctx context.Context, seed core.Seed, now Moment) error {
	game, err := p.contents.Game(ctx, len(now.Eras))
	if err != nil {
		return err
	}
	p.Replace(game.NewPlayer(seed, now.At))
	p.Era, p.Passed = len(now.Eras), len(now.Eras)
	if p.listener != nil {
		Differences(nil, p.Player, func(e core.Entry) {
			e.Cause = "start"
			p.listener(e)
		})
	}
	event := p.Event(Began)
	event.Seed = seed
	p.Note(event, now)
	return nil
}

// Event starts the record of something that happens to the player now.
func (p *Player) Event(kind Kind) Event {
	return Event{Kind: kind, At: p.Now(), Clock: p.Clock(), Era: p.Era, Passed: p.Passed, Arithmetic: core.Arithmetic}
}

// Note journals an event that has no client to give it an id.
func (p *Player) Note(event Event, now Moment) {
	event.ID = ownID(now.Wall, p.Revision+1)
	p.Write(&event)
}

// ownID is a UUID of version 8, which no command may have.
func ownID(at record.Millis, revision int64) (id record.ID) {
	binary.BigEndian.PutUint64(id[:], uint64(at)<<16|0x8000)
	binary.BigEndian.PutUint64(id[8:], 1<<63|uint64(revision))
	return id
}

// Write gives the event the next revision.
func (p *Player) Write(event *Event) {
	p.Revision++
	event.Revision = p.Revision
	p.Pending = append(p.Pending, record.Entry{ID: event.ID, Revision: p.Revision, Previous: p.Last, Body: event.body()})
	p.Last = event.ID
	p.score(event.Kind)
	if event.IsCommand() {
		p.used.add(event.ID)
	}
}

// TakeChange returns what must be committed, or nil. It writes a whole save
// once long patches have cost as much as one would.
func (p *Player) TakeChange() *record.Change {
	if len(p.Pending) == 0 {
		return nil
	}
	change := &record.Change{Player: p.ID, Base: p.Pending[0].Revision - 1, Entries: p.Pending, Server: p.Lease.Server, Notify: p.notify}
	p.Pending, p.notify = nil, false
	if !p.hasBase || p.excess > p.baseSize+checkpointCost {
		change.Save = p.Checkpoint()
		p.hasBase, p.baseSize, p.baseSum, p.excess = true, len(change.Save), checksum(0, change.Save), 0
	}
	change.Scores = p.Tally.TakeRow(p.Player)
	change.State = p.state()
	p.excess += max(0, len(change.State)-freePatch)
	return change
}
