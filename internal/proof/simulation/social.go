package simulation

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/live/inbox"
	"example.com/tickless/internal/live/ranking"
	"example.com/tickless/internal/live/turns"
	"example.com/tickless/internal/operate/backup"
	"example.com/tickless/internal/proof/village"
)

// socialScene is the scene in which players get letters and form guilds, while an operator also restores them and backups. The village judges it.
type socialScene struct {
	*world
	began   record.Millis
	letters []village.Letter
	backups []socialBackup
	serial  int
}

type socialBackup struct {
	file    string
	version int
}

func newSocialScene(w *world) *socialScene { return &socialScene{world: w, began: w.now.UnixMilli()} }

func (*socialScene) size() (steps int, tabs []int) { return 2500, []int{1, 1, 1, 2, 1, 1} }

func (s *socialScene) events() []event {
	anyTab, anyMachine := s.anyTab, s.anyMachine
	return []event{
		{func() { s.work() }, 400, false},
		{func() { s.carry() }, 400, false},
		{func() { s.wait(time.Duration(s.random.IntN(700)) * time.Millisecond) }, 40, false},
		{anyMachine((*machine).beat), 30, false},
		{anyMachine(s.start), 40, false},
		{anyTab((*tab).recover), 60, false},
		{anyTab((*tab).sync), 20, false},
		{anyTab(s.claim), 20, false},
		{anyTab(s.playInGuild), 50, false},
		{anyTab(s.lookAtGuild), 8, false},
		{s.land, 20, false},
		{s.alone(s.mail), 6, false},
		{s.alone(anyMachine(s.rank)), 10, false},

		{anyTab(s.vanish), 4, true},
		{anyTab((*tab).hangUp), 6, true},
		{anyTab((*tab).repeatOld), 4, true},
		{anyTab((*tab).loseReply), 4, true},
		{anyTab((*tab).duplicate), 10, true},
		{anyMachine((*machine).crash), 2, true},
		{anyMachine((*machine).cutOff), 1, true},
		{s.alone(anyMachine((*machine).changeContent)), 2, true},
		{anyMachine((*machine).prune), 1, true},
		{s.alone(s.restorePlayer), 2, true},
		{s.alone(s.backUp), 2, false},
		{s.alone(s.restoreBackup), 1, false},
	}
}

// prepare implements preparer.
func (s *socialScene) prepare() {
	s.markRestorable()
	s.foundGuilds()
	s.wait(village.RaceEnd*time.Millisecond - 15*time.Second)
}

func (*socialScene) receive(_ *tab, r host.Reply) bool { return r.Kind == host.Update }

// start holds back a server that would bring other content while the operator is at work, since a gift is worded in the content that serves.
func (s *socialScene) start(m *machine) {
	if !s.busy || s.Games[s.version].Hash == s.newestEra().Hash {
		m.start()
	}
}

func (s *socialScene) vanish(t *tab) {
	t.hangUp()
	t.awayUntil = s.now.Add(time.Duration(s.random.IntN(20_000)) * time.Millisecond)
}

func (s *socialScene) next(kind string) string {
	s.serial++
	return fmt.Sprint(kind, s.serial)
}

// submit has a tab send a command that is made anew for the server which gets it.
func (s *socialScene) submit(t *tab, name fmt.Stringer, command func(*process) turns.Command) {
	if len(t.pending) >= window {
		return
	}
	id := t.newID()
	t.issue(&order{
		Stringer: name, id: id,
		submit: func(session *host.Session, tag string) { session.Submit(tag, id, command(s.processOf(session))) },
		hear:   func(r host.Reply) { s.report.Faults[fmt.Sprintf("%s: %s", name, cmp.Or(r.Code, "accepted"))]++ },
	})
}

func (s *socialScene) processOf(session *host.Session) *process {
	return s.links[slices.IndexFunc(s.links, func(l *link) bool { return l.session == session })].process
}

func (s *socialScene) claim(t *tab) {
	rows, err := s.Store.SideRows(s.ctx, t.player.id.Key(), record.Inbox, 0, math.MaxInt64)
	s.object(err)
	if len(rows) > 0 {
		claim := inbox.Claim(choose(s.world, rows...).Number)
		s.submit(t, journal.Claimed, func(*process) turns.Command { return claim })
	}
}

// mail words a gift in the content that serves, which is not always the last that was pushed.
func (s *socialScene) mail() {
	sent := village.Letter{Gems: 1 + s.random.Int64N(100)}
	letter := admin.Letter{Key: s.next("letter "), Text: "Hello."}
	if choose(s.world, true, false) {
		sent.Player = int64(choose(s.world, s.players...).id)
	} else {
		// The condition turns true at about the letter's moment.
		sent.Aged = (s.now.UnixMilli() - s.began + s.random.Int64N(4000)) / 1000 * 1000
		letter.When = fmt.Sprint("!restorable && time >= ", sent.Aged/1000)
	}
	s.letContentBegin()
	v := s.serving()
	letter.Amounts = map[string]admin.Amount{v.Gems: admin.Amount(decimal.FromInt(sent.Gems * v.Rate))}
	s.object(s.insist("letter", func(operator *admin.Operator) (err error) {
		if sent.Player != 0 {
			_, err = operator.Mail(s.ctx, byOperator, record.PlayerID(sent.Player), letter)
			return err
		}
		mailed, err := operator.MailAll(s.ctx, byOperator, letter)
		sent.At = mailed.At.UnixMilli()
		return err
	}))
	s.trace("%s is sent: %+v", letter.Key, sent)
	s.letters = append(s.letters, sent)
}

// rank does a round of a server's chores for the leaderboards, in any of which it may crash.
func (s *socialScene) rank(m *machine) {
	p := m.process
	if p == nil {
		return
	}
	if p.ranking == nil {
		p.ranking = ranking.New(ranking.Config{Store: p.store, Contents: p.host.Contents(), Now: m.clock, Log: s.log})
	}
	s.object(p.ranking.Follow(s.ctx))
	s.object(p.ranking.Refresh(s.ctx, s.meanwhile))
}

func (s *socialScene) newestEra() record.Era {
	eras, err := s.Store.Eras(s.ctx, 0)
	s.object(err)
	return eras[len(eras)-1]
}

func (s *socialScene) letContentBegin() {
	s.wait(max(0, time.UnixMilli(s.newestEra().Since).Sub(s.now)))
}

func (s *socialScene) serving() village.Version {
	hash := s.newestEra().Hash
	return village.Versions[slices.IndexFunc(s.Games, func(game *registry.Game) bool { return game.Hash == hash })]
}

// restorePlayer takes the last one back. Their game time then no longer follows the clock, so they meet no condition.
func (s *socialScene) restorePlayer() {
	to := admin.Restore{At: s.now.Add(-time.Duration(s.random.IntN(10_000)) * time.Millisecond)}
	err := s.insist("player's restore", func(operator *admin.Operator) error {
		_, err := operator.Restore(s.ctx, byOperator, s.restored().id, to)
		return err
	})
	if !admin.IsRefusal(err) {
		s.object(err)
	}
}

func (s *socialScene) markRestorable() {
	grant := admin.Grant{Key: "restorable", Amounts: map[string]admin.Amount{"restorable": admin.Amount(decimal.One)}}
	s.object(s.insist("grant", func(operator *admin.Operator) error {
		_, err := operator.Grant(s.ctx, byOperator, s.restored().id, grant)
		return err
	}))
}

func (s *socialScene) restored() *player { return s.players[len(s.players)-1] }

func (s *socialScene) backUp() {
	if s.Site != nil {
		b := socialBackup{filepath.Join(s.Site.Folder, s.next("backup-")), s.version}
		s.object(backup.Make(s.ctx, s.Site.database, b.file))
		s.backups = append(s.backups, b)
	}
}

func (s *socialScene) restoreBackup() {
	if len(s.backups) == 0 {
		return
	}
	from := choose(s.world, s.backups...)
	s.stopAll()
	s.wait(3 * time.Second)
	s.fault("restore", s.machines[0])
	s.replace(backup.Restore{Backup: from.file, By: byOperator, Clock: s.machines[0].clock, Seeds: s.seeds}, 0)
	s.version = from.version
}

func (s *socialScene) finish() error {
	s.heal()
	s.wait(max(0, time.UnixMilli(s.began+village.RaceEnd).Sub(s.now)))
	for range 3 {
		s.wait(time.Minute) // A refresh that failed is tried again after this.
		for _, m := range s.machines {
			s.rank(m)
		}
	}
	s.restart()
	s.letContentBegin()
	s.wait(3 * time.Second)
	for _, p := range s.players {
		s.object(s.auditInbox(p))
	}
	s.auditGuilds()
	return s.verify()
}

// holdings counts what waits in the inbox too.
func (s *socialScene) holdings(p *player) map[string]decimal.Decimal {
	standing, err := s.operator().Show(s.ctx, p.id)
	s.object(err)
	has := map[string]decimal.Decimal{}
	for _, holding := range standing.Holdings {
		has[holding.ID] = holding.Amount
	}
	for _, letter := range standing.Letters {
		has[letter.Gifts[0].ID] = has[letter.Gifts[0].ID].Add(letter.Gifts[0].Amount)
	}
	return has
}

func whole(n decimal.Decimal) int64 {
	whole, _ := n.Int64()
	return whole
}

func (s *socialScene) auditInbox(p *player) error {
	v, has := s.serving(), s.holdings(p)
	return village.AuditInbox(village.Player{
		Number: int64(p.id), Restored: p == s.restored(), Began: s.began, Gems: whole(has[v.Gems]) / v.Rate,
		Medals: whole(has["medals"]), Trophies: whole(has["trophies"]),
	}, s.letters)
}
