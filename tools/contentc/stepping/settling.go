package stepping

import (
	"fmt"
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/formula"
	"example.com/tickless/engine/registry"
)

// settlers are the operations at which it is worth asking whether a number comes to rest.
var settlers = []formula.Op{formula.If, formula.Min, formula.Max, formula.Div, formula.Pow, formula.Sqrt, formula.Cbrt, formula.Exp, formula.Ln, formula.Log10}

// soften limits the stops of a curve that runs into a cap, a min or a max: the engine steps only until it does.
func (a *analysis) soften(at spot, m motion) motion {
	if m.curves == nil || m.flow == nil || !slices.Contains(settlers, at.part.Op) {
		return m
	}
	if after := a.settlesAfter(at.part); after > 0 {
		m.curves = a.caused(at, nil, a.absence/max(1, after/a.Tick), "")
		m.curves.passing = true
		m.curves.cause.Message = fmt.Sprintf("%.60s has no closed form until it comes to rest, so %s every tick until then: within %s with one of each generator",
			at.formula.Text[at.part.Start:at.part.End], engineSteps, Duration(after))
	}
	return m
}

// settlesAfter is the time from which a number that moves at first stands still, or 0 if there is none.
func (a *analysis) settlesAfter(e *formula.Expr) registry.Millis {
	if a.idlers == nil {
		a.imagineIdlers()
	}
	last := len(a.idlers) - 1
	end, known := a.idlers[last].eval(e)
	for i := last - 1; i >= 0 && known; i-- {
		if value, _ := a.idlers[i].eval(e); value != end {
			if i+1 == last {
				return 0
			}
			return a.idlers[i+1].time
		}
	}
	return 0
}

func (a *analysis) imagineIdlers() {
	spent := map[int]bool{}
	for i := range a.Entries {
		for _, input := range a.Entries[i].Consumes {
			spent[input.Of.Index] = true
		}
		if item := a.Entries[i].Buy; !item.IsZero() {
			for _, price := range a.Entries[item.Index].Cost {
				spent[price.Of.Index] = true
			}
		}
	}
	for time := registry.Millis(0); time < 2*max(a.absence, 1000); time = max(1000, 2*time) {
		a.idlers = append(a.idlers, &idler{analysis: a, time: time, spent: spent, known: map[subject]guess{}})
	}
}

// idler is an imagined player who has had one of everything for some time, and has done nothing.
type idler struct {
	*analysis
	time registry.Millis
	// spent marks the quantities that fall by themselves, and so may never rest.
	spent  map[int]bool
	known  map[subject]guess
	unsure bool
}

type guess struct {
	value  decimal.Decimal
	unsure bool
}

func (p *idler) eval(e *formula.Expr) (decimal.Decimal, bool) {
	p.unsure = false
	value := e.Eval(p)
	return value, !p.unsure
}

func (*idler) Fault(*formula.Expr) {}

func (p *idler) Read(r *formula.Reading) decimal.Decimal {
	key := subject{r.Measure, r.Index}
	g, ok := p.known[key]
	if !ok {
		outer := p.unsure
		p.known[key], p.unsure = guess{}, false // what feeds itself starts from nothing
		g.value = p.imagine(key)
		g.unsure, p.unsure = p.unsure, outer
		p.known[key] = g
	}
	p.unsure = p.unsure || g.unsure
	return g.value
}

func (p *idler) imagine(s subject) decimal.Decimal {
	seconds := decimal.New(p.time, -3)
	switch {
	case s.measure == formula.Time || s.measure == formula.Since:
		return seconds
	case !s.measure.NamesEntry() || s.measure == formula.Bought:
		return decimal.One
	case p.Entries[s.entry].Kind == registry.Value:
		return p.Imagine(s.entry, p.effects, p)
	case s.measure == formula.Rate || p.pulses[s.entry] != 0 || s.measure == formula.Own && p.spent[s.entry]:
		p.unsure = true
		return decimal.One
	case len(p.producers[s.entry]) == 0:
		return decimal.One
	}
	amount := decimal.Zero
	for _, source := range p.producers[s.entry] {
		amount = amount.Add(seconds.Mul(source.Formula.Expr.Eval(p.idlers[0])))
	}
	if limit := p.Entries[s.entry].Cap; limit != nil {
		return decimal.Min(amount, limit.Expr.Eval(p))
	}
	return amount
}
