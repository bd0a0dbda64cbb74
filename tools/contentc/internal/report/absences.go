package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/design/bots"
	"example.com/tickless/internal/design/catchup"
	"example.com/tickless/internal/rules/duration"
)

// sharesShown is how many entries a line of text blames.
const sharesShown = 4

type absence struct {
	Stage    string  `json:"stage"`
	At       float64 `json:"at"`
	Away     float64 `json:"away"`
	Credited float64 `json:"credited"`
	Work     int64   `json:"work"`
	// CatchUp is the Work as a server's time.
	CatchUp   float64 `json:"catchUp"`
	Estimated bool    `json:"estimated"`
	Played    float64 `json:"played"`
	Counted   int64   `json:"counted"`
	Costliest []share `json:"costliest"`
	Note      string  `json:"note,omitempty"`
}

type share struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Work int64  `json:"work"`
}

func absences(j *bots.Journal) []absence {
	var all []absence
	for _, a := range j.Absences {
		var shares []share
		for _, s := range a.Costliest {
			shares = append(shares, share{idOf(j, s.Entry), j.Game.Entries[s.Entry].Name, s.Work})
		}
		all = append(all, absence{
			Stage: a.Stage, At: seconds(a.At), Away: seconds(a.Away), Credited: seconds(a.Credited),
			Work: a.Work, CatchUp: float64(a.Work) / catchup.WorkPerMillisecond / 1000,
			Estimated: a.Estimated, Played: seconds(a.Played), Counted: a.Counted, Costliest: shares, Note: caveat(a),
		})
	}
	return all
}

func (t terminal) absences() {
	if len(t.Absences) == 0 {
		return
	}
	t.row("\nCatching up after the longest absence")
	t.row("  state\tleft at\taway\tserver time\twork\tspent on")
	for _, a := range t.Absences {
		away, mark := duration.Rough(a.Away), ""
		if duration.Rough(a.Credited) != away {
			away += ", worth " + duration.Rough(a.Credited)
		}
		if a.Estimated {
			mark = " (estimated)"
		}
		t.row("  %s\t%s\t%s\t%s%s\t%s\t%s", a.Stage, duration.Rough(a.At), away, ServerTime(a.Work), mark, workText(a), cmp.Or(Blame(t.Journal, a), "-"))
	}
	for _, a := range t.Absences {
		if note := caveat(a); note != "" {
			t.row("  %s: %s", a.Stage, plain(note))
		}
	}
}

// workText gives an estimate no more digits than it deserves.
func workText(a bots.Absence) string {
	work := a.Work
	if a.Estimated {
		work, _ = decimal.FromInt(work).RoundDigits(2).Int64()
	}
	return humanize.Comma(work)
}

// ServerTime writes counted work as the time that it stands for. It rounds up, so that a claim of that time holds.
func ServerTime(work int64) string {
	millis := (work + catchup.WorkPerMillisecond - 1) / catchup.WorkPerMillisecond
	switch {
	case work < catchup.WorkPerMillisecond:
		return "under 1ms"
	case millis < 1000:
		return fmt.Sprint(millis, "ms")
	case millis < 10_000:
		return duration.Rough((millis + 99) / 100 * 100)
	default:
		return duration.Rough(millis + 999)
	}
}

// Blame names the entries that cost an absence most, each with its share: "swing 71%, eat 20%".
func Blame(j *bots.Journal, a bots.Absence) string {
	var parts []string
	for i, s := range a.Costliest[:min(len(a.Costliest), sharesShown)] {
		if percent := (100*s.Work + a.Counted/2) / a.Counted; percent > 0 || i == 0 {
			parts = append(parts, fmt.Sprintf("%s %d%%", idOf(j, s.Entry), percent))
		}
	}
	return strings.Join(parts, ", ")
}

// caveat tells what else there is to know of a measurement.
func caveat(a bots.Absence) string {
	var notes []string
	if a.Estimated {
		notes = append(notes, fmt.Sprintf("only the first %s of %s were played, and the rest is estimated from their pace", duration.Rough(a.Played), duration.Rough(a.Credited)))
	}
	if len(a.Faults) > 0 {
		notes = append(notes, fmt.Sprintf("%s faulted in this absence, at %s", a.Faults[0].Path, a.Faults[0].Part))
	}
	return strings.Join(notes, "; ")
}
