package host

import (
	"errors"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/table"
)

// MaxTables is how many tables a player may sit at.
const MaxTables = 8

var (
	// errOccupied means that another turn holds the table's dealer.
	errOccupied = errors.New("the table is occupied")
	// errTableDamaged fails only the one request, since the player is sound.
	errTableDamaged = errors.New("the table is damaged")
)

// tableCommand is a command at a table. One that opens a table has no id.
type tableCommand struct {
	id record.TableID
	table.Command
}

// Play is Command for one at a table.
func (s *Session) Play(tag string, id record.ID, at record.TableID, command table.Command) {
	s.submit(&request{kind: AskCommand, tag: tag, id: id, atTable: &tableCommand{at, command}})
}

// Lobby is Sync for the tables at which the player could sit. It also looks for one by its code, unless that is 0.
func (s *Session) Lobby(tag string, sought record.TableID) {
	h, player := s.owner.host, s.owner.id
	s.submit(&request{kind: AskLobby, tag: tag, look: func(p *core.Player) []byte { return h.config.Encode(h.lobby.look(player, p, sought)) }})
}

// play applies a command to the player and the table. The turn then ends, and commits both.
func (o *owner) play(r *request) (err error) {
	now, event := o.host.timeline.now(), o.player.Event(journal.Tabled)
	at := &journal.AtTable{Table: r.atTable.id, Command: r.atTable.Command}
	event.ID, event.AtTable = r.id, at
	if event.Result.Refusal, err = o.approach(at, now); err != nil {
		return err
	}
	if event.Result.Refusal == core.Accepted {
		if at.Transfer, event.Result.Refusal = o.dealer.table.Play(o.player, at.Command, now.At); event.Result.Refusal != core.Accepted {
			err = o.turnAway(at)
		}
	}
	if err != nil {
		return err
	}
	at.Command = brief(at.Command)
	o.player.Write(&event)
	r.reply = answerTo(&event)
	if event.Result.Refusal == core.Accepted {
		o.dealer.table.Collect(o.player, now)
	}
	return nil
}

// approach gets hold of the table, unless the command is refused without it.
func (o *owner) approach(at *journal.AtTable, now journal.Moment) (core.Refusal, error) {
	if op := at.Command.Op; op == table.Open || op == table.Join {
		if others := o.host.lobby.tablesOf(o.id); len(others) >= MaxTables && !slices.Contains(others, at.Table) {
			return core.TooMany, nil
		}
	}
	switch {
	case at.Command.Op == table.Open:
		return o.open(at, now)
	case at.Table == 0:
		return core.NoTable, nil
	}
	if err := o.hold(at.Table, now); err != nil || o.dealer.table != nil {
		return core.Accepted, err
	}
	return core.NoTable, nil
}

func (o *owner) open(at *journal.AtTable, now journal.Moment) (core.Refusal, error) {
	h, p := o.host, o.player
	rules := p.Game().Registry().Table(at.Command.Target)
	switch {
	case rules == nil:
		return core.UnknownTarget, nil
	case p.Era < p.Passed:
		return core.Locked, nil // They are stranded under content that serves no more.
	}
	seed, err := h.newSeed()
	code, codeErr := h.newSeed()
	if err = errors.Join(err, codeErr); err != nil {
		return core.Accepted, err
	}
	at.Table = record.NewTableID(code[:])
	if o.dealer = h.floor.take(at.Table); o.dealer == nil {
		return core.Accepted, record.ErrConflict // The code is taken, as the commit would find too.
	}
	o.dealer.table = h.contents.OpenTable(at.Table, p.Era, table.New(rules, table.Seed(seed), at.Command.Private, now.At))
	o.dealer.lapsing, o.dealer.eras = o.dealer.lapsed, p.Era
	return core.Accepted, nil
}

// turnAway follows the table's refusal, which is stored for good and so must not rest on a stale table.
func (o *owner) turnAway(at *journal.AtTable) error {
	if at.Command.Op == table.Open {
		at.Table, o.dealer.table, o.dealer.missing = 0, nil, true
	}
	return o.dealer.confirm()
}

// hold gets the dealer, or returns errOccupied. Then the turn goes on once it has it.
func (o *owner) hold(id record.TableID, now journal.Moment) error {
	if o.dealer == nil {
		if o.dealer = o.host.floor.take(id); o.dealer == nil {
			return errOccupied
		}
	}
	err := o.dealer.attend(now)
	if errors.Is(err, journal.ErrDamaged) {
		o.host.reports.tableFailed(id, err)
		return errTableDamaged
	}
	return err
}

// releaseTable follows the turn's commit, or its failure.
func (o *owner) releaseTable(stored bool) {
	if d := o.dealer; d != nil {
		o.dealer = nil
		d.release(stored)
	}
}

// cut ends the turn after the request that has been served, so that others wait for the table only during one commit.
func (o *owner) cut() {
	o.mu.Lock()
	defer o.mu.Unlock()
	rest := o.work[o.served+1:]
	o.queue = slices.Insert(o.queue, 0, rest...)
	clear(rest)
	o.work = o.work[:o.served+1]
}

// collect takes home what a table owes the player. It starts no play.
func (o *owner) collect(r *request) error {
	p := o.player
	if !p.On(o.host.timeline.server) {
		if _, err := o.meetOthers(r.when); err != nil {
			return err
		}
	}
	if err := p.Reach(o.host.ctx, o.notBeforeShown(r.when), (*guide)(o)); err != nil {
		return err
	}
	now := o.host.timeline.now()
	if err := o.hold(r.atTable.id, now); err != nil || o.dealer.table == nil {
		return err
	}
	if o.dealer.table.Collect(p, now) {
		p.NotifyBesides(o.host.timeline.server)
		return nil
	}
	return o.dealer.confirm()
}
