package admin

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/rules/change"
	"example.com/tickless/internal/rules/formula"
)

// Exchange says what a grant that was made under one content is worth under another, earlier or later.
// It serves one goroutine, for as long as no content is added.
type Exchange struct {
	auditor  *audit.Auditor
	pairings map[exchangeKey]*change.Pairing
}

type exchangeKey struct {
	from  record.Digest
	toEra int
}

// NewExchange goes by the renames that a store has served.
func NewExchange(auditor *audit.Auditor) *Exchange {
	return &Exchange{auditor: auditor, pairings: map[exchangeKey]*change.Pairing{}}
}

// Restate returns a receipt whose Worth is under the content of an era. If that has no place for it, or era is 0, it is under what it was.
func (x *Exchange) Restate(ctx context.Context, g record.Grant, era int) (record.Grant, error) {
	g, gifts, err := x.read(ctx, g)
	if err != nil || era == 0 {
		return g, err
	}
	restated, _, err := x.convert(ctx, g, gifts, era)
	if IsRefusal(err) {
		return g, nil
	}
	return restated, err
}

// read fills in the Content and the Worth of a receipt that no restore has carried yet.
func (x *Exchange) read(ctx context.Context, g record.Grant) (record.Grant, []journal.Gift, error) {
	if len(g.Worth) > 0 {
		worth, err := journal.ReadEvent(record.Entry{Body: g.Worth})
		return g, worth.Gifts, err
	}
	first, err := journal.ReadEvent(record.Entry{Body: g.Body})
	if err != nil {
		return g, nil, err
	}
	eras, err := x.auditor.Store.Eras(ctx, first.Era-1)
	if err != nil {
		return g, nil, err
	} else if len(eras) == 0 || eras[0].Number != first.Era {
		return g, nil, fmt.Errorf("%w: there is no content number %d", journal.ErrDamaged, first.Era)
	}
	g.Content, g.Worth = eras[0].Hash, journal.Worth(first.Gifts)
	return g, first.Gifts, nil
}

func (x *Exchange) convert(ctx context.Context, g record.Grant, gifts []journal.Gift, era int) (record.Grant, []journal.Gift, error) {
	pairing, err := x.pairing(ctx, g.Content, era)
	if err != nil {
		return g, nil, err
	}
	to, from := pairing.Old, pairing.New
	var converted []journal.Gift
	for _, gift := range gifts {
		entry, known := from.Find(gift.ID)
		if !known || pairing.Origins[entry] == change.None {
			return g, nil, refuse(Refused, "version %d has no %s", era, gift.ID)
		}
		twin := pairing.Origins[entry]
		amount, valid := gift.Amount.Mul(unitRate(to, twin, from)).Div(unitRate(from, entry, to))
		if !valid {
			return g, nil, refuse(Refused, "%v %s is out of range in version %d", gift.Amount, gift.ID, era)
		}
		converted = append(converted, journal.Gift{ID: to.Entries[twin].ID, Amount: amount})
	}
	g.Content, g.Worth = to.Hash, journal.Worth(converted)
	return g, converted, nil
}

// pairing has the era's content as its Old, since a store can say what any registry would rename if it came next.
func (x *Exchange) pairing(ctx context.Context, from record.Digest, era int) (*change.Pairing, error) {
	key := exchangeKey{from, era}
	if known := x.pairings[key]; known != nil {
		return known, nil
	}
	encoded, err := x.auditor.Store.Registry(ctx, from)
	if err != nil && !errors.Is(err, record.ErrNotFound) {
		return nil, err
	}
	source, err := registry.Decode(encoded)
	if err != nil {
		return nil, fmt.Errorf("%w: registry %s: %w", journal.ErrDamaged, registry.Hash(from), err)
	}
	target, err := x.auditor.Contents.Game(ctx, era)
	if err != nil {
		return nil, err
	}
	renamed, err := x.auditor.Contents.WouldRename(ctx, era, source)
	if err != nil {
		return nil, err
	}
	x.pairings[key] = change.PairRenaming(target.Registry(), source, renamed)
	return x.pairings[key], nil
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
