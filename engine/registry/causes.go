package registry

import (
	"slices"
	"strings"

	"example.com/tickless/internal/rules/spelling"
)

// Event is what happens when a Cause does.
type Event uint8

// The events.
const (
	Completion Event = iota
	BuffStart
	BuffEnd
	// Turn is the beginning of a period of the calendar.
	Turn
)

// Cause is one item of an automation's `after`. Only its Text is stored.
type Cause struct {
	Text string
	// The rest is set on linking. Entry is the action or the buff, and Period is what turns.
	Event  Event
	Entry  int
	Period Period
}

// MarshalText gives the text, which is all that is stored of a Cause.
func (c Cause) MarshalText() ([]byte, error) { return []byte(c.Text), nil }

// UnmarshalText reads what MarshalText wrote.
func (c *Cause) UnmarshalText(text []byte) error {
	*c = Cause{Text: string(text)}
	return nil
}

func (l *linker) linkCauses(path Path, causes []Cause) {
	for i := range causes {
		l.linkCause(path.At(i), &causes[i])
		if slices.ContainsFunc(causes[:i], func(other Cause) bool { return other.Text == causes[i].Text }) {
			l.Report(path.At(i), "%q is listed twice", causes[i].Text)
		}
	}
}

func (l *linker) linkCause(path Path, c *Cause) {
	id, word, dotted := strings.Cut(c.Text, ".")
	*c = Cause{Text: c.Text, Entry: unresolved}
	place, known := l.places[id]
	switch period := slices.Index(periodNames, word); {
	case !dotted && known && place != unresolved && l.Entries[place].Kind == Buff:
		l.Report(path, `%q is a buff; write "%[1]s.start" or "%[1]s.end"`, id)
	case !dotted && !known && slices.Contains(PeriodNames(), id):
		l.Report(path, `unknown name %q; for the turn of the calendar, write "calendar.%[1]s"`, id)
	case dotted && known && place != unresolved && (l.Entries[place].Kind == Action || !l.Entries[place].Use.IsZero()):
		l.Report(path, "only a buff has a start and an end; to react as %s completes, write just %[1]q", id)
	case !dotted:
		c.Entry = l.lookUp(Problem{Path: path}, id, Of(Action))
	case word == "start":
		c.Event, c.Entry = BuffStart, l.lookUp(Problem{Path: path}, id, Of(Buff))
	case word == "end":
		c.Event, c.Entry = BuffEnd, l.lookUp(Problem{Path: path}, id, Of(Buff))
	case id == "calendar" && period > 0:
		c.Event, c.Period = Turn, Period(period)
	case id == "calendar":
		l.Report(path, `unknown cause %.60q; expected "calendar.day", "calendar.week" or "calendar.month"`, c.Text)
	default:
		causes := []string{id + ".start", id + ".end", "calendar.day", "calendar.week", "calendar.month"}
		l.Report(path, "unknown cause %.60q%s", c.Text, spelling.HintOrList(c.Text, causes))
	}
}

// happening is a node in the graph of what can set off what at once.
type happening struct {
	event Event
	entry int
}

// consequence is an edge of that graph. Its automation is nil where none makes it.
type consequence struct {
	happening
	automation *Entry
}

// consequences builds the graph. To start a timed action, or to let a buff run out, takes time and so is no edge.
func (l *linker) consequences() map[happening][]consequence {
	all := map[happening][]consequence{}
	link := func(from happening, event Event, to Ref, by *Entry) {
		if from.entry != unresolved && to.Index != unresolved {
			all[from] = append(all[from], consequence{happening{event, to.Index}, by})
		}
	}
	for i := range l.Entries {
		e, completion := &l.Entries[i], happening{Completion, i}
		for _, cause := range e.After {
			if !e.Act.IsZero() && e.Act.Index != unresolved && !l.Entries[e.Act.Index].IsTimed() {
				link(happening{cause.Event, cause.Entry}, Completion, e.Act, e)
			}
		}
		e.Started(func(buff Ref) { link(completion, BuffStart, buff, nil) })
		for _, buff := range e.Stops {
			link(completion, BuffEnd, buff, nil)
		}
		for _, foe := range e.Foes {
			link(happening{Completion, foe.Index}, Completion, Ref{Index: i}, nil)
		}
		if l.Wounds(e) {
			for foe := range l.Entries {
				if l.Entries[foe].Form == Foe {
					link(completion, Completion, Ref{Index: foe}, nil)
				}
			}
		}
	}
	return all
}

// checkCauses reports each circle of causes at the first of its automations.
func (l *linker) checkCauses() {
	if !slices.ContainsFunc(l.Entries, func(e Entry) bool { return len(e.After) > 0 }) {
		return
	}
	graph, visited, reported := l.consequences(), map[happening]bool{}, map[*Entry]bool{}
	onWay := map[happening]int{}
	var way []*Entry
	var visit func(from happening)
	visit = func(from happening) {
		visited[from], onWay[from] = true, len(way)
		for _, next := range graph[from] {
			way = append(way, next.automation)
			if start, circles := onWay[next.happening]; circles {
				l.reportCircleOfCauses(way[start:], reported)
			} else if !visited[next.happening] && !l.isScheduled(next.entry) {
				visit(next.happening)
			}
			way = way[:len(way)-1]
		}
		delete(onWay, from)
	}
	for i := range l.Entries {
		if !visited[happening{Completion, i}] {
			visit(happening{Completion, i})
		}
	}
}

func (l *linker) isScheduled(entry int) bool { return l.Entries[entry].Schedule != nil }

func (l *linker) reportCircleOfCauses(way []*Entry, reported map[*Entry]bool) {
	circle := slices.DeleteFunc(slices.Clone(way), func(e *Entry) bool { return e == nil })
	if len(circle) == 0 || slices.ContainsFunc(circle, func(e *Entry) bool { return reported[e] }) {
		return
	}
	first := slices.Index(circle, slices.MinFunc(circle, func(a, b *Entry) int { return l.places[a.ID] - l.places[b.ID] }))
	var shown []string
	for _, e := range slices.Concat(circle[first:], circle[:first+1]) {
		name := e.ID
		if e.Form == FightPart {
			name = AsWritten(e.Path()).String()
		}
		shown = append(shown, name)
		reported[e] = true
	}
	l.Report(circle[first].Path().To("after"), "reactions set each other off in a circle: %s; give one of their actions a duration", strings.Join(shown, " → "))
}
