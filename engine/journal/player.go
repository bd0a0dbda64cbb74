package journal

import (
	"context"
	"fmt"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/activity"
	"example.com/tickless/internal/rules/board"
)

const (
	// A patch up to freePatch bytes costs about what an empty one does.
	freePatch = 128
	// checkpointCost is what a whole save costs beyond its bytes: a page of its own.
	checkpointCost = 4096
)

// Player is a loaded player.
type Player struct {
	// Player is nil until the game has begun.
	*core.Player
	Log
	ID record.PlayerID
	// Era names their content. Passed is the last era that they have met, which is later if it stranded them.
	Era, Passed int
	// Others are the servers on which they are in play besides that of the Lease. They are stored in the state.
	Others    []record.ServerID
	Tally     board.Tally
	Following Following
	// SpentUntil is when the daily quota will have made up for the entries that they have added. It is stored while it is well ahead.
	SpentUntil record.Millis

	// activity is kept up while recording is set.
	activity  activity.Recorder
	recording bool

	listener   func(core.Entry)
	pause      func()
	arithmetic int
	used       usedIDs

	// hasBase says that the stored save is the one that patches build on.
	hasBase  bool
	baseSize int
	baseSum  uint32
	// excess is what long patches have cost since the base, in bytes.
	excess int
}

// Blank is a player at a revision, with no state yet.
func (c *Contents) Blank(id record.PlayerID, stored record.Stored) *Player {
	stored.Key = id.Key()
	p := &Player{Log: c.log(stored), ID: id, arithmetic: core.Arithmetic}
	p.Tally.Load(stored.Scores)
	return p
}

// Load reads a player, under the content that they were saved with.
func (c *Contents) Load(ctx context.Context, id record.PlayerID) (*Player, error) {
	stored, err := c.store.Load(ctx, id.Key())
	if err != nil {
		return nil, fmt.Errorf("load player %s: %w", id, err)
	}
	return c.Read(ctx, stored)
}

// Read is Load for a row that is at hand.
func (c *Contents) Read(ctx context.Context, stored record.Stored) (*Player, error) {
	p := c.Blank(stored.Key.Player(), stored)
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
	p.Player, err = game.Load(stored.Save, patch)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	if err := p.ScoreAsToday(ctx); err != nil {
		return nil, err
	}
	p.Tally.Read(p.Player)
	return p, nil
}

// Listen sets the core's listener, also for any state that replaces this one.
func (p *Player) Listen(listener func(core.Entry)) {
	p.listener = listener
	if p.Player != nil {
		p.Player.Listen(p.coreListener())
	}
}

// PauseWith sets the core's pause, also for any state that replaces this one.
func (p *Player) PauseWith(pause func()) {
	p.pause = pause
	if p.Player != nil {
		p.Player.PauseWith(pause)
	}
}

// Replace gives the player a state that is not a patch on the stored one.
func (p *Player) Replace(state *core.Player) {
	p.Player, p.hasBase = state, false
	state.Listen(p.coreListener())
	p.followMilestones(state)
	state.PauseWith(p.pause)
}

// Begin starts the game, in play.
func (p *Player) Begin(ctx context.Context, seed core.Seed, now Moment) error {
	game, err := p.contents.Game(ctx, len(now.Eras))
	if err != nil {
		return err
	}
	latestPost, err := p.contents.LatestPost(ctx)
	if err != nil {
		return err
	}
	p.Era, p.Passed = len(now.Eras), len(now.Eras)
	p.recordStart(now.At)
	p.Replace(game.NewPlayer(seed, now.At))
	if listener := p.coreListener(); listener != nil {
		Differences(nil, p.Player, func(e core.Entry) {
			e.Cause = "start"
			listener(e)
		})
	}
	event := p.Event(Began)
	event.Seed = seed
	p.Note(event, now)
	p.SkipEarlierPost(latestPost, now)
	return nil
}

// Event starts the record of something that happens to the player now.
func (p *Player) Event(kind Kind) Event {
	return Event{Kind: kind, At: p.Now(), Clock: p.Clock(), Era: p.Era, Passed: p.Passed, Arithmetic: core.Arithmetic}
}

// Note journals an event that has no client to give it an id.
func (p *Player) Note(event Event, now Moment) {
	event.ID = p.nextID(now.Wall)
	p.Write(&event)
}

// Write gives the event the next revision.
func (p *Player) Write(event *Event) {
	if event.Kind >= Informed || event.Letter != nil {
		event.Following = new(p.Following)
	}
	p.add(event.ID, event.body())
	event.Revision = p.Revision
	p.score(event.Kind)
	p.recordEvent(event)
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
	var save []byte
	if !p.hasBase || p.excess > p.baseSize+checkpointCost {
		save = p.Checkpoint()
		p.hasBase, p.baseSize, p.baseSum, p.excess = true, len(save), checksum(0, save), 0
	}
	if row := p.Tally.TakeRow(p.Player); row != nil {
		p.Put(record.SideRow{Topic: record.Scores, Body: row})
	}
	p.putReport()
	state := p.state()
	p.excess += max(0, len(state)-len(p.activity.Carried())-freePatch)
	return p.takeChange(save, state)
}
