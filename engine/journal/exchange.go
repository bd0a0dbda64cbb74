package journal

import (
	"context"
	"fmt"
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/change"
	"example.com/tickless/internal/rules/formula"
)

// Convert says what gifts that were made under one registry are worth under the content of an era, earlier or later.
// It also returns that content's hash. The error is a Misfit if it has no place for one of them.
func (c *Contents) Convert(ctx context.Context, made record.Digest, gifts []Gift, era int) (content record.Digest, converted []Gift, err error) {
	pairing, err := c.pairing(ctx, made, era)
	if err != nil {
		return content, nil, err
	}
	to, from := pairing.Old, pairing.New
	for _, gift := range gifts {
		entry, known := from.Find(gift.ID)
		if !known || pairing.Origins[entry] == change.None {
			return content, nil, Misfit{fmt.Errorf("version %d has no %s", era, gift.ID)}
		}
		twin := pairing.Origins[entry]
		amount, valid := gift.Amount.Mul(unitRate(to, twin, from)).Div(unitRate(from, entry, to))
		if !valid {
			return content, nil, Misfit{fmt.Errorf("%v %s is out of range in version %d", gift.Amount, gift.ID, era)}
		}
		converted = append(converted, Gift{ID: to.Entries[twin].ID, Amount: amount})
	}
	return to.Hash, converted, nil
}

type pairingKey struct {
	from        record.Digest
	toEra, eras int
}

// pairing has the era's content as its Old, since a store can say what any registry would rename if it came next.
func (c *Contents) pairing(ctx context.Context, from record.Digest, era int) (*change.Pairing, error) {
	target, err := c.Game(ctx, era)
	if err != nil {
		return nil, err
	}
	key := pairingKey{from, era, len(*c.eras.Load())}
	if known, found := c.pairings.Load(key); found {
		return known.(*change.Pairing), nil
	}
	source, err := c.decode(ctx, from)
	if err != nil {
		return nil, err
	}
	renamed, err := c.WouldRename(ctx, era, source)
	if err != nil {
		return nil, err
	}
	pairing := change.PairRenaming(target.Registry(), source, renamed)
	c.pairings.Store(key, pairing)
	return pairing, nil
}

// unitRate is how many of an entry one has become, through the migrations of its game that another lacks.
// What is no change of units counts as 1: a sum that is added, a limit, a wipe, or a factor that differs between players.
func unitRate(game *registry.Game, entry int, other *registry.Game) decimal.Decimal {
	rate := decimal.One
	for _, m := range game.Migrations {
		if slices.ContainsFunc(other.Migrations, func(o registry.Migration) bool { return o.Name == m.Name }) {
			continue
		}
		step := decimal.One
		for _, scale := range m.Change.Scales {
			if factor, fixed := scale.Formula.Expr.Fixed(); scale.Of.Index == entry && fixed && factor.Sign() > 0 {
				step = factor
			}
		}
		for _, set := range m.Change.Sets {
			if set.Of.Index == entry {
				step = slope(set.Formula.Expr, entry)
			}
		}
		rate = rate.Mul(step)
	}
	return rate
}

// slope is the factor by which a formula follows an entry, if it is the same for a small and a large amount, and whatever else the player has. Else it is 1.
func slope(e *formula.Expr, entry int) decimal.Decimal {
	const step = 1_000_000
	at := func(amount, others int64) decimal.Decimal {
		return e.Eval(probe{entry, decimal.FromInt(amount), decimal.FromInt(others)})
	}
	rise := at(step, 1).Sub(at(0, 1))
	factor, valid := rise.Div(decimal.FromInt(step))
	if !valid || factor.Sign() <= 0 || at(step*step+step, 2).Sub(at(step*step, 2)) != rise {
		return decimal.One
	}
	return factor
}

// probe is a player who has an amount of one entry, and the same number of all else.
type probe struct {
	entry          int
	amount, others decimal.Decimal
}

func (p probe) Read(r *formula.Reading) decimal.Decimal {
	if r.Index == p.entry && r.Measure == formula.Own {
		return p.amount
	}
	return p.others
}

func (probe) Fault(*formula.Expr) {}
