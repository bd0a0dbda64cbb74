package wire

import (
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/view"
)

func awayOf(a *core.Absence) *Away {
	away := &Away{
		For: a.Away, Credited: a.Credited, Gained: view.AmountsOf(a.Gained), Bought: view.AmountsOf(a.Bought), Completed: view.Amounts{},
		Won: a.Won, Balances: map[string]Balance{}, Started: view.AmountsOf(a.Started), Ended: a.Ended, Names: a.Names,
		Beaten: view.Amounts{}, Used: view.Amounts{}, FirstLine: a.FirstLine,
	}
	for _, done := range a.Completed {
		switch formOf(a.Content, done.ID) {
		case registry.Foe, registry.Dungeon:
			away.Beaten[done.ID] = done.By
		case registry.FightPart:
			away.Defeats = done.By
		case registry.Use:
			away.Used[done.ID] = done.By
		default:
			away.Completed[done.ID] = done.By
		}
	}
	for _, b := range a.Balances {
		isItem := formOf(a.Content, b.ID) == registry.Item
		away.Balances[b.ID] = Balance{From: b.From, To: b.To, Causes: view.AmountsOf(b.Causes), Spilled: b.Spilled, Item: isItem}
	}
	for _, stop := range a.Stopped {
		away.Stopped = append(away.Stopped, Stop{ID: stop.ID, Why: string(stop.Why), Of: stop.Of, Pace: stop.Pace})
	}
	for _, name := range a.Names {
		away.Translations = a.Content.Translate(away.Translations, []registry.Wording{{Text: name}})
	}
	return away
}

func formOf(game *registry.Game, id string) registry.Form {
	entry, _ := game.Find(id)
	return game.Entries[entry].Form
}
