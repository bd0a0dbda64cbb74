package wire

import (
	"example.com/tickless/engine/core"
	"example.com/tickless/internal/rules/view"
)

func awayOf(a *core.Absence) *Away {
	away := &Away{
		For: a.Away, Credited: a.Credited, Gained: view.AmountsOf(a.Gained), Bought: view.AmountsOf(a.Bought), Completed: view.AmountsOf(a.Completed),
		Won: a.Won, Balances: map[string]Balance{}, Started: view.AmountsOf(a.Started), Ended: a.Ended, Names: a.Names,
	}
	for _, b := range a.Balances {
		away.Balances[b.ID] = Balance{From: b.From, To: b.To, Causes: view.AmountsOf(b.Causes), Spilled: b.Spilled}
	}
	for _, stop := range a.Stopped {
		away.Stopped = append(away.Stopped, Stop{ID: stop.ID, Why: string(stop.Why), Of: stop.Of, Pace: stop.Pace})
	}
	return away
}
