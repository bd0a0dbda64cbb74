package diff

import (
	"fmt"
	"strings"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/tabledef"
)

func (r *Diff) compareTables(old, now describer) {
	for i := range now.Tables {
		t := &now.Tables[i]
		if was := old.Table(t.ID); was != nil {
			r.compare(t.ID, old.table(was), now.table(t))
		} else {
			r.added = append(r.added, fmt.Sprintf("table %s: stake %s; seats %s; buy-in %s", t.ID, t.Stake.ID, span(t.Seats), span(t.BuyIn)))
		}
	}
	for _, t := range r.Pairing.ClosedTables() {
		if now.Table(t.ID) != nil {
			r.closed = append(r.closed, t.ID+", whose rules change")
		} else {
			r.closed, r.removed = append(r.closed, t.ID+", which is removed"), append(r.removed, "table "+t.ID)
		}
	}
}

func span(r tabledef.Range) string { return fmt.Sprint(r.Min, " to ", r.Max) }

func (d describer) table(t *registry.Table) []fact {
	s := factList{describer: d}
	s.label("", t.Label)
	s.refs("stake", t.Stake)
	s.formula("requires", t.Requires)
	s.text("seats", span(t.Seats))
	s.text("buyIn", span(t.BuyIn))
	s.text("stay", fmt.Sprint(t.Stay))
	s.flag("rounds", t.Rounds != 0, fmt.Sprint(t.Rounds))
	s.text("misses", fmt.Sprint(t.Misses))
	s.lapse("pause", t.Pause)
	s.lapse("idle", t.Idle)
	s.lapse("outage", t.Outage)
	s.lapse("sitOut", t.SitOut)
	s.text("first", t.Phases[0].ID)
	s.holdings(t)
	s.flow(t)
	for path, f := range t.Formulas() {
		s.text(path[len(t.Path()):].String(), f.Text)
	}
	return s.facts
}

// label lists what players see of a table, or of the part whose facts begin with a prefix.
func (s *factList) label(prefix string, l tabledef.Label) {
	s.flag(prefix+"name", l.Name != l.ID, l.Name)
	s.text(prefix+"description", l.Description)
	s.text(prefix+"meta", l.Meta)
}

// part lists a part of a table, and returns the prefix of its other facts.
func (s *factList) part(section string, l tabledef.Label) string {
	prefix := section + "." + l.ID + "."
	s.label(prefix, l)
	return prefix
}

var sights = [...]string{tabledef.SeenByNobody: "nobody", tabledef.SeenByOwner: "owner", tabledef.SeenByAll: "all"}

func (s *factList) holdings(t *registry.Table) {
	for _, v := range t.Variables {
		at := s.part(map[bool]string{false: "variables", true: "seatVariables"}[v.PerSeat], v.Label)
		s.text(at+"start", v.Start.String())
		s.flag(at+"lasts", v.Lasts, "true")
		s.text(at+"seen", sights[v.Seen])
	}
	for _, v := range t.Values {
		s.ids(s.part("values", v.Label)+"over", v.Over)
	}
	for _, deck := range t.Decks {
		at := s.part("decks", deck.Label)
		s.text(at+"ranks", strings.Join(deck.Ranks, " "))
		s.text(at+"suits", strings.Join(deck.Suits, " "))
		s.text(at+"copies", fmt.Sprint(deck.Copies))
	}
	for _, z := range t.Zones {
		at := s.part(map[bool]string{false: "zones", true: "seatZones"}[z.PerSeat], z.Label)
		s.text(at+"deck", z.Deck.ID)
		s.text(at+"seen", sights[z.Seen])
	}
	for _, r := range t.Rankings {
		s.ranking(s.part("rankings", r.Label), &r)
	}
}

func (s *factList) ranking(at string, r *tabledef.Ranking) {
	s.ids(at+"zones", r.Zones...)
	s.text(at+"size", fmt.Sprint(r.Size))
	s.flag(at+"wraps", r.Wraps, "true")
	for i, c := range r.Categories {
		category := fmt.Sprintf("%scategories[%d].", at, i)
		s.text(category+"name", c.Name)
		s.flag(category+"sets", len(c.Sets) > 0, fmt.Sprint(c.Sets))
		s.flag(category+"run", c.Run, "true")
		s.flag(category+"suited", c.Suited, "true")
	}
}

func (s *factList) flow(t *registry.Table) {
	for _, m := range t.Moves {
		at := s.part("moves", m.Label)
		s.flag(at+"secret", m.Secret, "true")
		s.steps(at, m.Do)
	}
	for _, p := range t.Phases {
		at := s.part("phases", p.Label)
		s.steps(at, p.Do)
		s.lapse(at+"wait", p.Wait)
		for i, exit := range p.Next {
			s.ids(fmt.Sprintf("%snext[%d].to", at, i), exit.To)
		}
		if turn := p.Turn; turn != nil {
			s.flag(at+"turn.together", turn.Together, "true")
			s.ids(at+"turn.moves", turn.Moves...)
			s.lapse(at+"turn.deadline", turn.Deadline)
			s.ids(at+"turn.default", turn.Default...)
		}
	}
}

// steps lists what their formulas do not tell.
func (s *factList) steps(at string, steps []tabledef.Step) {
	for i, step := range steps {
		field := "to"
		if step.Verb == tabledef.ShowVerb {
			field = "show"
		}
		s.ids(fmt.Sprintf("%sdo[%d].%s", at, i, field), step.Of)
		s.ids(fmt.Sprintf("%sdo[%d].from", at, i), step.From)
		s.ids(fmt.Sprintf("%sdo[%d].reveal", at, i), step.Reveal)
		s.flag(fmt.Sprintf("%sdo[%d].dead", at, i), step.Dead, "true")
	}
}

// ids is refs for the parts of a table, which are never renamed.
func (s *factList) ids(what string, refs ...registry.Ref) {
	var ids []string
	for _, ref := range refs {
		ids = append(ids, ref.ID)
	}
	s.text(what, strings.Join(ids, ", "))
}
