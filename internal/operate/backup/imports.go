package backup

import (
	"context"
	"errors"
	"fmt"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/audit"
)

var errNoWayBack = errors.New("it cannot be brought to the backup's content")

// origins keeps an import that is repeated from bringing a second time a player who has come back, or has been erased.
// Those of all other players are left behind with them, so that they can be imported again.
func (c *carrier) origins(ctx context.Context) error {
	return c.later.EachOrigin(ctx, func(o record.Origin) error {
		own, err := c.Origin(ctx, o.Key)
		known, err := found(err)
		if err != nil || known && own.Player == o.Player && !c.anew[o.Player] {
			return err
		}
		erasure, err := c.Erasure(ctx, o.Player)
		erased, err := found(err)
		switch {
		case err != nil:
			return err
		case erased && erasure.Own && known:
			// They were imported twice, and have erased themselves under one of their numbers.
			c.report.Erasures++
			return errors.Join(c.erase(ctx, record.Erasure{Player: own.Player, Own: true}), c.DropStrayEntries(ctx))
		case c.anew[o.Player]:
			return errors.Join(c.PutOrigin(ctx, o), c.reimport(ctx, o.Player))
		case erased && !known:
			return c.PutOrigin(ctx, o)
		}
		return nil
	})
}

// reimport starts a player with what they were imported with or, if that has been pruned, with the earliest state that is kept.
func (c *carrier) reimport(ctx context.Context, player record.PlayerID) error {
	if stored, err := c.Load(ctx, player.Key()); err != nil || stored.Revision > 0 {
		return err
	}
	state, revision, err := c.earliestState(ctx, player)
	if audit.IsFinding(err) || errors.Is(err, errNoWayBack) || errors.Is(err, record.ErrNotFound) {
		c.report.note("player %s is back without what they were imported with: %v", player, err)
		return nil
	} else if err != nil {
		return err
	}
	latestPost, err := c.operator.Contents.LatestPost(ctx)
	if err != nil {
		return err
	}
	state.SetPerks(nil) // The draft has them in no guild.
	c.importedUpTo[player] = revision
	p := c.operator.Contents.Blank(player, record.Stored{})
	p.Era, p.Passed = len(c.eras), len(c.eras)
	p.Replace(state)
	if !p.Absent() {
		p.Leave()
	}
	event := p.Event(journal.Imported)
	event.By, event.Note, event.Save = c.order.By, "carried past a backup", p.Save()
	now := journal.Moment{Wall: c.now.UnixMilli()}
	p.Note(event, now)
	p.SkipEarlierPost(latestPost, now)
	return c.commit(ctx, record.Commit{*p.TakeChange()})
}

// earliestState returns it under the draft's newest content.
func (c *carrier) earliestState(ctx context.Context, player record.PlayerID) (state *core.Player, revision int64, err error) {
	defer audit.Contain(&err)
	state, era, revision, err := c.laterOperator.Earliest(ctx, player)
	if err != nil {
		return nil, 0, err
	}
	game, err := c.operator.Contents.Game(ctx, len(c.eras))
	if err != nil || game.Registry().Hash == state.Game().Registry().Hash {
		return state, revision, err
	}
	renamed, err := c.laterOperator.Contents.WouldRename(ctx, era, game.Registry())
	if err != nil {
		return nil, 0, err
	}
	state, err = state.MigrateRenaming(game, renamed)
	if err != nil {
		return nil, 0, fmt.Errorf("%w: %w", errNoWayBack, err)
	}
	return state, revision, nil
}
