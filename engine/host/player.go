package host

import (
	"encoding/binary"
	"fmt"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
)

const (
	// A patch up to freePatch bytes costs about what an empty one does.
	freePatch = 128
	// checkpointCost is what a whole save costs beyond its bytes: a page of its own.
	checkpointCost = 4096
)

// player is a loaded player, with the entries that the current turn has yet to commit.
type player struct {
	// Player is nil until the first session begins the game.
	*core.Player
	id       record.PlayerID
	revision int64
	last     record.ID
	era      int
	// server is where they are in play, or 0. If that is another one, endOfPlay is when it stopped.
	server    record.ServerID
	endOfPlay moment
	used      usedIDs
	entries   []record.Entry

	// hasBase says that the stored save is the one that patches build on.
	hasBase  bool
	baseSize int
	baseSum  uint32
	// excess is what long patches have cost since the base, in bytes.
	excess int
}

// load reads a player, under the content that they were saved with.
func (h *Host) load(id record.PlayerID, now moment) (*player, error) {
	stored, err := h.config.Store.Load(h.ctx, id)
	if err != nil {
		return nil, fmt.Errorf("load player %s: %w", id, err)
	}
	p := &player{id: id, revision: stored.Revision, last: stored.Last, server: stored.Lease.Server}
	if stored.Revision == 0 && stored.Save == nil && stored.State == nil {
		return p, nil
	}
	p.hasBase, p.baseSize, p.baseSum = true, len(stored.Save), checksum(0, stored.Save)
	patch, err := p.readState(stored.State)
	if err != nil {
		return nil, err
	}
	eras := h.timeline.leased(now.wall).eras
	if p.era < 1 || p.era > len(eras) {
		return nil, fmt.Errorf("player %s was saved under content that this server does not know", id)
	}
	game, err := h.contents.game(h.ctx, eras[p.era-1])
	if err != nil {
		return nil, err
	}
	if p.Player, err = game.Load(stored.Save, patch); err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	p.endOfPlay = now.endOfPlay(stored.Lease)
	return p, nil
}

func (p *player) now() record.Millis {
	if p.Player == nil {
		return 0
	}
	return p.Now()
}

// event starts the record of something that happens to the player now.
func (p *player) event(kind EventKind) Event {
	return Event{Kind: kind, At: p.Now(), Clock: p.Clock(), Era: p.era, Arithmetic: core.Arithmetic}
}

// note journals an event that has no client to give it an id. Its UUID is of
// version 8, which no command may have, and holds the revision.
func (p *player) note(event Event, now moment) {
	binary.BigEndian.PutUint64(event.ID[:], uint64(now.wall)<<16|0x8000)
	binary.BigEndian.PutUint64(event.ID[8:], 1<<63|uint64(p.revision+1))
	p.write(&event)
}

// write gives the event the next revision.
func (p *player) write(event *Event) {
	p.revision++
	event.Revision = p.revision
	p.entries = append(p.entries, record.Entry{ID: event.ID, Revision: p.revision, Previous: p.last, Body: event.body()})
	p.last = event.ID
	if event.Kind == Commanded {
		p.used.add(event.ID)
	}
}

// takeChange returns what the turn must commit, or nil. It writes a whole save
// once long patches have cost as much as one would.
func (p *player) takeChange() *record.Change {
	if len(p.entries) == 0 {
		return nil
	}
	change := &record.Change{Player: p.id, Base: p.entries[0].Revision - 1, Entries: p.entries, Server: p.server}
	p.entries = nil
	if !p.hasBase || p.excess > p.baseSize+checkpointCost {
		change.Save = p.Checkpoint()
		p.hasBase, p.baseSize, p.baseSum, p.excess = true, len(change.Save), checksum(0, change.Save), 0
	}
	change.State = p.state()
	p.excess += max(0, len(change.State)-freePatch)
	return change
}
