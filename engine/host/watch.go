package host

import (
	"slices"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/view"
)

// audience is the sessions that watch a player. They share one viewer, so all get the same updates.
type audience struct {
	sessions []*Session
	viewer   view.Viewer
	// update is what the current turn will send once it has committed.
	update Reply
	// inbox is the Inbox of the last update that was sent.
	inbox int64
}

// Watch is Connect for a client that is also sent an Update whenever what it sees changes.
func (h *Host) Watch(player record.PlayerID, client Client) *Session {
	return h.connect(player, &Session{client: client, watches: true})
}

// Refresh asks for an Update. A watching client calls it, from any goroutine, at the Next of the last one.
func (s *Session) Refresh() { s.submit(&request{kind: AskUpdate}) }

// join adds a session, and starts everyone's view anew.
func (o *owner) join(s *Session) {
	if o.audience == nil {
		o.audience = &audience{}
	}
	if !slices.Contains(o.audience.sessions, s) {
		o.audience.sessions = append(o.audience.sessions, s)
	}
	o.audience.viewer = view.Viewer{}
}

// prepareUpdate looks at the player at the end of a turn.
func (o *owner) prepareUpdate() error {
	a := o.audience
	if a == nil {
		return nil
	}
	a.sessions = slices.DeleteFunc(a.sessions, func(s *Session) bool { return s.closed.Load() })
	if len(a.sessions) == 0 {
		o.audience = nil
		return nil
	}
	if o.player.Player == nil || o.player.Absent() {
		return nil
	}
	when := o.work[len(o.work)-1].when
	_, bulletinAt, err := o.player.NextBulletin(o.host.ctx, when.Eras)
	if err != nil {
		return err
	}
	for _, r := range o.work {
		if r.reply.Drawn != nil {
			a.viewer.Answers(r.reply.Drawn)
		}
	}
	byItself := !slices.ContainsFunc(o.work, func(r *request) bool { return r.kind == AskCommand || r.kind == AskHello || r.kind == askVisit })
	a.update = Reply{Kind: Update, To: AskUpdate, Revision: o.player.Revision, Now: when.Wall, Inbox: o.player.InboxVersion()}
	a.update.Changes, a.update.Next = a.viewer.Update(o.player.Player, byItself)
	a.update.Next = min(a.update.Next, bulletinAt)
	if a.update.Changes == nil && a.update.Inbox != a.inbox {
		a.update.Changes = new(view.View)
	}
	if a.update.Changes != nil {
		a.update.View = o.host.config.Encode(a.update.Changes)
	}
	return nil
}

// publish sends the turn's update, if it has one.
func (o *owner) publish() {
	a := o.audience
	if a == nil || a.update.Kind != Update {
		return
	}
	o.show()
	for _, s := range a.sessions {
		if !s.closed.Load() {
			s.client.Send(a.update)
		}
	}
	a.inbox, a.update = a.update.Inbox, Reply{}
}
