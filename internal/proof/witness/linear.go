package witness

import (
	"errors"
	"fmt"
	"time"

	"github.com/anishathalye/porcupine"
)

// ErrNotLinear means that no order of the commands explains what was heard.
var ErrNotLinear = errors.New("the history is not linearizable")

// searchLimit ends a search that a broken history can make endless. Running out is a failure too.
const searchLimit = time.Minute

type register struct {
	purse
	revision int64
}

var model = porcupine.Model{
	Init: func() any { return register{} },
	Step: func(state, input, _ any) (bool, any) {
		r := state.(register)
		if s, isSight := input.(*Sight); isSight {
			return r.revision <= s.Revision && r.matches(s), register{r.purse, s.Revision}
		}
		c := input.(*Command)
		next, refusal := r.after(c.Move)
		return r.revision < c.revision() && refusal == c.answers[0].Refusal, register{next, c.revision()}
	},
}

// Linearize has porcupine search for one order of a finished history. A command
// lasts from its first sending to its first answer, across any resends.
func (h *History) Linearize() error {
	var operations []porcupine.Operation
	for _, c := range h.commands {
		if len(c.answers) == 0 {
			return fmt.Errorf("player %s: %w: %s", h.Player, ErrUnanswered, c)
		}
		operations = append(operations, porcupine.Operation{Input: c, Call: c.sent, Return: c.answers[0].heard})
	}
	for _, s := range h.sights {
		operations = append(operations, porcupine.Operation{Input: s, Call: s.Since, Return: s.heard})
	}
	if result := porcupine.CheckOperationsTimeout(model, operations, searchLimit); result != porcupine.Ok {
		return fmt.Errorf("player %s: %w: porcupine says %s of %d operations", h.Player, ErrNotLinear, result, len(operations))
	}
	return nil
}
