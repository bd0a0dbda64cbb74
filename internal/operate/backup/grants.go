package backup

import (
	"context"
	"errors"
	"slices"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// grants stores each receipt that the draft lacks as owed. Giving them is a later step, which a server can also take.
func (c *carrier) grants(ctx context.Context) error {
	common, err := c.commonEra(ctx)
	if err != nil {
		return err
	}
	return c.later.EachGrant(ctx, func(g record.Grant) error {
		own, err := c.Grant(ctx, g.Key)
		switch known, err := found(err); {
		case err != nil:
			return err
		case known && own.Player != g.Player:
			c.report.note("the key of player %s's grant at revision %d of %s is that of a grant to player %s", g.Player, g.Revision, c.later.name, own.Player)
			return nil
		case known && (len(own.Body) > 0 || len(g.Body) == 0) && c.importedUpTo[g.Player] == 0:
			return nil
		case !isReadable(g):
			c.report.note("the receipt of player %s's grant at revision %d is damaged in %s; send it again", g.Player, g.Revision, c.later.name)
			return nil
		case known && !c.anew[g.Player]:
			return c.carryGrant(ctx, g, common, own.Owed)
		case !g.Owed && g.Revision <= c.importedUpTo[g.Player]:
			g.Revision = 1
			return c.carryGrant(ctx, g, common, false)
		}
		had, err := c.hasHad(ctx, g)
		if err != nil {
			return err
		}
		return c.carryGrant(ctx, g, common, !had)
	})
}

// hasHad says whether a grant came before the backup, whose receipt of it is among what is damaged.
// Each grant has an audit line, so it is known how many of a player's came after, and those are their last.
func (c *carrier) hasHad(ctx context.Context, g record.Grant) (had bool, err error) {
	if !c.Lost("grants") || c.anew[g.Player] {
		return false, nil
	}
	grants, err := c.later.Grants(ctx, g.Player)
	place := slices.IndexFunc(grants, func(other record.Grant) bool { return other.Key == g.Key })
	return !g.Owed && place < len(grants)-c.grantsSince[g.Player], err
}

// commonEra is the later database's era of the newest content that both have served, or 0.
func (c *carrier) commonEra(ctx context.Context) (int, error) {
	eras, err := c.later.Eras(ctx, 0)
	if n := len(eras); err != nil || n == 0 || eras[n-1].Number != n {
		return 0, err
	}
	for _, own := range slices.Backward(c.eras) {
		if i := slices.IndexFunc(eras, func(e record.Era) bool { return e.Hash == own.Hash }); i >= 0 {
			return i + 1, nil
		}
	}
	return 0, nil
}

func (c *carrier) carryGrant(ctx context.Context, g record.Grant, common int, owed bool) error {
	erasure, err := c.Erasure(ctx, g.Player)
	erased, err := found(err)
	switch {
	case err != nil:
		return err
	case erased && (erasure.Own || len(g.Body) == 0):
		return c.PutGrant(ctx, record.Grant{Key: g.Key, Player: g.Player, Revision: g.Revision})
	case len(g.Body) == 0:
		c.report.note("what player %s was granted at revision %d was erased with them; send it again", g.Player, g.Revision)
		return nil
	case erased:
		g.Body = journal.WithoutNote(g.Body)
	default:
		if err := c.ensurePlayer(ctx, g.Player); err != nil {
			return err
		}
	}
	// Only the later database remembers the renames that came after the backup, so it words the grant in content that the draft knows.
	g, err = c.laterOperator.Restate(ctx, g, common)
	if errors.Is(err, journal.ErrDamaged) {
		c.report.note("the content of player %s's grant at revision %d is damaged in %s; send it again", g.Player, g.Revision, c.later.name)
		return nil
	} else if err != nil {
		return err
	}
	g.Owed = owed && !erased
	return c.PutGrant(ctx, g)
}

// ensurePlayer is for one whose account was on a page that is lost.
func (c *carrier) ensurePlayer(ctx context.Context, player record.PlayerID) error {
	_, err := c.Account(ctx, player)
	if present, err := found(err); present || err != nil {
		return err
	}
	_, err = c.bringBack(ctx, record.Account{Player: player})
	return err
}
