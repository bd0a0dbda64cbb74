package tabledef

import (
	"cmp"
	"slices"

	"example.com/tickless/internal/rules/linking"
	"example.com/tickless/internal/rules/spelling"
)

func (l *linker) linkMove(m *Move) {
	path := l.table.Path().To("moves", m.ID)
	l.linkIn(seated, path.To("requires"), m.Requires)
	hasAmount := m.Min != nil || m.Max != nil
	if hasAmount {
		l.linkField(seated, path.To("amount"), "min", m.Min)
		l.linkField(seated, path.To("amount"), "max", m.Max)
	}
	l.linkSteps(readContext{hasAmount: hasAmount}, path.To("do"), m.Do)
}

func (l *linker) linkPhase(p *Phase) {
	path := l.table.Path().To("phases", p.ID)
	l.linkSteps(readContext{noSeat: "give the step `each`, to do it at every seat at which that holds"}, path.To("do"), p.Do)
	if p.Turn != nil {
		l.linkTurn(path.To("turn"), p.Turn)
	}
	l.CheckDuration(path.To("wait"), p.Wait, 0)
	if len(p.Next) == 0 {
		l.Report(path, `this phase has no way out; give it a next, such as next: "end"`)
	}
	if l.checkLength(path.To("next"), len(p.Next), MaxParts) {
		for i := range p.Next {
			l.linkExit(path.To("next").At(i), &p.Next[i], i == len(p.Next)-1)
		}
	}
}

func (l *linker) linkExit(path Path, exit *Exit, last bool) {
	l.linkIn(seatless, path.To("when"), exit.When)
	exit.To.Index = len(l.table.Phases)
	if exit.To.ID != End {
		l.resolveField(path, "to", &exit.To, PhasePart, End)
	}
	switch {
	case last && exit.When != nil:
		l.Report(path.To("when"), "the phase has no way out when this does not hold; add a last exit without `when`")
	case !last && exit.When == nil:
		l.Report(path, "has no `when`, so the exits after it are never tried")
	}
}

func (l *linker) linkTurn(path Path, turn *Turn) {
	l.linkField(seated, path, "who", turn.Who)
	l.linkIn(seatless, path.To("after"), turn.After)
	l.CheckDuration(path.To("deadline"), turn.Deadline, 1)
	before := len(l.Problems)
	l.Require(path, "moves", len(turn.Moves) > 0)
	l.resolveList(path.To("moves"), turn.Moves, MovePart)
	movesKnown := len(l.Problems) == before
	l.resolveList(path.To("default"), turn.Default, MovePart)
	if len(turn.Default) == 0 {
		l.Report(path, "the turn has no way out if a player does not move; give it a `default` move")
	}
	for i, ref := range turn.Default {
		switch at := path.To("default").At(i); {
		case ref.Index == unresolved:
		case movesKnown && !slices.Contains(turn.Moves, ref):
			l.Report(at, "%q is not one of this turn's moves; add it to them, or use %s", ref.ID, spelling.QuotedOr(idsOf(turn.Moves)))
		case i == len(turn.Default)-1 && !always(l.table.Moves[ref.Index].Requires):
			l.Report(at, "%q has `requires`, so the turn has no way out when that does not hold; end the defaults with a move that is always allowed", ref.ID)
		}
	}
}

func idsOf(refs []Ref) (ids []string) {
	for _, ref := range refs {
		ids = append(ids, ref.ID)
	}
	return ids
}

var verbFields = []string{"set", "stake", "spend", "gain", "deal", "show", "award"}

func (l *linker) linkSteps(where readContext, path Path, steps []Step) {
	if !l.checkLength(path, len(steps), MaxParts) {
		return
	}
	for i := range steps {
		if steps[i].Verb > AwardVerb {
			l.Report(path.At(i), "is of an unknown kind")
		} else if l.hasOnlyItsFields(path.At(i), &steps[i]) {
			l.linkStep(where, path.At(i), &steps[i])
		}
	}
}

func (l *linker) hasOnlyItsFields(path Path, s *Step) bool {
	for _, field := range []struct {
		name        string
		there, fits bool
	}{
		{"each", s.Each != nil, s.Verb != AwardVerb},
		{"amount", s.Amount != nil, s.Verb != SetVerb && s.Verb != GainVerb && s.Verb != ShowVerb},
		{"set", len(s.Sets) > 0, s.Verb == SetVerb || s.Verb == GainVerb},
		{"to", s.Of.ID != "", s.Verb == DealVerb || s.Verb == ShowVerb},
		{"from", s.From.ID != "", s.Verb == DealVerb},
		{"at", s.At != nil, s.Verb == DealVerb},
		{"among", s.Among != nil, s.Verb == AwardVerb},
		{"after", s.After != nil, s.Verb == AwardVerb},
		{"reveal", s.Reveal.ID != "", s.Verb == AwardVerb},
		{"first", s.First != nil, s.Verb == AwardVerb},
		{"dead", s.Dead, s.Verb == StakeVerb},
	} {
		if field.there && !field.fits {
			hint := map[string]string{"each": "; it looks at all seats, or those `among` a condition"}[field.name]
			l.Report(path.To(field.name), "a step with `%s` cannot have `%s`%s", verbFields[s.Verb], field.name, hint)
			return false
		}
	}
	return true
}

func (l *linker) linkStep(outer readContext, path Path, s *Step) {
	atSeat, once, verb := readContext{hasAmount: outer.hasAmount}, outer, verbFields[s.Verb]
	where := outer
	if s.Each != nil {
		where = atSeat
	}
	if once.noSeat != "" {
		once.noSeat = "`when` is read once, so put a condition on seats in `each`"
	}
	l.linkIn(once, path.To("when"), s.When)
	l.linkIn(atSeat, path.To("each"), s.Each)
	if l.lacksSeat(where, path, s) {
		// Report only the missing `each`, and not every name that reads the seat.
		where = atSeat
	}
	switch s.Verb {
	case SetVerb, GainVerb:
		l.linkSets(where, path.To(verb), s)
	case StakeVerb, SpendVerb:
		l.linkField(where, path, verb, s.Amount)
	case DealVerb:
		l.linkDeal(where, path, s)
	case ShowVerb:
		s.Of.Index = int(l.findPart(linking.Problem{Path: path.To(verb)}, s.Of.ID, []PartKind{ZonePart, VariablePart}))
	case AwardVerb:
		l.linkField(atSeat, path, verb, s.Amount)
		l.linkIn(atSeat, path.To("among"), s.Among)
		if where.noSeat != "" {
			where.noSeat = seatless.noSeat
		}
		l.linkIn(where, path.To("after"), s.After)
		l.linkIn(where, path.To("first"), s.First)
		l.linkReveal(path, s)
	}
}

func (l *linker) linkReveal(path Path, s *Step) {
	if s.Reveal.ID == "" {
		if s.First != nil {
			l.Report(path.To("first"), "says who shows first, so it needs `reveal`")
		}
		return
	}
	part := l.findPart(linking.Problem{Path: path.To("reveal")}, s.Reveal.ID, []PartKind{ZonePart, VariablePart})
	s.Reveal.Index = int(part)
	if part != unresolved && !l.table.perSeat(part) {
		l.Report(path.To("reveal"), "%q belongs to the table, and an award reveals what the seats hold; use a step with `show`", s.Reveal.ID)
	}
}

// lacksSeat reports a step that changes something of a seat where there is none.
func (l *linker) lacksSeat(where readContext, path Path, s *Step) bool {
	verb := verbFields[s.Verb]
	ofSeat := func(at Path, id string) bool {
		found, ok := l.parts[id]
		ok = ok && found.part != unresolved && l.table.perSeat(found.part)
		if ok {
			l.Report(at, "%q belongs to a seat, and there is none here; %s", id, where.noSeat)
		}
		return ok
	}
	switch {
	case where.noSeat == "" || s.Verb == AwardVerb:
		return false
	case s.Verb == SetVerb:
		return slices.ContainsFunc(s.Sets, func(set linking.Amount) bool { return ofSeat(path.To(verb, set.Of.ID), set.Of.ID) })
	case s.Verb == ShowVerb:
		return ofSeat(path.To(verb), s.Of.ID)
	case s.Verb == DealVerb:
		return ofSeat(path.To("to"), s.Of.ID) || ofSeat(path.To("from"), s.From.ID)
	default:
		l.Report(path.To(verb), "only a seat can %s, and there is none here; %s", verb, where.noSeat)
		return true
	}
}

// linkSets orders the keys by id, so that the rules do not depend on the order of the game's entries.
func (l *linker) linkSets(where readContext, path Path, s *Step) {
	if !l.checkLength(path, len(s.Sets), MaxParts) {
		return
	}
	slices.SortStableFunc(s.Sets, func(a, b linking.Amount) int { return cmp.Compare(a.Of.ID, b.Of.ID) })
	for i := range s.Sets {
		set, before := &s.Sets[i], len(l.Problems)
		switch at := path.To(set.Of.ID); {
		case i > 0 && s.Sets[i-1].Of.ID == set.Of.ID:
			l.Report(at, "is listed twice")
		case s.Verb == GainVerb:
			l.game.LinkPrize(at, &set.Of)
		default:
			l.resolvePart(at, &set.Of, VariablePart)
		}
		l.linkField(where, path, set.Of.ID, set.Formula)
		if len(l.Problems) > before {
			// This keeps later checks from reporting it again.
			set.Of.Index = unresolved
		}
	}
}

func (l *linker) linkDeal(where readContext, path Path, s *Step) {
	l.linkField(where, path, "deal", s.Amount)
	l.linkIn(where, path.To("at"), s.At)
	found := l.resolveField(path, "to", &s.Of, ZonePart)
	switch {
	case s.From.ID == "" && s.At != nil:
		l.Report(path.To("at"), "cards come from the deck at random, so `at` needs `from`")
	case l.parts[s.From.ID].part.Kind() == DeckPart:
		l.Report(path.To("from"), "%q is a deck; to draw from the zone's deck, leave `from` out", s.From.ID)
	case s.From.ID == "" || !l.resolvePart(path.To("from"), &s.From, ZonePart) || !found:
	case s.From == s.Of:
		l.Report(path.To("from"), "is the zone that the cards go to")
	default:
		l.checkSameDeck(path.To("from"), &l.table.Zones[s.From.Index], &l.table.Zones[s.Of.Index])
	}
}
