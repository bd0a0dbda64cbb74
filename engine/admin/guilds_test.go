package admin_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/history/memory"
	"example.com/tickless/internal/live/guilds"
	"example.com/tickless/internal/live/turns"
	"example.com/tickless/internal/operate/store"
	"example.com/tickless/internal/rules/board"
	"example.com/tickless/internal/rules/guild"
)

// village gives one grain a second, and one more for each plough of the guild.
const village = `
id: "village", name: "Village"
resources: {grain: {}, gold: {start: 100.5, layer: "forever"}, gems: layer: "forever"}
generators: field: {start: 1, produces: grain: 1}
guilds: {
	cost: gold: 10
	size: "3 + plough"
	succession: "7d"
	resources: barn: from: "gold"
	upgrades: plough: {cost: barn: 20, max: 2000, effects: [{on: "field", add: 1}]}
	goals: boar: {name: "Boar", period: "week", from: "gold", target: 10, least: 2, gain: gems: 5}
	leaderboards: fullest: {score: "barn", counts: "current"}
}
`

// town is a rig whose first four players are connected.
type town struct {
	*rig
	guilds *guilds.Guilds
	tabs   [5]*tab
}

func newTown(t testing.TB, s store.Store, cue string) *town {
	w := &town{rig: rigOn(t, s, cue, 4)}
	w.guilds = guilds.New(w.host.Runner(), s)
	for player := 1; player <= 4; player++ {
		w.tabs[player] = w.connect(record.PlayerID(player))
	}
	return w
}

func idOf(name string) record.GuildID { return must(admin.FindGuild("name:" + name)) }

func (w *town) tell(player int, c guild.Command, want host.Code) {
	w.Helper()
	w.tabs[player].Submit("", w.id(), w.guilds.Command(c))
	equal(w, w.tabs[player].last().Code, want)
}

func found(name string) guild.Command { return guild.Command{Op: guild.Found, Text: name} }
func join(name string) guild.Command  { return guild.Command{Op: guild.Join, Guild: int64(idOf(name))} }
func donate(to string, amount int64) guild.Command {
	return guild.Command{Op: guild.Donate, Text: to, Number: amount}
}
func about(op guild.Op, member int64) guild.Command { return guild.Command{Op: op, Number: member} }

var plough, leave = guild.Command{Op: guild.Buy, Text: "plough"}, guild.Command{Op: guild.Leave}

func (w *town) look(player int, search string) (hall *guild.GuildHall) {
	w.tabs[player].Ask(host.AskGuild, "", func(loop *turns.Loop, p *journal.Player) (_ host.Reply, err error) {
		hall, err = w.guilds.Look(loop, p, search)
		return host.Reply{Kind: host.State}, err
	})
	equal(w, w.tabs[player].last().Code, "")
	return hall
}

func (w *town) roles(player int) (roles string) {
	for _, m := range w.look(player, "").Guild.Members {
		roles += m.Player + ":" + m.Role + " "
	}
	return strings.TrimSpace(roles)
}

func TestWhoMayDoWhatInAGuild(t *testing.T) {
	w := newTown(t, memory.New(), village)
	w.tell(1, found("x"), "bad_name")
	w.tell(1, found(" The  Millers "), "")
	w.tabs[1].has("gold", "90.5")
	w.tell(1, found("Other"), "in_guild")
	for _, alike := range []string{"the millers", "THE MILLERS", "The Mi11ers"} {
		w.tell(2, found(alike), "name_taken")
	}
	w.tabs[2].has("gold", "100.5")
	equal(t, w.look(2, "MILL").Found, []guild.GuildListing{{Code: idOf("The Millers").String(), Name: "The Millers", Members: 1, Size: 3}})
	w.tell(2, join("Nobody"), "no_guild")
	w.tell(1, guild.Command{Op: guild.Close}, "")
	w.tell(2, join("The Millers"), "")
	equal(t, w.look(2, "").Guild.Members, nil)
	w.tell(2, donate("barn", 1), "not_member")
	w.tell(1, about(guild.Accept, 2), "")
	w.tell(2, about(guild.Remove, 1), "outranked")
	equal(t, w.look(2, "").Guild.Invitation, "")

	invited := join("The Millers")
	invited.Secret = int64(record.ParseTableID(strings.Split(w.look(1, "").Guild.Invitation, ".")[1]))
	w.tell(3, invited, "")
	w.tell(4, invited, "guild_full")
	w.tell(1, guild.Command{Op: guild.Renew}, "")
	w.tell(4, invited, "no_guild")
	w.tell(1, about(guild.HandOver, 3), "not_allowed")
	w.tell(1, about(guild.Promote, 3), "")
	w.tell(1, about(guild.Promote, 3), "not_allowed")
	w.tell(1, about(guild.HandOver, 3), "")
	equal(t, w.roles(2), "1:officer 2:member 3:leader")
	w.tell(3, about(guild.HandOver, 1), "")
	w.tell(3, about(guild.Remove, 1), "outranked")
	w.tell(3, guild.Command{Op: guild.Post, Text: "Mine"}, "")
	w.tell(1, leave, "")
	equal(t, w.roles(2), "2:member 3:leader")

	check(t, w.Erase(t.Context(), "ann", 3))
	equal(t, w.roles(2), "2:leader")
	equal(t, w.look(2, "").Guild.Notice, "")
	w.tell(2, leave, "")
	w.tell(4, found("The Millers"), "")
	w.sweep(0)
	w.verified()
}

func TestALeaderWhoStaysAwayIsSucceeded(t *testing.T) {
	w := newTown(t, memory.New(), village)
	w.tell(1, found("Millers"), "")
	w.tell(2, join("Millers"), "")
	w.tell(3, join("Millers"), "")
	w.tabs[1].leave()
	w.tabs[2].leave()
	w.wait(7*day - time.Minute)
	must(w.grant(1, "gift", "gems", "1"))
	equal(t, w.roles(3), "1:leader 2:member 3:member")
	w.wait(2 * time.Minute)
	equal(t, w.roles(3), "1:member 2:member 3:leader")
	w.verified()
}

func TestPerksBeginAndEndAtOneMoment(t *testing.T) {
	w := newTown(t, memory.New(), village)
	w.tell(1, found("Millers"), "")
	w.tell(2, join("Millers"), "")
	w.tell(3, join("Millers"), "")
	w.tabs[2].leave()
	w.tabs[3].leave()
	w.tell(1, donate("barn", 45), "")
	w.wait(10 * time.Second)
	before := must(w.store.Revisions(t.Context(), []record.Key{2, 3}))
	w.tell(1, plough, "") // It begins at 12 s.
	equal(t, must(w.store.Revisions(t.Context(), []record.Key{2, 3})), before)
	w.wait(10 * time.Second)
	w.tell(1, about(guild.Remove, 3), "") // That is at 22 s.
	w.wait(80 * time.Second)
	w.sweep(0)
	w.tabs[1].has("grain", "188")
	w.connect(2).has("grain", "188")
	w.connect(3).has("grain", "110")
	w.verified()
}

func TestARestoreNeitherMintsADonationNorTakesAPerk(t *testing.T) {
	w := newTown(t, memory.New(), village)
	w.tell(1, found("Millers"), "")
	w.tell(1, donate("barn", 91), "cannot_afford")
	w.tell(1, donate("barn", 25), "")
	w.tell(1, plough, "")
	w.wait(5 * time.Second)
	must(w.restore(1, admin.Restore{Revision: 1}))
	w.tabs[1].has("gold", "65.5", "plough", "1")
	equal(t, w.look(1, "").Guild.Resources[0].Amount.String(), "5")
	_, err := w.grant(1, "k", "plough", "1")
	refused(t, err, admin.Refused, "belongs to a guild")
	w.verified()
}

func TestAGoalRewardsThoseWhoTookPartOnceAPeriod(t *testing.T) {
	w := newTown(t, memory.New(), village)
	w.tell(1, found("Millers"), "")
	w.tell(4, found("Bakers"), "")
	w.tell(2, join("Millers"), "")
	w.tell(3, join("Millers"), "")
	w.tell(3, donate("boar", 1), "")
	w.tell(1, donate("boar", 2), "")
	w.tabs[1].leave()
	w.tell(2, donate("boar", 50), "")
	w.tabs[2].has("gold", "93.5")
	w.tell(3, donate("boar", 1), "at_max")
	equal(t, fmt.Sprint(w.look(2, "").Guild.Goals[0].Parts), "map[1:2 2:7 3:1]")
	w.tell(2, leave, "")
	w.tell(2, join("Bakers"), "")
	w.tell(2, donate("boar", 10), "")
	w.wait(7 * day)
	for player, want := range map[record.PlayerID][]string{1: {"Boar"}, 2: {"Boar"}, 3: nil, 4: nil} {
		equal(t, w.letters(player), want)
	}
	w.tell(2, donate("boar", 10), "")
	w.wait(3 * time.Second)
	equal(t, w.letters(2), []string{"Boar", "Boar"})
	w.verified()
}

func TestAGuildFollowsRenamesAndAPerkDoesNotOutlastARevert(t *testing.T) {
	w := newTown(t, memory.New(), village)
	w.tell(1, found("Millers"), "")
	w.tell(2, join("Millers"), "")
	w.tell(1, donate("barn", 45), "")
	w.tell(1, plough, "")
	renamed := strings.NewReplacer("plough", "tractor", "barn", "silo").Replace(village)
	w.change(renamed + `renames: {plough: "tractor", barn: "silo"}`)
	w.wait(5 * time.Second)
	w.change(renamed)
	w.tabs[2].has("tractor", "1")
	equal(t, w.look(1, "").Guild.Resources[0].Amount.String(), "25")

	without := strings.NewReplacer("upgrades:", "//", " + tractor", "").Replace(renamed)
	w.change(without + `losses: tractor: "gone"`)
	w.tell(2, leave, "")
	w.change(renamed)
	w.tabs[1].has("tractor", "1")
	w.tabs[2].has("tractor", "")
	fails(t, w.host.SetContent(t.Context(), game(strings.ReplaceAll(renamed, "silo", "shed"))), "silo is removed")
	w.verified()
}

func TestGuildsAreRankedAndMended(t *testing.T) {
	w := newTown(t, memory.New(), village)
	w.tell(1, found("Millers"), "")
	w.tell(2, found("Bakers"), "")
	w.tell(2, donate("barn", 7), "")
	w.wait(3 * time.Second)
	w.guilds.Tick()
	w.settle()
	ranks := must(w.guilds.Ranks(must(w.Contents.Load(t.Context(), 1)), board.Query{Board: "fullest", Top: 5}))
	equal(t, lines(ranks.Top), fmt.Sprintf("1:%s=7 2:%s=0", idOf("Bakers"), idOf("Millers")))

	g := must(w.Contents.LoadGuild(t.Context(), idOf("Bakers")))
	must(g.Do(t.Context(), guild.Event{Command: guild.Command{Op: guild.Update}}, nil, must(w.Now(t.Context()))))
	change := g.TakeChange(0)
	change.State[3]++
	check(t, w.store.Amend(t.Context(), record.Amendment{Change: *change}))
	fails(t, second(w.Guild(t.Context(), g.ID)), "checksum")
	check(t, w.MendGuild(t.Context(), "ann", g.ID))
	w.tell(2, donate("barn", 1), "")
	equal(t, must(w.Guild(t.Context(), g.ID)).Resources[0].Amount.String(), "8")
	check(t, w.DisbandGuild(t.Context(), "ann", g.ID))
	equal(t, len(must(w.Guilds(t.Context()))), 1)
	w.verified()
}

// BenchmarkReturnAcrossPurchases times an absent member's hello after 1,000 purchases, on SQLite and with nothing in memory. The target is 20 ms.
func BenchmarkReturnAcrossPurchases(b *testing.B) {
	s := must(sqlite.Open(b.Context(), filepath.Join(b.TempDir(), "game.db")))
	defer s.Close()
	w := newTown(b, s, strings.NewReplacer("start: 100.5", "start: 1e9", "max: 2000", "max: 1e9").Replace(village))
	w.tell(1, found("Millers"), "")
	w.tell(2, join("Millers"), "")
	w.tell(1, donate("barn", 1e8), "")
	for b.Loop() {
		b.StopTimer()
		w.tabs[2].leave()
		for range 1000 {
			w.wait(time.Minute)
			w.tell(1, plough, "")
		}
		w.wait(time.Minute)
		check(b, w.restart())
		w.guilds = guilds.New(w.host.Runner(), s)
		b.StartTimer()
		w.tabs[2] = w.connect(2)
		b.StopTimer()
		w.tabs[1] = w.connect(1)
		b.StartTimer()
	}
}
