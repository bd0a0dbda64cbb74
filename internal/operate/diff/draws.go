package diff

import (
	"fmt"
	"slices"
)

// lineUp renumbers the outcomes and the rolls of two versions of an entry, so that one more or fewer does not change those after it.
// Both then count as the longer list does.
func lineUp(before, after []fact) {
	var lists []string
	for _, f := range before {
		if f.list != "" && !slices.Contains(lists, f.list) {
			lists = append(lists, f.list)
		}
	}
	for _, list := range lists {
		short, long, moved := meanings(before, list), meanings(after, list), before
		if len(long) < len(short) {
			short, long, moved = long, short, after
		}
		from := gapIn(short, long)
		for i := range moved {
			// A save knows a line of the log by its place, so that does change.
			if f := &moved[i]; f.list == list && f.place >= from && !f.said {
				f.place += len(long) - len(short)
			}
		}
	}
}

// meanings holds all the facts of each outcome in a list.
func meanings(facts []fact, list string) (all []string) {
	for _, f := range facts {
		if f.list == list {
			all = append(all, make([]string, max(f.place+1-len(all), 0))...)
			all[f.place] += fmt.Sprintf("%q %q ", f.what, f.meaning)
		}
	}
	return all
}

// gapIn is the last place at which a gap in the shorter list leaves the most alike.
func gapIn(short, long []string) int {
	gap, best, gained := len(short), 0, 0
	for i, meaning := range slices.Backward(short) {
		if meaning == long[i+len(long)-len(short)] {
			gained++
		}
		if meaning == long[i] {
			gained--
		}
		if gained > best {
			gap, best = i, gained
		}
	}
	return gap
}
