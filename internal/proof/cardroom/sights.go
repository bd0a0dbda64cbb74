package cardroom

import (
	"bytes"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/table"
)

// Line is one connection: the last revision of each table that it was shown.
type Line map[record.TableID]int64

// Encode writes a view as the server does, but always in the same order.
func Encode(view any) []byte {
	encoded, err := json.Marshal(view, json.Deterministic(true))
	if err != nil {
		panic(err)
	}
	return encoded
}

func sameJSON(a, b jsontext.Value) bool {
	if bytes.Equal(a, b) {
		return true
	}
	a, b = a.Clone(), b.Clone()
	return a.Canonicalize() == nil && b.Canonicalize() == nil && bytes.Equal(a, b)
}

// See notes a sight on a line.
func (r *Referee) See(line Line, s Sight) {
	r.Counts.Views++
	if s.Revision < line[s.Table] {
		r.Object(ErrBehind, "player %s saw revision %d of table %s after %d", s.Player, s.Revision, s.Table, line[s.Table])
	}
	line[s.Table] = s.Revision
	f := r.tables[s.Table]
	if f == nil || s.Revision > int64(len(f.snapshots)) {
		r.Object(ErrNotStored, "player %s saw revision %d of table %s", s.Player, s.Revision, s.Table)
		return
	}
	stored := f.snapshots[s.Revision-1]
	if stored.encoded == nil {
		stored.encoded = Encode(stored.TableView)
	}
	var own []byte
	if i := slices.Index(stored.players, s.Player); i >= 0 {
		own = Encode(stored.owns[i])
	} else if !slices.ContainsFunc(f.snapshots[:s.Revision], func(s2 *snapshot) bool { return s2.seat(s.Player) != nil }) {
		r.Object(ErrLeak, "player %s saw table %s, and has never sat there", s.Player, s.Table)
	}
	if !sameJSON(s.View, stored.encoded) || !sameJSON(s.Own, own) {
		r.Object(ErrNotStored, "player %s saw revision %d as %s %s, but it is %s %s", s.Player, s.Revision, s.View, s.Own, stored.encoded, own)
	}
	cards := stored.cardsFor(s.Player)
	r.search(s.Player, s.View, cards)
	r.search(s.Player, s.Own, cards)
}

// Overhear searches any other message that a player received.
func (r *Referee) Overhear(player record.PlayerID, message []byte) { r.search(player, message, nil) }

// Browse notes the tables that a lobby listed.
func (r *Referee) Browse(listed []record.TableID) {
	for _, id := range listed {
		if f := r.tables[id]; f == nil {
			r.Object(ErrNotStored, "the lobby lists table %s", id)
		} else if f.latest().Private {
			r.Object(ErrLeak, "the lobby lists the private table %s", id)
		}
	}
}

var boardSize = map[string]int{"flop": 3, "turn": 4, "river": 5, "": 5}

func cardsOf(shown *table.Shown, zone string, most int) []string {
	if shown == nil {
		return nil
	}
	return shown.Cards[zone][:min(most, len(shown.Cards[zone]))]
}

// cardsFor lists the cards that hold'em lets a player see: the board so far, their own, and those of a showdown.
func (s *snapshot) cardsFor(player record.PlayerID) []string {
	cards := slices.Clone(cardsOf(s.Shown, "board", boardSize[s.Phase]))
	for i := range s.Seats {
		if s.players[i] == player {
			cards = append(cards, cardsOf(s.owns[i].Shown, "hole", 2)...)
		}
	}
	if !s.live() && s.contested {
		for _, seat := range s.contenders() {
			cards = append(cards, cardsOf(seat.Shown, "hole", 2)...)
		}
	}
	return cards
}

// suitStart begins each of ♠♣♥♦ in UTF-8, and one more byte ends it.
var suitStart = []byte("♠")[:2]

// search goes by the bytes, so that a secret is found in whatever field it is.
func (r *Referee) search(player record.PlayerID, message []byte, cards []string) {
	var number int64
	for i, b := range message {
		if '0' <= b && b <= '9' {
			number = number*10 + int64(b-'0')
			continue
		}
		if number > bidUnit && r.bidders[number] != 0 && r.bidders[number] != player {
			r.Object(ErrLeak, "player %s got the bid %d in %s", player, number, message)
		}
		number = 0
		if b != suitStart[0] || !bytes.HasPrefix(message[i:], suitStart) {
			continue
		}
		upToCard := message[:i+len(suitStart)+1]
		if !slices.ContainsFunc(cards, func(card string) bool { return card != "" && bytes.HasSuffix(upToCard, []byte(card)) }) {
			r.Object(ErrLeak, "player %s may see %v, and got %s", player, cards, message)
		}
	}
}

// Revisions returns those of all tables.
func (r *Referee) Revisions() Line {
	all := Line{}
	for id, f := range r.tables {
		all[id] = int64(len(f.snapshots))
	}
	return all
}

// CheckCurrent wants a gambler to know where it sits, and how each of its tables stands, as of some revisions or later ones.
func (r *Referee) CheckCurrent(g *Gambler, line Line, since Line) {
	for _, id := range slices.Sorted(maps.Keys(since)) {
		f := r.tables[id]
		believes := slices.ContainsFunc(g.seats, func(s *seat) bool { return s.Table == id })
		sat := !slices.ContainsFunc(f.snapshots[since[id]-1:], func(s *snapshot) bool { return s.seat(g.Player) == nil })
		if (believes || sat) && line[id] < since[id] {
			r.Object(ErrBehind, "player %s last saw revision %d of table %s, which is at %d (seated: %v)", g.Player, line[id], id, since[id], sat)
		}
	}
}
