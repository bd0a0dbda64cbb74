package importer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// importable holds the kinds of entry of which each measure can be given.
var importable = map[formula.Measure]registry.KindSet{
	formula.Own:      registry.Quantities | registry.Buyable | 1<<registry.Achievement,
	formula.Bought:   1 << registry.Generator,
	formula.Earned:   registry.Quantities,
	formula.Lifetime: registry.Quantities,
	formula.Times:    1 << registry.Action,
	formula.Worn:     registry.Items,
}

func byMeasure(a, b core.Fact) int { return cmp.Compare(a.Measure, b.Measure) }

// reading resolves an id, or a measure of one as a formula writes it.
func (im *Import) reading(name string) (fact core.Fact, err error) {
	for measure := range importable {
		if rest, found := strings.CutPrefix(name, measure.String()+"("); found && strings.HasSuffix(rest, ")") {
			fact.Measure, name = measure, strings.TrimSpace(strings.TrimSuffix(rest, ")"))
			break
		}
	}
	game := im.game.Registry()
	fact.Entry, err = journal.Find(game, name)
	if err != nil {
		return fact, err
	}
	if use := game.Entries[fact.Entry].Use; fact.Measure == formula.Times && !use.IsZero() {
		fact.Entry = use.Index
	}
	switch e := &game.Entries[fact.Entry]; {
	case e.Form == registry.FightPart && fact.Measure != formula.Times:
		return fact, fmt.Errorf("%s belongs to a fight in progress, which cannot be imported", name)
	case e.Perk:
		return fact, fmt.Errorf("%s belongs to a guild, so no player can be imported with it", name)
	case fact.Measure == formula.Worn && e.Slot == "":
		return fact, fmt.Errorf("%s has no slot, so it cannot be worn", name)
	case importable[fact.Measure].Holds(e):
		return fact, nil
	case fact.Measure != formula.Own:
		return fact, fmt.Errorf("%s is among the %s, which have no %v()", name, e.Section().Name(), fact.Measure)
	default:
		return fact, fmt.Errorf("only resources, items, generators, upgrades and achievements can be imported, and %s is among the %s", name, e.Section().Name())
	}
}

func (im *Import) readFact(a amount) (fact core.Fact, err error) {
	fact, err = im.reading(a.id)
	if err != nil {
		return fact, err
	}
	game := im.game.Registry()
	kind := game.Entries[fact.Entry].Kind
	if kind == registry.Achievement {
		won, err := isWon(a.value)
		fact.Is = formula.Truth(won)
		return fact, err
	}
	if form := a.value.Kind(); (kind == registry.Upgrade || fact.Measure == formula.Worn) && (form == 't' || form == 'f') {
		fact.Is = formula.Truth(form == 't')
		return fact, nil
	}
	var number admin.Amount
	err = number.UnmarshalJSON(a.value)
	fact.Is = decimal.Decimal(number)
	switch {
	case fact.Is.Sign() < 0:
		err = errors.New("it cannot be negative")
	case fact.Measure == formula.Worn && fact.Is != formula.Truth(!fact.Is.IsZero()):
		err = errors.New("it is true or false")
	case fact.Is.IsWhole():
	case game.Entries[fact.Entry].Form == registry.Item:
		err = errors.New("it is an item, so it is a whole number")
	case kind == registry.Upgrade:
		err = errors.New("an upgrade's level is a whole number")
	case fact.Measure == formula.Bought || fact.Measure == formula.Times:
		err = errors.New("it is a count, and so a whole number")
	case game.StakedAt(fact.Entry) != nil:
		err = errors.New("it is staked at a table, so it is a whole number")
	}
	return fact, err
}

// isWon reads an achievement as other systems keep one: as a truth, as when it was won, or as how often.
func isWon(value jsontext.Value) (bool, error) {
	written := string(value)
	if value.Kind() == '"' {
		written = strings.ToLower(strings.TrimSpace(text(value)))
	}
	if written == "true" {
		return true, nil
	}
	// A column of times that cannot be null says "never" with MySQL's zero date, or with one up to 1970.
	if written == "false" || written == "null" || written == "" || strings.HasPrefix(written, "0000-00-00") {
		return false, nil
	}
	if at, _, isTime := parseTime(written); isTime {
		return at.Year() > 1970, nil
	}
	count, err := decimal.Parse(written)
	if err != nil || count.Sign() < 0 || count.Sign() > 0 && count.Less(decimal.One) {
		return false, errors.New("an achievement is true or false, the time when it was won, or a count")
	}
	return count.Sign() > 0, nil
}

// checkFits judges one fact of a player by their others.
func checkFits(p *core.Player, fact core.Fact, all []core.Fact) error {
	above := func(f core.Fact) bool {
		return f.Entry == fact.Entry && f.Measure == formula.Earned && fact.Is.Less(f.Is)
	}
	if fact.Measure == formula.Lifetime && slices.ContainsFunc(all, above) {
		return errors.New("it is less than earned(), which it includes")
	}
	if fact.Measure == formula.Worn && !fact.Is.IsZero() && !p.Standing(fact.Entry).IsOn {
		return errors.New("it cannot be put on: the player must hold one, meet its `requires`, and wear nothing else in its slot")
	}
	if e := &p.Game().Registry().Entries[fact.Entry]; e.Kind == registry.Upgrade {
		if limit, _ := p.Eval(e.Max.Expr); limit.Less(fact.Is) {
			return fmt.Errorf("level %v is past its max of %v", fact.Is, limit)
		}
	}
	return nil
}
