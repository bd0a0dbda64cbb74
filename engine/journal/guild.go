package journal

import (
	"context"
	"errors"
	"fmt"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/guild"
	"example.com/tickless/internal/rules/unpack"
)

// RelistAfter is how long a guild's scores may lag, so that a busy guild does not write its listing with each donation.
const RelistAfter record.Millis = 2000

// Guild is a loaded guild. It stays stored once all have left, since they may have yet to meet its bulletins.
type Guild struct {
	*guild.Guild
	Log

	ID record.GuildID
	// Era names the content whose rules it runs on. Passed is the last that it has met, which is later if that has no guilds.
	Era, Passed int
	// Unlisted says that its listing lacks the last donations. ListedAt is when that was written.
	Unlisted bool
	ListedAt record.Millis
	relist   bool
}

// GuildEvent is one revision of a guild.
type GuildEvent struct {
	guild.Event
	// Era is the newest that had begun.
	Era int
}

func (e *GuildEvent) fields(c *unpack.Codec) {
	e.Command.Fields(c)
	c.Ints(&e.Player, &e.At)
	unpack.Int(c, &e.Era)
}

// ReadGuildEvent decodes an entry of a guild.
func ReadGuildEvent(entry record.Entry) (e GuildEvent, err error) {
	if !unpack.Open(entry.Body, e.fields) {
		return e, fmt.Errorf("%w: revision %d of the guild's journal cannot be read", ErrDamaged, entry.Revision)
	}
	return e, nil
}

// LoadGuild returns a guild that does not exist, if none was ever founded under that id.
func (c *Contents) LoadGuild(ctx context.Context, id record.GuildID) (*Guild, error) {
	stored, err := c.store.Load(ctx, id.Key())
	if err != nil && !errors.Is(err, record.ErrNotFound) {
		return nil, fmt.Errorf("load guild %s: %w", id, err)
	}
	stored.Key = id.Key()
	return c.ReadGuild(ctx, stored)
}

// ReadGuild is LoadGuild for a row that is at hand.
func (c *Contents) ReadGuild(ctx context.Context, stored record.Stored) (*Guild, error) {
	g := &Guild{Guild: new(guild.Guild), Log: c.log(stored), ID: record.GuildID(stored.Key.ID(record.Guilds))}
	if stored.Revision == 0 {
		return g, nil
	}
	var state guild.Stored
	var head record.Head
	if !unpack.Open(stored.State, g.fields(&head, &state)) || head.Key != g.Key || head.Revision != g.Revision {
		return nil, fmt.Errorf("%w: guild %s: its checksum is wrong", ErrDamaged, g.ID)
	}
	game, err := c.Game(ctx, g.Era)
	if err != nil {
		return nil, err
	}
	g.Guild, err = state.Load(game)
	if err != nil {
		return nil, fmt.Errorf("%w: guild %s: %w", ErrDamaged, g.ID, err)
	}
	return g, nil
}

func (g *Guild) fields(head *record.Head, state *guild.Stored) func(*unpack.Codec) {
	return func(c *unpack.Codec) {
		unpack.Int(c, &head.Key)
		c.Ints(&head.Revision, &g.ListedAt)
		unpack.Int(c, &g.Era)
		unpack.Int(c, &g.Passed)
		c.Flag(&g.Unlisted)
		state.Fields(c)
	}
}

// State encodes the guild for ReadGuild.
func (g *Guild) State() []byte { return unpack.Seal(nil, g.fields(&g.Head, g.Store())) }

// Enter takes the guild through each content up to an era. One that does not exist has nothing to carry, and goes straight there.
func (g *Guild) Enter(ctx context.Context, era int) error {
	if !g.Exists() {
		g.Passed = max(g.Passed, era-1)
	}
	for ; g.Passed < era; g.Passed++ {
		game, err := g.contents.Game(ctx, g.Passed+1)
		if err != nil {
			return err
		}
		if game.Guild() == nil {
			continue
		}
		renamed, err := g.contents.Renamed(ctx, max(g.Era, 1), g.Passed+1)
		if err != nil {
			return err
		}
		g.Switch(game, renamed)
		g.Era = g.Passed + 1
	}
	return nil
}

// Follow puts the guild under the newest content.
func (g *Guild) Follow(ctx context.Context, now Moment) error {
	outdated := g.Passed < len(now.Eras)
	err := g.Enter(ctx, len(now.Eras))
	if err == nil && outdated && g.Exists() {
		_, err = g.Do(ctx, guild.Event{Command: guild.Command{Op: guild.Update}}, nil, now)
	}
	return err
}

// Do plays an event at a moment, and journals the guild's side if it is accepted. After an error the guild and the player must be dropped.
func (g *Guild) Do(ctx context.Context, e guild.Event, p *core.Player, now Moment) (guild.Outcome, error) {
	e.At = now.At
	outcome := g.Play(e, p)
	if outcome.Refusal != core.Accepted {
		return outcome, nil
	}
	g.add(g.nextID(now.Wall), unpack.Seal(nil, (&GuildEvent{e, g.Passed}).fields))
	if e.Op == guild.Donate && g.ListedAt <= now.Wall && now.Wall < g.ListedAt+RelistAfter {
		g.Unlisted = !g.relist
	} else {
		g.relist, g.Unlisted, g.ListedAt = true, false, now.Wall
	}
	if outcome.News == nil {
		return outcome, nil
	}
	since, err := g.contents.Horizon(ctx, now)
	b := &Bulletin{Since: since, Era: g.Era, Guild: outcome.News}
	if reached := outcome.News.Reached; reached != nil {
		game := g.Game.Registry()
		goal := game.Guilds.Goal(reached.Goal)
		b.Mailing = &Mailing{Letters: []Letter{{For: ForGoal, Text: goal.Name, Sent: since, Gifts: GiftsFrom(goal.Gain), Content: game.Hash}}}
	}
	g.announce(b)
	return outcome, err
}

// GuildListing is a guild's row in the directory. That of one which is no more has no name.
type GuildListing struct {
	guild.GuildListing
	// Scores is a board.Row.
	Scores []byte
}

// Fields describes its stored form.
func (l *GuildListing) Fields(c *unpack.Codec) {
	unpack.Text(c, &l.Name)
	c.Flag(&l.Closed)
	unpack.Int(c, &l.Members)
	unpack.Int(c, &l.Size)
	unpack.Text(c, &l.Scores)
}

// TakeChange returns what must be committed, or nil. A guild that names a server is cheaper to store again.
func (g *Guild) TakeChange(server record.ServerID) *record.Change {
	if len(g.Pending) == 0 {
		return nil
	}
	state := g.Store()
	if g.relist {
		g.Put(record.SideRow{Topic: record.Directory, Body: unpack.Seal(nil, (&GuildListing{g.Listing(), state.Scores}).Fields)})
	}
	g.Lease, g.relist = record.Lease{Server: server}, false
	return g.takeChange(nil, unpack.Seal(make([]byte, 0, 512), g.fields(&g.Head, state)))
}

// Show is View with the code and, for those who may know it, the invitation.
func (g *Guild) Show(role registry.Role, at record.Millis) *guild.GuildView {
	view := g.View(role, at)
	view.About.Code = g.ID.String()
	if role >= registry.Officer {
		view.Invitation = view.About.Code + "." + record.GuildID(g.Secret).String()
	}
	return view
}
