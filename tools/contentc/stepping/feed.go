package stepping

import "slices"

// feed is a node in the graph of what flows into what, tick by tick.
type feed struct {
	from []*feed
	// stairs is what feeds it in jumps, which never compounds.
	stairs []*feed
	// looped is true while the node is being searched, and afterwards if it is fed from a loop.
	searched, looped bool
}

func fedBy(a, b *feed) *feed {
	return union(a, b, func() *feed { return &feed{from: []*feed{a, b}} })
}

// compounds reports whether f feeds itself, or is fed by something that does.
// Whatever does not is a polynomial in time.
func (f *feed) compounds() bool {
	if f == nil || f.searched {
		return f != nil && f.looped
	}
	f.searched, f.looped = true, true
	for _, source := range f.from {
		if source.compounds() {
			return true
		}
	}
	f.looped = false
	return false
}

// markSources marks f and all that flows into it.
func (f *feed) markSources(marks map[*feed]bool) {
	if f == nil || marks[f] {
		return
	}
	marks[f] = true
	for _, source := range f.from {
		source.markSources(marks)
	}
}

// loopFinder finds the nodes that feed themselves, in jumps too, by Tarjan's algorithm.
type loopFinder struct {
	visits map[*feed]*visit
	open   []*visit
}

type visit struct {
	// earliest is the lowest place among the open visits that this one leads to.
	earliest       int
	closed, looped bool
}

func (l *loopFinder) has(f *feed) bool {
	if l.visits == nil {
		l.visits = map[*feed]*visit{}
	}
	return l.search(f).looped
}

func (l *loopFinder) search(f *feed) *visit {
	if v := l.visits[f]; v != nil {
		return v
	}
	place := len(l.open)
	v := &visit{earliest: place}
	l.visits[f], l.open = v, append(l.open, v)
	for _, source := range slices.Concat(f.from, f.stairs) {
		if source != nil && !l.search(source).closed {
			v.earliest = min(v.earliest, l.visits[source].earliest)
		}
	}
	if v.earliest == place {
		for _, member := range l.open[place:] {
			member.closed, member.looped = true, len(l.open) > place+1
		}
		l.open = l.open[:place]
	}
	return v
}
