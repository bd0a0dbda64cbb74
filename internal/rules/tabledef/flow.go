package tabledef

import (
	"slices"
	"strings"
)

// always reports whether a condition is absent or always holds. One that failed to parse counts too, so that it causes no second message.
func always(f *Formula) bool {
	if f == nil || f.Expr == nil {
		return true
	}
	value, fixed := f.Expr.Fixed()
	return fixed && !value.IsZero()
}

func never(f *Formula) bool {
	if f == nil {
		return false
	}
	value, fixed := f.Expr.Fixed()
	return fixed && value.IsZero()
}

// openExits are those that could be taken.
func (p *Phase) openExits() (open []Exit) {
	for _, exit := range p.Next {
		if !never(exit.When) {
			open = append(open, exit)
		}
		if always(exit.When) {
			break
		}
	}
	return open
}

// reachability says, for each phase, which phases it can lead to through one exit or more. The place after the last phase is End.
func (t *Table) reachability() [][]bool {
	leads := make([][]bool, len(t.Phases))
	for from := range leads {
		leads[from] = make([]bool, len(t.Phases)+1)
		for _, exit := range t.Phases[from].openExits() {
			leads[from][exit.To.Index] = true
		}
	}
	for via := range leads {
		for from := range leads {
			for to := 0; leads[from][via] && to < len(leads[via]); to++ {
				leads[from][to] = leads[from][to] || leads[via][to]
			}
		}
	}
	return leads
}

// checkFlow finds the ways in which a round of a table that has no other problem could never end.
func (l *linker) checkFlow() {
	t, leads := l.table, l.table.reachability()
	judged := make([]bool, len(t.Phases))
	for i := range t.Phases {
		path := t.pathOf(partOf(PhasePart, i))
		l.checkTurnEnds(path.To("turn", "who"), t.Phases[i].Turn)
		loop, leaves := loopThrough(leads, i)
		repeats := slices.ContainsFunc(t.Phases[i].openExits(), func(e Exit) bool { return e.To.Index == i })
		switch first := len(loop) > 0 && loop[0] == i; {
		case judged[i]:
			continue
		case first && !leaves:
			l.Report(path.To("next"), "this phase has no way out: no exit from %s leads on to %q", t.phaseList(loop), End)
		case first && !l.canChangeCourse(loop):
			l.reportStuck(path, loop)
		case repeats && !l.canChangeCourse([]int{i}):
			l.reportStuck(path, []int{i})
			continue
		default:
			continue
		}
		for _, member := range loop {
			judged[member] = true
		}
	}
}

// loopThrough lists the phases that can both follow a phase and lead back to it, and says whether anything else can follow it.
func loopThrough(leads [][]bool, phase int) (loop []int, leaves bool) {
	for to, reached := range leads[phase] {
		if reached && to < len(leads) && leads[to][phase] {
			loop = append(loop, to)
		} else if reached {
			leaves = true
		}
	}
	return loop, leaves
}

func (t *Table) phaseList(places []int) string {
	var ids []string
	for _, place := range places {
		ids = append(ids, t.Phases[place].ID)
	}
	return strings.Join(ids, ", ")
}

func (l *linker) reportStuck(path Path, loop []int) {
	l.Report(path.To("next"), "this phase has no way out once it repeats: no step or move of %s changes anything that the exits read", l.table.phaseList(loop))
}

func (l *linker) checkTurnEnds(path Path, turn *Turn) {
	if turn == nil || never(turn.Who) {
		return
	}
	changes := changeSet{}
	changes.addTurn(l.table, turn)
	if !changes.hasAny(l.sources(turn.Who)) {
		l.Report(path, "the turns have no way out: they go on while this holds at any seat, and none of their moves changes what it reads; for one move each, add && !moved")
	}
}

// canChangeCourse reports whether some phases change anything that their exits read.
func (l *linker) canChangeCourse(loop []int) bool {
	changes := changeSet{}
	var conditions []*Formula
	for _, place := range loop {
		p := &l.table.Phases[place]
		changes.addSteps(p.Do)
		changes.addTurn(l.table, p.Turn)
		for _, exit := range p.openExits() {
			conditions = append(conditions, exit.When)
		}
	}
	return changes.hasAny(l.sources(conditions...))
}

// changeSet holds the words, variables and zones that may change, and the moves that have been counted.
type changeSet map[Part]bool

func (c changeSet) hasAny(parts []Part) bool {
	return slices.ContainsFunc(parts, func(p Part) bool { return c[p] })
}

func (c changeSet) addTurn(t *Table, turn *Turn) {
	if turn == nil {
		return
	}
	c[MovedWord] = true
	for _, ref := range turn.Moves {
		if move := partOf(MovePart, ref.Index); !c[move] {
			c[move] = true
			c.addSteps(t.Moves[ref.Index].Do)
		}
	}
}

func (c changeSet) addSteps(steps []Step) {
	for i := range steps {
		switch s := &steps[i]; s.Verb {
		case SetVerb:
			for _, set := range s.Sets {
				c[partOf(VariablePart, set.Of.Index)] = true
			}
		case StakeVerb, AwardVerb:
			c[StackWord], c[StakedWord], c[PotWord] = true, true, true
		case SpendVerb:
			c[StackWord] = true
		case DealVerb:
			c[partOf(ZonePart, s.Of.Index)] = true
			if s.From.ID != "" {
				c[partOf(ZonePart, s.From.Index)] = true
			}
		default:
		}
	}
}
