// Package linking holds what the linkers of a game and of its tables share:
// paths, problems, references, formulas as stored, and the checks on them.
package linking

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/internal/rules/formula"
)

const (
	// MaxIDLength is in bytes.
	MaxIDLength = 200
	// MaxDuration is a thousand years, so that sums of times stay far inside an int64.
	MaxDuration Millis = 1000 * 365 * 86_400_000
	maxHints           = 200
)

// Checker collects the problems of a game.
type Checker struct {
	Problems []Problem
	hints    int
}

// TakeHint reports whether one more spelling hint may be given. They are limited because each compares a word with every id.
func (c *Checker) TakeHint() bool {
	c.hints++
	return c.hints <= maxHints
}

// Add adds a problem.
func (c *Checker) Add(problem Problem) { c.Problems = append(c.Problems, problem) }

// Report adds a problem at a path.
func (c *Checker) Report(path Path, format string, args ...any) {
	c.Add(Problem{Path: path, Message: fmt.Sprintf(format, args...)})
}

// Missing is the problem that the struct at path lacks a field.
func Missing(path Path, field string) Problem {
	return Problem{Path: path, Message: fmt.Sprintf("the field %q is missing, and is required", field)}
}

// Require reports a required field unless it is there.
func (c *Checker) Require(path Path, field string, there bool) {
	if !there {
		c.Add(Missing(path, field))
	}
}

// CheckID reports an id that a formula could not name.
func (c *Checker) CheckID(path Path, id string) {
	switch {
	case !formula.IsName(id):
		c.Report(path, "%q is not a valid id: an id is a letter, then letters, digits or _", id)
	case len(id) > MaxIDLength:
		c.Report(path, "the id has %d bytes and the limit is %d", len(id), MaxIDLength)
	case formula.Reserved(id):
		c.Report(path, "%q is a reserved word of the formula language, so it cannot be an id", id)
	}
}

// CheckDuration says why a length of time is out of bounds, if it is.
func CheckDuration(length, least Millis) error {
	switch {
	case length < least:
		return fmt.Errorf("must be at least %dms", least)
	case length > MaxDuration:
		return errors.New("must be at most 1000 years")
	default:
		return nil
	}
}

// CheckDuration reports a length of time that is out of bounds, and returns whether it is fine.
func (c *Checker) CheckDuration(path Path, length, least Millis) bool {
	err := CheckDuration(length, least)
	if err != nil {
		c.Report(path, "%v", err)
	}
	return err == nil
}

// CheckMeta reports a `meta` that is not JSON.
func (c *Checker) CheckMeta(path Path, meta string) {
	if meta != "" && !jsontext.Value(meta).IsValid() {
		c.Report(path.To("meta"), "is not valid JSON")
	}
}

// ParseFormula sets f.Expr, which is nil after a mistake, and calls link on each of its readings.
func (c *Checker) ParseFormula(path Path, f *Formula, link func(*formula.Expr)) {
	var err error
	f.Expr, err = formula.Parse(f.Text)
	if mistake, ok := errors.AsType[*formula.Error](err); ok {
		c.Add(Problem{Path: path, Start: mistake.Start, End: mistake.End, Message: mistake.Message})
		return
	}
	// A wrong reading is reported where it first stands in the formula.
	wrong := map[formula.Reading]bool{}
	f.Expr.Walk(func(node *formula.Expr) {
		if node.Op != formula.Read {
			return
		}
		written, before := node.Reading, len(c.Problems)
		if wrong[written] {
			node.Reading.Index = Unresolved
			return
		}
		link(node)
		if len(c.Problems) > before {
			wrong[written] = true
		}
	})
}
