package tables

import (
	"slices"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/table"
)

// View is a table as one player is shown it. Public is what all see, and Own what only they do.
type View struct {
	Table       record.TableID
	Revision    int64
	Now         record.Millis
	Public, Own []byte
}

// Viewer is the sessions of one player.
type Viewer interface{ ShowTable(View) }

// views is what a table has shown, and what it will show once the turn's commit is stored.
type views struct {
	// revision is the last that was shown.
	revision int64
	// seated are those who sat there at that revision, and seating those who sit there at the next.
	seated, seating []table.Player
	pending         []addressedView
	// greeted counts the table's unseen that the pending views are for.
	greeted int
	// partial says that someone who sits there is not connected here, and watched that someone is.
	partial, watched bool
	// relisted says that the commit changes the table's listing.
	relisted bool
	// faulted says that a fault of the rules has been reported.
	faulted bool
}

type addressedView struct {
	to   Viewer
	view View
}

// prepareViews encodes the views before the commit, since the one goroutine that commits sends them.
func (t *liveTable) prepareViews() {
	ts, state, v := t.tables, t.state, &t.views
	ts.set.Lock()
	unseen := t.unseen
	ts.set.Unlock()
	renamed := t.rereadNames(unseen)
	v.seating, v.greeted, v.partial, v.watched, v.pending = state.Seated(), len(unseen), false, false, v.pending[:0]
	view := View{Table: state.ID, Revision: state.Revision, Now: ts.Wall()}
	// Those who have left must see that they no longer sit there.
	for _, player := range append(slices.Clip(v.seating), v.left()...) {
		viewer := ts.Connected(record.PlayerID(player))
		if viewer == nil {
			v.partial = v.partial || state.Sits(player)
			continue
		}
		v.watched = v.watched || state.Sits(player)
		if state.Revision == v.revision && !renamed && !slices.Contains(unseen, record.PlayerID(player)) {
			continue
		}
		if view.Public == nil {
			public := state.View(t.name)
			public.Code = state.ID.String()
			view.Public = ts.Encode(public)
		}
		view.Own = nil
		if own := state.Own(player); own != nil {
			view.Own = ts.Encode(own)
		}
		v.pending = append(v.pending, addressedView{viewer, view})
	}
}

// left lists those who have stood up since the table was last shown.
func (v *views) left() (players []table.Player) {
	for _, player := range v.seated {
		if !slices.Contains(v.seating, player) {
			players = append(players, player)
		}
	}
	return players
}

// rereadNames reports whether any of the players goes by another name than the table has shown.
func (t *liveTable) rereadNames(players []record.PlayerID) (renamed bool) {
	for _, id := range players {
		player := table.Player(id)
		if shown, known := t.names[player]; known {
			delete(t.names, player)
			renamed = t.name(player) != shown || renamed
		}
	}
	return renamed
}

// name remembers only those who stay, since one who goes may have been erased.
func (t *liveTable) name(player table.Player) string {
	name, known := t.names[player]
	stays := t.state.Stays(player)
	if !known || !stays {
		name = t.tables.Name(record.PlayerID(player))
		t.names[player] = name
	}
	if !stays {
		delete(t.names, player)
	}
	return name
}

func (t *liveTable) sendViews() {
	ts, v := t.tables, &t.views
	if v.relisted || !slices.Equal(v.seated, v.seating) {
		// This comes first, so that a session which is too new for these views finds the table in the lobby.
		ts.lobby.put(t.state.ID, t.state.Revision, t.state.Listing())
	}
	for _, pending := range v.pending {
		pending.to.ShowTable(pending.view)
	}
	for _, player := range v.left() {
		delete(t.names, player)
	}
	if v.greeted > 0 {
		ts.set.Lock()
		t.unseen = t.unseen[v.greeted:]
		ts.set.Unlock()
	}
	clear(v.pending)
	v.revision, v.seated, v.pending, v.greeted, v.relisted = t.state.Revision, v.seating, v.pending[:0], 0, false
	if fault := t.state.Fault(); fault != "" && !v.faulted {
		v.faulted = true
		ts.Faulted(t.state.ID, fault)
	}
}
