package compile

import (
	"slices"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/rules/tabledef"
)

// readPhases puts the phase that begins a round ahead of the others.
func readPhases(table field) []tabledef.Phase {
	parts, first := table.parts("phases"), table.get("first")
	phases := each(parts, readPhase)
	if !first.given() {
		return phases
	}
	at := first.oneOf("phase", first.name(), each(parts, func(f field) string { return f.Key }))
	if at < 0 {
		return phases
	}
	return slices.Concat(phases[at:at+1], phases[:at], phases[at+1:])
}

func readPhase(f field) tabledef.Phase {
	label, f := readLabel(f, "#Phase")
	return tabledef.Phase{
		Label: label, Do: each(f.get("do").items(), readTableStep), Turn: readTurn(f.get("turn")),
		Wait: f.get("wait").duration(0, 0), Next: readExits(f.get("next")),
	}
}

func readTurn(f field) *tabledef.Turn {
	f = f.object("#Turn")
	if !f.given() {
		return nil
	}
	return &tabledef.Turn{
		Who: orFormula(f.get("who").condition(), "!moved"), After: f.get("after").formula(), Together: f.get("together").flag(false),
		Moves: f.get("moves").refs(), Deadline: f.get("deadline").duration(30*second, 1), Default: f.get("default").refs(),
	}
}

func readExits(f field) []tabledef.Exit {
	switch {
	case !f.given():
		return nil
	case !f.is(`a phase, "end" or a list of exits`, source.String, source.List):
		return []tabledef.Exit{{To: registry.Ref{ID: standIn}}}
	case f.Kind == source.String:
		return []tabledef.Exit{{To: f.ref()}}
	default:
		return each(f.items(), readExit)
	}
}

func readExit(f field) tabledef.Exit {
	f = f.object("#Exit")
	return tabledef.Exit{When: f.get("when").condition(), To: f.get("to").ref()}
}

func readMove(f field) tabledef.Move {
	label, f := readLabel(f, "#Move")
	move := tabledef.Move{
		Label: label, Requires: f.get("requires").condition(), Secret: f.get("secret").flag(false), Do: each(f.get("do").items(), readTableStep),
	}
	if f.get("amount").given() {
		bounds := f.get("amount").object("#Bounds")
		move.Min, move.Max = orFormula(bounds.get("min").formula(), "0"), orFormula(bounds.get("max").formula(), standIn)
	}
	return move
}

var tableSteps = variants{what: "a step", definition: "#TableStep", shared: []string{"when", "each"}, options: map[string][]string{
	"set": nil, "stake": {"dead"}, "spend": nil, "gain": nil, "deal": {"to", "from", "at"}, "show": nil, "award": {"among", "after", "reveal", "first"},
}}

func readTableStep(f field) tabledef.Step {
	f = f.object("#TableStep")
	step := tabledef.Step{When: f.get("when").condition(), Each: f.get("each").condition()}
	switch verb := tableSteps.read(f); verb {
	case "set":
		step.Verb, step.Sets = tabledef.SetVerb, each(f.get(verb).keyed(), func(f field) registry.Amount {
			return registry.Amount{Of: registry.Ref{ID: f.Key}, Formula: f.condition()}
		})
	case "stake":
		step.Verb, step.Amount = tabledef.StakeVerb, f.get(verb).formula()
		step.Dead = f.get("dead").flag(false)
	case "spend":
		step.Verb, step.Amount = tabledef.SpendVerb, f.get(verb).formula()
	case "gain":
		step.Verb, step.Sets = tabledef.GainVerb, readFlows(f.get(verb), "a table can only give this", false)
	case "deal":
		step.Verb, step.Amount = tabledef.DealVerb, f.get(verb).formula()
		step.Of, step.From, step.At = f.need("to").ref(), f.get("from").ref(), f.get("at").formula()
	case "show":
		step.Verb, step.Of = tabledef.ShowVerb, f.get(verb).ref()
	case "award":
		step.Verb, step.Amount = tabledef.AwardVerb, f.get(verb).formula()
		step.Among, step.After = f.get("among").condition(), f.get("after").formula()
		step.Reveal, step.First = f.get("reveal").ref(), f.get("first").formula()
	}
	return step
}
