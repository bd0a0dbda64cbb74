package cardroom

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/table"
)

// Order is one command, however often it is sent.
type Order struct {
	Player record.PlayerID
	// Earns says that it is the action Earn, and not at a table.
	Earns bool
	Table record.TableID
	table.Command

	// An offered move was in the player's view, and an illegal one is against the rules at its turn.
	offered, illegal bool
	answers          []Answer
}

func (o *Order) String() string {
	if o.Earns {
		return fmt.Sprintf("%s of player %s", Earn, o.Player)
	}
	return fmt.Sprintf("%+v of player %s at %s", o.Command, o.Player, o.Table)
}

// Answer is an ack, or a refusal by the rules.
type Answer struct {
	Revision int64
	Refusal  string
	Table    record.TableID
	Replayed bool
}

// Sight is a table as one connection was shown it. View and Own are JSON.
type Sight struct {
	Player    record.PlayerID
	Table     record.TableID
	Revision  int64
	View, Own []byte
}

// Gambler decides what one tab does, from what it was shown. It does not always keep to the rules.
type Gambler struct {
	Player record.PlayerID
	Random *rand.Rand
	// Invitation returns the code of a table that someone has opened, or 0.
	Invitation func() record.TableID

	seats  []*seat
	listed []record.TableID
	broke  bool
	// late is a move that it held back.
	late *Order
}

type seat struct {
	Sight
	// weighed says that the gambler has looked at this sight. Answered is the last turn at which it moved.
	weighed  bool
	answered int64
}

// Forget follows a reconnect.
func (g *Gambler) Forget() { g.seats = nil }

// See takes in a table.
func (g *Gambler) See(s Sight) {
	switch i := slices.IndexFunc(g.seats, func(at *seat) bool { return at.Table == s.Table }); {
	case i < 0 && s.Own != nil:
		g.seats = append(g.seats, &seat{Sight: s})
	case i < 0:
	case s.Own == nil:
		g.seats = slices.Delete(g.seats, i, i+1)
	default:
		g.seats[i].Sight, g.seats[i].weighed = s, false
	}
}

// Seats returns the last sight of each table at which it believes that it sits.
func (g *Gambler) Seats() (sights []Sight) {
	for _, s := range g.seats {
		sights = append(sights, s.Sight)
	}
	return sights
}

// Browse takes in the JSON of a lobby, and returns the tables that it lists.
func (g *Gambler) Browse(lobby []byte) ([]record.TableID, error) {
	var read struct {
		Tables []table.TableListing `json:"tables"`
	}
	err := json.Unmarshal(lobby, &read)
	g.listed = nil
	for _, listing := range read.Tables {
		g.listed = append(g.listed, record.ParseTableID(listing.Code))
	}
	return g.listed, err
}

// Hear takes in an answer.
func (g *Gambler) Hear(o *Order, a Answer) {
	g.broke = a.Refusal == "cannot_afford" || g.broke && !o.Earns
	g.listed = slices.DeleteFunc(slices.Clone(g.listed), func(id record.TableID) bool { return id == o.Table })
}

func (g *Gambler) oneIn(n int) bool { return g.Random.IntN(n) == 0 }

func pick[T any](g *Gambler, from ...T) T { return from[g.Random.IntN(len(from))] }

// Move returns an answer to any turn that waits for one, or nil.
func (g *Gambler) Move() (*Order, error) {
	for _, s := range g.seats {
		if s.weighed {
			continue
		}
		s.weighed = true
		var own struct {
			Moves []table.MoveOption `json:"moves"`
		}
		if err := json.Unmarshal(s.Own, &own); err != nil {
			return nil, err
		}
		if len(own.Moves) == 0 {
			continue
		}
		if turn, err := s.turn(); err != nil {
			return nil, err
		} else if turn > s.answered {
			return g.answer(s, turn, pick(g, own.Moves...)), nil
		}
	}
	return nil, nil
}

func (s *seat) turn() (int64, error) {
	var view struct {
		Turn int64 `json:"turn"`
	}
	err := json.Unmarshal(s.View, &view)
	return view.Turn, err
}

func (g *Gambler) answer(s *seat, turn int64, option table.MoveOption) *Order {
	o := g.order(s.Table, table.Move, table.NoAmount)
	o.Target, o.Turn = option.Move, turn
	var most int64
	if option.Min != nil {
		least := whole(*option.Min)
		most = whole(*option.Max)
		o.Amount = least + g.Random.Int64N(1+(most-least)/pick[int64](g, 1, 10, 10, 10))
		if option.Move != "bid" && g.oneIn(8) {
			o.Amount = most
		}
	}
	switch g.Random.IntN(100) {
	case 0, 1:
		o.Amount, o.illegal, s.weighed = most+1, true, false
	case 2:
		o.Target, o.illegal, s.weighed = "cheat", true, false
	case 3:
		g.late, s.answered = o, turn
		return nil
	case 4, 5:
		g.late, s.answered = new(*o), turn
	default:
		o.offered, s.answered = true, turn
	}
	return o
}

func whole(d decimal.Decimal) int64 {
	n, _ := d.Int64() // Chips are whole.
	return n
}

func (g *Gambler) order(at record.TableID, op table.Op, amount int64) *Order {
	return &Order{Player: g.Player, Table: at, Command: table.Command{Op: op, Amount: amount}}
}

// Whim returns anything else that it wants to do, or nil. Call it while no order waits for an answer.
func (g *Gambler) Whim() *Order {
	switch {
	case g.broke:
		return &Order{Player: g.Player, Earns: true}
	case len(g.seats) == 0, len(g.seats) < 3 && g.oneIn(12):
		return g.sitDown()
	}
	s := pick(g, g.seats...)
	switch g.Random.IntN(40) {
	case 0:
		return g.order(s.Table, table.Leave, table.NoAmount)
	case 1, 2:
		return g.order(s.Table, table.Join, 1+g.Random.Int64N(60))
	case 3:
		o := g.order(s.Table, table.Move, table.NoAmount)
		o.Turn, _ = s.turn() // Move reports a view that cannot be read.
		o.Target = pick(g, "fold", "pass")
		return o
	case 4, 5, 6:
		late := g.late
		g.late = nil
		return late
	case 7:
		return g.order(s.Table, table.SitOut, table.NoAmount)
	case 8, 9, 10, 11, 12, 13:
		return g.order(s.Table, table.SitIn, table.NoAmount)
	}
	return nil
}

func (g *Gambler) sitDown() *Order {
	o := g.order(0, table.Join, 35+g.Random.Int64N(175))
	switch n := g.Random.IntN(10); {
	case n < 4 && len(g.listed) > 0:
		o.Table = pick(g, g.listed...)
	case n < 8:
		o.Table = g.Invitation()
	default:
		o.Op, o.Target, o.Private = table.Open, pick(g, Holdem, Holdem, Holdem, Auction), g.oneIn(3)
	}
	return o
}
