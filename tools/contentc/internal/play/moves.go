package play

import (
	"cmp"
	"fmt"
	"strings"

	"cuelang.org/go/cue/literal"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/rules/duration"
	"example.com/tickless/internal/rules/formula"
)

// move is a step of a test, as text. It names entries by id, so it outlives a reload.
type move struct{ verb, subject, argument string }

func waiting(verb string, length registry.Millis) move {
	return move{verb: verb, subject: duration.Mixed(length)}
}

// targetsOf returns the kinds of entry that a verb takes.
func targetsOf(verb string) registry.KindSet {
	if op, isOp := registry.ParseOp(verb); isOp {
		return op.Kinds()
	}
	return map[string]registry.KindSet{
		"stop": registry.Of(registry.Action), "set": registry.Quantities | registry.Buyable, "fight": registry.Foes | registry.Dungeons,
		"use": registry.Items, "equip": registry.Items, "unequip": registry.Items,
	}[verb]
}

// tolerance is the relative error that the rules allow time and bulk purchases.
const tolerance = "1e-20"

func (m move) step(game *registry.Game) (step compile.Step, err error) {
	step.Verb = m.verb
	scope := game.Scope()
	check := func(text string) compile.Check {
		return compile.Check{Formula: registry.Formula{Text: text, Expr: scope.Formula(nil, text)}}
	}
	switch m.verb {
	case "wait", "away":
		step.Duration, err = compile.Duration(m.subject)
	case "set":
		step.Set = []compile.Assignment{compile.Assign(scope, nil, m.subject, m.argument)}
	case "said":
		step.Said = m.subject
	case "expect":
		step.Expect, step.Within = []compile.Expectation{{Actual: check(m.subject), Wanted: check(m.argument)}}, decimal.MustParse(tolerance)
	default:
		scope.Entry(nil, m.subject, targetsOf(m.verb))
		step.Target, err = m.subject, m.readArgument(&step)
	}
	if problems := scope.Problems(); len(problems) > 0 {
		return step, problems[0]
	}
	return step, err
}

func (m move) readArgument(step *compile.Step) error {
	number, isNumber := decimal.Zero, false
	if expr, err := formula.Parse(m.argument); err == nil {
		number, isNumber = expr.Fixed()
	}
	switch {
	case m.verb == "choose" && isNumber:
		step.Value = number
	case m.verb == "choose":
		return fmt.Errorf("give the number or the option too, as in: choose %s 5", m.subject)
	case (m.verb == "equip" || m.verb == "unequip") && m.argument == "":
		step.Verb, step.On = "toggle", new(m.verb == "equip")
	case m.verb == "equip" || m.verb == "unequip":
		return fmt.Errorf("%s takes only an id", m.verb)
	case m.argument == "":
	case m.verb == "unqueue" && isNumber:
		step.Value = number
	case m.verb == "unqueue":
		return fmt.Errorf("%.40q is not a place in the queue", m.argument)
	case m.verb == "toggle" && (m.argument == "on" || m.argument == "off"):
		step.On = new(m.argument == "on")
	case m.verb == "toggle":
		return fmt.Errorf("%.40q is neither on nor off", m.argument)
	case m.argument == "max":
		step.Max = true
	case isNumber && number.IsWhole() && number.Sign() > 0:
		step.Count = number
	default:
		return fmt.Errorf("%.40q is not a count: give a whole number from 1, or max", m.argument)
	}
	return nil
}

// String is the step in CUE.
func (m move) String() string {
	subject, argument := literal.String.Quote(m.subject), literal.String.Quote(m.argument)
	if number, err := decimal.Parse(m.argument); err == nil && !strings.Contains(number.String(), "e") {
		argument = number.String()
	}
	switch {
	case m.verb == "set":
		return fmt.Sprintf("{set: %s: %s}", subject, argument)
	case m.verb == "expect":
		return fmt.Sprintf("{expect: {%s: %s}, within: %s}", subject, argument, tolerance)
	case m.argument == "":
		return fmt.Sprintf("{%s: %s}", m.verb, subject)
	case m.verb == "toggle":
		return fmt.Sprintf("{toggle: %s, on: %t}", subject, m.argument == "on")
	default:
		return fmt.Sprintf("{%s: %s, %s: %s}", m.verb, subject, cmp.Or(map[string]string{"choose": "value", "unqueue": "value"}[m.verb], "count"), argument)
	}
}
