package table_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/table"
	"example.com/tickless/internal/rules/tabledef"
)

// randomMove picks one that is offered. The player is 0 if there is none.
func randomMove(random *rand.Rand, t *table.Table) (table.Player, table.Command) {
	for _, who := range t.Seated() {
		moves := t.Own(who).Moves
		if len(moves) == 0 {
			continue
		}
		m := moves[random.IntN(len(moves))]
		c := table.Command{Op: table.Move, Target: m.Move, Turn: t.View(nil).Turn, Amount: table.NoAmount}
		if m.Min != nil && random.IntN(2) == 0 {
			least, _ := m.Min.Int64()
			most, _ := m.Max.Int64()
			c.Amount = least + random.Int64N(most-least+1)
		}
		return who, c
	}
	return 0, table.Command{}
}

func randomEvent(random *rand.Rand, t *table.Table) table.Event {
	e := table.Event{Kind: table.Commanded, At: t.At() + random.Int64N(1000), Player: 1 + random.Int64N(10)}
	switch roll := random.IntN(400); {
	case roll == 0:
		e.Kind = table.Closed
	case roll < 4:
		e.Kind, e.Outage = table.Resumed, random.Int64N(t.Rules().Outage*5/4+1)
	case roll < 20:
		e.Command.Op = table.Leave
	case roll < 26:
		e.Command.Op = table.SitOut
	case roll < 44:
		e.Command.Op = table.SitIn
	case roll < 100, roll < 390 && t.View(nil).Status == "waiting":
		e.Command = table.Command{Op: table.Join, Amount: random.Int64N(t.Rules().BuyIn.Max + 2)}
	case roll < 130:
		e.Kind = table.Collected
	default:
		if e.Player, e.Command = randomMove(random, t); e.Player == 0 || roll < 150 {
			e.Kind = table.Fired
			e.Timer, _ = t.Timer()
		}
	}
	return e
}

func everyGame(t testing.TB) []*core.Game {
	t.Helper()
	return []*core.Game{holdem(t), gameOf(t, duel), gameOf(t, sale), gameOf(t, ante)}
}

// books follows the players' ledgers, apart from anything that the table says.
type books struct{ atTable, paid int64 }

func (b *books) hear(e core.Entry) {
	switch by, _ := e.By.Int64(); {
	case e.Quantity == "chips" && e.Cause == "table":
		b.atTable -= by
	case e.Quantity == "chips" && e.Cause == "purchase":
		b.paid -= by
	}
}

// happen does an event with its player.
func (r *rig) happen(e table.Event) (done bool) {
	switch e.Kind {
	case table.Commanded:
		_, refusal := r.Play(e.Player, r.player(e.Player), e.Command, e.At)
		if e.Command.Op == table.Move && refusal != core.Accepted {
			r.t.Fatalf("%+v was offered, and is %v", e, refusal)
		}
		return refusal == core.Accepted
	case table.Collected:
		_, done = r.Collect(e.Player, r.player(e.Player), e.At)
		return done
	default:
		return r.Do(e)
	}
}

func TestRandomPlayMakesAndLosesNoChip(t *testing.T) {
	for _, game := range everyGame(t) {
		var rounds int64
		for seed := range byte(12) {
			random, r, b := rand.New(rand.NewPCG(5, uint64(seed))), rigOf(t, game, table.Seed{seed}), books{}
			for who := range table.Player(10) {
				r.player(who + 1).Listen(b.hear)
			}
			start := r.holds(1, "chips")
			// The replica hears only of what was done, and is loaded afresh each time, so it remembers nothing.
			replica := rigOf(t, game, table.Seed{seed})
			for !r.Finished() {
				e, earlier := randomEvent(random, r.Table), r.View(nil)
				before := text(t, earlier)
				if r.happen(e) {
					replica.now = e.At
					replica.do(e, true)
				}
				switch {
				case r.Escrow() != b.atTable || r.Fault() != "":
					t.Fatalf("after %+v the escrow is %d, want %d (%s)", e, r.Escrow(), b.atTable, r.Fault())
				case !bytes.Equal(r.Append(nil), replica.Append(nil)):
					t.Fatalf("after %+v a replay has other bytes", e)
				case text(t, r.View(nil)) != text(t, replica.View(nil)), text(t, r.Own(e.Player)) != text(t, replica.Own(e.Player)):
					t.Fatalf("after %+v a replay has other views", e)
				case text(t, earlier) != before:
					t.Fatalf("%+v changed an earlier view", e)
				}
			}
			total := decimal.FromInt(b.paid)
			for who := range r.players {
				total = total.Add(r.holds(who, "chips").Sub(start))
			}
			if !total.IsZero() {
				t.Fatalf("%v chips were made", total)
			}
			rounds += r.View(nil).Round
		}
		if rounds < 60 {
			t.Errorf("only %d rounds were played", rounds)
		}
	}
}

// exercise plays on at random, for anything that could panic.
func exercise(t *testing.T, tbl *table.Table, events int) {
	t.Helper()
	random := rand.New(rand.NewPCG(6, 6))
	for range events {
		tbl.Do(randomEvent(random, tbl))
		tbl.View(nil)
	}
	if tbl.Do(table.Event{Kind: table.Closed}); len(tbl.Seated()) > 0 {
		t.Fatal("a closed table has seats")
	}
}

// states are from along a random game.
func states(rules *tabledef.Table) (all [][]byte) {
	random, tbl := rand.New(rand.NewPCG(7, 7)), table.New(rules, table.Seed{7}, true, epoch)
	for i := range 120 {
		if tbl.Do(randomEvent(random, tbl)); i%15 == 0 {
			all = append(all, tbl.Append(nil))
		}
	}
	return all
}

func TestLoadSaysWhyItFails(t *testing.T) {
	rules := &gameOf(t, sale).Registry().Tables[0]
	state := states(rules)[4]
	for length := range state {
		if _, err := table.Load(rules, state[:length]); !errors.Is(err, table.ErrDamaged) {
			t.Fatalf("the first %d bytes: %v", length, err)
		}
	}
	if _, err := table.Load(rules, append([]byte{3}, state[1:]...)); !errors.Is(err, table.ErrTooNew) {
		t.Errorf("got %v", err)
	}
	if _, err := table.Load(&gameOf(t, duel).Registry().Tables[0], state); !errors.Is(err, table.ErrOtherRules) {
		t.Errorf("got %v", err)
	}
	if loaded, err := table.Load(&gameOf(t, sale+"\nname: \"Other\"").Registry().Tables[0], state); err != nil || !loaded.Private() {
		t.Errorf("a new name loses the table: %v", err)
	}
}

func TestAStateWithOneWrongByteIsRefusedOrSafeToPlay(t *testing.T) {
	rules := &gameOf(t, sale).Registry().Tables[0]
	for _, state := range states(rules) {
		for i := range state {
			for _, flip := range []byte{1, 2, 4} {
				wrong := bytes.Clone(state)
				wrong[i] ^= flip
				if tbl, err := table.Load(rules, wrong); err == nil {
					exercise(t, tbl, 8)
				}
			}
		}
	}
}

func FuzzLoad(f *testing.F) {
	all := everyGame(f)
	for i, game := range all {
		for _, state := range states(&game.Registry().Tables[0]) {
			f.Add(uint8(i), state)
		}
	}
	f.Fuzz(func(t *testing.T, game uint8, state []byte) {
		if tbl, err := table.Load(&all[int(game)%len(all)].Registry().Tables[0], state); err == nil {
			exercise(t, tbl, 30)
		}
	})
}

// playsIfItLinks takes a game as an editor of a registry file would write it.
func playsIfItLinks(t *testing.T, content string) bool {
	t.Helper()
	var game registry.Game
	if json.Unmarshal([]byte(content), &game) != nil || len(game.Link()) > 0 {
		return false
	}
	for i := range game.Tables {
		table.Describe(&game, &game.Tables[i])
		exercise(t, table.New(&game.Tables[i], table.Seed{}, false, epoch), 60)
	}
	return true
}

func FuzzRules(f *testing.F) {
	f.Add(text(f, gameOf(f, duel).Registry()))
	f.Add(text(f, gameOf(f, sale).Registry()))
	f.Fuzz(func(t *testing.T, content string) { playsIfItLinks(t, content) })
}

// Each edit puts one member of the JSON in the place of another, or beside it, or removes it.
func TestNoEditedRegistryPanics(t *testing.T) {
	random, linked := rand.New(rand.NewPCG(8, 8)), 0
	for _, fields := range []string{duel, sale, ante} {
		content := text(t, gameOf(t, fields).Registry())
		members := append(member.FindAllString(content, -1), `"verb":9`, `"gathers":9`, `"seen":3`, `"size":0`, `"copies":-1`, `"max":0`, `"perSeat":false`)
		places := member.FindAllStringIndex(content, -1)
		for range 2000 {
			at, other := places[random.IntN(len(places))], members[random.IntN(len(members))]
			old := content[at[0]:at[1]]
			key, _, _ := strings.Cut(old, ":")
			_, value, _ := strings.Cut(other, ":")
			edit := []string{key + ":" + value, key + ":null", old + "," + other, other}[random.IntN(4)]
			if playsIfItLinks(t, content[:at[0]]+edit+content[at[1]:]) {
				linked++
			}
		}
	}
	if linked < 500 {
		t.Errorf("only %d edits linked", linked)
	}
}

var member = regexp.MustCompile(`"\w+":("[^"]*"|\w+|\[[^\[\]{}]*\])`)
