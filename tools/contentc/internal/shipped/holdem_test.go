package shipped

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/rules/table"
	"example.com/tickless/internal/rules/tabledef"
)

func TestHoldemAgreesWithAReferee(t *testing.T) {
	seen, err := refereeSessions(compile.Folder(content+"/holdem"), 256)
	if err != nil {
		t.Fatal(err)
	}
	t.Log(seen)
	for _, what := range []string{"hands of 2", "hands of 9", "side pots", "odd chips", "raises barred", "short big blinds", "showdowns", "uncontested", "mucked hands", "posted blinds", "dead blinds"} {
		if seen[what] < 10 {
			t.Errorf("only %d %s came up", seen[what], what)
		}
	}
}

func TestTheRefereeNoticesWrongRules(t *testing.T) {
	for right, wrong := range map[string]string{
		"owed >= minRaise":                      "owed > 0",
		"max(minRaise, amount - toMatch)":       "amount - toMatch",
		"bigDue < travelled":                    "false",
		"dead: true":                            "dead: false",
		"if(aggressor, aggressor, afterButton)": "afterButton",
		`among: "!folded", after: "button"`:     `among: "!folded"`,
		"wraps: true":                           "wraps: false",
	} {
		files := fstest.MapFS{}
		assets, _ := fs.Glob(os.DirFS(content+"/holdem"), "*/*")
		for _, name := range append(assets, "game.cue", "table.cue") {
			text, err := os.ReadFile(content + "/holdem/" + name)
			if err != nil {
				t.Fatal(err)
			}
			files[name] = &fstest.MapFile{Data: []byte(strings.Replace(string(text), right, wrong, 1))}
		}
		game := compile.Files(files, "")
		if game.Game == nil {
			t.Fatal(game.Err())
		}
		if _, err := refereeSessions(game, 256); err == nil {
			t.Errorf("%s passed for %s", wrong, right)
		}
	}
}

// session is one table of random players, watched by a referee.
type session struct {
	*table.Table
	game   *core.Game
	random *rand.Rand
	seen   map[string]int
	guests table.Player
	rota   rota
}

// refereeSessions plays a dozen hands at each of some tables, and counts what came up.
func refereeSessions(compiled *compile.Result, tables int) (map[string]int, error) {
	if compiled.Game == nil {
		return nil, compiled.Err()
	}
	game, rules, seen := core.NewGame(compiled.Game), compiled.Game.Table("holdem"), map[string]int{}
	// Stacks of a chip or two are rare in play, and the hardest for the rules.
	rules.BuyIn = tabledef.Range{Min: 1, Max: 200}
	for seed := range tables {
		s := session{Table: table.New(rules, table.Seed{}, false, 0), game: game, random: rand.New(rand.NewPCG(uint64(seed), 1)), seen: seen}
		for hand := range 12 {
			s.reseat(2 + seed%8)
			if err := s.playHand(); err != nil {
				return nil, fmt.Errorf("table %d, hand %d: %w", seed, hand, err)
			}
		}
	}
	return seen, nil
}

func (s *session) view() *table.TableView {
	return s.View(func(id table.Player) string { return fmt.Sprint(id) })
}

func (s *session) command(who table.Player, c table.Command) bool {
	return s.Do(table.Event{Kind: table.Commanded, At: s.At(), Player: who, Command: c})
}

func chips(d decimal.Decimal) int64 {
	n, _ := d.Int64()
	return n
}

func playerAt(seat table.SeatView) (id table.Player) {
	_, _ = fmt.Sscan(seat.Name, &id)
	return id
}

// reseat sends away the broke and a few others, fills up to about a size, and has some sit out for a hand.
func (s *session) reseat(size int) {
	known := s.guests
	for _, seat := range s.view().Seats {
		if len(s.Seated()) > 1 && (seat.Stack.IsZero() || s.random.IntN(8) == 0) {
			s.command(playerAt(seat), table.Command{Op: table.Leave})
		}
	}
	if seats := s.view().Seats; len(seats) == 1 && seats[0].Stack.IsZero() {
		s.command(playerAt(seats[0]), table.Command{Op: table.Join, Amount: 50})
	}
	for range max(2, size-s.random.IntN(2)) - len(s.Seated()) {
		s.guests++
		s.command(s.guests, table.Command{Op: table.Join, Amount: 1 + s.random.Int64N([]int64{4, 30, 200}[s.random.IntN(3)])})
	}
	present := len(s.Seated())
	for _, seat := range s.view().Seats {
		op := table.SitIn
		if present > 2 && s.random.IntN(6) == 0 {
			op, present = table.SitOut, present-1
		}
		s.command(playerAt(seat), table.Command{Op: op})
		s.rota.owesBig[seat.Seat] = s.rota.owesBig[seat.Seat] || playerAt(seat) > known
	}
}

func present(view *table.TableView) []table.SeatView {
	return slices.DeleteFunc(view.Seats, func(seat table.SeatView) bool { return seat.OutUntil != 0 })
}

// deal begins a hand from a known deck.
func (s *session) deal() (players []*gambler, deck []card, err error) {
	for _, seat := range present(s.view()) {
		players = append(players, &gambler{seat: seat.Seat, stack: chips(seat.Stack)})
	}
	var names []string
	for _, c := range s.random.Perm(52)[:2*len(players)+5] {
		deck, names = append(deck, card(c)), append(names, card(c).String())
	}
	err = s.FixDeck(names)
	timer, _ := s.Timer()
	s.Do(table.Event{Kind: table.Fired, At: timer.Due, Timer: timer})
	return players, deck, err
}

func (s *session) playHand() error {
	players, deck, err := s.deal()
	if err != nil {
		return err
	}
	r := newReferee(players, &s.rota)
	s.count("dead blinds", r.dead > 0)
	s.count("posted blinds", slices.ContainsFunc(players, func(g *gambler) bool { return g.seat != s.rota.bigBlindSeat && g.paid == bigBlind }))
	s.count(fmt.Sprint("hands of ", len(players)), true)
	s.count("short big blinds", slices.ContainsFunc(players, func(g *gambler) bool { return g.seat == s.rota.bigBlindSeat && g.paid < bigBlind }))
	for !r.over() {
		if err := s.playTurn(r); err != nil {
			return err
		}
	}
	strengths := map[*gambler]string{}
	for i, g := range players {
		strengths[g] = bestHand(slices.Concat(deck[2*i:2*i+2], deck[2*len(players):]))
	}
	pots, odd := r.pay(func(g *gambler) string { return strengths[g] })
	contested := len(r.contenders()) > 1
	s.count("side pots", pots > 2)
	s.count("odd chips", odd > 0)
	s.count("showdowns", contested)
	s.count("uncontested", !contested)
	view := s.view()
	for i, seat := range present(view) {
		s.count("mucked hands", contested && !players[i].folded && !players[i].shows)
		got := fmt.Sprint(view.Status, " with ", seat.Stack, ", shown ", seat.Shown.Cards["hole"][0] != "")
		if want := fmt.Sprint("pausing with ", players[i].stack, ", shown ", players[i].shows); got != want {
			return fmt.Errorf("seat %d is %s, want %s (deck %v)", seat.Seat, got, want, deck)
		}
	}
	return nil
}

func (s *session) count(what string, happened bool) {
	if happened {
		s.seen[what]++
	}
}

func (s *session) playTurn(r *referee) error {
	view, mover, options := s.view(), r.queue[0], r.options()
	var who table.Player
	for _, seat := range view.Seats {
		if seat.Moving != (seat.Seat == mover.seat) {
			return fmt.Errorf("seat %d is to move, but seat %d has moving %v", mover.seat, seat.Seat, seat.Moving)
		} else if seat.Moving {
			who = playerAt(seat)
		}
	}
	if phase := []string{"preflop", "flop", "turn", "river"}[r.street]; view.Phase != phase {
		return fmt.Errorf("the phase is %q, want %q", view.Phase, phase)
	}
	if got := offered(s.Own(who)); !slices.Equal(got, options) {
		return fmt.Errorf("seat %d is offered %v, want %v", mover.seat, got, options)
	}
	s.count("raises barred", len(options) == 2 && r.opposed(mover) && mover.bet+mover.stack > r.bet)
	choice := options[min([]int{0, 1, 1, 1, 1, 2, 2}[s.random.IntN(7)], len(options)-1)]
	command := table.Command{Op: table.Move, Target: choice.move, Turn: view.Turn, Amount: table.NoAmount}
	if choice.move == "raise" {
		command.Amount = min(choice.most, choice.least+s.random.Int64N([]int64{1, 1, 6, 300}[s.random.IntN(4)]))
	}
	if !s.command(who, command) {
		return fmt.Errorf("%v was refused", command)
	}
	r.act(choice.move, command.Amount)
	return nil
}

func offered(own *table.OwnView) (options []option) {
	for _, m := range own.Moves {
		o := option{move: m.Move}
		if m.Min != nil {
			o.least, o.most = chips(*m.Min), chips(*m.Max)
		}
		options = append(options, o)
	}
	return options
}
