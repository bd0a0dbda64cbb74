package core

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// A player has had exactly the migrations of the content that they are under,
// so the two lists say what is to be done and nothing needs recording.

// onlyIn returns the migrations of one game that the other lacks.
func onlyIn(game, other *registry.Game) []registry.Migration {
	return slices.DeleteFunc(slices.Clone(game.Migrations), func(m registry.Migration) bool {
		return slices.ContainsFunc(other.Migrations, func(o registry.Migration) bool { return o.Name == m.Name })
	})
}

// CanFollow says why one content cannot be served straight after another, if it cannot.
func CanFollow(from, to *registry.Game) error {
	for i := range from.Tables {
		t := &from.Tables[i]
		if harm := harmTo(t.Stake, from, to); harm != "" {
			return fmt.Errorf("players may have %s on the table %s, and %s; remove the table in one release, and change the resource in the next", t.Stake.ID, t.ID, harm)
		}
	}
	return canMigrate(from, to)
}

// canMigrate is the part of CanFollow that binds a player, who may have slept through the releases between.
func canMigrate(from, to *registry.Game) error {
	for _, m := range onlyIn(from, to) {
		if m.Inverse == nil {
			return fmt.Errorf("the new content lacks the migration %q, which players have had and which has no inverse; keep it in the game", m.Name)
		}
	}
	return nil
}

// Migrate is Switch with migrations: the inverses of those that the new content
// lacks, last first, and then those that it adds. After an error p is as it was.
func (p *Player) Migrate(to *Game) (*Player, error) { return p.MigrateRenaming(to, nil) }

// MigrateRenaming is Migrate for a caller that remembers renames which the two games do not list.
func (p *Player) MigrateRenaming(to *Game, renamed Renamed) (*Player, error) {
	if err := canMigrate(p.rules.Registry, to.Registry()); err != nil {
		return nil, err
	}
	var entries []Entry
	q, err := p.migrate(to, renamed, func(e Entry) { entries = append(entries, e) })
	if err != nil {
		return nil, err
	}
	q.Listen(p.ledger.Listener)
	if listener := p.ledger.Listener; listener != nil {
		for _, e := range entries {
			listener(e)
		}
	}
	return q, nil
}

// Project returns how a player whose migration faults would stand under other
// content, if the formulas that fault were left out. A player is only looked at in this way.
func (p *Player) Project(to *Game, renamed Renamed) *Player {
	q, _ := p.migrate(to, renamed, nil)
	return q
}

// migrate goes on past a fault, and returns the first.
func (p *Player) migrate(to *Game, renamed Renamed, listener func(Entry)) (q *Player, first error) {
	from := p.rules.Registry
	q = p.Clone()
	q.anchorHere()
	q.Listen(listener)
	for _, m := range slices.Backward(onlyIn(from, to.Registry())) {
		if m.Inverse == nil {
			continue
		}
		if err := q.adjust(m.Inverse); err != nil && first == nil {
			first = fmt.Errorf("the inverse of the migration %q: %w", m.Name, err)
		}
	}
	q = q.carry(to, renamed)
	for _, m := range onlyIn(to.Registry(), from) {
		if err := q.adjust(&m.Change); err != nil && first == nil {
			first = fmt.Errorf("the migration %q: %w", m.Name, err)
		}
	}
	if q.absence != nil {
		q.creditFromNow() // A scale may have changed what the credit reads.
	}
	q.keepItemsWhole()
	q.settle()
	return q, first
}

// adjustment is what a migration's formula gives for one entry.
type adjustment struct {
	entry *rules.Entry
	value decimal.Decimal
}

// readAll leaves out the formulas that fault, and names the first.
func (p *Player) readAll(amounts []registry.Amount) (all []adjustment, first error) {
	for _, amount := range amounts {
		value := amount.Formula.Expr.Eval(withDormant{readings{p}})
		if p.sheet.TakeFault().At == nil {
			all = append(all, adjustment{p.rules.Entries[amount.Of.Index], decimal.Max(value, decimal.Zero)})
		} else if first == nil {
			first = fmt.Errorf("the formula %q for %s faults", amount.Formula.Text, amount.Of.ID)
		}
	}
	return all, first
}

func (p *Player) adjust(a *registry.Adjustment) error {
	scales, scaleFault := p.readAll(a.Scales)
	sets, setFault := p.readAll(a.Sets)
	for _, scale := range scales {
		account := &scale.entry.Quantity.Account
		p.ledger.Scale(account, scale.value)
		if p.absence != nil {
			left := ledger.On(p.absence.left)
			left.Scale(account, scale.value)
		}
	}
	for _, set := range sets {
		if set.entry.Quantity != nil {
			p.ledger.Put(&set.entry.Quantity.Account, set.value, ledger.Migration)
		} else {
			p.sheet.Set(set.entry.Buyable.Count, set.value)
		}
	}
	return cmp.Or(scaleFault, setFault)
}

// withDormant also reads entries that the content has removed.
type withDormant struct{ readings }

// dormantFields are those that add up to each measure. An entry has only the ones of its kind.
var dormantFields = [formula.Time][]rules.Field{
	formula.Own:      {rules.FieldBalance, rules.FieldLevel, rules.FieldWon, rules.FieldChoice, rules.FieldActive, rules.FieldRunning, rules.FieldHeld},
	formula.Bought:   {rules.FieldBought},
	formula.Earned:   {rules.FieldEarned},
	formula.Lifetime: {rules.FieldEarned, rules.FieldEarnedEarlier},
	formula.Times:    {rules.FieldTimes},
}

func (w withDormant) Read(r *formula.Reading) decimal.Decimal {
	if r.Index != registry.Removed {
		return w.readings.Read(r)
	}
	total := decimal.Zero
	for _, record := range w.dormant {
		if record.ID == r.Name && slices.Contains(dormantFields[r.Measure], record.Field) {
			total = total.Add(record.value)
		}
	}
	return total
}

// Exchange returns what one unit of an entry becomes through the migrations between
// two games, in which it has these places. It fails if that is no fixed number above 0.
func Exchange(from, to *registry.Game, before, after int) (decimal.Decimal, error) {
	rate := decimal.One
	apply := func(name string, a *registry.Adjustment, entry int) error {
		of := func(amount registry.Amount) bool { return amount.Of.Index == entry }
		if slices.ContainsFunc(a.Sets, of) {
			return fmt.Errorf("the migration %q sets it", name)
		}
		if i := slices.IndexFunc(a.Scales, of); i >= 0 {
			factor, fixed := a.Scales[i].Formula.Expr.Fixed()
			if !fixed || factor.Sign() <= 0 {
				return fmt.Errorf("the migration %q scales it by %s", name, a.Scales[i].Formula.Text)
			}
			rate = rate.Mul(factor)
		}
		return nil
	}
	err := canMigrate(from, to)
	for _, m := range onlyIn(from, to) {
		if err == nil {
			err = apply(m.Name, m.Inverse, before)
		}
	}
	for _, m := range onlyIn(to, from) {
		if err == nil {
			err = apply(m.Name, &m.Change, after)
		}
	}
	return rate, err
}
