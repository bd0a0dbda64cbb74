package ranking

import (
	"slices"

	"example.com/tickless/engine/record"
)

// table is one period of one board.
type table struct {
	order
	players map[record.PlayerID]entry
}

// put gives a player an entry, or for one that is not listed takes theirs away.
func (t *table) put(e entry, listed bool) {
	old, had := t.players[e.player]
	if had == listed && (!had || old == e) {
		return
	}
	if had {
		t.remove(old)
		delete(t.players, e.player)
	}
	if listed {
		if t.players == nil {
			t.players = map[record.PlayerID]entry{}
		}
		t.insert(e)
		t.players[e.player] = e
	}
}

// outlook is a table as one player sees it: with their score of this moment in place of the one last stored.
type outlook struct {
	table         *table
	stored, own   entry
	stale, listed bool
}

func (t *table) seenBy(own entry, listed bool) outlook {
	stored, stale := t.players[own.player]
	return outlook{table: t, stored: stored, own: own, stale: stale, listed: listed}
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (o *outlook) size() int { return o.table.size - count(o.stale) + count(o.listed) }

func (o *outlook) before(e entry) int {
	return o.table.before(e) - count(o.stale && compare(o.stored, e) < 0) + count(o.listed && compare(o.own, e) < 0)
}

// placed is an entry with its rank, which equal scores share.
type placed struct {
	entry
	rank int
}

// slice returns up to n entries, from a place that counts from 0.
func (o *outlook) slice(from, n int) []placed {
	// The player's own entry moves the others by one place at most.
	entries := o.table.slice(max(from-2, 0), n+4)
	entries = slices.DeleteFunc(entries, func(e entry) bool { return e.player == o.own.player })
	first := 0
	if len(entries) > 0 && from > 2 {
		first = o.before(entries[0])
	}
	if o.listed && o.before(o.own) >= first {
		place, _ := slices.BinarySearchFunc(entries, o.own, compare)
		entries = slices.Insert(entries, place, o.own)
	}
	entries = entries[min(from-first, len(entries)):]
	found := make([]placed, min(n, len(entries)))
	for i := range found {
		found[i].entry = entries[i]
		switch {
		case i == 0:
			found[i].rank = 1 + o.before(firstWith(entries[i].merit))
		case entries[i].merit == entries[i-1].merit:
			found[i].rank = found[i-1].rank
		default:
			found[i].rank = 1 + from + i
		}
	}
	return found
}

// around returns the player's entry with up to n on each side.
func (o *outlook) around(n int) []placed {
	if !o.listed {
		return nil
	}
	place := o.before(o.own)
	from := max(place-n, 0)
	return o.slice(from, place-from+1+n)
}
