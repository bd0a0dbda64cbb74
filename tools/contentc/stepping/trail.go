package stepping

import "cmp"

// trail is a set of causes, shared between the formulas that pass it on. Nil is the empty set.
type trail struct {
	parts []*trail
	// cause counts only if no cause lies among the parts, which are further in.
	cause *Cause
	// ifCompounds, when set, makes the cause count only if that grows by feedback.
	ifCompounds *feed
	// ifLoops, when set, makes the whole set count only if that lies on a loop.
	ifLoops *feed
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
	// loops is nil until all flows are connected, which leaves out what depends on feedback.
	loops *loopFinder
}

func newCollector(loops *loopFinder) *collector {
	return &collector{found: map[*trail]bool{}, loops: loops}
}

func (c *collector) collect(t *trail) bool {
	if found, seen := c.found[t]; seen || t == nil {
		return found
	}
	if t.ifLoops != nil && (c.loops == nil || !c.loops.has(t.ifLoops)) {
		return false
	}
	found := false
	for _, part := range t.parts {
		found = c.collect(part) || found
	}
	if !found && t.cause != nil && (t.ifCompounds == nil || c.loops != nil && t.ifCompounds.compounds()) {
		c.causes, found = append(c.causes, *t.cause), !t.passing
	}
	c.found[t] = found
	return found
}
