package host

import (
	"errors"
	"fmt"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// errGone means that a client left before its player's absence had ended.
var errGone = errors.New("the client is gone")

// serve works out a request's reply. After errSliced it is called again.
func (o *owner) serve(r *request) (err error) {
	if r.denied {
		return nil
	}
	r.reply = Reply{} // The turn may have started over.
	if r.session != nil && r.session.skipped {
		return nil
	}
	if o.player == nil {
		o.player, err = o.host.contents.Load(o.host.ctx, o.id)
		if err != nil {
			return err
		}
		// Totals that nobody reads would be a tenth of a long catch-up.
		if _, unobserved := o.host.config.Observer.(nobody); !unobserved {
			o.player.Listen(o.moved.Hear)
		}
		if !o.host.config.Uncounted {
			o.player.RecordActivity()
		}
		o.player.PauseWith(o.pause)
		o.quota.merge(o.player.SpentUntil, r.when.Wall)
	}
	switch r.kind {
	case AskCommand:
		err = o.command(r)
	case AskRank, AskInbox, AskGuild:
		err = o.ask(r)
	case askLeave:
		err = o.leave(r)
	case askVisit:
		err = o.visit(r)
	case AskUpdate:
		err = o.bringIntoPlay(r)
	default:
		err = o.look(r)
	}
	if errors.Is(err, errGone) {
		o.keepProgress(r)
		if r.session != nil {
			r.session.skipped = true
		}
		return nil
	}
	return err
}

// command is a command's way. It was decoded and queued before this, and after
// this the turn commits, and only then answers.
func (o *owner) command(r *request) error {
	// This comes first even for a resend, or watchers would be shown a reloaded player as they were stored.
	if err := o.bringIntoPlay(r); err != nil {
		return err
	}
	if known, err := o.recall(r); known || err != nil {
		return err
	}
	if r.id.Time() > o.present(r)+record.MaxLead {
		r.reply = Malformed("id: its time is more than five minutes ahead of the server's")
		return nil
	}
	if r.shared != nil {
		event, err := r.shared.Apply(&o.loop, o.player, r.id)
		if err == nil {
			r.reply = answerTo(event)
		}
		return err
	}
	event := o.player.Event(journal.Commanded)
	event.ID = r.id
	event.SetCommand(r.command, o.player.Apply(r.command))
	o.player.Write(&event)
	r.reply = answerTo(&event)
	return nil
}

// present is the latest time that a client can have been told.
func (o *owner) present(r *request) record.Millis {
	if p := o.player; p.Player != nil && !rewound(r.when, p.Passed) {
		return max(r.when.Wall, p.Now())
	}
	return r.when.Wall
}

// answerTo answers a command, both the first time and when it is resent.
func answerTo(e *journal.Event) Reply {
	if refusal := e.Result.Refusal; refusal != core.Accepted {
		return Reply{Kind: Refused, Revision: e.Revision, Code: Code(refusal.String()), Message: refusal.Message()}
	}
	if e.AtTable != nil {
		return Reply{Kind: Accepted, Revision: e.Revision, Count: decimal.One, Table: e.AtTable.Table}
	}
	if e.Kind != journal.Commanded {
		return Reply{Kind: Accepted, Revision: e.Revision, Count: decimal.One}
	}
	return Reply{Kind: Accepted, Revision: e.Revision, Count: e.Result.Count, Unfinished: e.Result.Unfinished, Drawn: e.Result.Drawn}
}

// recall answers a command whose id is not new, and says whether it did.
func (o *owner) recall(r *request) (bool, error) {
	entry, err := o.receipt(r.id)
	switch {
	case errors.Is(err, record.ErrNotFound):
		return false, nil
	case errors.Is(err, record.ErrExpired):
		r.reply = Expired.Reply()
		return true, nil
	case err != nil:
		return false, fmt.Errorf("read a receipt: %w", err)
	}
	if entry.Revision > o.player.Revision {
		return false, record.ErrConflict // What follows this answer must include the command.
	}
	first, err := journal.ReadEvent(entry)
	if err != nil {
		return false, err
	}
	if r.shared == nil && !first.Answers(r.command) || r.shared != nil && !r.shared.Matches(&first) {
		r.reply = Conflict.Reply()
		return true, nil
	}
	r.reply = answerTo(&first)
	r.reply.Replayed = true
	return true, nil
}

// receipt finds the entry with that id. For most new ids it asks only memory.
func (o *owner) receipt(id record.ID) (record.Entry, error) {
	if id.Time() < o.host.mark.Load() {
		return record.Entry{}, record.ErrExpired
	}
	if !o.player.MayHaveUsed(id) {
		return record.Entry{}, record.ErrNotFound
	}
	for _, entry := range o.player.Pending {
		if entry.ID == id {
			return entry, nil
		}
	}
	return o.host.config.Store.Receipt(o.host.ctx, o.id.Key(), id)
}

// look answers a hello, a sync, a detail or a lobby.
func (o *owner) look(r *request) error {
	if err := o.bringIntoPlay(r); err != nil {
		return err
	}
	if r.kind == AskHello && !o.catchUp.refreshed {
		// A catch-up may have taken a while, and the client sets its clock by the welcome.
		o.catchUp.refreshed = true
		r.when = o.host.timeline.Now()
		return o.look(r)
	}
	r.reply = Reply{Kind: State, Revision: o.player.Revision, Now: r.when.Wall, View: r.look(o.player.Player)}
	if r.kind == AskHello {
		r.reply.Kind, r.reply.Away = Welcome, o.catchUp.ended
		if r.session.watches {
			o.join(r.session)
		}
	}
	return nil
}
