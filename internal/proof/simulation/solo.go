package simulation

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/host"
	"example.com/tickless/internal/proof/witness"
)

const tabsEach = 2

// solo is the scene in which each player plays the witness's game alone.
type solo struct{ *world }

func (solo) size() (steps int, tabs []int) { return 2500, []int{tabsEach, tabsEach, tabsEach} }

func (w solo) events() []event {
	anyTab, anyMachine := w.anyTab, w.anyMachine
	return []event{
		{func() { w.work() }, 400, false},
		{func() { w.carry() }, 450, false},
		{func() { w.wait(time.Duration(w.random.IntN(700)) * time.Millisecond) }, 30, false},
		{anyMachine((*machine).tick), 25, false},
		{anyMachine((*machine).start), 40, false},
		{anyTab((*tab).command), 60, false},
		{anyTab((*tab).sync), 30, false},
		{anyTab((*tab).recover), 60, false},
		{w.land, 20, false},

		{anyTab((*tab).hangUp), 8, true},
		{anyTab((*tab).repeatOld), 5, true},
		{anyTab((*tab).resend), 5, true},
		{anyTab((*tab).loseReply), 4, true},
		{anyTab((*tab).duplicate), 10, true},
		{anyMachine((*machine).crash), 2, true},
		{anyMachine((*machine).jump), 2, true},
		{anyMachine((*machine).cutOff), 1, true},
		{anyMachine((*machine).changeContent), 2, true},
		{anyMachine((*machine).grant), 4, true},
		{anyMachine((*machine).prune), 1, true},
	}
}

func (t *tab) command() {
	if len(t.pending) >= window {
		return
	}
	c := t.player.Issue(t.number, t.newID(), choose(t.world, witness.Earn, witness.Earn, witness.Spend))
	t.issue(&order{
		Stringer: c, id: c.ID,
		submit: func(s *host.Session, tag string) {
			s.Command(tag, c.ID, core.Command{Op: core.Act, Target: string(c.Move)})
		},
		hear: func(r host.Reply) {
			t.player.Hear(c, witness.Answer{Revision: r.Revision, Refusal: string(r.Code), Replayed: r.Replayed})
		},
	})
}

func (solo) receive(t *tab, r host.Reply) bool {
	switch r.Kind {
	case host.Welcome:
		t.see(r, t.link.greeted)
	case host.State:
		since, _ := strconv.ParseInt(r.Tag, 10, 64) // The tab made the tag.
		t.see(r, since)
	case host.Update:
		t.update(r)
	default:
		return false
	}
	return true
}

func (t *tab) see(r host.Reply, since witness.Stamp) {
	var view struct{ Amounts map[string]string }
	t.object(json.Unmarshal(r.View, &view))
	t.player.See(witness.Sight{Tab: t.number, Since: since, Revision: r.Revision, Now: r.Now, Amounts: view.Amounts, Held: t.link.process.held[r.Now]})
}

// update is witnessed as by a tab of its own, since it goes out ahead of its turn's answers.
func (t *tab) update(r host.Reply) {
	amounts := map[string]string{}
	if r.Changes != nil {
		for id, amount := range r.Changes.Amounts {
			amounts[id] = amount.String()
		}
		t.trace("%s: is pushed %v", t, amounts)
	}
	t.link.pushed = r.Revision
	t.player.See(witness.Sight{
		Tab: tabsEach + t.number, Since: t.link.greeted, Revision: r.Revision, Now: r.Now,
		Amounts: amounts, Pushed: true, Held: t.link.process.held[r.Now],
	})
}

func (t *tab) expectNews() { t.expected = t.player.Stamp() }

// checkNews shows the witness how far the tab's updates have come unasked, and then syncs.
func (t *tab) checkNews() {
	if t.link == nil {
		t.object(fmt.Errorf("%s cannot stay connected", t))
		return
	}
	if t.watches {
		t.player.See(witness.Sight{Tab: tabsEach + t.number, Since: t.expected, Revision: t.link.pushed, Amounts: map[string]string{}, Pushed: true})
	}
	t.syncSince(t.expected)
}

// gift is a grant that has yet to be answered.
type gift struct {
	*witness.Command
	to *player
}

func (m *machine) grant() {
	to := choose(m.world, m.players...)
	m.gifts = append(m.gifts, gift{to.Issue(witness.Operator, m.newID(), witness.Gift), to})
	m.resendGifts()
}

func (m *machine) resendGifts() {
	for _, g := range slices.Clone(m.gifts) {
		if m.process == nil {
			return
		}
		grant := admin.Grant{Key: fmt.Sprintf("%x", g.ID), Amounts: map[string]admin.Amount{"coins": admin.Amount(decimal.One)}, Perishable: true}
		granted, err := m.ownOperator().Grant(m.ctx, "simulation", g.to.id, grant)
		m.trace("%s: gift to player %s: %+v %v", m, g.to.id, granted, err)
		m.object(err)
		if err == nil {
			g.to.Hear(g.Command, witness.Answer{Revision: granted.Revision, Replayed: granted.Replayed})
			m.gifts = slices.DeleteFunc(m.gifts, func(other gift) bool { return other == g })
		}
	}
}

// finish wants every tab to come to see what the others did. It asks the witness, and only then the engine.
func (w solo) finish() error {
	w.setClocksRight()
	w.heal()
	w.everyTab((*tab).expectNews)
	w.second()
	w.second()
	w.everyTab((*tab).checkNews)
	w.restart()
	for _, p := range w.players {
		w.report.Add(&p.History)
		if err := p.Audit(); err != nil {
			return errors.Join(err, w.wrong)
		}
	}
	return w.verify()
}
