package tabledef

// checkSecrecy finds where play itself would tell a player what they may not see.
// A phase's steps and exits may read anything, since that is how a designer reveals.
func (l *linker) checkSecrecy() {
	t := l.table
	for i := range t.Moves {
		m, path := &t.Moves[i], t.pathOf(partOf(MovePart, i))
		const tells = "%q is hidden from the mover, who would learn of it from which moves are allowed; judge it in a step instead"
		l.checkSeen(path.To("requires"), m.Requires, SeenByOwner, tells)
		l.checkSeen(path.To("amount", "min"), m.Min, SeenByOwner, tells)
		l.checkSeen(path.To("amount", "max"), m.Max, SeenByOwner, tells)
		for j := range m.Do {
			if m.Secret {
				l.checkSecretStep(path.To("do").At(j), &m.Do[j])
			} else {
				l.checkOpenStep(path.To("do").At(j), &m.Do[j])
			}
		}
	}
	for i, p := range t.Phases {
		if path := t.pathOf(partOf(PhasePart, i)).To("turn"); p.Turn != nil {
			const tells = "%q is hidden from some players, who would learn of it from whose turn it is; to reveal it, have a step set a variable that all see"
			l.checkSeen(path.To("who"), p.Turn.Who, SeenByAll, tells)
			l.checkSeen(path.To("after"), p.Turn.After, SeenByAll, tells)
		}
	}
}

func (l *linker) checkSeen(path Path, f *Formula, least Sight, format string) {
	if node := firstReading(f, func(p Part) bool { return l.table.seen(p) < least }); node != nil {
		l.reportReading(path, node, format)
	}
}

func (l *linker) checkSecretStep(path Path, s *Step) {
	const instead = "so it would give this secret move away; keep the choice in a hidden variable, and act on it in a later phase"
	if verb := verbFields[s.Verb]; s.Verb != SetVerb {
		l.Report(path.To(verb), "all can see what `%s` does, %s", verb, instead)
		return
	}
	for _, set := range s.Sets {
		if seen := l.table.Variables[set.Of.Index].Seen; seen == SeenByAll || seen == SeenByOwner && s.Each != nil {
			l.Report(path.To("set", set.Of.ID), "others can see %q, %s", set.Of.ID, instead)
		}
	}
}

func (l *linker) checkOpenStep(path Path, s *Step) {
	for _, set := range s.Sets {
		node := firstReading(set.Formula, func(p Part) bool { return p == AmountWord })
		if node != nil && s.Verb == SetVerb && l.table.Variables[set.Of.Index].Seen != SeenByAll {
			l.reportReading(path.To("set", set.Of.ID), node, "all can see the %s of this move, so %q would be no secret; give the move secret: true", set.Of.ID)
		}
	}
}
