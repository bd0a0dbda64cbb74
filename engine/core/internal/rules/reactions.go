package rules

import (
	"slices"

	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/registry"
)

// Reactions are the automations that one cause sets off, in order. Each has an alarm of its own here.
type Reactions struct {
	Alarms
	List []*Automation
}

// Exist reports whether any automation lists the cause.
func (r *Reactions) Exist() bool { return len(r.List) > 0 }

func (l *lowering) react(a *Automation, to *Reactions, sign sheet.Input) {
	a.Signs = append(a.Signs, sign.Cell())
	if !to.Exist() {
		l.causes = append(l.causes, to)
	}
	to.List = append(to.List, a)
}

func (l *lowering) defineReaction(a *Automation, causes []registry.Cause) {
	l.Reacting = append(l.Reacting, a)
	for _, cause := range causes {
		if cause.Event == registry.Turn {
			l.react(a, &l.Calendar.Turned[cause.Period], sheet.Input{})
			l.followTurns()
			continue
		}
		switch e := l.Entries[cause.Entry]; cause.Event {
		case registry.BuffStart:
			l.react(a, &e.Buff.Started, e.Buff.Active)
		case registry.BuffEnd:
			l.react(a, &e.Buff.Ended, e.Buff.Active)
		default:
			l.react(a, &e.Action.Completed, e.Action.Count)
		}
	}
}

// setReactionAlarms also tells each action which of its buffs anything reacts to.
func (l *lowering) setReactionAlarms() {
	for _, a := range l.Reacting {
		a.Gate = l.gate(a.Deal, a.switchedOn(), a.When)
	}
	for _, cause := range l.causes {
		cause.Alarms = l.alarmed(len(cause.List), func(i int) []*Expr { return cause.List[i].Gate.Conditions })
	}
	l.ReactsToRealTime = l.Calendar.LastDay.Exists() || slices.ContainsFunc(l.RealBuffs, (*Buff).isHeeded)
	for _, e := range l.Entries {
		if a := e.Action; a != nil {
			a.Heeded = slices.DeleteFunc(a.buffs(), func(b *Buff) bool { return !b.isHeeded() })
			slices.SortFunc(a.Heeded, func(x, y *Buff) int { return x.Entry - y.Entry })
			a.Heeded = slices.Compact(a.Heeded)
		}
	}
}

func (b *Buff) isHeeded() bool { return b.Started.Exist() || b.Ended.Exist() }

// buffs lists those that a completion may stop or start.
func (a *Action) buffs() []*Buff {
	buffs := slices.Clone(a.Stops)
	for _, r := range a.Results {
		buffs = append(buffs, r.Starts...)
	}
	return buffs
}

// Reactions lists the automations that a completion may set off directly.
func (a *Action) Reactions() []*Automation {
	all := slices.Clone(a.Completed.List)
	for _, b := range a.Heeded {
		all = slices.Concat(all, b.Started.List, b.Ended.List)
	}
	return all
}

func (a *Automation) switchedOn() *Expr {
	if a.Switch.Exists() {
		return a.Switch.Expr()
	}
	return one
}
