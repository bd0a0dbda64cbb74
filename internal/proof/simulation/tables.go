package simulation

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/proof/cardroom"
	"example.com/tickless/internal/rules/table"
)

// closingTime is how many seconds the tables have to send home players who no longer move.
const closingTime = 600

// tableScene is the scene in which the players sit at the card room's tables.
type tableScene struct {
	*world
	referee *cardroom.Referee
	ledger  *ledger
	guests  map[*tab]*guest
	// opened holds the codes that players have passed on, with the newest last.
	opened []record.TableID
	purses map[record.PlayerID]cardroom.Purse
}

// guest is a tab's part in the card room.
type guest struct {
	cardroom.Gambler
	line cardroom.Line
	// revision is the player's, as last heard.
	revision int64
}

func newTableScene(w *world) *tableScene {
	s := &tableScene{world: w, referee: cardroom.NewReferee(&w.report.Tables), guests: map[*tab]*guest{}, purses: map[record.PlayerID]cardroom.Purse{}}
	s.ledger = &ledger{
		Store: w.Store, world: w, referee: s.referee, contents: journal.NewContents(w.Store),
		chips: map[record.Key]int64{}, replicas: map[record.TableID]*journal.Table{}, removed: map[record.TableID]bool{},
	}
	w.Store, w.shakiness = s.ledger, w.shakiness/3
	return s
}

func (*tableScene) size() (steps int, tabs []int) { return 20_000, []int{2, 2, 1, 1, 1, 1} }

func (s *tableScene) events() []event {
	anyTab, anyMachine := s.anyTab, s.anyMachine
	return []event{
		{func() { s.work() }, 4000, false},
		{func() { s.carry() }, 8000, false},
		{s.pass, 250, false},
		{anyMachine((*machine).start), 200, false},
		{anyTab(s.move), 3000, false},
		{anyTab(s.whim), 500, false},
		{anyTab(s.browse), 60, false},
		{anyTab((*tab).sync), 20, false},
		{anyTab((*tab).recover), 600, false},
		{anyTab((*tab).timeOut), 20, false},
		{s.land, 100, false},
		{s.replaceErased, 20, false},
		{s.lull, 6, false},

		{anyTab((*tab).hangUp), 20, true},
		{anyTab(s.vanish), 3, true},
		{anyTab((*tab).repeatOld), 10, true},
		{anyTab((*tab).resend), 40, true},
		{anyTab((*tab).loseReply), 40, true},
		{anyTab((*tab).duplicate), 100, true},
		{anyMachine((*machine).crash), 4, false},
		{anyMachine(s.jump), 1, true},
		{anyMachine((*machine).cutOff), 2, true},
		{s.blackOut, 2, true},
		{anyMachine((*machine).changeContent), 1, true},
		{anyMachine((*machine).prune), 1, true},
		{anyTab(s.restore), 6, true},
		{anyTab(s.erase), 1, true},
		{s.closeTable, 1, true},
	}
}

func (s *tableScene) pass() {
	s.wait(time.Duration(1+s.random.IntN(3)) * host.BeatEvery)
	for _, m := range s.machines {
		m.beat()
	}
}

func (s *tableScene) guest(t *tab) *guest {
	if s.guests[t] == nil {
		s.guests[t] = &guest{Gambler: cardroom.Gambler{Player: t.player.id, Random: s.random, Invitation: s.invitation}}
	}
	return s.guests[t]
}

func (s *tableScene) invitation() record.TableID {
	if len(s.opened) == 0 {
		return 0
	}
	return choose(s.world, s.opened[max(0, len(s.opened)-3):]...)
}

func (s *tableScene) move(t *tab) {
	if len(t.pending) < window {
		o, err := s.guest(t).Move()
		s.object(err)
		s.issue(t, o)
	}
}

func (s *tableScene) whim(t *tab) {
	if len(t.pending) == 0 {
		s.issue(t, s.guest(t).Whim())
	}
}

func (s *tableScene) browse(t *tab) {
	if l := t.link; l != nil {
		l.up = append(l.up, func() { l.session.Lobby("", 0) })
	}
}

func (s *tableScene) issue(t *tab, o *cardroom.Order) {
	if o == nil {
		return
	}
	id := s.newID()
	s.referee.Issue(o)
	t.issue(&order{
		Stringer: o, id: id,
		submit: func(session *host.Session, tag string) {
			if o.Earns {
				session.Command(tag, id, core.Command{Op: core.Act, Target: cardroom.Earn})
			} else {
				session.Play(tag, id, o.Table, o.Command)
			}
		},
		hear: func(r host.Reply) {
			answer := cardroom.Answer{Revision: r.Revision, Refusal: string(r.Code), Table: r.Table, Replayed: r.Replayed}
			s.referee.Hear(o, answer)
			s.guest(t).Hear(o, answer)
			if o.Op == table.Open && r.Table != 0 {
				s.opened = append(s.opened, r.Table)
			}
		},
	})
}

func (s *tableScene) receive(t *tab, r host.Reply) bool {
	g := s.guest(t)
	if r.Kind == host.TableShown {
		sight := cardroom.Sight{Player: g.Player, Table: r.Table, Revision: r.Revision, View: r.View, Own: r.Own}
		s.referee.See(g.line, sight)
		g.See(sight)
		return true
	}
	s.referee.Overhear(g.Player, r.View)
	s.referee.Overhear(g.Player, []byte(r.Message))
	g.revision = max(g.revision, r.Revision)
	switch {
	case r.Kind == host.Welcome:
		g.Forget()
		g.line, s.purses[g.Player] = cardroom.Line{}, s.readPurse(r.View)
	case r.Kind == host.State && r.To == host.AskLobby:
		listed, err := g.Browse(r.View)
		s.object(err)
		s.referee.Browse(listed)
	case r.Kind == host.Dismissed, r.Code == host.Unauthorized:
		if !s.referee.Erased(g.Player) {
			s.object(fmt.Errorf("%s was taken for erased", t))
		}
		return true
	}
	return false
}

func (s *tableScene) readPurse(body []byte) cardroom.Purse {
	var view struct{ Amounts map[string]string }
	s.object(json.Unmarshal(body, &view))
	purse, err := cardroom.ParsePurse(view.Amounts)
	s.object(err)
	return purse
}

func (s *tableScene) vanish(t *tab) {
	if t.link != nil {
		s.fault("vanishing", t)
		t.leave()
		t.awayUntil = s.now.Add(time.Duration(s.random.IntN(30)) * time.Second)
	}
}

// jump spares half the runs, since it leaves the referee unable to judge outages.
func (s *tableScene) jump(m *machine) {
	if s.Seed%2 == 1 {
		s.referee.Skewed = true
		m.jump()
	}
}

// blackOut takes the database from all servers, and may kill them too. A killed one may die again as it recovers.
func (s *tableScene) blackOut() {
	kind, length := "short blackout", 20*time.Second+time.Duration(s.random.Int64N(int64(time.Minute)))
	if s.random.IntN(3) == 0 {
		kind, length = "long blackout", cardroom.Outage+2*length
	}
	s.fault(kind, length)
	for _, m := range s.machines {
		m.cutUntil = s.now.Add(length + time.Duration(s.random.IntN(1000))*time.Millisecond)
		if choose(s.world, true, false) {
			m.crash()
		}
	}
	s.wait(length - host.TickEvery)
	s.pass()
	s.wait(2 * host.TickEvery)
	for _, m := range s.machines {
		for m.process == nil && s.depth == 0 && choose(s.world, true, true, false) {
			m.start()
			m.beat()
			for range s.random.IntN(12) {
				s.work()
			}
			if m.process != nil {
				s.fault("crash in recovery", m)
			}
			m.crash()
		}
	}
}

// operate does something as an operator, whom the engine may refuse.
func (s *tableScene) operate(kind string, do func(*admin.Operator) error) {
	m := choose(s.world, s.machines...)
	if m.process == nil {
		return
	}
	err := do(m.ownOperator())
	if admin.IsRefusal(err) || errors.Is(err, record.ErrNotFound) {
		s.fault(kind+" refused", m)
		return
	}
	s.fault(kind, m)
	s.object(err)
}

func (s *tableScene) restore(t *tab) {
	to := admin.Restore{Revision: max(1, s.guest(t).revision-s.random.Int64N(20))}
	s.operate("restore", func(o *admin.Operator) error {
		_, err := o.Restore(s.ctx, "simulation", t.player.id, to)
		return err
	})
}

func (s *tableScene) erase(t *tab) {
	s.operate("erasure", func(o *admin.Operator) error { return o.Erase(s.ctx, "simulation", t.player.id) })
}

func (s *tableScene) closeTable() {
	if code := s.invitation(); code != 0 {
		s.operate("closing", func(o *admin.Operator) error { return o.CloseTable(s.ctx, "simulation", code.String()) })
	}
}

// replaceErased brings a new player for each tab whose own is no more.
func (s *tableScene) replaceErased() {
	for _, t := range slices.Clone(s.tabs) {
		if s.referee.Erased(t.player.id) {
			if t.link != nil {
				t.leave()
			}
			s.tabs = slices.DeleteFunc(s.tabs, func(other *tab) bool { return other == t })
			s.addPlayer(1)
		}
	}
}

// lull is a few seconds without faults or commands, in which each connection must come to see its tables as they are.
func (s *tableScene) lull() {
	if s.depth > 0 || s.referee.Skewed && !s.calm {
		return
	}
	calm := s.calm
	s.calm = true
	s.trace("a lull")
	for _, m := range s.machines {
		m.cutUntil = s.now
	}
	s.settle()
	since := s.referee.Revisions()
	// Servers have an hour at least to see a table end before it is removed.
	maps.DeleteFunc(since, func(id record.TableID, _ int64) bool { return s.ledger.removed[id] })
	s.second()
	s.second()
	for _, t := range s.tabs {
		if t.link != nil && !t.link.process.dead && !s.referee.Erased(t.player.id) {
			s.referee.CheckCurrent(&s.guest(t).Gambler, s.guest(t).line, since)
		}
	}
	s.calm = calm
}

// finish lets the tables run down, with nobody moving any more.
func (s *tableScene) finish() error {
	for len(s.late) > 0 {
		s.land()
	}
	s.replaceErased()
	if s.referee.Skewed {
		s.setClocksRight()
	}
	s.heal()
	for left := closingTime; left > 0 && s.wrong == nil && len(s.referee.Open()) > 0; left-- {
		s.second()
	}
	s.lull()
	s.restart()
	return errors.Join(s.referee.Close(s.purses), cmp.Or(s.wrong, s.verify()))
}
