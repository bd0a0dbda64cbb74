package table

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/tabledef"
)

// Describe returns what a client needs to show tables of one kind.
func Describe(game *registry.Game, rules *tabledef.Table) TableKind {
	k := TableKind{
		ID: rules.ID, Name: rules.Name, Description: rules.Description, Meta: metaOf(rules.Meta), Stake: rules.Stake.ID,
		MinSeats: int(rules.Seats.Min), MaxSeats: int(rules.Seats.Max),
		MinBuyIn: decimal.FromInt(rules.BuyIn.Min), MaxBuyIn: decimal.FromInt(rules.BuyIn.Max),
		Stay: decimal.FromInt(rules.Stay), Misses: rules.Misses, SitOut: rules.SitOut,
	}
	for _, v := range rules.Variables {
		if v.Displayed {
			k.add("number", v.Label)
		}
	}
	for _, v := range rules.Values {
		if v.Displayed {
			k.add("number", v.Label)
		}
	}
	for _, z := range rules.Zones {
		k.add("zone", z.Label)
	}
	for _, r := range rules.Rankings {
		k.add("ranking", r.Label)
	}
	for _, m := range rules.Moves {
		k.add("move", m.Label)
	}
	for _, p := range rules.Phases {
		k.add("phase", p.Label)
	}
	k.addPrizes(game, rules)
	k.Translations = game.Translate(k.Translations, registry.TableWordings(rules))
	return k
}

func (k *TableKind) add(part string, l tabledef.Label) {
	k.Parts = append(k.Parts, TablePart{Part: part, ID: l.ID, Name: l.Name, Description: l.Description, Meta: metaOf(l.Meta)})
}

func (k *TableKind) addPrizes(game *registry.Game, rules *tabledef.Table) {
	var listed []int
	for _, prize := range rules.Prizes() {
		if i, ok := game.Find(prize.Of.ID); ok && !slices.Contains(listed, i) {
			e := &game.Entries[i]
			k.add("prize", tabledef.Label{ID: e.ID, Name: e.Name, Description: game.StillDescription(i), Meta: e.Meta})
			k.Translations = game.Translate(k.Translations, game.EntryWordings(i))
			listed = append(listed, i)
		}
	}
}

func metaOf(meta string) jsontext.Value {
	if meta == "" {
		return nil
	}
	return jsontext.Value(meta)
}
