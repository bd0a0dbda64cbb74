package runner

import (
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/design/compile"
)

// Wording writes out a line of the log as a test expects it: whole numbers in full, and others to six digits.
func Wording(said core.Said) string {
	const digits = 6
	var figures []string
	for _, number := range said.Numbers {
		if !number.IsWhole() {
			number = number.RoundDigits(digits)
		}
		figures = append(figures, number.String())
	}
	return said.Text.Live.Fill(figures)
}

// LastSaid is the Wording of the line with which a player's log ends. It is empty if nothing has been said.
func LastSaid(player *core.Player) string {
	if log := player.Log(decimal.Zero); len(log) > 0 {
		return Wording(log[len(log)-1])
	}
	return ""
}

func (p *playing) expectSaid(step compile.Step) {
	switch last := LastSaid(p.player); last {
	case step.Said:
	case "":
		p.fail(step.Path, "expected the log to end with %q, but nothing has been said", step.Said)
	default:
		p.fail(step.Path, "expected the log to end with %q, but it ends with %q", step.Said, last)
	}
}
