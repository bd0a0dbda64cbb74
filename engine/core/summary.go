package core

import (
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// Absence is what happened while a player was away, to the entries that were in view at some time.
type Absence struct {
	// Away is real time, and Credited the game time that it earned.
	Away, Credited Millis
	// Gained is what quantities earned, whatever became of it.
	Gained, Bought, Completed []Change
	Won                       []string
	// Balances has each quantity to which anything happened.
	Balances []Balance
	// Started counts the starts of buffs, and Ended lists those that the player left active and that no longer are.
	Started []Change
	Ended   []string
	Stopped []Stop
	// Names holds those of the entries above that are not in view now.
	Names map[string]string
	// FirstLine is the Turn of the first line that was said, or 0 if none was.
	FirstLine decimal.Decimal
	// Content is the game whose ids these are.
	Content *registry.Game
}

// Change is how much more of something there was.
type Change struct {
	ID string
	By decimal.Decimal
}

// Balance is how a quantity came from one amount to another.
type Balance struct {
	ID       string
	From, To decimal.Decimal
	// Causes add up to the difference. Their IDs are "made", "used" and the causeNames.
	Causes []Change
	// Spilled is what did not fit under the cap. It is no part of the sum.
	Spilled decimal.Decimal
}

var causeNames = [ledger.LineSpilled]string{
	ledger.LineBought: "bought", ledger.LineSpent: "spent", ledger.LineRewarded: "rewarded", ledger.LineDrawn: "drawn",
	ledger.LineSet: "set", ledger.LineReset: "reset", ledger.LineGranted: "granted", ledger.LineTable: "table",
	ledger.LineUpdated: "updated", ledger.LineRestored: "restored",
}

// Hindrance is why a generator or an action does less than it could.
type Hindrance string

// The hindrances.
const (
	// Short is a lack of what it takes, and Full of room for what it makes.
	Short Hindrance = "short"
	Full  Hindrance = "full"
	// Barred is a `requires` that does not hold, and Resting a cooldown.
	Barred  Hindrance = "locked"
	Resting Hindrance = "resting"
	// Interrupted is any other end, such as a reset or another action of its group.
	Interrupted Hindrance = "interrupted"
)

// Stop is a generator or an action that the player finds held up.
type Stop struct {
	ID  string
	Why Hindrance
	// Of is the quantity that is short or full, if the player may be told.
	Of string
	// Pace is the share of its full work that a generator still does.
	Pace decimal.Decimal
}

// summary is an Absence being written.
type summary struct {
	Absence
	p    *Player
	left *sheet.Sheet
}

func (p *Player) summarize() Absence {
	s := summary{Absence{Away: p.now - p.absence.since, Credited: p.clock - p.absence.leftAt, Content: p.rules.Registry}, p, p.absence.left}
	if before := s.left.Of(p.rules.Said); before.Less(p.LinesSaid()) {
		s.FirstLine = before.Add(decimal.One)
	}
	for _, e := range p.rules.Entries {
		switch {
		case e.Quantity != nil && s.seen(e):
			s.quantity(e)
		case e.Action != nil && s.seen(e):
			s.action(e)
		case e.Buff != nil:
			s.buff(e)
		case e.Achievement != nil && p.sheet.Is(e.Achievement.Won) && !s.left.Is(e.Achievement.Won):
			s.Won = append(s.Won, e.ID)
		}
		if e.Buyable != nil { // What has been owned has been in view.
			s.note(&s.Bought, e, s.rise(e.Deal.Count.Cell(), e.Deal.Earlier.Cell()))
		}
	}
	s.converters()
	return s.Absence
}

// seen reports whether an entry is known to have been in view. A timed action is while it runs.
func (s *summary) seen(e *rules.Entry) bool {
	defer s.left.TakeFault()
	if e.Form == registry.FightPart {
		return e.ID == registry.Defeat
	}
	if e.Item != nil && s.rise(e.Quantity.Earned(), e.Quantity.Earlier()).Add(s.p.sheet.Of(e.Quantity.Line(ledger.LineSpilled))).Sign() > 0 {
		return true // It has been held, or was lost for lack of room.
	}
	ran := (e.IsTimed() || e.Form == registry.Use) && s.rise(e.Deal.Count.Cell(), e.Deal.Earlier.Cell()).Sign() > 0
	return ran || s.p.shows(e) || e.Shown.Holds(s.left)
}

// mention returns an entry's id, and sees to it that the player can put a name to it.
func (s *summary) mention(e *rules.Entry) string {
	if !s.p.shows(e) {
		if s.Names == nil {
			s.Names = map[string]string{}
		}
		s.Names[e.ID] = e.Name
	}
	return e.ID
}

func (s *summary) note(list *[]Change, e *rules.Entry, by decimal.Decimal) {
	if by.Sign() > 0 {
		*list = append(*list, Change{s.mention(e), by})
	}
}

// rise is that of a count which resets carry over. Both parts are compared on their own, so that a great past does not swallow the digits.
func (s *summary) rise(present, earlier sheet.Cell) decimal.Decimal {
	return s.p.sheet.Get(earlier).Sub(s.left.Get(earlier)).Sub(s.left.Get(present)).Add(s.p.sheet.Get(present))
}

// roundingDigits is how far below the largest of some amounts their sum holds nothing but rounding.
const roundingDigits = 20

func (s *summary) quantity(e *rules.Entry) {
	p, q := s.p, e.Quantity
	booked := func(line ledger.Line) decimal.Decimal { return p.sheet.Of(q.Line(line)) }
	earned := s.rise(q.Earned(), q.Earlier())
	s.note(&s.Gained, e, earned)

	b := Balance{From: p.openingBalance(q), To: p.sheet.Get(q.Balance())}
	made := earned.Sub(booked(ledger.LineRewarded)).Sub(booked(ledger.LineDrawn))
	flowed, largest := b.To.Sub(b.From), decimal.Max(earned, decimal.Max(b.From, b.To))
	var others []Change
	for line, name := range causeNames {
		if by := booked(ledger.Line(line)); !by.IsZero() {
			others, flowed, largest = append(others, Change{name, by}), flowed.Sub(by), decimal.Max(largest, by.Abs())
		}
	}
	rounding := largest.Shift(-roundingDigits)
	made = decimal.Max(made, flowed)
	if rounding.Less(made) || made.Sign() > 0 && made == earned {
		b.Causes = append(b.Causes, Change{"made", made})
	}
	if used := decimal.Max(made, decimal.Zero).Sub(flowed); rounding.Less(used) {
		b.Causes = append(b.Causes, Change{"used", used.Neg()})
	}
	b.Causes = append(b.Causes, others...)
	if spilled := booked(ledger.LineSpilled); rounding.Less(spilled) {
		b.Spilled = spilled
	}
	if len(b.Causes) > 0 || !b.Spilled.IsZero() {
		b.ID = s.mention(e)
		s.Balances = append(s.Balances, b)
	}
}

func (s *summary) buff(e *rules.Entry) {
	b := e.Buff
	active, wasActive, starts := s.p.sheet.Is(b.Active), s.left.Is(b.Active), s.p.sheet.Of(b.Starts)
	s.note(&s.Started, e, decimal.Max(starts, formula.Truth(active && !wasActive)))
	if wasActive && !active {
		s.Ended = append(s.Ended, s.mention(e))
	}
}

func (s *summary) action(e *rules.Entry) {
	p, a := s.p, e.Action
	completions := s.rise(a.Count.Cell(), a.Earlier.Cell())
	s.note(&s.Completed, e, completions)
	if a.Duration == nil || p.sheet.Is(a.Running) || !s.left.Is(a.Running) && completions.IsZero() {
		return
	}
	switch check := p.obstacle(a); {
	case p.sheet.Is(a.Until), e.Form == registry.FightPart:
	case e.Auto != nil && check != nil && check.Kind != rules.Rested:
		s.stop(e, check)
	case e.Auto == nil && (a.Repeat || completions.IsZero()):
		s.stop(e, p.bookedHalt(a))
	}
}

func (s *summary) stop(action *rules.Entry, check *rules.Check) {
	stop := Stop{ID: s.mention(action), Why: Interrupted}
	switch {
	case check == nil:
	case check.Kind == rules.Undone:
		return // It has done its job.
	case check.Kind == rules.Room:
		stop.Why = Full
	case check.Kind == rules.Requires:
		stop.Why = Barred
	case check.Kind == rules.Rested:
		stop.Why = Resting
	case check.Price != nil:
		stop.Why, stop.Of = Short, s.mention(s.p.rules.Entries[check.Price.Of.Entry]) // A price is always named.
	}
	s.Stopped = append(s.Stopped, stop)
}

func (s *summary) converters() {
	entries := s.p.rules.Entries
	s.p.computeFlow()
	for i, c := range s.p.rules.Converters {
		flow := s.p.hindered(Flow{Generator: c.Entry}, i)
		if flow.Why == "" {
			continue
		}
		stop := Stop{ID: entries[c.Entry].ID, Why: flow.Why, Pace: flow.Pace}
		if of := entries[flow.Of]; s.seen(of) {
			stop.Of = s.mention(of)
		}
		s.Stopped = append(s.Stopped, stop)
	}
}
