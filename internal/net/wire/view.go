package wire

import "example.com/tickless/internal/rules/view"

// The usual parts of an update are written by hand, since every command sends one to a watcher. A test holds this to the types.

// isUsual says that a view has only amounts, rates and states.
func isUsual(v *view.View) bool {
	return v.Game == nil && v.Look == nil && v.Bag == nil && v.Queue == nil && v.Fight == nil && v.Blows == nil &&
		len(v.About)+len(v.Gone)+len(v.Drawn)+len(v.Names)+len(v.Log)+len(v.Translations) == 0
}

func (o object) usualView(v *view.View) object {
	o = open(o).number("at", v.At).amounts("amounts", v.Amounts).amounts("rates", v.Rates)
	return members(o, "entries", v.Entries, object.entry).close()
}

func (o object) entry(s *view.State) object {
	o = open(o).ifSet("locked", s.Locked).ifSet("on", s.On).someAmount("value", s.Value).someAmount("cap", s.Cap).ifSet("curved", s.Curved)
	if len(s.Numbers) > 0 {
		o = append(o.key("numbers"), '[')
		for _, number := range s.Numbers {
			o = o.next().quotedAmount(number)
		}
		o = append(o, ']')
	}
	o = o.amounts("price", s.Price).nonzero("bought", s.Bought).someAmount("max", s.Max).ifSet("atMax", s.AtMax)
	o = o.amounts("produces", s.Produces).amounts("consumes", s.Consumes)
	o = o.amounts("gain", s.Gain).amounts("gainUpTo", s.GainUpTo).amounts("takes", s.Takes).amounts("takesUpTo", s.TakesUpTo)
	o = members(o.ifSet("gainsMore", s.GainsMore), "names", s.Names, object.quoted)
	o = o.someNumber("duration", s.Duration).someNumber("endsAt", s.EndsAt).someNumber("startsAt", s.StartsAt)
	o = o.someNumber("readyAt", s.ReadyAt).someNumber("cooldown", s.Cooldown).someNumber("refilledAt", s.RefilledAt)
	return o.nonzero("wins", s.Wins).amounts("sells", s.Sells).ifSet("kept", s.Kept).nonzero("charges", s.Charges).close()
}
