// Package tables runs the shared tables of one server: their timers and outages, what
// they owe players, what each player is shown, and the lobby. The package turns does the rest.
package tables

import (
	"slices"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/turns"
)

// Config is what tables need of their server.
type Config struct {
	*turns.Runner
	// Encode turns a view into what clients are sent.
	Encode func(view any) []byte
	// Name is what others at a table know a player by.
	Name func(record.PlayerID) string
	// Connected returns nil for a player who has no session on this server.
	Connected func(record.PlayerID) Viewer
	// Faulted hears once of each table whose rules have failed.
	Faulted func(id record.TableID, fault string)
}

// Tables is safe for concurrent use.
type Tables struct {
	Config
	// set holds the tables that this server keeps, and those at which its players sit.
	set   *turns.Set[*liveTable]
	lobby lobby
}

// New reads the lobby.
func New(config Config) (*Tables, error) {
	ts := &Tables{Config: config}
	ts.lobby.tables, ts.lobby.seats = map[record.TableID]*listing{}, map[record.PlayerID][]record.TableID{}
	ts.set = turns.NewSet(config.Runner, func() *liveTable {
		return &liveTable{tables: ts, lapsed: ts.Lapsed(), debts: map[record.PlayerID]*debt{}, names: map[int64]string{}}
	})
	_, err := ts.readLobby()
	return ts, err
}

// Len counts the tables in memory.
func (ts *Tables) Len() int { return ts.set.Len() }

// Greet shows a player the tables at which they sit, and has those read their name again.
func (ts *Tables) Greet(player record.PlayerID) {
	for _, id := range ts.lobby.tablesOf(player) {
		ts.set.Lock()
		t := ts.set.Get(id.Key())
		t.unseen = append(t.unseen, player)
		t.Call()
		ts.set.Unlock()
	}
}

// Beat fires the timers, and retries what failed. If the store is up, it also follows the tables that other servers change.
func (ts *Tables) Beat(storeIsUp bool) error {
	if ts.Len() == 0 {
		return nil
	}
	now, lapsed := ts.Leased(), ts.Lapsed()
	ts.set.CallDue(now.At, func(t *liveTable) bool {
		outdated := t.status.lapsed < lapsed || t.status.eras < len(now.Eras)
		t.status.lapsed, t.status.eras = lapsed, len(now.Eras)
		return outdated && t.status.kept
	})
	ts.retryDebts(now.Wall)
	if !storeIsUp {
		return nil
	}
	return ts.set.Follow()
}

// Review reads the lobby. It takes over the tables whose keeper has stopped, loads those
// at which this server's players sit, and drops the tables of other servers that nobody here needs.
func (ts *Tables) Review() error {
	now := ts.Wall()
	listings, err := ts.readLobby()
	if err != nil {
		return err
	}
	needed := map[record.Key]bool{}
	connected := func(player record.PlayerID) bool { return ts.Connected(player) != nil }
	for _, l := range listings {
		here := l.Lease.Server == ts.Server()
		orphan := !here && l.Lease.Until < now
		needed[l.Key] = here || orphan || slices.ContainsFunc(ts.lobby.seated(l.Key.Table()), connected)
		if !needed[l.Key] {
			continue
		}
		ts.set.Lock()
		if t, loaded := ts.set.Find(l.Key); !loaded || t.Behind(l.Revision) || orphan && t.Idle() {
			ts.set.Get(l.Key).Reload()
		}
		ts.set.Unlock()
	}
	ts.set.Lock()
	defer ts.set.Unlock()
	for _, t := range ts.set.Where(func(t *liveTable) bool { return t.Idle() && !needed[t.Key] }) {
		if _, listed := needed[t.Key]; listed && !t.status.kept && !t.status.watched {
			t.Drop()
		} else {
			t.Reload() // It has been opened just now, or another server has taken it over, finished it or sent someone home.
		}
	}
	return nil
}
