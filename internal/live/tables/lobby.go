package tables

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/table"
)

// maxOffers is how many tables of a kind the lobby lists.
const maxOffers = 50

// lobby knows who sits where. It hears of this server's commits at once, and of other servers' at each Review.
type lobby struct {
	mu     sync.Mutex
	tables map[record.TableID]*listing
	seats  map[record.PlayerID][]record.TableID
	// reads counts the times that the stored lobby has been read.
	reads int64
	// offers holds the list of each kind, until a listing changes.
	offers map[string][]table.TableListing
}

type listing struct {
	journal.Listing
	revision int64
	// read is the latest read that had it or had begun before it was stored. A later read that lacks it removes it.
	read int64
}

func (l *lobby) put(id record.TableID, revision int64, to journal.Listing) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if known := l.tables[id]; known == nil || known.revision < revision {
		l.replace(id, &listing{Listing: to, revision: revision, read: l.reads})
	}
}

// replace needs l.mu.
func (l *lobby) replace(id record.TableID, to *listing) {
	if old := l.tables[id]; old != nil {
		for _, player := range old.Seated {
			l.seats[player] = slices.DeleteFunc(l.seats[player], func(at record.TableID) bool { return at == id })
			if len(l.seats[player]) == 0 {
				delete(l.seats, player)
			}
		}
	}
	l.offers = nil
	if to == nil {
		delete(l.tables, id)
		return
	}
	l.tables[id] = to
	for _, player := range to.Seated {
		l.seats[player] = append(l.seats[player], id)
	}
}

// readLobby takes in the stored listings, and returns them.
func (ts *Tables) readLobby() ([]record.Listing, error) {
	l := &ts.lobby
	l.mu.Lock()
	l.reads++
	read := l.reads
	l.mu.Unlock()
	stored, err := ts.Store.Listings(ts.Context, record.Lobby, record.Tables.First(), record.Tables.Last())
	if err != nil {
		return nil, fmt.Errorf("read the lobby: %w", err)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, row := range stored {
		id := row.Key.Table()
		if known := l.tables[id]; known != nil && known.revision >= row.Revision {
			known.read = max(known.read, read)
			continue
		}
		decoded, err := journal.ReadListing(row.Body)
		if err != nil {
			ts.Failed(row.Key, err)
		}
		l.replace(id, &listing{Listing: decoded, revision: row.Revision, read: read})
	}
	for id, known := range l.tables {
		if known.read < read {
			l.replace(id, nil)
		}
	}
	return stored, nil
}

func (l *lobby) tablesOf(player record.PlayerID) []record.TableID {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Sorted(slices.Values(l.seats[player]))
}

func (l *lobby) seated(id record.TableID) []record.PlayerID {
	l.mu.Lock()
	defer l.mu.Unlock()
	if known := l.tables[id]; known != nil {
		return known.Seated
	}
	return nil
}

// Lobby lists the tables at which a player could sit. It also looks for one by its code, unless that is 0.
func (ts *Tables) Lobby(player record.PlayerID, p *core.Player, sought record.TableID) *table.Lobby {
	l, game, lobby := &ts.lobby, p.Game().Registry(), &table.Lobby{}
	for i := range game.Tables {
		rules := &game.Tables[i]
		if may := table.MayOpen(rules, p); may || l.sitsAt(player, rules.ID) {
			lobby.Kinds = append(lobby.Kinds, table.Describe(game, rules))
			if may {
				lobby.Tables = append(lobby.Tables, l.offered(rules.ID)...)
			}
		}
	}
	if found := l.find(sought); found != nil && slices.ContainsFunc(lobby.Kinds, func(k table.TableKind) bool { return k.ID == found.Kind }) {
		lobby.Found = found
	}
	return lobby
}

// find returns nil for a table at which nobody sits, since that has closed.
func (l *lobby) find(id record.TableID) *table.TableListing {
	l.mu.Lock()
	defer l.mu.Unlock()
	if t := l.tables[id]; t != nil && len(t.Seated) > 0 {
		return new(t.offer(id))
	}
	return nil
}

func (l *listing) offer(id record.TableID) table.TableListing {
	return table.TableListing{Code: id.String(), Kind: l.Kind, Seated: len(l.Seated)}
}

func (l *lobby) sitsAt(player record.PlayerID, kind string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.seats[player], func(id record.TableID) bool { return l.tables[id].Kind == kind })
}

func (l *lobby) offered(kind string) []table.TableListing {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.offers == nil {
		l.offers = map[string][]table.TableListing{}
		for id, t := range l.tables {
			if t.Offered {
				l.offers[t.Kind] = append(l.offers[t.Kind], t.offer(id))
			}
		}
		for _, offers := range l.offers {
			slices.SortFunc(offers, func(a, b table.TableListing) int { return cmp.Or(b.Seated-a.Seated, cmp.Compare(a.Code, b.Code)) })
		}
	}
	return l.offers[kind][:min(len(l.offers[kind]), maxOffers)]
}
