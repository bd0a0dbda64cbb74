package runner

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/rules/duration"
	"example.com/tickless/internal/rules/table"
	"example.com/tickless/internal/rules/tabledef"
)

func (p *playing) view(t *table.Table) *table.TableView {
	return t.View(func(id table.Player) string { return p.party[id-1].name })
}

// seatOf finds what all see of a player's seat. If they have none, the test fails.
func (p *playing) seatOf(t *table.Table, name string, path registry.Path) *table.SeatView {
	for _, seat := range p.view(t).Seats {
		if seat.Name == name {
			return &seat
		}
	}
	p.fail(path, "%s does not sit at %s%s", name, t.Rules().ID, p.situation(t))
	return nil
}

// shownSeatOf is seatOf, but also finds the seat of one who has departed.
func (p *playing) shownSeatOf(t *table.Table, name string, path registry.Path) *table.SeatView {
	for _, seat := range p.view(t).Departed {
		if seat.Name == name && !t.Sits(p.named(name).id) {
			return &seat
		}
	}
	return p.seatOf(t, name, path)
}

// situation says what a table is waiting for, to end a message with.
func (p *playing) situation(t *table.Table) string {
	view, rules := p.view(t), t.Rules()
	switch left := duration.Format(view.Due - p.player.Now()); {
	case t.Closed():
		return fmt.Sprintf("; the table has closed (players go home after missing %d deadlines, or with a stack under %d)", rules.Misses, rules.Stay)
	case view.Status == "waiting":
		return fmt.Sprintf("; the table is waiting, with %d of the %d players that a round needs", present(view), rules.Seats.Min)
	case view.Status == "pausing":
		return fmt.Sprintf("; the table pauses for another %s", left)
	case len(moving(view)) == 0:
		return fmt.Sprintf("; the phase %s lingers for another %s", view.Phase, left)
	default:
		return fmt.Sprintf("; the phase %s waits for %s", view.Phase, strings.Join(moving(view), ", "))
	}
}

// look checks a step against the views that the server would send, and nothing else.
func (p *playing) look(t *table.Table, step compile.Step) {
	view, own, path := p.view(t), t.Own(p.id), step.Path.To(step.Verb)
	switch step.Verb {
	case "phase":
		if step.Target != view.Status {
			p.compare(path, step.Target, cmp.Or(view.Phase, view.Status))
		}
	case "moving":
		p.compareSets(path, step.Names, moving(view))
	case "offers":
		if p.seatOf(t, p.name, step.Path) != nil && own != nil {
			p.compareSets(path, step.Names, offers(own))
		}
	default:
		for _, s := range step.Sees {
			if seen, ok := p.sight(t, s); ok {
				p.compare(s.Path, s.Wanted, seen)
			}
		}
	}
}

func (p *playing) compare(path registry.Path, wanted, actual string) {
	if wanted != actual {
		p.fail(path, "expected %q, got %q", wanted, actual)
	}
}

func (p *playing) compareSets(path registry.Path, wanted, actual []string) {
	if !slices.Equal(slices.Sorted(slices.Values(wanted)), slices.Sorted(slices.Values(actual))) {
		p.fail(path, "expected %q, got %q", wanted, actual)
	}
}

func moving(view *table.TableView) (names []string) {
	for _, seat := range view.Seats {
		if seat.Moving {
			names = append(names, seat.Name)
		}
	}
	return names
}

// present counts the seats that do not sit out.
func present(view *table.TableView) (count int) {
	for _, seat := range view.Seats {
		if seat.OutUntil == 0 {
			count++
		}
	}
	return count
}

func offers(own *table.OwnView) (moves []string) {
	for _, option := range own.Moves {
		if option.Min != nil {
			option.Move += fmt.Sprintf(" %v..%v", option.Min, option.Max)
		}
		moves = append(moves, option.Move)
	}
	return moves
}

// sight says what the player whose step it is sees of one part.
func (p *playing) sight(t *table.Table, s compile.Sighting) (string, bool) {
	if view := p.view(t); s.Part == "pot" {
		return view.Pot.String(), true
	} else if s.Of == "" {
		return shown(t.Rules(), s.Part, view.Shown), true
	}
	seat, own := p.shownSeatOf(t, s.Of, s.Path), &table.OwnView{}
	if seat == nil {
		return "", false
	}
	if s.Of == p.name {
		own = cmp.Or(t.Own(p.id), own)
	}
	switch s.Part {
	case "stack":
		return seat.Stack.String(), true
	case "staked":
		return seat.Staked.String(), true
	case "moved":
		return describeMove(cmp.Or(own.Last, seat.Last)), true
	default:
		return shown(t.Rules(), s.Part, own.Shown, seat.Shown), true
	}
}

// shown gives a part as text, from the first of the layers that has it.
func shown(rules *registry.Table, id string, layers ...*table.Shown) string {
	for _, layer := range layers {
		if layer == nil {
			continue
		}
		if number, ok := layer.Numbers[id]; ok {
			return number.String()
		}
		if hand, ok := layer.Hands[id]; ok {
			return hand
		}
		if cards, ok := layer.Cards[id]; ok {
			return describeCards(cards)
		}
	}
	if slices.ContainsFunc(rules.Zones, func(z tabledef.Zone) bool { return z.ID == id }) {
		return "" // A view leaves out only a zone that is empty.
	}
	return compile.Hidden
}

func describeCards(cards []string) string {
	names := make([]string, len(cards))
	for i, card := range cards {
		names[i] = cmp.Or(card, compile.Hidden)
	}
	return strings.Join(names, " ")
}

func describeMove(made *table.MoveMade) string {
	switch {
	case made == nil:
		return ""
	case made.Amount == nil:
		return cmp.Or(made.Move, compile.Hidden)
	default:
		return fmt.Sprint(made.Move, " ", made.Amount)
	}
}
