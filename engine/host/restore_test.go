package host_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/host"
	"example.com/tickless/internal/rules/table"
)

func (r *rig) restoreToStart() (admin.Restored, error) {
	return r.operator().Restore(r.Context(), "test", 1, admin.Restore{Revision: 1})
}

func TestARestoreKeepsTheNetTransfers(t *testing.T) {
	r, a, b, at := sitDown(t)
	a.do(r.id(), act("drip"))
	_, err := r.restoreToStart()
	check(t, err)
	a.has("drops", "0")
	a.has("chips", "50")

	// The first loses 10 and 5 to the second.
	a.play(r.id(), at, bid(a.table().Turn, 5))
	b.play(r.id(), at, bid(b.table().Turn, 7))
	a.play(r.id(), at, leaves)
	b.play(r.id(), at, leaves)
	r.pass(3 * time.Second)
	renamed := strings.NewReplacer("{chips:", "{marks:", `"chips"`, `"marks"`).Replace(duel) + `renames: chips: "marks"`
	check(t, r.host.SetContent(t.Context(), game(t, renamed)))
	for range 2 {
		restored, err := r.restoreToStart()
		check(t, err)
		equal(t, restored.Kept, []string{"marks=-15 of transfers with tables and guilds"})
		a.has("marks", "85")
		b.has("marks", "115")
	}
	r.verified(1)
}

func TestARestoreThatCannotCoverTheTransfersNamesTheShortfall(t *testing.T) {
	r := newRig(t, duel+"actions: work: gain: chips: 70\n", host.Limits{})
	a := r.connect(1)
	a.do(r.id(), act("work"))
	a.play(r.id(), 0, table.Command{Op: table.Open, Target: "duel", Amount: 100})
	a.play(r.id(), 0, table.Command{Op: table.Open, Target: "duel", Amount: 30})
	_, err := r.restoreToStart()
	if !strings.Contains(fmt.Sprint(err), "130 chips more have gone to tables and guilds since than have come back, and the player would have 100, which is 30 short") {
		t.Fatalf("got %v", err)
	}
	a.has("chips", "40")

	_, err = r.operator().Grant(t.Context(), "test", 1, admin.Grant{Key: "k", Amounts: map[string]admin.Amount{"chips": admin.Amount(decimal.FromInt(30))}})
	check(t, err)
	_, err = r.restoreToStart()
	check(t, err)
	a.has("chips", "0")
	r.verified(2)
}
