package wire

import "example.com/tickless/internal/rules/table"

// A table is written by hand, since every move sends it to each seat. A test holds this to the types.

func (o object) table(v *table.TableView) object {
	o = open(o).text("code", v.Code).text("kind", v.Kind).ifSet("private", v.Private).text("status", v.Status).ifSet("voided", v.Voided)
	o = o.number("round", v.Round).someText("phase", v.Phase).number("turn", v.Turn).someNumber("due", v.Due)
	o = o.amount("pot", v.Pot).shown(v.Shown).seats("seats", v.Seats)
	if len(v.Departed) > 0 {
		o = o.seats("departed", v.Departed)
	}
	if len(v.Results) > 0 {
		o = append(o.key("results"), '[')
		for _, r := range v.Results {
			o = open(o.next()).number("seat", int64(r.Seat)).text("what", r.What).amount("amount", r.Amount)
			o = o.someNumber("pot", int64(r.Pot)).someText("of", r.Of).close()
		}
		o = append(o, ']')
	}
	return o.close()
}

func (o object) seats(name string, seats []table.SeatView) object {
	o = append(o.key(name), '[')
	for i := range seats {
		o = o.next().seat(&seats[i])
	}
	return append(o, ']')
}

func (o object) seat(s *table.SeatView) object {
	o = open(o).number("seat", int64(s.Seat)).someText("name", s.Name).amount("stack", s.Stack).nonzero("staked", s.Staked)
	o = o.ifSet("playing", s.Playing).ifSet("moving", s.Moving).ifSet("leaving", s.Leaving)
	return o.someNumber("missed", s.Missed).someNumber("outUntil", s.OutUntil).last(s.Last).shown(s.Shown).close()
}

func (o object) own(v *table.OwnView) object {
	o = open(o).number("seat", int64(v.Seat)).last(v.Last).shown(v.Shown)
	if len(v.Moves) > 0 {
		o = append(o.key("moves"), '[')
		for _, m := range v.Moves {
			o = open(o.next()).text("move", m.Move).someAmount("min", m.Min).someAmount("max", m.Max)
			o = o.someAmount("chips", m.Chips).ifSet("allIn", m.AllIn).close()
		}
		o = append(o, ']')
	}
	return o.close()
}

func (o object) last(m *table.MoveMade) object {
	if m == nil {
		return o
	}
	return open(o.key("last")).someText("move", m.Move).someAmount("amount", m.Amount).close()
}

func (o object) shown(s *table.Shown) object {
	if s == nil {
		return o
	}
	o = open(o.key("shown")).amounts("numbers", s.Numbers)
	o = members(o, "cards", s.Cards, object.texts)
	return members(o, "hands", s.Hands, object.quoted).close()
}
