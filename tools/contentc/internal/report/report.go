// Package report writes what bots found: as text for the terminal, as JSON
// and CSV for other programs, and as one HTML page that needs no other file.
package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/bots"
	"example.com/tickless/internal/rules/csvcell"
	"example.com/tickless/internal/rules/duration"
)

// Format is a kind of file that runs of one game can be written as.
type Format struct {
	// Opening is what every such file starts with.
	Opening string
	Write   func(io.Writer, []*bots.Journal) error
}

// The formats.
var (
	JSON = Format{`{"simulation":`, writeJSON}
	CSV  = Format{csvcell.ByteOrderMark + "bot,habit,", writeCSV}
	HTML = Format{"<!doctype html>\n<html lang=\"en\" class=\"simulation\">", writeHTML}
)

// short writes a number for people.
func short(n decimal.Decimal) string {
	if n.Magnitude() < 6 {
		return n.RoundDigits(max(4, int(n.Magnitude())+1)).String()
	}
	n = n.RoundDigits(3)
	return fmt.Sprintf("%ve%d", n.Shift(-n.Magnitude()), n.Magnitude())
}

// reached lists the entries that a run reached, in that order, and those that it did not.
func reached(j *bots.Journal) (did, didNot []int) {
	for i, e := range j.Game.Entries {
		switch {
		case !bots.Reachable.Has(e.Kind), e.Form == registry.FightPart && e.ID != registry.Defeat, e.Form == registry.Use:
		case j.Entries[i].Reached == bots.Never:
			didNot = append(didNot, i)
		default:
			did = append(did, i)
		}
	}
	slices.SortStableFunc(did, func(a, b int) int { return cmp.Compare(j.Entries[a].Reached, j.Entries[b].Reached) })
	return did, didNot
}

func poorBuys(j *bots.Journal) []int {
	var poor []int
	for i := range j.Entries {
		if j.Poor(i) {
			poor = append(poor, i)
		}
	}
	return poor
}

// verdict says why an entry was never worth buying.
func verdict(r bots.Record) string {
	why := "adds nothing to income"
	if r.Payback != decimal.Largest {
		days, _ := r.Payback.Div(decimal.FromInt(86_400))
		why = "pays back in " + short(days.RoundDigits(2)) + " days at best"
	}
	if r.Bought.Sign() > 0 {
		why += "; bought anyway"
	}
	return why
}

// obstacle says what kept an entry from being reached, where the bot can tell.
func obstacle(j *bots.Journal, entry int) string {
	switch e, r := &j.Game.Entries[entry], j.Entries[entry]; {
	case r.Affordable:
		return "passed over"
	case r.Unlocked != bots.Never:
		return "never affordable"
	case e.ForSale && !e.NotManual:
		return "never unlocked"
	default:
		return ""
	}
}

// Describe tells of a wait: when it was, and what ended it.
func Describe(j *bots.Journal, w bots.Wait) string {
	end := "when the run ended"
	if w.EndedBy >= 0 {
		end = "ended by " + idOf(j, w.EndedBy)
	}
	return fmt.Sprintf("from %s to %s, %s", duration.ToSecond(w.From), duration.ToSecond(w.To), end)
}
