// Package guilds runs the guilds of one server: it takes players' commands to them, shows them, and keeps the directory.
// The package guild has their rules, turns commits them, and members hear of them through the journal's bulletins.
package guilds

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/live/turns"
	"example.com/tickless/internal/rules/guild"
	"example.com/tickless/internal/rules/view"
)

const (
	// linger is how long a guild stays in memory after its last use.
	linger record.Millis = 60_000
	// reviewEvery is how often a guild that is looked at reads its members' accounts, and whether its leader is away.
	reviewEvery record.Millis = 30_000
)

// Store is what guilds read besides the things themselves.
type Store interface {
	// Feed is described at ranking.Store.
	Feed(ctx context.Context, topic record.Topic, after record.Cursor, limit int) ([]record.FeedRow, error)
	Account(ctx context.Context, player record.PlayerID) (record.Account, error)
	account.Rulings
}

// Guilds is safe for concurrent use.
type Guilds struct {
	runner    *turns.Runner
	store     Store
	set       *turns.Set[*liveGuild]
	directory directory
	// noticed holds when each player was last changed from outside, while that is recent.
	noticed sync.Map
}

// New reads nothing yet.
func New(runner *turns.Runner, store Store) *Guilds {
	gs := &Guilds{runner: runner, store: store}
	gs.set = turns.NewSet(runner, func() *liveGuild { return &liveGuild{runner: runner} })
	gs.directory.guilds = map[record.GuildID]*listing{}
	return gs
}

// Tick writes the listings that were put off or are outdated, and unloads the guilds that nobody uses. Call it about once a second.
func (gs *Guilds) Tick() {
	if err := gs.callRound(); err != nil {
		gs.runner.Failed(record.Guilds.First(), err)
	}
	gs.set.CallDue(gs.runner.Wall(), func(*liveGuild) bool { return false })
	gs.forgetNoticed(gs.runner.Wall())
}

// hold has a player's turn hold a guild, which need not exist.
func (gs *Guilds) hold(loop *turns.Loop, id record.GuildID, now journal.Moment) (*liveGuild, error) {
	g, err := gs.set.Hold(loop, id.Key(), now)
	if err == nil {
		g.usedAt = now.Wall
	}
	return g, err
}

// liveGuild is a guild in memory. Only the turn that holds it may use it.
type liveGuild struct {
	turns.Shared
	runner *turns.Runner
	// state is nil while it is not loaded.
	state              *journal.Guild
	usedAt, reviewedAt record.Millis
	// names holds those of the members, by their numbers, as of the last review.
	names map[int64]string
}

// Log implements turns.Thing.
func (g *liveGuild) Log() *journal.Log {
	if g.state == nil {
		return nil
	}
	return &g.state.Log
}

// Forget implements turns.Thing.
func (g *liveGuild) Forget() { g.state, g.reviewedAt = nil, 0 }

// Advance implements turns.Thing.
func (g *liveGuild) Advance(now journal.Moment) (err error) {
	if g.state == nil {
		g.state, err = g.runner.Contents.LoadGuild(g.runner.Context, record.GuildID(g.Key.ID(record.Guilds)))
		if err != nil {
			return err
		}
	}
	return g.state.Follow(g.runner.Context, now)
}

// Act implements turns.Thing.
func (g *liveGuild) Act(now journal.Moment) {
	if g.state.Unlisted {
		_, _ = g.state.Do(g.runner.Context, guild.Event{Command: guild.Command{Op: guild.Update}}, nil, now) // Only a bulletin can fail.
	}
}

// TakeChange implements turns.Thing.
func (g *liveGuild) TakeChange() *record.Change { return g.state.TakeChange(g.runner.Server()) }

// Publish implements turns.Thing.
func (g *liveGuild) Publish() turns.Plan {
	if g.state.Unlisted {
		return turns.Plan{Due: g.runner.Wall() + journal.RelistAfter}
	}
	return turns.Plan{Due: g.usedAt + linger, Finished: !g.state.Exists() || g.usedAt+linger <= g.runner.Wall()}
}

// review reads the members' names, takes out any who were erased, and replaces a leader who stays away.
func (gs *Guilds) review(g *liveGuild, now journal.Moment) error {
	ctx, due := gs.runner.Context, now.Wall >= g.reviewedAt+reviewEvery || now.Wall < g.reviewedAt
	if due {
		g.names, g.reviewedAt = map[int64]string{}, now.Wall
	}
	for _, m := range slices.Clone(g.state.Members) {
		if _, known := g.names[m.Player]; known && !gs.noticedSince(m.Player, g.reviewedAt) {
			continue
		}
		stored, err := gs.store.Account(ctx, record.PlayerID(m.Player))
		if errors.Is(err, record.ErrNotFound) {
			_, err = g.state.Do(ctx, guild.Event{Command: guild.Command{Op: guild.Expel}, Player: m.Player}, nil, now)
		}
		if err != nil {
			return err
		}
		g.names[m.Player] = ""
		if !stored.Banned {
			g.names[m.Player] = stored.Name
		}
	}
	if !due {
		return nil
	}
	for _, m := range g.state.Succession() {
		away, err := gs.staysAway(record.PlayerID(m.Player), now.At-g.state.Game.Registry().Guilds.Succession)
		if err == nil && !away && m.Role != registry.Leader {
			_, err = g.state.Do(ctx, guild.Event{Command: guild.Command{Op: guild.Succeed}, Player: m.Player}, nil, now)
		}
		if err != nil || !away {
			return err
		}
	}
	return nil
}

// staysAway reports whether a player has been in play on no server since a moment. One whose save is damaged cannot lead either.
func (gs *Guilds) staysAway(player record.PlayerID, since record.Millis) (bool, error) {
	p, err := gs.runner.Contents.Load(gs.runner.Context, player)
	switch {
	case errors.Is(err, record.ErrNotFound) || errors.Is(err, journal.ErrDamaged) || err == nil && p.Player == nil:
		return true, nil
	case err != nil:
		return false, err
	case p.Absent():
		return p.AwaySince() < since, nil
	}
	leases, err := p.LeasesBesides(gs.runner.Context, 0)
	return leases.Last().Until < since, err
}

// Look tells a player of their guild or, if they have none, of those whose names hold a text.
func (gs *Guilds) Look(loop *turns.Loop, p *journal.Player, search string) (hall *guild.GuildHall, err error) {
	game, hall := p.Game().Registry(), new(guild.GuildHall)
	if game.Guilds == nil {
		return hall, nil
	}
	if id := p.Following.Guild; id != 0 {
		hall.Guild, err = gs.show(loop, id, int64(p.ID))
		if hall.Guild != nil || err != nil {
			return hall, err
		}
	}
	hall.Price, hall.Locked = view.Gifts(game, game.Guilds.Price), !guild.Admits(p.Player)
	hall.Found, err = gs.search(search)
	return hall, err
}

// show returns nil for a player who has been removed, and has yet to meet that bulletin.
func (gs *Guilds) show(loop *turns.Loop, id record.GuildID, player int64) (*guild.GuildView, error) {
	now := gs.runner.Now()
	g, err := gs.hold(loop, id, now)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(gs.runner.Confirm(g.Log()), gs.review(g, now)); err != nil {
		return nil, err
	}
	own := g.state.Member(player)
	if own == nil {
		return nil, nil
	}
	shown := g.state.Show(own.Role, now.At)
	for i := range shown.Members {
		shown.Members[i].Name = g.names[g.state.Members[i].Player]
	}
	return shown, nil
}
