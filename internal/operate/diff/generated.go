package diff

import (
	"slices"

	"example.com/tickless/engine/registry"
)

// This file tells of the entries that the compiler makes, as the fields that the designer wrote.

// nested lists the facts of an entry that is written within another.
func (s *factList) nested(field string, e *registry.Entry, headline bool) {
	inner := factList{describer: s.describer}
	inner.flag("name", e.Name != "" && !headline, e.Name)
	inner.parts(e, headline)
	s.flag(field, len(inner.facts) == 0 || !headline, "{…}")
	for _, f := range inner.facts {
		if f.list != "" {
			f.list = field + ": " + f.list
		} else {
			f.what = field + ": " + f.what
		}
		s.facts = append(s.facts, f)
	}
}

// writtenUse is an item's use without what it has from the item.
func (d describer) writtenUse(item *registry.Entry) *registry.Entry {
	use := d.Entries[item.Use.Index]
	use.Cost = slices.DeleteFunc(slices.Clone(use.Cost), func(price registry.Price) bool {
		return price.Of.ID == item.ID && (!item.Charges.IsZero() || price.Base.Text == "1" && price.Growth == nil)
	})
	if use.Name == item.Name {
		use.Name = ""
	}
	if use.Layer == item.Layer {
		use.Layer = registry.Ref{}
	}
	if use.Keep != nil && item.Keep != nil && use.Keep.Text == item.Keep.Text {
		use.Keep = nil
	}
	return &use
}

func (r *Diff) compareFights(old, now describer) {
	switch {
	case old.Fight != nil && now.Fight != nil:
		r.compare("fight", old.fight(), now.fight())
	case now.Fight != nil:
		r.added = append(r.added, "the fight")
	case old.Fight != nil:
		r.removed = append(r.removed, "the fight")
	}
}

func (d describer) fight() []fact {
	s := factList{describer: d}
	s.refs("health", d.Fight.Health)
	for _, e := range d.Entries {
		switch _, part := registry.OwnerOf(e.ID); {
		case e.ID == registry.Strike:
			s.blow(&e)
		case e.ID == registry.Defeat:
			e.Cancels = slices.DeleteFunc(slices.Clone(e.Cancels), func(ref registry.Ref) bool { return d.Entries[ref.Index].IsFight() })
			s.nested("defeat", &e, false)
		case part == registry.EatSuffix:
			s.formula("eats "+s.id(e.Act.Index)+" when", e.When)
		}
	}
	return s.facts
}

func (s *factList) blow(strike *registry.Entry) {
	s.formula("attackTime", strike.Duration)
	for _, hit := range strike.Rolls {
		s.formula("hitChance", hit.Weight)
		for _, gain := range hit.Gain {
			if gain.Max == nil {
				s.formula(s.id(gain.Of.Index)+" gained for each point of damage", gain.Formula)
			} else {
				s.bounds("damage", gain.Formula, gain.Max)
			}
		}
	}
}
