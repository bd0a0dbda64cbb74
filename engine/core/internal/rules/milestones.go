package rules

// watchMilestones gives each achievement, upgrade and reset an alarm, which is raised when a player may have reached it.
func (l *lowering) watchMilestones() {
	var reads [][]*Expr
	for i, e := range l.Entries {
		if !e.IsMilestone() {
			continue
		}
		l.Milestones = append(l.Milestones, i)
		if e.Achievement != nil {
			reads = append(reads, []*Expr{e.Achievement.Won.Expr()})
		} else {
			reads = append(reads, []*Expr{e.Deal.Count.Expr(), e.Deal.Earlier.Expr()})
		}
	}
	l.Reaching = l.alarmed(len(reads), func(i int) []*Expr { return reads[i] })
}
