package admin_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/memory"
	"example.com/tickless/internal/live/guilds"
	"example.com/tickless/internal/rules/board"
	"example.com/tickless/internal/rules/guild"
)

// pass lets a second go by, at the end of which the guilds have had their Tick.
func (w *town) pass() {
	w.wait(time.Second)
	w.guilds.Tick()
	w.settle()
}

func (w *town) guildRanks(id string) string {
	w.wait(time.Second)
	return lines(must(w.guilds.Ranks(must(w.Contents.Load(w.Context(), 4)), board.Query{Board: id, Top: 5})).Top)
}

func TestADonationIsRankedAfterACrashThoughNoMemberLooks(t *testing.T) {
	w := ploughing(t, village)
	w.tell(1, donate("barn", 1), "")
	w.tell(2, donate("barn", 50), "")
	check(t, w.restart())
	w.guilds = guilds.New(w.host.Runner(), w.store)
	w.pass()
	equal(t, w.guildRanks("fullest"), fmt.Sprintf("1:%s=76", idOf("Millers")))
	w.verified()
}

func TestListingsFollowNewContentThoughNoMemberLooks(t *testing.T) {
	w := ploughing(t, village)
	w.pass()
	w.change(strings.Replace(village, "3 + plough", "2", 1) + `guilds: leaderboards: ploughs: score: "plough"`)
	w.tabs[4].has()
	w.pass()
	equal(t, w.guildRanks("ploughs"), fmt.Sprintf("1:%s=1", idOf("Millers")))
	equal(t, w.look(4, "").Found[0].Size, 2)
	w.verified()
}

func TestARemovedPlayerMayEnterAnotherGuildAtOnce(t *testing.T) {
	w := ploughing(t, village)
	w.tell(2, donate("boar", 10), "")
	w.tell(2, found("Bakers"), "in_guild")
	w.tell(1, about(guild.Remove, 2), "")
	equal(t, w.look(2, "").Guild, nil)
	w.tell(2, found("Bakers"), "")
	w.tabs[2].has("plough", "")

	w.tell(3, join("Millers"), "")
	check(t, w.DisbandGuild(t.Context(), "ann", idOf("Millers")))
	w.tell(3, join("Bakers"), "")
	w.wait(5 * time.Second)
	equal(t, w.roles(3), "2:leader 3:member")
	equal(t, w.letters(2), []string{"Boar"})
	w.verified()
}

func TestANewNameIsCheckedAgainstThoseOfThisMoment(t *testing.T) {
	w := ploughing(t, village)
	w.look(3, "")
	check(t, w.RenameGuild(t.Context(), "ann", idOf("Millers"), "Bakers"))
	w.tell(3, found("Bakers"), "name_taken")
}

func TestASearchListsThirtyGuildsAtMost(t *testing.T) {
	w := &town{rig: rigOn(t, memory.New(), village, 33)}
	w.guilds = guilds.New(w.host.Runner(), w.store)
	for player := range record.PlayerID(31) {
		w.tabs[1] = w.connect(player + 1)
		w.tell(1, found(fmt.Sprintf("A%s Oak", strings.Repeat("x", int(player)/8)+string(rune('a'+player%8)))), "")
	}
	w.tabs[1], w.tabs[2] = w.connect(32), w.connect(33)
	w.tell(1, found("Oak"), "")
	listed := w.look(2, "oak").Found
	equal(t, fmt.Sprint(len(listed), " ", listed[0].Name), "30 Oak")
}

func TestOnlyAnUpgradeIsTooDear(t *testing.T) {
	w := ploughing(t, village)
	w.tell(1, guild.Command{Op: guild.Buy, Text: "plough", Number: 1}, "too_dear")
	w.tell(1, guild.Command{Op: guild.Buy, Text: "barn", Number: 1}, "not_allowed")
}
