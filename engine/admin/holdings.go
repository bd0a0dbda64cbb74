package admin

import (
	"fmt"
	"strings"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// Holding is what the id of an entry reads.
type Holding struct {
	ID     string          `json:"id"`
	Kind   string          `json:"kind"`
	Amount decimal.Decimal `json:"amount"`
	// Note says what the amount does not: that an item is worn, which option is chosen, or where an action stands in the queue.
	Note string `json:"note,omitempty"`
}

// holdingsOf lists every resource, and whatever else the player has, runs or has lined up.
func holdingsOf(p *core.Player) (all []Holding) {
	entries, notes := p.Game().Registry().Entries, map[int][]string{}
	jobs, _ := p.Queue()
	for place, job := range jobs {
		left := job.Left.String() + " to go"
		if job.Left.IsZero() {
			left = "until stopped"
		}
		notes[job.Action] = append(notes[job.Action], fmt.Sprintf("job %d, %s", place+1, left))
	}
	for i := range entries {
		e, own := &entries[i], p.Own(i)
		if e.Slot != "" && p.Standing(i).IsOn {
			notes[i] = append(notes[i], "worn")
		}
		if place, _ := own.Int64(); len(e.Options) > 0 {
			notes[i] = append(notes[i], e.Options[place])
		}
		isResource := e.Section() == registry.EntrySection{Kind: registry.Resource}
		if e.Form != registry.FightPart && e.Kind != registry.Value && (isResource || !own.IsZero() || notes[i] != nil) {
			all = append(all, Holding{ID: e.ID, Kind: e.Section().String(), Amount: own, Note: strings.Join(notes[i], "; ")})
		}
	}
	return all
}
