package host

import (
	"errors"
	"fmt"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/record"
)

// maxLead is how far in the future an id may lie.
const maxLead = 5 * 60 * 1000

// errGone means that a client left before its player's absence had ended.
var errGone = errors.New("the client is gone")

// serve works out a request's reply. After errSliced it is called again.
func (o *owner) serve(r *request) (err error) {
	if r.denied {
		return nil
	}
	if o.player == nil {
		if o.player, err = o.host.load(o.id, r.when); err != nil {
			return err
		}
	}
	switch r.kind {
	case AskCommand:
		err = o.command(r)
	case askLeave:
		err = o.leave(r)
	case AskUpdate:
		err = o.attend(r)
	default:
		err = o.look(r)
	}
	if errors.Is(err, errGone) {
		return nil
	}
	return err
}

// command is a command's way. It was decoded and queued before this, and after
// this the turn commits, and only then answers.
func (o *owner) command(r *request) error {
	if known, err := o.recall(r); known || err != nil {
		return err
	}
	if r.id.Time() > max(r.when.wall, o.player.now())+maxLead {
		r.reply = Malformed("id: its time is more than five minutes ahead of the server's")
		return nil
	}
	if err := o.attend(r); err != nil {
		return err
	}
	event := o.player.event(Commanded)
	event.ID, event.Command = r.id, r.command
	event.Result = o.player.Apply(r.command)
	o.player.write(&event)
	r.reply = event.reply()
	return nil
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
	first, err := readEvent(entry)
	if err != nil {
		return false, err
	}
	if first.Kind != Commanded || normal(first.Command) != normal(r.command) {
		r.reply = Conflict.Reply()
		return true, nil
	}
	r.reply = first.reply()
	r.reply.Replayed = true
	return true, nil
}

// receipt finds the entry with that id. For most new ids it asks only memory.
func (o *owner) receipt(id record.ID) (record.Entry, error) {
	if id.Time() < o.host.mark.Load() {
		return record.Entry{}, record.ErrExpired
	}
	if !o.player.used.mayHold(id) {
		return record.Entry{}, record.ErrNotFound
	}
	for _, entry := range o.player.entries {
		if entry.ID == id {
			return entry, nil
		}
	}
	return o.host.config.Store.Receipt(o.host.ctx, o.id, id)
}

// normal makes the two ways to ask for one the same.
func normal(c core.Command) core.Command {
	if c.Count == decimal.One {
		c.Count = decimal.Zero
	}
	return c
}

// look answers a hello, a sync or a detail.
func (o *owner) look(r *request) error {
	if err := o.attend(r); err != nil {
		return err
	}
	if r.kind == AskHello && !o.catchUp.refreshed {
		// A catch-up may have taken a while, and the client sets its clock by the welcome.
		o.catchUp.refreshed = true
		r.when = o.host.timeline.now()
		return o.look(r)
	}
	r.reply = Reply{Kind: State, Revision: o.player.revision, Now: r.when.wall, View: r.look(o.player.Player)}
	if r.kind == AskHello {
		r.reply.Kind, r.reply.Away = Welcome, o.catchUp.ended
		if r.session.watches {
			o.join(r.session)
		}
	}
	return nil
}
