package core

import (
	"slices"

	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// say writes a line into the log, if there is one. A line that is there already moves to the end.
func (p *Player) say(line *rules.Line) {
	if line == nil {
		return
	}
	p.sheet.Raise(p.rules.Said, decimal.One)
	p.sheet.Raise(line.Times, decimal.One)
	p.sheet.Set(line.Turn, p.sheet.Of(p.rules.Said))
	for i, number := range line.Numbers {
		p.sheet.Set(number, p.read(line.Formulas[i]))
	}
}

// LogLength is the most lines that Log returns.
const LogLength = 200

// Said is a line of the log.
type Said struct {
	// Line tells it from the game's other lines, and Entry is the place in the registry's Entries of what says it.
	Line, Entry int
	Text        *registry.Line
	// Turn is how many lines had been said in all when it last was, and Times how often it has been.
	Turn, Times decimal.Decimal
	// Numbers are those that it last had.
	Numbers []decimal.Decimal
}

// LinesSaid counts all lines that have been said, repeats included.
func (p *Player) LinesSaid() decimal.Decimal { return p.sheet.Of(p.rules.Said) }

// Log returns the latest of the lines that have been said since LinesSaid was some number, oldest first.
func (p *Player) Log(since decimal.Decimal) (log []Said) {
	for i, line := range p.rules.Lines {
		said := Said{Line: i, Entry: line.Entry, Text: line.Line, Turn: p.sheet.Of(line.Turn), Times: p.sheet.Of(line.Times)}
		if !since.Less(said.Turn) {
			continue
		}
		for _, number := range line.Numbers {
			said.Numbers = append(said.Numbers, p.sheet.Of(number))
		}
		log = append(log, said)
	}
	slices.SortStableFunc(log, func(a, b Said) int { return a.Turn.Cmp(b.Turn) })
	return log[max(len(log)-LogLength, 0):]
}
