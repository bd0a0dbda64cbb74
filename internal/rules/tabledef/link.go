package tabledef

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"example.com/tickless/internal/rules/linking"
)

const unresolved = linking.Unresolved

// Game is all that a table needs of the game that holds it.
type Game interface {
	// Has reports whether an entry has that id.
	Has(id string) bool
	// LinkAdmission links Stake and Requires, which name entries, and checks that the table's id is free.
	LinkAdmission(*Table)
	// LinkPrize links a quantity that a step gives to a player.
	LinkPrize(Path, *Ref)
}

// linker links one table, whose ids are apart from the game's.
type linker struct {
	*linking.Checker
	game  Game
	table *Table
	// ids are in the order declared.
	ids   []string
	parts map[string]declared
	// values holds what each value reads, once that is known.
	values []valueState
	// linked lists the formulas met so far.
	linked []placedFormula
}

// Link resolves the table's names and formulas, and adds all that is wrong with it to the checker. If nothing is, it sets Rules.
func (t *Table) Link(c *linking.Checker, game Game) {
	l, before := &linker{Checker: c, game: game, table: t}, len(c.Problems)
	l.linkTerms()
	if !l.withinLimits() {
		return
	}
	l.declareParts()
	l.checkVariables()
	l.linkCards()
	l.linkValues()
	for i := range t.Moves {
		l.linkMove(&t.Moves[i])
	}
	l.Require(t.Path(), "phases", len(t.Phases) > 0)
	for i := range t.Phases {
		l.linkPhase(&t.Phases[i])
	}
	t.formulas = l.linked
	if len(l.Problems) == before {
		l.checkFlow()
		l.checkSecrecy()
		t.Rules = t.hashRules()
	}
}

// linkTerms links what a table says of sitting down and of time.
func (l *linker) linkTerms() {
	t, path := l.table, l.table.Path()
	l.CheckID(path, t.ID)
	l.CheckMeta(path, t.Meta)
	l.game.LinkAdmission(t)
	l.checkRange(path.To("seats"), t.Seats, MaxSeats)
	if l.checkRange(path.To("buyIn"), t.BuyIn, MaxBuyIn) && t.Stay > t.BuyIn.Min {
		l.Report(path.To("stay"), "is more than the least buy-in, which is %d, so a player could sit down and never be dealt in", t.BuyIn.Min)
	}
	l.checkLeast(path.To("stay"), t.Stay, 0)
	l.checkLeast(path.To("rounds"), t.Rounds, 0)
	l.checkLeast(path.To("misses"), t.Misses, 1)
	l.CheckDuration(path.To("pause"), t.Pause, 0)
	l.CheckDuration(path.To("idle"), t.Idle, 1)
	l.CheckDuration(path.To("outage"), t.Outage, 0)
	l.CheckDuration(path.To("sitOut"), t.SitOut, 0)
}

func (l *linker) checkLeast(path Path, n, least int64) {
	if n < least {
		l.Report(path, "must be a whole number from %d", least)
	}
}

func (l *linker) checkBetween(path Path, n, least, most int64) bool {
	fits := least <= n && n <= most
	if !fits {
		l.Report(path, "must be a whole number from %d to %d", least, most)
	}
	return fits
}

func (l *linker) checkRange(path Path, r Range, most int64) bool {
	if r.Min == r.Max {
		return l.checkBetween(path, r.Min, 1, most)
	}
	return l.checkBetween(path.To("min"), r.Min, 1, most) && l.checkBetween(path.To("max"), r.Max, r.Min, most)
}

func (l *linker) checkLength(path Path, length, most int) bool {
	if length > most {
		l.Report(path, "has %d items and the limit is %d", length, most)
	}
	return length <= most
}

func (l *linker) withinLimits() bool {
	fits := true
	for _, kind := range declaredKinds {
		fits = l.checkLength(l.table.Path().To(kind.String()+"s"), l.table.count(kind), MaxParts) && fits
	}
	return fits
}

func (l *linker) declareParts() {
	l.parts = map[string]declared{}
	for _, kind := range declaredKinds {
		for i := range l.table.count(kind) {
			l.declarePart(partOf(kind, i))
		}
	}
}

func (l *linker) declarePart(part Part) {
	id, path := l.table.label(part).ID, l.table.pathOf(part)
	l.CheckID(path, id)
	l.CheckMeta(path, l.table.label(part).Meta)
	first, taken := l.parts[id]
	switch {
	case id == End || slices.Contains(tableWords, id):
		l.Report(path, "%q is a reserved word at a table, so it cannot be the id of one of its parts", id)
		taken = true
	case taken:
		l.Add(linking.Problem{Path: path, Other: first.path, Message: fmt.Sprintf(
			"duplicate id: %q is already declared, once in %s and once in %s, and all parts of a table share one set of ids",
			id, first.path[2], path[2])})
	}
	if taken {
		// Which of them a use means is unknown, so no use is judged.
		part = unresolved
	}
	l.ids, l.parts[id] = append(l.ids, id), declared{part, path}
}

func (l *linker) checkVariables() {
	for i, v := range l.table.Variables {
		l.checkSight(l.table.pathOf(partOf(VariablePart, i)), v.Seen, v.PerSeat, "seatVariables")
	}
}

func (l *linker) checkSight(path Path, seen Sight, perSeat bool, seatSection string) {
	switch {
	case seen > SeenByAll:
		l.Report(path.To("seen"), "is of an unknown kind")
	case seen == SeenByOwner && !perSeat:
		l.Report(path.To("seen"), "only what belongs to a seat has an owner; declare this in %s", seatSection)
	}
}

// hashRules leaves out all that has no effect on play.
func (t *Table) hashRules() linking.Hash {
	bare := *t
	bare.Label, bare.Requires = Label{ID: t.ID}, nil
	bare.Variables = changed(t.Variables, func(v *Variable) { v.Label, v.Displayed = Label{ID: v.ID}, false })
	bare.Values = changed(t.Values, func(v *Value) { v.Label, v.Displayed = Label{ID: v.ID}, false })
	bare.Decks = changed(t.Decks, func(d *Deck) { d.Label = Label{ID: d.ID} })
	bare.Zones = changed(t.Zones, func(z *Zone) { z.Label = Label{ID: z.ID} })
	bare.Moves = changed(t.Moves, func(m *Move) { m.Label = Label{ID: m.ID} })
	bare.Phases = changed(t.Phases, func(p *Phase) { p.Label = Label{ID: p.ID} })
	bare.Rankings = changed(t.Rankings, func(r *Ranking) {
		r.Label, r.Categories = Label{ID: r.ID}, changed(r.Categories, func(c *Category) { c.Name = "" })
	})
	// If this fails, so does writing the whole game, which reports it.
	content, _ := json.Marshal(&bare)
	return sha256.Sum256(content)
}

// changed returns a copy of a list with a change made to each item.
func changed[T any](items []T, change func(*T)) []T {
	items = slices.Clone(items)
	for i := range items {
		change(&items[i])
	}
	return items
}
