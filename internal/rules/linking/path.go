package linking

import (
	"slices"
	"strconv"
	"strings"

	"example.com/tickless/internal/rules/formula"
)

// Path is a place in a game, in the designer's words: field names, keys, and
// places in lists written as numbers from 0.
type Path []string

// To returns the path that goes on from p.
func (p Path) To(steps ...string) Path { return slices.Concat(p, steps) }

// At returns the path of an item of the list at p.
func (p Path) At(index int) Path { return p.To(strconv.Itoa(index)) }

// String gives, for example, upgrades.pick.effects[0].mul.
func (p Path) String() string {
	var text strings.Builder
	for i, step := range p {
		if i > 0 && step != "" && strings.Trim(step, "0123456789") == "" {
			text.WriteString("[" + step + "]")
			continue
		}
		if i > 0 {
			text.WriteByte('.')
		}
		if !formula.IsName(step) {
			step = strconv.Quote(step)
		}
		text.WriteString(step)
	}
	return text.String()
}

// Problem is one reason why a game is not valid.
type Problem struct {
	Path Path
	// Start and End are byte offsets in the formula at Path. They are equal
	// when the problem is not about a part of one.
	Start, End int
	Message    string
	// Other is the second place of a problem that two places make together.
	Other Path
	// Undeclared is the id, if the problem is one that no entry has.
	Undeclared string
}

func (p Problem) Error() string {
	if len(p.Path) == 0 {
		return p.Message
	}
	return p.Path.String() + ": " + p.Message
}
