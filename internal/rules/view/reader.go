package view

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/explain"
	"example.com/tickless/internal/rules/formula"
)

// mostOpened bounds the values that are opened for one entry, since they can read each other many times over.
const mostOpened = 64

// reader tells what formulas read, as far as that is in view. A value that is not is looked through, and never named.
type reader struct {
	p         *core.Player
	game      *registry.Game
	explainer *explain.Explainer
	opened    int
}

var measureNames = [...]string{
	formula.Own: "", formula.Bought: "bought", formula.Earned: "earned", formula.Lifetime: "lifetime", formula.Rate: "rate",
	formula.Times: "times", formula.Since: "since", formula.Time: "time", formula.Absent: "absent",
	formula.Price: "price", formula.Cap: "cap", formula.Worn: "worn", formula.Day: "day", formula.Week: "week", formula.Month: "month",
}

func (r *reader) mayOpen() bool {
	r.opened++
	return r.opened <= mostOpened
}

func (r *reader) eval(e *formula.Expr) decimal.Decimal {
	value, _ := r.p.Eval(e)
	return value
}

// idOf is empty for an entry that is not in view.
func (r *reader) idOf(entry int) string {
	if r.p.Shows(entry) {
		return r.game.Entries[entry].ID
	}
	return ""
}

func namesEntry(e *formula.Expr) bool {
	return e.Op == formula.Read && e.Reading.Measure.NamesEntry()
}

// isShown reports whether a formula is just a reading that the player may be told. A foe's stats have no names for players.
func (r *reader) isShown(e *formula.Expr) bool {
	return e.Op == formula.Read && e.Reading.Measure != formula.Foe && (!namesEntry(e) || r.p.Shows(e.Reading.Index))
}

// hiddenValue returns the value that a formula just reads, if that is not in view.
func (r *reader) hiddenValue(e *formula.Expr) *registry.Entry {
	if namesEntry(e) && r.game.Entries[e.Reading.Index].Kind == registry.Value && !r.isShown(e) {
		return &r.game.Entries[e.Reading.Index]
	}
	return nil
}

func (r *reader) reading(e *formula.Expr) Reading {
	reading := Reading{Measure: measureNames[e.Reading.Measure], Value: r.eval(e)}
	if namesEntry(e) {
		reading.ID = r.game.Entries[e.Reading.Index].ID
	}
	return reading
}

// reads lists what formulas read that is in view, and says whether they read anything else.
func (r *reader) reads(formulas ...*formula.Expr) (shown []Reading, hidden bool) {
	var visit func(*formula.Expr)
	visit = func(e *formula.Expr) {
		switch value := r.hiddenValue(e); {
		case e.Op != formula.Read:
		case r.isShown(e):
			if reading := r.reading(e); !slices.Contains(shown, reading) {
				shown = append(shown, reading)
			}
		case value != nil && r.mayOpen():
			value.Formula.Expr.Walk(visit)
			for _, effect := range r.explainValue(e.Reading.Index).Effects {
				visit(r.strengthOf(effect.Owner))
			}
		default:
			hidden = true
		}
	}
	for _, e := range formulas {
		e.Walk(visit)
	}
	return shown, hidden
}

// strengthOf is the reading that says how many times an entry's effects count.
func (r *reader) strengthOf(owner int) *formula.Expr {
	return r.game.Reading(r.game.Entries[owner].Strength(), owner)
}

func (r *reader) explainValue(value int) explain.Breakdown {
	why, _ := r.explainer.Explain(r.p, explain.Number{Entry: value, Part: explain.Value})
	return why
}
