package host

import (
	"slices"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/table"
)

// showing is what a dealer has shown, and will once the holder's commit is stored.
type showing struct {
	revision int64
	// seated are those who sat there at that revision, and seating at the next.
	seated, seating []table.Player
	shows           []show
	// greeted counts the dealer's unseen that the shows are for.
	greeted int
	// partial says that someone who sits there is not connected here, and watched that someone is.
	partial, watched bool
	// relisted says that the commit changes the table's listing.
	relisted bool
	names    map[table.Player]string
	faulted  bool
}

// show is one player's view.
type show struct {
	owner *owner
	reply Reply
}

// prepareShows encodes the views before the commit, since the one goroutine that commits sends them.
func (d *dealer) prepareShows() {
	h, t, s := d.host, d.table, &d.showing
	unseen := h.floor.unseen(d)
	for _, player := range unseen {
		delete(s.names, table.Player(player))
	}
	s.seating, s.greeted, s.partial, s.watched, s.shows = t.Seated(), len(unseen), false, false, s.shows[:0]
	var public []byte
	now := h.timeline.wall()
	for _, player := range s.audience() {
		o := h.connected(record.PlayerID(player))
		if o == nil {
			s.partial = s.partial || t.Sits(player)
			continue
		}
		s.watched = s.watched || t.Sits(player)
		if t.Revision == s.revision && !slices.Contains(unseen, o.id) {
			continue
		}
		if public == nil {
			view := t.View(d.name)
			view.Code = d.id.String()
			public = h.config.Encode(view)
		}
		reply := Reply{Kind: TableShown, Table: d.id, Revision: t.Revision, Now: now, View: public}
		if own := t.Own(player); own != nil {
			reply.Own = h.config.Encode(own)
		}
		s.shows = append(s.shows, show{o, reply})
	}
}

// audience is those who sit at the table, and those who have yet to see that they no longer do.
func (s *showing) audience() []table.Player {
	all := slices.Clip(s.seating)
	for _, player := range s.seated {
		if !slices.Contains(s.seating, player) {
			all = append(all, player)
		}
	}
	return all
}

// name remembers only those who stay, since one who goes may have been erased.
func (d *dealer) name(player table.Player) string {
	if !d.table.Stays(player) {
		delete(d.showing.names, player)
		return d.host.config.Name(record.PlayerID(player))
	}
	name, known := d.showing.names[player]
	if !known {
		name = d.host.config.Name(record.PlayerID(player))
		d.showing.names[player] = name
	}
	return name
}

func (d *dealer) publish() {
	s := &d.showing
	if s.relisted || !slices.Equal(s.seated, s.seating) {
		// This comes first, so that a session which is too new for the shows finds the table in the lobby.
		d.host.lobby.put(d.id, d.table.Revision, d.table.Listing())
	}
	for _, show := range s.shows {
		show.owner.tell(show.reply)
	}
	for _, player := range s.seated {
		if !slices.Contains(s.seating, player) {
			delete(s.names, player)
		}
	}
	clear(s.shows)
	s.revision, s.seated, s.shows, s.relisted = d.table.Revision, s.seating, s.shows[:0], false
	if fault := d.table.Fault(); fault != "" && !s.faulted {
		s.faulted = true
		d.host.reports.tableFaulted(d.id, fault)
	}
}

// connected returns the player's owner, if they have a session here.
func (h *Host) connected(player record.PlayerID) *owner {
	h.mu.Lock()
	o := h.owners[player]
	h.mu.Unlock()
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

// tell sends a reply to each session that has had its welcome, in or out of the player's turn.
func (o *owner) tell(reply Reply) {
	o.mu.Lock()
	sessions := append(make([]*Session, 0, 4), o.sessions...)
	o.mu.Unlock()
	for _, s := range sessions {
		if s.welcomed.Load() {
			s.client.Send(reply)
		}
	}
}
