package registry

import (
	"example.com/tickless/internal/rules/formula"
	"example.com/tickless/internal/rules/tabledef"
)

// MaxTables is the most tables that a game may have.
const MaxTables = 100

// Table is a game that several players sit down to.
type Table = tabledef.Table

// Table returns the table with that id, or nil.
func (g *Game) Table(id string) *Table {
	for i := range g.Tables {
		if g.Tables[i].ID == id {
			return &g.Tables[i]
		}
	}
	return nil
}

func (l *linker) linkTables() {
	if len(l.Tables) > MaxTables {
		l.Report(Path{"tables"}, "the game has %d tables and the limit is %d", len(l.Tables), MaxTables)
		return
	}
	for i := range l.Tables {
		l.Tables[i].Link(&l.Checker, l)
	}
}

// Has implements tabledef.Game.
func (l *linker) Has(id string) bool {
	_, has := l.places[id]
	return has
}

// LinkAdmission implements tabledef.Game.
func (l *linker) LinkAdmission(t *Table) {
	path := t.Path()
	if l.Has(t.ID) || l.Leaderboard(t.ID) != nil || l.Table(t.ID) != t {
		l.Report(path, "duplicate id: %q is already declared, and all sections share one set of ids", t.ID)
	}
	t.Stake.Index = unresolved
	l.Require(path, "stake", t.Stake.ID != "")
	if t.Stake.ID != "" {
		l.resolve(path.To("stake"), &t.Stake, Of(Resource))
	}
	if t.Requires != nil {
		l.linkFormula(path.To("requires"), t.Requires, func(r formula.Reading) string { return l.awayOnly(r) + l.realSince(r) })
	}
}

// LinkPrize implements tabledef.Game.
func (l *linker) LinkPrize(path Path, prize *Ref) { l.resolve(path, prize, Quantities) }

// TableFormula parses and resolves a formula about a table of the game, to be read at a seat or at none.
// The result may be used only if there are no problems.
func (s *Scope) TableFormula(path Path, table *Table, atSeat bool, text string) *formula.Expr {
	return table.Formula(&s.linker.Checker, &s.linker, path, atSeat, text)
}
