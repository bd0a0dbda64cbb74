package inspect

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/explain"
)

var units = map[explain.Part]string{explain.Rate: "/s", explain.Production: "/s", explain.Consumption: "/s", explain.Duration: "s"}

// heading begins a paragraph.
func (p *page) heading(format string, args ...any) {
	if len(p.rows) > 0 {
		p.Row("")
	}
	p.Row(fmt.Sprintf(format, args...))
}

// total is what a number comes to: "5", or "2 to 7".
func total(b *explain.Breakdown) string {
	if b.Max == nil || b.Max.Total == b.Total {
		return Number(b.Total)
	}
	return Number(b.Total) + " to " + Number(b.Max.Total)
}

func (p *page) breakdown(name string, b *explain.Breakdown) {
	p.heading("%s = %s%s", name, total(b), units[b.Part])
	if b.Part == explain.Rate {
		p.sources(b)
		return
	}
	p.base(b)
	p.effects(b)
	for end := b; end != nil; end = end.Max {
		if end.Each != end.Raw {
			p.Row("  = "+Number(end.Each), "rounded or bounded", "from "+Number(end.Raw), "")
		}
	}
	if b.Part == explain.Production || b.Part == explain.Consumption {
		p.Row("  = "+Number(b.Each), "each", "", "")
		p.Row("  × "+Number(b.Units), "at work", "", "")
	}
	if b.Held != nil && *b.Held != b.Total {
		p.Row("  It is held at " + Number(*b.Held) + " until its next refresh.")
	}
	p.idleEffects(b.Number)
}

func percent(share decimal.Decimal) string { return Number(share.Shift(2)) + "%" }

// outcomes shows how likely each outcome of an action is, and what it brings.
func (p *page) outcomes(action int) {
	e := &p.Game.Entries[action]
	p.heading("%s.outcomes, of which one is drawn", e.ID)
	for i, chance := range p.Chances(p.state, action) {
		weight := strings.TrimSuffix("weight "+Number(chance.Weight.Value)+"; "+p.working(&chance.Weight), "; ")
		p.Row("    "+percent(chance.Share), p.result(explain.Number{Entry: action, Outcome: i + 1}, &e.Outcomes[i]), weight, p.place(chance.Weight.Path))
	}
}

func (p *page) rolls(action int) {
	e := &p.Game.Entries[action]
	p.heading("%s.rolls, each with its own chance", e.ID)
	for i, chance := range p.Rolls(p.state, action) {
		p.Row("    "+percent(chance.Share), p.result(explain.Number{Entry: action, Roll: i + 1}, &e.Rolls[i]), p.working(&chance.Weight), p.place(chance.Weight.Path))
	}
}

// Amounts says what each of a list comes to, as in "2 to 7 ore". The number says which list it is.
func Amounts(explainer *explain.Explainer, state explain.State, n explain.Number, amounts []registry.Amount) (texts []string) {
	for _, amount := range amounts {
		n.Of = amount.Of.Index
		b, _ := explainer.Explain(state, n)
		texts = append(texts, total(&b)+" "+amount.Of.ID)
	}
	return texts
}

// result says what the outcome or roll of a number does.
func (p *page) result(n explain.Number, outcome *registry.Outcome) string {
	n.Part = explain.Gain
	does := Amounts(p.Explainer, p.state, n, outcome.Gain)
	n.Part = explain.Take
	for _, take := range Amounts(p.Explainer, p.state, n, outcome.Takes) {
		does = append(does, "takes "+take)
	}
	for _, set := range outcome.Sets {
		does = append(does, "sets "+set.Of.ID+" to "+p.read(set.Formula.Expr))
	}
	for _, buff := range outcome.Starts {
		does = append(does, "starts "+buff.ID)
	}
	if outcome.Say != nil {
		does = append(does, "says a line")
	}
	return strings.TrimPrefix(outcome.Name+": "+cmp.Or(strings.Join(does, ", "), "nothing"), ": ")
}

func (p *page) sources(b *explain.Breakdown) {
	for _, source := range b.Sources {
		share, _ := source.Total.Shift(2).Div(b.Total)
		how := fmt.Sprintf("%s × %s, %s%%", Number(source.Units), Number(source.Each), Number(share.RoundDigits(3)))
		p.line("+", source.Total, p.Game.Entries[source.Entry].ID, how, source.Base.Path)
	}
	net := decimal.Zero
	for _, rate := range p.player.NetRates(nil) {
		if rate.Entry == b.Entry {
			net = rate.Amount
		}
	}
	if Number(net) != Number(b.Total) {
		p.Row("  With consumption, shortages and caps, it changes by " + Number(net) + "/s.")
	}
}

func (p *page) base(b *explain.Breakdown) {
	if b.Max != nil && b.Max.Base.Text != b.Base.Text {
		p.line(" ", *b.Drawn, "least", p.working(&b.Base), b.Base.Path)
		p.line(" ", *b.Max.Drawn, "most", p.working(&b.Max.Base), b.Max.Base.Path)
		return
	}
	if b.Lookup != nil {
		p.line(" ", b.Base.Value, "table", fmt.Sprintf("at %s: %s", Number(b.Lookup.Value), p.working(b.Lookup)), b.Base.Path)
		steps := p.Game.Entries[b.Entry].Steps
		if next := registry.Row(steps, b.Lookup.Value) + 1; next < len(steps) {
			p.Row(fmt.Sprintf("  The table gives %s from %s.", Number(steps[next].Result), Number(steps[next].From)))
		}
		return
	}
	p.line(" ", *cmp.Or(b.Drawn, &b.Base.Value), "base", p.working(&b.Base), b.Base.Path)
	if b.Growth != nil {
		rise, _ := b.Growth.Value.Pow(b.Rises)
		p.line("×", rise, "growth", p.repeated(b.Growth, "^", b.Rises), b.Growth.Path)
	}
}

func (p *page) effects(b *explain.Breakdown) {
	for _, effect := range b.Effects {
		if effect.Add != nil {
			p.line("+", effect.Added, p.Game.Entries[effect.Owner].ID, p.repeated(effect.Add, " × ", effect.Strength), effect.Add.Path)
		}
	}
	for _, effect := range b.Effects {
		if effect.Mul != nil {
			p.line("×", effect.Factor, p.Game.Entries[effect.Owner].ID, p.repeated(effect.Mul, "^", effect.Strength), effect.Mul.Path)
		}
	}
	for _, effect := range b.Effects {
		if effect.Pow != nil {
			p.line("^", effect.Exponent, p.Game.Entries[effect.Owner].ID, p.repeated(effect.Pow, "^", effect.Strength), effect.Pow.Path)
		}
	}
}

// repeated is the working of a term that counts n times.
func (p *page) repeated(t *explain.Term, operator string, n decimal.Decimal) string {
	if n == decimal.One {
		return p.working(t)
	}
	return strings.TrimSuffix(Number(t.Value)+operator+Number(n)+"; "+p.working(t), "; ")
}

func (p *page) idleEffects(n explain.Number) {
	const mostNamed = 5
	idle := p.Idle(p.state, n)
	var names []string
	for _, effect := range idle {
		owner := &p.Game.Entries[effect.Owner]
		names = append(names, owner.ID)
		if p.idle {
			p.idleEffect(owner, effect)
		}
	}
	if len(names) > mostNamed {
		names = append(names[:mostNamed], fmt.Sprintf("%d more", len(names)-mostNamed))
	}
	if len(idle) > 0 && !p.idle {
		p.Row("  Not in force: " + english.WordSeries(names, "and") + ".")
	}
}

func (p *page) idleEffect(owner *registry.Entry, effect registry.OwnedEffect) {
	p.Row("    not in force", owner.ID, Effect(effect.Effect), p.place(owner.Path().To("effects").At(effect.Place)))
}

// Effect says what an effect does to its targets: "+1 ×2".
func Effect(effect *registry.Effect) string {
	var parts []string
	if effect.Add != nil {
		parts = append(parts, "+"+Operand(effect.Add))
	}
	if effect.Mul != nil {
		parts = append(parts, "×"+Operand(effect.Mul))
	}
	if effect.Pow != nil {
		parts = append(parts, "^"+Operand(effect.Pow))
	}
	return strings.Join(parts, " ")
}

// Operand is a formula's text, in brackets unless it is a single number or name.
func Operand(f *registry.Formula) string {
	if len(f.Expr.Args) > 0 {
		return "(" + f.Text + ")"
	}
	return f.Text
}
