package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/bots"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/rules/duration"
)

// How much of each list the terminal shows, unless it is asked for all.
const (
	rowsShown  = 60
	waitsShown = 5
	idsShown   = 12
)

// Terminal writes runs in columns. Unless all is set, it shortens long lists and says so.
func Terminal(out io.Writer, journals []*bots.Journal, all bool) error {
	t := terminal{Writer: tabwriter.NewWriter(out, 0, 0, 2, ' ', 0), all: all}
	for i, j := range journals {
		t.Journal = j
		if i > 0 {
			t.row("\n")
		}
		t.row("%s: %v for %s, seed %d", plain(j.Game.Name), j.Persona, duration.Format(j.Length), j.Seed)
		t.goal()
		did, didNot := reached(j)
		if !all {
			did, didNot = slices.DeleteFunc(did, t.isUnseen), slices.DeleteFunc(didNot, t.isUnseen)
		}
		t.firsts(did)
		t.resets()
		t.skills()
		t.work()
		t.fights()
		t.waits()
		t.missed(didNot)
		t.poor()
		t.balances()
		t.absences()
	}
	return t.Flush()
}

type terminal struct {
	*tabwriter.Writer
	*bots.Journal
	all bool
}

// isUnseen reports whether an entry is one of a game's inner workings: `visible: false`, with nothing else to show it.
func (t terminal) isUnseen(entry int) bool {
	e := &t.Game.Entries[entry]
	if e.Visible == nil {
		return e.Kind == registry.Value
	}
	visible, fixed := e.Visible.Expr.Fixed()
	return fixed && visible.IsZero() && e.Requires == nil && e.Kind != registry.Achievement && e.ID != registry.Defeat
}

// row needs no check for errors, since Flush returns them.
func (t terminal) row(format string, args ...any) { _, _ = fmt.Fprintf(t, format+"\n", args...) }

// plain escapes control characters and tabs in a designer's text, which could affect the terminal or the columns.
func plain(text string) string { return strings.ReplaceAll(source.Printable(text), "\t", " ") }

func (t terminal) limit(length, shown int) int {
	if t.all {
		return length
	}
	return min(length, shown)
}

func (t terminal) firsts(did []int) {
	t.row("\nFirst reached")
	// A long list loses its items and work first, then its achievements, then every so many upgrades.
	count := len(did)
	if t.limit(count, rowsShown) < count {
		did = slices.DeleteFunc(slices.Clone(did), t.isRoutine)
	}
	kinds := map[registry.Kind]int{}
	for _, i := range did {
		kinds[t.Game.Entries[i].Kind]++
	}
	room := max(rowsShown-(len(did)-kinds[registry.Upgrade]-kinds[registry.Achievement]), rowsShown/3)
	stride := (kinds[registry.Upgrade] + room - 1) / room
	hidden, upgrades := count-len(did), 0
	for _, i := range did {
		e := &t.Game.Entries[i]
		if e.Kind == registry.Upgrade {
			upgrades++
		}
		if t.limit(len(did), rowsShown) < len(did) && (e.Kind == registry.Achievement || e.Kind == registry.Upgrade && upgrades%stride != 0) {
			hidden++
			continue
		}
		name := e.ID
		if e.Name != e.ID {
			name += " (" + plain(e.Name) + ")"
		}
		t.row("  %8s\t%v\t%s", duration.Rough(t.Entries[i].Reached), e.Section(), name)
	}
	t.more(hidden)
}

// more ends a list that has been shortened.
func (t terminal) more(hidden int) {
	if hidden > 0 {
		t.row("  and %d more; --all lists them", hidden)
	}
}

func (t terminal) resets() {
	heading := "\nResets\n"
	for i, e := range t.Game.Entries {
		var times []string
		for _, p := range t.Purchases {
			if e.Resets.ID != "" && p.Entry == i {
				times = append(times, duration.Rough(p.At))
			}
		}
		if len(times) > 0 {
			t.row("%s  %s\t%v in all\tat %s", heading, e.ID, t.Entries[i].Bought, t.list(times, idsShown/2))
			heading = ""
		}
	}
}

func (t terminal) list(items []string, most int) string {
	shown := t.limit(len(items), most)
	if shown == len(items) {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:shown], ", "), len(items)-shown)
}

func (t terminal) waits() {
	t.row("\nLongest waits without a purchase, in time at the game")
	for _, w := range t.Waits[:t.limit(len(t.Waits), waitsShown)] {
		t.row("  %8s\t%s", duration.Rough(w.Length), Describe(t.Journal, w))
	}
}

func (t terminal) missed(didNot []int) {
	t.row("\nNever reached")
	var labels []string
	ids := map[string][]string{}
	for _, i := range didNot {
		label := t.Game.Entries[i].Section().Name()
		if why := obstacle(t.Journal, i); why != "" {
			label += ", " + why
		}
		if ids[label] == nil {
			labels = append(labels, label)
		}
		ids[label] = append(ids[label], t.Game.Entries[i].ID)
	}
	for _, label := range labels {
		t.row("  %s\t%s", label, t.list(ids[label], idsShown))
	}
	if len(labels) == 0 {
		t.row("  nothing")
	}
}

func (t terminal) poor() {
	if t.Strategy != bots.Payback {
		return
	}
	t.row("\nNever worth buying")
	poor := poorBuys(t.Journal)
	shown := t.limit(len(poor), idsShown)
	for _, i := range poor[:shown] {
		t.row("  %s\t%s", t.Game.Entries[i].ID, verdict(t.Entries[i]))
	}
	if len(poor) == 0 {
		t.row("  nothing")
	}
	t.more(len(poor) - shown)
}

func (t terminal) balances() {
	t.row("\nAt the end")
	for _, section := range []registry.EntrySection{
		{Kind: registry.Resource}, {Kind: registry.Resource, Form: registry.Item}, {Kind: registry.Value}, {Kind: registry.Generator},
	} {
		isCounted := section.Kind == registry.Generator || section.Form == registry.Item
		var held []string
		for i, e := range t.Game.Entries {
			if final := t.Entries[i].Final; e.Section() == section && (t.all || !t.isUnseen(i)) && (!isCounted || !final.IsZero()) {
				held = append(held, e.ID+" "+short(final))
			}
		}
		if len(held) > 0 {
			t.row("  %s\t%s", section.Name(), t.list(held, 2*idsShown))
		}
	}
	t.worn()
}
