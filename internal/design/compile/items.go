package compile

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// This file reads items and questions, each of which holds actions of its own, and the equipment.

// readUse declares the action of using an item. It costs one of the item, or one each time that the charges have run out.
func (g *gameReader) readUse(item *registry.Entry, f field) {
	if !f.given() {
		return
	}
	use := registry.Entry{Kind: registry.Action, Form: registry.Use, ID: item.ID + registry.UseSuffix, Name: item.Name, Parent: registry.Ref{ID: item.ID}}
	price := registry.Price{Of: use.Parent, Base: &registry.Formula{Text: "1"}, Every: 1}
	if decimal.One.Less(item.Charges) {
		price.Base.Text = fmt.Sprintf("mod(times(%s), %v) == 0", item.ID, item.Charges)
	}
	f = g.readFields(&use, f, "#Use")
	if !slices.ContainsFunc(use.Cost, func(own registry.Price) bool { return own.Of.ID == item.ID }) {
		use.Cost = append(use.Cost, price)
	} else if !item.Charges.IsZero() {
		f.get("cost").get(item.ID).fail("an item with charges pays for its own use; leave this out")
	}
	// Its count holds the charges that are left, so it is reset with the item.
	for _, inherited := range []string{"layer", "keep"} {
		if !f.get(inherited).given() {
			f.reader.doubts[use.Path().To(inherited).String()] = wholly // A mistake in it is reported at the item.
		}
	}
	use.Layer, use.Keep = cmp.Or(use.Layer, item.Layer), cmp.Or(use.Keep, copyOf(item.Keep))
	if use.Once != registry.NoPeriod && !f.get("layer").given() {
		use.Layer.ID = registry.Forever
	}
	if decimal.One.Less(item.Charges) {
		g.checkCharges(&use, f)
	}
	g.declare(use, f)
}

// checkCharges refuses a use that wipes its own count. That would stand at 1 after each use, and the next would be free for ever.
func (g *gameReader) checkCharges(use *registry.Entry, f field) {
	const why = "this also clears the count of its uses, so its charges would never run out; "
	if layer := slices.Index(g.Layers, use.Layer.ID); layer >= 0 && layer <= slices.Index(g.Layers, use.Resets.ID) && use.Keep == nil {
		f.get("resets").fail(why + `give the item a larger layer, such as layer: "forever"`)
	}
	if slices.ContainsFunc(use.Clears, func(ref registry.Ref) bool { return ref.ID == use.Parent.ID }) {
		f.get("clears").fail(why + "to empty the item, use `sets`")
	}
}

func copyOf(f *registry.Formula) *registry.Formula {
	if f == nil {
		return nil
	}
	return &registry.Formula{Text: f.Text}
}

// readAnswers declares the answers to a question. The question's `layer` is their default.
func (g *gameReader) readAnswers(question *registry.Entry, f field) {
	answers := f.get("answers").keyed()
	if len(answers) == 0 && f.get("answers").given() {
		f.get("answers").fail("a question needs at least one answer")
	}
	layer := f.get("layer").ref()
	if known := append(slices.Clone(g.Layers), registry.Forever); !layer.IsZero() && f.get("layer").oneOf("layer", layer.ID, known) < 0 {
		layer = registry.Ref{}
	}
	for _, written := range answers {
		answer := registry.Entry{Kind: registry.Action, Form: registry.Answer, ID: written.Key, Name: written.Key, Parent: registry.Ref{ID: question.ID}, Layer: layer}
		written = g.readFields(&answer, written, "#Answer")
		g.declare(answer, written)
	}
}

func (g *gameReader) readEquipment(root field) {
	g.BagSize = root.get("bag").object("#Bag").get("size").formula()
	g.Slots = each(root.get("slots").keyed(), func(f field) registry.Slot {
		return registry.Slot{ID: f.Key, Name: f.object("#Slot").get("name").text(f.Key)}
	})
	if f := root.get("loadouts"); f.given() {
		setting := registry.Entry{Kind: registry.Setting, ID: registry.Loadout, Name: "Loadout", Options: each(f.items(), field.name)}
		finishOptions(&setting, f)
		g.Loadouts.ID = setting.ID
		g.declare(setting, field{reader: f.reader})
	}
}
