package core

import (
	"fmt"
	"slices"

	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/formula"
	"example.com/tickless/engine/registry"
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
func (p *Player) Migrate(to *Game) (*Player, error) {
	from, listener := p.rules.Registry, p.ledger.Listener
	if err := canMigrate(from, to.Registry()); err != nil {
		return nil, err
	}
	var entries []Entry
	q := p.Clone()
	q.Listen(func(e Entry) { entries = append(entries, e) })
	for _, m := range slices.Backward(onlyIn(from, to.Registry())) {
		if err := q.adjust(m.Inverse); err != nil {
			return nil, fmt.Errorf("the inverse of the migration %q: %w", m.Name, err)
		}
	}
	q = q.carry(to)
	for _, m := range onlyIn(to.Registry(), from) {
		if err := q.adjust(&m.Change); err != nil {
			return nil, fmt.Errorf("the migration %q: %w", m.Name, err)
		}
	}
	q.settle()
	if q.Listen(listener); listener != nil {
		for _, e := range entries {
			listener(e)
		}
	}
	return q, nil
}

func (p *Player) adjust(a *registry.Adjustment) error {
	var values []decimal.Decimal
	for _, amount := range slices.Concat(a.Scales, a.Sets) {
		value := amount.Formula.Expr.Eval(withDormant{readings{p}})
		if p.sheet.TakeFault().At != nil {
			return fmt.Errorf("the formula %q for %s faults", amount.Formula.Text, amount.Of.ID)
		}
		values = append(values, decimal.Max(value, decimal.Zero))
	}
	for i, scale := range a.Scales {
		account := &p.rules.Entries[scale.Of.Index].Quantity.Account
		p.ledger.Scale(account, values[i])
		if p.absence != nil {
			left := ledger.On(p.absence.left)
			left.Scale(account, values[i])
		}
	}
	for i, set := range a.Sets {
		if e, value := p.rules.Entries[set.Of.Index], values[len(a.Scales)+i]; e.Quantity != nil {
			p.ledger.Put(&e.Quantity.Account, value, ledger.Migration)
		} else {
			p.sheet.Set(e.Item.Count, value)
		}
	}
	return nil
}

// withDormant also reads entries that the content has removed.
type withDormant struct{ readings }

// dormantFields are those that add up to each measure. An entry has only the ones of its kind.
var dormantFields = [formula.Since + 1][]rules.Field{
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
