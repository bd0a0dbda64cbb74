package cardroom

import (
	"slices"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/table"
)

// promptly is how long after its time, in milliseconds, a timer has fired if nothing is down.
const promptly = 15_000

// tableHistory is all that has been stored of one table.
type tableHistory struct {
	id record.TableID
	// snapshots has one for each revision, from 1.
	snapshots []*snapshot
	escrow    int64
	finished  bool
	// fired is the revision of the last timer that did.
	fired int64
	// worth is what each seated player would take home if the table closed now, and owed what they may collect already.
	worth, owed map[record.PlayerID]int64
	// contested says that the last round ended with two players or more in it.
	contested bool
}

// snapshot is a table at one revision.
type snapshot struct {
	*table.TableView
	at record.Millis
	// players and owns are in the order of the Seats.
	players   []record.PlayerID
	owns      []*table.OwnView
	contested bool
	// encoded is the view, once a client has been shown it.
	encoded []byte
}

func newStill(t *table.Table, id record.TableID) *snapshot {
	s := &snapshot{TableView: t.View(nil), at: t.At()}
	s.Code = id.String()
	for _, player := range t.Seated() {
		s.players, s.owns = append(s.players, record.PlayerID(player)), append(s.owns, t.Own(player))
	}
	return s
}

func (f *tableHistory) latest() *snapshot { return f.snapshots[len(f.snapshots)-1] }

func (s *snapshot) seat(player record.PlayerID) *table.SeatView {
	if i := slices.Index(s.players, player); i >= 0 {
		return &s.Seats[i]
	}
	return nil
}

func (s *snapshot) live() bool { return s.Status == "playing" }

func (s *snapshot) waitsFor(player record.PlayerID, turn int64) bool {
	seat := s.seat(player)
	return s.live() && s.Turn == turn && seat != nil && seat.Moving
}

// result sums what the round's results say of a seat.
func (s *snapshot) result(seat int, what, of string) (sum int64) {
	for _, r := range s.Results {
		if r.Seat == seat && r.What == what && r.Of == of {
			sum += whole(r.Amount)
		}
	}
	return sum
}

// Store notes a revision of a table, and the table after it.
func (r *Referee) Store(id record.TableID, e *journal.TableEvent, t *table.Table) {
	f, after := r.tables[id], newStill(t, id)
	if f == nil {
		f = &tableHistory{id: id, worth: map[record.PlayerID]int64{}, owed: map[record.PlayerID]int64{}}
		r.tables[id] = f
		r.Counts.Tables++
	}
	if t.Fault() != "" {
		r.Object(ErrOutage, "table %s was closed by a fault: %s", id, t.Fault())
	}
	if e.Revision != int64(len(f.snapshots))+1 {
		r.Object(ErrNotOnce, "table %s has revision %d after %d", id, e.Revision, len(f.snapshots))
	}
	if len(f.snapshots) > 0 {
		r.checkTime(f, e)
		r.checkCommand(f, e, after)
		r.checkDeal(f, after)
		r.keepBooks(f, e, after)
	}
	after.contested = f.contested
	f.snapshots, f.escrow, f.finished = append(f.snapshots, after), t.Escrow(), t.Finished()
	if total(f.worth)+total(f.owed) != f.escrow {
		r.Object(ErrChips, "table %s holds %d at revision %d, but its players are worth %v and are owed %v", id, f.escrow, e.Revision, f.worth, f.owed)
	}
}

func total(chips map[record.PlayerID]int64) (sum int64) {
	for _, some := range chips {
		sum += some
	}
	return sum
}

func (r *Referee) checkTime(f *tableHistory, e *journal.TableEvent) {
	before, longest, sound := f.latest(), Outage.Milliseconds(), true
	switch overdue := e.At - before.Due; {
	case e.Kind == table.Fired:
		if e.Timer.Revision <= f.fired || e.Timer.Due != before.Due || overdue < 0 {
			r.Object(ErrTimer, "table %s, due at %d after timer %d, has %+v at %d", f.id, before.Due, f.fired, e.Timer, e.At)
		}
		f.fired, sound = e.Timer.Revision, overdue < promptly
		r.Counts.Timers++
	case e.Kind == table.Commanded:
		sound = overdue < promptly
	case e.Kind == table.Resumed && e.Outage <= longest:
		sound = overdue < longest+promptly
		r.Counts.Resumed++
	case e.Kind == table.Resumed:
		sound = max(e.At, r.Now)-before.at > longest-promptly
		r.Counts.Abandoned++
	}
	if !sound && !r.Skewed {
		r.Object(ErrOutage, "table %s was changed at %d and due at %d, and revision %d is %+v", f.id, before.at, before.Due, e.Revision, e.Event)
	}
}

func (r *Referee) checkCommand(f *tableHistory, e *journal.TableEvent, after *snapshot) {
	if e.Kind != table.Commanded {
		return
	}
	player, c := record.PlayerID(e.Player), e.Command
	r.done[deed{player, f.id, c}]++
	if c.Op != table.Move {
		return
	}
	r.Counts.Moves++
	if !f.latest().waitsFor(player, c.Turn) || after.waitsFor(player, c.Turn) {
		r.Object(ErrTurn, "table %s at turn %d did %+v of player %s", f.id, f.latest().Turn, c, player)
	}
}

// keepBooks follows each player's worth from their buy-ins and the results, and holds their stack to it.
func (r *Referee) keepBooks(f *tableHistory, e *journal.TableEvent, after *snapshot) {
	before := f.latest()
	if player, c := record.PlayerID(e.Player), e.Command; e.Kind == table.Commanded && (c.Op == table.Open || c.Op == table.Join) {
		f.worth[player] += c.Amount
	}
	switch {
	case after.Voided && (e.Kind == table.Fired || e.Kind == table.Commanded):
		r.Object(ErrOutage, "table %s was voided at revision %d by its own play", f.id, e.Revision)
	case after.Voided && !before.Voided:
		r.Counts.Voided++
	case !after.live() && (before.live() || after.Round > before.Round):
		r.endRound(f, e, after)
	}
	for _, player := range before.players {
		if after.seat(player) == nil {
			f.owed[player] += f.worth[player]
			delete(f.worth, player)
		}
	}
	if e.Kind == table.Collected {
		delete(f.owed, record.PlayerID(e.Player))
	}
	for i, seat := range after.Seats {
		if player := after.players[i]; whole(seat.Stack)+whole(seat.Staked) != f.worth[player] {
			r.Object(ErrChips, "table %s at revision %d has %v and %v of player %s, who is worth %d", f.id, e.Revision, seat.Stack, seat.Staked, player, f.worth[player])
		}
	}
}

func (r *Referee) endRound(f *tableHistory, e *journal.TableEvent, after *snapshot) {
	before := f.latest()
	var sum int64
	for i, was := range before.Seats {
		player := before.players[i]
		if before.live() && !was.Playing || !before.live() && after.seat(player) == nil {
			continue
		}
		spent := after.result(was.Seat, "spent", "")
		stack := whole(was.Stack) + after.result(was.Seat, "won", "") + after.result(was.Seat, "returned", "") - spent
		// The last event may itself have staked some, but never for one who was leaving.
		if seat := after.seat(player); seat != nil && (!before.live() || player == record.PlayerID(e.Player)) {
			stack = min(stack, whole(seat.Stack))
		}
		gained, a := stack+spent-f.worth[player], r.account(player)
		a.gained, a.paid, a.lots = a.gained+gained, a.paid+spent, a.lots+after.result(was.Seat, "gained", "lots")
		sum, f.worth[player], f.owed[player] = sum+gained, stack, f.owed[player]+spent
	}
	f.contested = len(after.contenders()) > 1
	r.checkShowdown(f, after)
	if sum != 0 {
		r.Object(ErrChips, "the results of round %d at table %s sum to %d", after.Round, f.id, sum)
	}
	r.Counts.addRound(after, f.contested)
}

// contenders are those who had not folded as the round ended, whether or not they still sit there.
func (s *snapshot) contenders() []table.SeatView {
	return slices.DeleteFunc(slices.Concat(s.Seats, s.Departed), func(seat table.SeatView) bool { return !seat.Playing || folded(&seat) })
}

// checkShowdown wants each winner in view, with their cards if anyone was left to beat.
func (r *Referee) checkShowdown(f *tableHistory, after *snapshot) {
	shown := map[int]bool{}
	for _, seat := range after.contenders() {
		shown[seat.Seat] = !f.contested || !slices.Contains(cardsOf(seat.Shown, "hole", 2), "")
		if !shown[seat.Seat] {
			r.Counts.Mucked++
		}
	}
	for _, result := range after.Results {
		if result.What == "won" && !shown[result.Seat] {
			r.Object(ErrSeat, "seat %d won round %d at table %s unseen", result.Seat, after.Round, f.id)
		}
	}
}

// checkDeal wants a new round to pass over just those who sit out.
func (r *Referee) checkDeal(f *tableHistory, after *snapshot) {
	if after.Round == f.latest().Round {
		return
	}
	for _, seat := range after.Seats {
		if !seat.Playing {
			r.Counts.SatOut++
		}
		if seat.Playing != (seat.OutUntil == 0) {
			r.Object(ErrSeat, "round %d at table %s begins with %+v", after.Round, f.id, seat)
		}
	}
}

func folded(seat *table.SeatView) bool {
	return seat.Shown != nil && !seat.Shown.Numbers["folded"].IsZero()
}

func (n *Counts) addRound(s *snapshot, contested bool) {
	if s.Kind == Auction {
		n.Lots++
		return
	}
	n.Hands++
	if contested {
		n.Showdowns++
	}
	if slices.ContainsFunc(s.Results, func(r table.TableResult) bool { return r.Pot > 1 }) {
		n.SidePots++
	}
}
