package ranking

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sort"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/record"
)

// entry is a player on a board. It holds no pointer, so a million cost the collector nothing.
type entry struct {
	// merit is the score, negated where the lowest is first.
	merit  decimal.Decimal
	at     record.Millis
	player record.PlayerID
}

func compare(a, b entry) int {
	if a.merit != b.merit {
		return b.merit.Cmp(a.merit)
	}
	return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.player, b.player))
}

// runLength is the most entries in a run. An insertion moves half of one.
const runLength = 256

// order keeps entries sorted, and finds an entry's place, or a place's entry,
// in logarithmic time. The B-tree libraries do only the second.
type order struct {
	// runs are never empty. lasts holds the last entry of each, side by side for the search.
	runs  [][]entry
	lasts []entry
	// sums is a Fenwick tree over the lengths of the runs.
	sums []int
	size int
}

// locate returns the run in which e is or belongs, and its place there.
func (o *order) locate(e entry) (run, place int) {
	run = sort.Search(len(o.runs)-1, func(i int) bool { return compare(o.lasts[i], e) >= 0 })
	place, _ = slices.BinarySearchFunc(o.runs[run], e, compare)
	return run, place
}

func (o *order) insert(e entry) {
	o.size++
	if o.size == 1 {
		o.replace(0, 0, []entry{e})
		return
	}
	run, place := o.locate(e)
	if entries := o.runs[run]; len(entries) == runLength {
		upper := append(make([]entry, 0, runLength), entries[runLength/2:]...)
		o.replace(run, run+1, entries[:runLength/2], upper)
		run, place = o.locate(e)
	}
	o.resize(run, slices.Insert(o.runs[run], place, e))
}

// remove needs e to be there.
func (o *order) remove(e entry) {
	o.size--
	run, place := o.locate(e)
	switch rest := slices.Delete(o.runs[run], place, place+1); {
	case len(rest) == 0:
		o.replace(run, run+1)
	case run > 0 && len(o.runs[run-1])+len(rest) <= runLength/2:
		o.replace(run-1, run+1, append(o.runs[run-1], rest...))
	default:
		o.resize(run, rest)
	}
}

func (o *order) resize(run int, entries []entry) {
	for i := run; i < len(o.sums); i |= i + 1 {
		o.sums[i] += len(entries) - len(o.runs[run])
	}
	o.runs[run], o.lasts[run] = entries, entries[len(entries)-1]
}

// replace puts other runs in the place of some. It takes time for every run, but comes once in many changes.
func (o *order) replace(from, to int, runs ...[]entry) {
	lasts := make([]entry, len(runs))
	for i, entries := range runs {
		lasts[i] = entries[len(entries)-1]
	}
	o.runs, o.lasts = slices.Replace(o.runs, from, to, runs...), slices.Replace(o.lasts, from, to, lasts...)
	o.sums = o.sums[:0]
	for _, entries := range o.runs {
		o.sums = append(o.sums, len(entries))
	}
	for i, sum := range o.sums {
		if parent := i | (i + 1); parent < len(o.sums) {
			o.sums[parent] += sum
		}
	}
}

// before counts the entries that come before e.
func (o *order) before(e entry) int {
	if o.size == 0 {
		return 0
	}
	run, count := o.locate(e)
	for i := run; i > 0; i &= i - 1 {
		count += o.sums[i-1]
	}
	return count
}

// firstWith comes before every entry of that merit.
func firstWith(merit decimal.Decimal) entry { return entry{merit: merit, at: math.MinInt64} }

// slice returns up to n entries, from a place that counts from 0.
func (o *order) slice(from, n int) []entry {
	run := 0
	for step := 1 << bits.Len(uint(len(o.sums))); step > 0; step /= 2 {
		if next := run + step; next <= len(o.sums) && o.sums[next-1] <= from {
			run, from = next, from-o.sums[next-1]
		}
	}
	found := make([]entry, 0, n)
	for ; run < len(o.runs) && len(found) < n; run, from = run+1, 0 {
		entries := o.runs[run][from:]
		found = append(found, entries[:min(len(entries), n-len(found))]...)
	}
	return found
}
