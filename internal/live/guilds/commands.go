package guilds

import (
	"crypto/sha256"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/names"
	"example.com/tickless/internal/live/turns"
	"example.com/tickless/internal/rules/guild"
)

type command struct {
	guild.Command
	guilds *Guilds
}

// Command addresses a player's command to a guild.
func (gs *Guilds) Command(c guild.Command) turns.Command { return &command{c, gs} }

func brief(c guild.Command) guild.Command {
	c.Text = journal.Brief(c.Text)
	return c
}

// Matches implements turns.Command.
func (c *command) Matches(e *journal.Event) bool {
	return e.Kind == journal.Guilded && e.InGuild.Command == brief(c.Command)
}

// Apply implements turns.Command.
func (c *command) Apply(loop *turns.Loop, p *journal.Player, id record.ID) (*journal.Event, error) {
	if c.Op <= guild.Join {
		// One who has just been removed is shown no guild, so they must be able to enter another.
		if err := p.LeaveIfRemoved(loop.Context(), c.guilds.runner.Now()); err != nil {
			return nil, err
		}
	}
	event := p.Event(journal.Guilded)
	event.ID, event.InGuild = id, &journal.InGuild{Command: brief(c.Command)}
	e := guild.Event{Command: c.Command, Player: int64(p.ID)}
	to, refusal := address(&e, p)
	if refusal == core.Accepted {
		outcome, err := c.guilds.play(loop, to, e, p, &event)
		if err != nil {
			return nil, err
		}
		refusal, event.InGuild.Transfers = outcome.Refusal, outcome.Transfers
	}
	event.Result.Refusal = refusal
	p.Write(&event)
	return &event, nil
}

// address finds the guild that an event goes to, unless it is refused without one. It tidies the name of a new guild.
func address(e *guild.Event, p *journal.Player) (record.GuildID, core.Refusal) {
	own, enters := p.Following.Guild, e.Op == guild.Found || e.Op == guild.Join
	switch {
	case p.Game().Registry().Guilds == nil:
		return 0, core.NotAllowed
	case !enters && own == 0:
		return 0, core.NotMember
	case !enters:
		return own, core.Accepted
	case own != 0:
		return 0, core.InGuild
	case e.Op == guild.Join && record.GuildID(e.Guild).Key() == 0:
		return 0, core.NoGuild
	case e.Op == guild.Join:
		return record.GuildID(e.Guild), core.Accepted
	}
	name, unfit := names.Parse(e.Text)
	if unfit != nil || names.IsLabel(name.Shown) {
		return 0, core.BadName
	}
	e.Text = name.Shown
	return IDOf(name), core.Accepted
}

// IDOf returns the id that a guild of that name has. Names that differ only in case, and most that pass for each other, have the same.
func IDOf(name names.Name) record.GuildID {
	digest := sha256.Sum256([]byte(names.Look(name.Key)))
	return record.GuildID(record.NewTableID(digest[:]))
}

// play changes the guild and the player, and leaves the player's event to be journaled.
func (gs *Guilds) play(loop *turns.Loop, id record.GuildID, e guild.Event, p *journal.Player, event *journal.Event) (outcome guild.Outcome, err error) {
	ctx, now := gs.runner.Context, gs.runner.Now()
	if e.Op == guild.Found {
		outcome.Refusal, err = gs.checkNewName(id, e.Text)
		if err != nil || outcome.Refusal != core.Accepted {
			return outcome, err
		}
	}
	g, err := gs.hold(loop, id, now)
	if err != nil {
		return outcome, err
	}
	if e.Op > guild.Donate {
		if err := gs.review(g, now); err != nil {
			return outcome, err
		}
	}
	if e.Op == guild.Found || e.Op == guild.Renew {
		seed, err := gs.runner.NewSeed()
		if err != nil {
			return outcome, err
		}
		e.Secret = int64(record.NewTableID(seed[:]))
	}
	before := g.state.Revision
	if pays := e.Op == guild.Found || e.Op == guild.Donate; pays && g.state.Game != p.Game() {
		// They are stranded, or their command came just before new content, so their units may not be the guild's.
		return guild.Outcome{Refusal: core.Locked}, nil
	}
	outcome, err = g.state.Do(ctx, e, p.Player, now)
	if err == nil {
		// A refusal is stored for good, so it must not rest on a stale guild.
		err = gs.runner.Confirm(g.Log())
	}
	switch {
	case err != nil:
	case e.Op == guild.Leave: // It also works for one who has just been removed.
		outcome.Refusal, err = core.Accepted, p.CollectRewards(ctx, now)
		p.LeaveGuild(event)
	case outcome.Refusal == core.Accepted && e.Op <= guild.Join:
		p.Following.Guild, p.Following.GuildBulletin = id, before
	}
	return outcome, err
}
