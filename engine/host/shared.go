package host

import (
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/tables"
	"example.com/tickless/internal/live/turns"
	"example.com/tickless/internal/rules/table"
)

// This file joins players to the things that they share.

// BeatEvery is how often Beat must be called.
const BeatEvery = 100 * time.Millisecond

// Beat fires the timers of shared things, retries what failed there, and follows those that other servers change.
func (h *Host) Beat() {
	if err := h.tables.Beat(h.Ready()); err != nil {
		h.reports.failure(err)
	}
}

// Runner is for the shared things that the host does not run itself, such as guilds.
func (h *Host) Runner() *turns.Runner { return h.runner }

// Play is Command for one at a table.
func (s *Session) Play(tag string, id record.ID, at record.TableID, command table.Command) {
	s.submit(&request{kind: AskCommand, tag: tag, id: id, shared: s.owner.host.tables.Command(at, command), size: len(command.Target)})
}

// Submit is Command for one that needs more than the player's state, such as a claim.
func (s *Session) Submit(tag string, id record.ID, command turns.Command) {
	s.submit(&request{kind: AskCommand, tag: tag, id: id, shared: command})
}

// Lobby is Sync for the tables at which the player could sit. It also looks for one by its code, unless that is 0.
func (s *Session) Lobby(tag string, sought record.TableID) {
	h, player := s.owner.host, s.owner.id
	s.submit(&request{kind: AskLobby, tag: tag, look: func(p *core.Player) []byte { return h.config.Encode(h.tables.Lobby(player, p, sought)) }})
}

// ShowTable implements tables.Viewer.
func (o *owner) ShowTable(v tables.View) {
	o.tell(Reply{Kind: TableShown, Table: v.Table, Revision: v.Revision, Now: v.Now, View: v.Public, Own: v.Own})
}

// viewer returns nil for a player who has no session here.
func (h *Host) viewer(player record.PlayerID) tables.Viewer {
	o := h.loaded(player)
	if o == nil {
		return nil
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.sessions) == 0 {
		return nil
	}
	return o
}

// queueVisit implements turns.Runner.Visit.
func (h *Host) queueVisit(player record.PlayerID, work turns.Visit, done func(erased bool)) {
	r := &request{kind: askVisit, when: h.timeline.Leased(), visit: work}
	r.done = func() { done(r.reply.Code == Unauthorized) }
	h.mu.Lock()
	defer h.mu.Unlock()
	o := h.owner(player)
	o.mu.Lock()
	defer o.mu.Unlock()
	o.enqueue(r)
	o.mayIdle()
}

// visit brings the player to the present, without starting any play, and does the work.
func (o *owner) visit(r *request) error {
	if o.player.Player == nil {
		return nil // A restored backup has put them back before their start, so what they are owed waits until they begin.
	}
	if !o.player.On(o.host.timeline.server) {
		if _, err := o.coverOtherServers(r.when); err != nil {
			return err
		}
	}
	if err := o.player.Reach(o.host.ctx, o.notBeforeShown(r.when), (*guide)(o)); err != nil {
		return err
	}
	return r.visit(&o.loop, o.player)
}
