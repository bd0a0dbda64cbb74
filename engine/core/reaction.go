package core

import (
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
)

// mostReactions is how many reactions one completion or turn can set off, through all that follow from them. The rest are skipped.
const mostReactions = 100_000

// reacting is what is known of the reactions under way. None of it outlasts a tick or a command.
type reacting struct {
	// causes holds what has happened, and has yet to be reacted to.
	causes []*rules.Reactions
	// depth counts the reactions that are under way within each other, and tried all since the outermost began.
	depth, tried int
	// disturbed lists the timed actions that reactions have started or stopped in this tick.
	disturbed []disturbance
}

type disturbance struct {
	action  *rules.Action
	started bool
}

func (p *Player) noteCause(reactions *rules.Reactions) {
	if reactions.Exist() {
		p.causes = append(p.causes, reactions)
	}
}

// react tries the reactions to the causes from a place on, and forgets those causes.
// A timed action that has just completed, if one is given, is stopped before the first that may act.
func (p *Player) react(first int, completed *rules.Action) {
	for cause, end := first, len(p.causes); cause < end; cause++ {
		reactions := p.causes[cause]
		for i := p.awake(reactions.Alarms, 0); i >= 0; i = p.awake(reactions.Alarms, i+1) {
			if p.lookAt(&reactions.List[i].Gate, reactions.First+i) != open {
				continue
			}
			if completed != nil {
				p.halt(completed)
				completed = nil
			}
			p.tryReaction(reactions.List[i])
		}
	}
	p.causes = p.causes[:first]
}

func (p *Player) tryReaction(a *rules.Automation) {
	if p.depth == 0 {
		p.tried = 0
	}
	if p.tried == mostReactions {
		return
	}
	p.tried++
	p.depth++
	before := p.enter()
	p.partOfCommand = p.joinsCommand(a, &before.outer)
	refusal := p.attemptAutomation(a).Refusal
	p.leave(before, refusal == Accepted && !p.faulted)
	p.depth--
}

// savepoint is how things stood before an attempt that may lie within another.
type savepoint struct {
	outer     attempt
	mark      ledger.Mark
	nested    bool
	disturbed int
}

// enter starts an attempt that the game makes by itself.
func (p *Player) enter() savepoint {
	before := savepoint{p.attempt, p.ledger.Mark(), p.ledger.IsOpen(), len(p.disturbed)}
	if !before.nested {
		p.ledger.Begin()
	}
	p.attempt = attempt{rehearsing: p.rehearsing, blind: p.blind}
	return before
}

// leave keeps the changes since enter, or takes them all back.
func (p *Player) leave(before savepoint, keep bool) {
	drawing, drawnAfter, joins := p.drawing, p.drawnAfter, p.partOfCommand
	p.attempt = before.outer
	if !keep {
		p.ledger.Undo(before.mark)
		p.disturbed = p.disturbed[:before.disturbed]
	}
	if !before.nested {
		p.ledger.Commit()
	}
	if !keep {
		return
	}
	if joins {
		p.join(drawing)
	} else {
		p.hear(drawing)
	}
	p.hearAll(drawnAfter)
}

func (p *Player) disturb(a *rules.Action, started bool) {
	if p.depth > 0 {
		p.disturbed = append(p.disturbed, disturbance{a, started})
	}
}

// isDisturbed reports whether a reaction since a place in the list has started or stopped an action, or started another of its group.
func (p *Player) isDisturbed(a *rules.Action, since int) bool {
	for _, d := range p.disturbed[since:] {
		if d.action == a || d.started && d.action.IsRival(a) {
			return true
		}
	}
	return false
}
