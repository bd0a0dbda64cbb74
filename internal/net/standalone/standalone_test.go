package standalone

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/effort"
)

// The well gives a coin a second, for an hour of an absence at most.
const well = `package g
id: "well"
name: "Well"
offline: limit: "1h"
resources: {coin: {}, pebble: {}}
generators: spring: {start: 1, produces: coin: 1}
actions: toss: {gain: pebble: 1, perSecond: 1000}
`

func game(t testing.TB, text string) *registry.Game {
	t.Helper()
	result := compile.Text(text)
	if err := result.Err(); err != nil {
		t.Fatal(err)
	}
	return result.Game
}

// device has a clock and a storage, and runs its tabs' tasks one after another.
type device struct {
	testing.TB
	Memory
	now   time.Time
	tasks []func()
	// broken fails writes. With afterWriting they are stored all the same.
	broken, afterWriting bool
}

func newDevice(t testing.TB) *device { return &device{TB: t, now: time.UnixMilli(1893456000000)} }

func (d *device) Write(change Change) (written bool, err error) {
	if !d.broken || d.afterWriting {
		written, _ = d.Memory.Write(change)
	}
	if d.broken {
		return false, errors.New("full")
	}
	return written, nil
}

func (d *device) settle() {
	for len(d.tasks) > 0 {
		task := d.tasks[0]
		d.tasks = d.tasks[1:]
		task()
	}
}

// pass lets seconds go by with those tabs running.
func (d *device) pass(seconds int, tabs ...*tab) {
	for range seconds {
		d.now = d.now.Add(time.Second)
		for _, t := range tabs {
			t.Tick()
			d.settle()
		}
	}
}

type tab struct {
	*Engine
	device *device
	conn   *Conn
	heard  []client.Message
	closed bool
}

func (d *device) open(g *registry.Game) *tab {
	t := &tab{device: d, Engine: New(Config{
		Game: g, Storage: d, Clock: func() time.Time { return d.now }, Log: slog.New(slog.DiscardHandler),
		Go: func(task func()) { d.tasks = append(d.tasks, task) },
	})}
	t.hello()
	return t
}

func (t *tab) Write(message []byte) {
	var m client.Message
	if err := json.Unmarshal(message, &m); err != nil {
		t.device.Fatal(err)
	}
	t.heard = append(t.heard, m)
}

func (t *tab) Closed() { t.closed = true }

func (t *tab) hello() client.Message {
	t.conn = t.Connect(t)
	t.closed = false
	return t.ask(client.Hello("any"))
}

// ask returns the last that the tab hears, or nothing.
func (t *tab) ask(message string) client.Message {
	t.heard = []client.Message{{}}
	t.conn.Receive(t.device.Context(), []byte(message))
	t.device.settle()
	return t.heard[len(t.heard)-1]
}

func (d *device) toss() string { return client.Command(client.NewID(d.now.UnixMilli()), "act", "toss") }

func (t *tab) holds(id string, want any) {
	t.device.Helper()
	if got := t.ask(`{"type":"sync"}`); got.View.Amounts[id] != fmt.Sprint(want) {
		t.device.Fatalf("%s should be %v: %+v", id, want, got)
	}
}

func (t *tab) save() string {
	file, err := t.Download()
	if err != nil {
		t.device.Fatal(err)
	}
	return file
}

func TestEachCommandCountsOnceThroughTabsKillsAndFailedWrites(t *testing.T) {
	g := game(t, well)
	for seed := range effort.Size[uint64](3, 20) {
		d, random := newDevice(t), rand.New(rand.NewPCG(seed, 0))
		tabs, sent := []*tab{d.open(g), d.open(g)}, []string{}
		const commands = 200
		for range commands {
			command := d.toss()
			for answer := (client.Message{}); answer.Type != "ack"; {
				i := random.IntN(len(tabs))
				d.broken, d.afterWriting = random.IntN(5) == 0, random.IntN(2) == 0
				answer = tabs[i].ask(command)
				if d.broken && !d.afterWriting && answer.Type == "ack" && !answer.Replayed {
					t.Fatal("a command was accepted that is not stored")
				}
				d.broken = false
				if random.IntN(10) == 0 {
					tabs[i] = d.open(g)
				} else if answer.Type != "ack" {
					// A session takes nothing else until its failed command comes again, and that may go to the other tab.
					tabs[i].conn.Close()
					tabs[i].hello()
				}
				d.pass(random.IntN(2), tabs...)
			}
			sent = append(sent, command)
			if again := tabs[0].ask(sent[random.IntN(len(sent))]); !again.Replayed && again.Code != "command_expired" {
				t.Fatalf("a resend got %+v", again)
			}
		}
		d.pass(1, tabs...)
		d.open(g).holds("pebble", commands)
		if size := len(d.rows[HeadRow]) + len(d.rows[playerRow]); size > 32<<10 {
			t.Errorf("the save has grown to %d bytes", size)
		}
	}
}

func TestTimeAsleepOrAfterAKillIsAnAbsence(t *testing.T) {
	g := game(t, well)
	for _, killed := range []bool{false, true} {
		d := newDevice(t)
		tab := d.open(g)
		d.pass(10, tab)
		d.now = d.now.AddDate(1, 0, 0)
		if killed {
			tab = d.open(g)
		} else {
			tab.Tick()
			if !tab.closed {
				t.Fatal("the connection outlived the sleep")
			}
			tab.hello()
		}
		// Ten seconds of play, the two of its last lease, and the hour.
		tab.holds("coin", 10+2+3600)
	}
}

func TestPlayGoesOnAfterTheClockIsSetBack(t *testing.T) {
	d := newDevice(t)
	tab := d.open(game(t, well))
	tab.ask(d.toss())
	d.now = d.now.AddDate(-1, 0, 0)
	tab.Tick()
	tab.hello()
	for range 2 * keptReceipts {
		if answer := tab.ask(d.toss()); answer.Type != "ack" {
			t.Fatalf("%+v", answer)
		}
		d.pass(1, tab)
	}
	tab.holds("coin", 2*keptReceipts)
	tab.holds("pebble", 1+2*keptReceipts)
}

func TestAnOldTabNeverBringsItsVersionBack(t *testing.T) {
	d, first := newDevice(t), game(t, well)
	old := d.open(first)
	old.ask(d.toss())
	renewed := d.open(game(t, strings.ReplaceAll(well, "pebble", "stone")+`renames: pebble: "stone"`))
	d.pass(3, renewed, old)
	if answer := old.hello(); answer.Code != string(Outdated) {
		t.Fatalf("%+v", answer)
	}
	renewed.ask(d.toss())
	renewed.holds("stone", 2)
	// An upload of the old version is a revert.
	reverted := d.open(first)
	d.pass(3, reverted)
	reverted.holds("pebble", 2)
}

func TestAnOlderEngineLeavesANewerSaveAlone(t *testing.T) {
	d, newer := newDevice(t), game(t, well+`values: depth: 1`)
	d.open(newer)
	row := registryRow(newer.Hash)
	d.rows[row] = []byte(strings.Replace(string(d.rows[row]), `"version":`, `"version":9`, 1))
	before := string(d.rows[HeadRow])
	if answer := d.open(game(t, well)).hello(); answer.Code != string(Outdated) || string(d.rows[HeadRow]) != before {
		t.Fatalf("%+v", answer)
	}
}

func TestALoadedSaveTakesOverEveryTab(t *testing.T) {
	home, away := newDevice(t), newDevice(t)
	source := home.open(game(t, well))
	source.ask(home.toss())
	newer := game(t, well+`migrations: [{name: "more", scales: pebble: 10}]`)
	away.now = away.now.Add(time.Minute)
	one, two := away.open(newer), away.open(newer)
	if err := one.Load(t.Context(), "\ufeff "+strings.ReplaceAll(source.save(), "A", "A\r\n")); err != nil {
		t.Fatal(err)
	}
	if answer := two.ask(away.toss()); answer.Type == "ack" {
		t.Fatal("a command for the old save was accepted")
	}
	away.pass(1, two)
	for _, tab := range []*tab{one, two} {
		tab.hello()
		tab.holds("pebble", 10)
	}
}

func TestABadFileIsRefusedAndTheSaveKept(t *testing.T) {
	d := newDevice(t)
	tab := d.open(game(t, well))
	tab.ask(d.toss())
	good := tab.save()
	edited := func(row, from, to string) string {
		rows, _ := decodeFile(good)
		rows[row] = []byte(strings.Replace(string(rows[row]), from, to, 1))
		return encodeFile(rows)
	}
	files := map[string]Refusal{
		"": NotASave, `{"id":1}`: NotASave, fileStart: Damaged, good[:len(good)-8]: Damaged, encodeFile(Rows{}): Damaged,
		edited(HeadRow, `"format":1`, `"format":2`):                              TooNew,
		edited(HeadRow, `"revision":`, `"revision":1`):                           Damaged,
		edited(HeadRow, `"Number":1`, `"Number":2`):                              Damaged,
		edited(playerRow, `"state":"`, `"state":"AAAA`):                          Damaged,
		edited(registryRow(tab.config.Game.Hash), "coin", "gold"):                Damaged,
		newDevice(t).open(game(t, strings.Replace(well, "well", "x", 1))).save(): OtherGame,
	}
	for at := len(fileStart) + 16; at < len(good)-8; at += 37 {
		files[good[:at]+cmp.Or(map[byte]string{'A': "B"}[good[at]], "A")+good[at+1:]] = Damaged
	}
	for file, want := range files {
		if err := tab.Load(t.Context(), file); !errors.Is(err, want) {
			t.Errorf("%.40q: got %v, want %v", file, err, want)
		}
	}
	d.broken = true
	if tab.Erase() == nil || tab.save() != good || tab.closed {
		t.Error("the save has changed")
	}
}

func TestADamagedSaveIsKeptUntilThePlayerReplacesIt(t *testing.T) {
	g := game(t, well)
	for _, row := range []string{HeadRow, playerRow} {
		d := newDevice(t)
		good := d.open(g).save()
		d.rows[row] = []byte("junk")
		tab := d.open(g)
		if answer := tab.hello(); answer.Code != "save_damaged" || string(d.rows[row]) != "junk" {
			t.Fatalf("%s: %+v", row, answer)
		}
		if err := tab.Load(t.Context(), good); err != nil || tab.hello().Type != "welcome" {
			t.Fatalf("%s: %v", row, err)
		}
	}
}

func TestADamagedCopyOfTheGameIsMendedWhileItStillCanBe(t *testing.T) {
	g, d := game(t, well), newDevice(t)
	d.open(g).hello()
	d.rows[registryRow(g.Hash)] = []byte("junk")
	tab := d.open(g)
	tab.hello()
	if err := newDevice(t).open(g).Load(t.Context(), tab.save()); err != nil {
		t.Fatal(err)
	}
}

// The file has three pebbles. Players keep such files, so it must never be written anew.
func TestASaveOfTheFirstFormatLoads(t *testing.T) {
	d := newDevice(t)
	tab := d.open(game(t, well))
	file, err := os.ReadFile("testdata/format1.txt")
	if err := cmp.Or(err, tab.Load(t.Context(), string(file))); err != nil {
		t.Fatal(err)
	}
	tab.hello()
	tab.holds("pebble", 3)
	d.pass(5, tab)
	tab.holds("coin", 5)
}

func FuzzLoad(f *testing.F) {
	g := game(f, well)
	rows, _ := decodeFile(newDevice(f).open(g).save())
	f.Add(rows[HeadRow], rows[playerRow])
	f.Fuzz(func(t *testing.T, head, player []byte) {
		d := newDevice(t)
		tab := d.open(g)
		if tab.Load(t.Context(), encodeFile(Rows{HeadRow: head, playerRow: player, registryRow(g.Hash): g.Encode()})) != nil {
			return
		}
		if answer := tab.hello(); answer.Type != "welcome" {
			t.Fatalf("a save was loaded that cannot be played: %+v", answer)
		}
	})
}
