package rules

// The look's formulas are translated and never lowered, so they add no cell, and play is the same without them.

// describedNumbers lists the live numbers of an entry's description.
func (l *lowering) describedNumbers(entry int) (numbers []*Expr) {
	for _, number := range l.Registry.Look.Numbers(entry) {
		numbers = append(numbers, l.Translate(number.Expr))
	}
	return numbers
}

// watchLook wakes a viewer when a tab, a section or a theme comes or goes between events.
func (l *lowering) watchLook() {
	for _, condition := range l.Registry.Look.Conditions() {
		if translated := l.Translate(condition.Expr); l.flowing.Touches(translated) {
			l.Sight.Conditions = append(l.Sight.Conditions, translated)
		}
	}
}
