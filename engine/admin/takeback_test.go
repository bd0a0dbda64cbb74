package admin_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
)

// takeBack returns what was granted, taken and spent of each entry.
func (r *rig) takeBack(key string) string {
	r.Helper()
	taken, err := r.TakeBack(r.Context(), "shop", admin.TakeBack{Key: key, Note: "refunded"})
	check(r, err)
	r.tick()
	return fmt.Sprint(taken.Parts, taken.Replayed)
}

func TestAGrantIsTakenBackOnceAsFarAsItIsLeft(t *testing.T) {
	r := newRig(t, farm)
	ctx, c := t.Context(), r.connect(1)
	must(r.grant(1, "order [7]", "gems", "30"))
	c.do(core.Buy, "hat")
	equal(t, r.takeBack("order [7]"), "[{gems 30 20 10}] false")
	must(r.grant(1, "next", "gems", "5"))
	equal(t, r.takeBack("order [7]"), "[{gems 30 20 10}] true")
	equal(t, must(r.grant(1, "order [7]", "gems", "30")).Replayed, true)
	c.has("gems", "5", "hat", "1")
	r.verified()
	receipts := must(r.Receipts(ctx, 1))
	equal(t, []any{len(receipts), receipts[0].Key, receipts[0].TakenBack != nil, receipts[1].TakenBack != nil}, []any{2, "order [7]", true, false})
	fails(t, fmt.Errorf("%v", must(r.History(ctx, 1, 0, 9)).Totals), "gems -20 (take-back)")

	// Before the hat was bought, all 30 were there to take.
	must(r.restore(1, admin.Restore{Revision: 2}))
	c.has("gems", "5", "hat", "0")
	must(r.restore(1, admin.Restore{Revision: 1}))
	c.has("gems", "5")
	r.verified()

	var own bytes.Buffer
	check(t, r.ExportOwn(ctx, 1, &own))
	equal(t, []bool{bytes.Contains(own.Bytes(), []byte("gems=20 of gems=30")), bytes.Contains(own.Bytes(), []byte("refunded"))}, []bool{true, false})
	check(t, r.Erase(ctx, admin.ThePlayer, 1))
	equal(t, r.takeBack("order [7]"), "[] true")
	refused(t, second(r.TakeBack(ctx, "shop", admin.TakeBack{Key: "next"})), admin.NotFound, "no player 1")
}

func TestAnAbsentPlayerEarnsWithAGrantUntilItIsTakenBack(t *testing.T) {
	r := newRig(t, farm)
	r.connect(1).leave()
	must(r.grant(1, "fields!", "field", "4", "hat", "1"))
	r.wait(10 * time.Second)
	equal(t, r.takeBack("fields!"), "[{field 4 4 0} {hat 1 1 0}] false")
	r.wait(10 * time.Second)
	r.connect(1).has("grain", "60", "field", "1", "hat", "0")
	r.verified()
}

func TestATakeBackFollowsRenamesAndTakesOffWhatIsWorn(t *testing.T) {
	const armoury = "id: \"a\", name: \"A\"\nslots: hand: {}\nitems: sword: slot: \"hand\"\n"
	r := newRig(t, armoury+"resources: gems: {}")
	c := r.connect(1)
	must(r.grant(1, "k", "gems", "3", "sword", "1"))
	c.do(core.Toggle, "sword")
	r.change(armoury + `resources: cents: {}, renames: gems: "cents", migrations: [{name: "cents", scales: cents: 100}]`)
	equal(t, r.takeBack("k"), "[{cents 300 300 0} {sword 1 1 0}] false")
	must(r.grant(1, "another", "sword", "1"))
	for _, holding := range must(r.Show(t.Context(), 1)).Holdings {
		equal(t, holding.Note, "")
	}
	r.verified()
}

func TestOnlyAGrantIsTakenBack(t *testing.T) {
	r := newRig(t, farm)
	ctx := t.Context()
	take := func(key string) error { return second(r.TakeBack(ctx, "shop", admin.TakeBack{Key: key})) }
	must(r.Mail(ctx, "ann", 1, admin.Letter{Key: "letter", Text: "Hello"}))
	refused(t, take("letter"), admin.Refused, "a letter's")
	refused(t, take("early"), admin.NotFound, "no grant")
	refused(t, take(""), admin.BadRequest, "key")
	must(r.grant(1, "early", "gems", "1"))
	check(t, take("early"))
}
