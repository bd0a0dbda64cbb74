package stepping

import "cmp"

// trail is a set of causes, shared between the formulas that pass it on. Nil is the empty set.
type trail struct {
	parts []*trail
	// cause counts only if no cause lies among the parts, which are further in.
	cause *Cause
	// ifCompounds, when set, makes the cause count only if that grows by feedback.
	ifCompounds *feed
	// passing says that the cause comes to an end, so it hides none further out.
	passing bool
}

func join(a, b *trail) *trail {
	return union(a, b, func() *trail { return &trail{parts: []*trail{a, b}} })
}

// union calls both only when neither set will do alone.
func union[T any](a, b *T, both func() *T) *T {
	if a == nil || b == nil || a == b {
		return cmp.Or(a, b)
	}
	return both()
}

// collector gathers the innermost causes of trails, each once.
type collector struct {
	causes []Cause
	found  map[*trail]bool
	// early leaves out what depends on feedback, which is known only once all flows are connected.
	early bool
}

func newCollector() *collector { return &collector{found: map[*trail]bool{}} }

func (c *collector) collect(t *trail) bool {
	if found, seen := c.found[t]; seen || t == nil {
		return found
	}
	found := false
	for _, part := range t.parts {
		found = c.collect(part) || found
	}
	if !found && t.cause != nil && (t.ifCompounds == nil || !c.early && t.ifCompounds.compounds()) {
		c.causes, found = append(c.causes, *t.cause), !t.passing
	}
	c.found[t] = found
	return found
}

// feed is a node in the graph of what flows into what, tick by tick.
type feed struct {
	from []*feed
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
