package admin_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/memory"
	"example.com/tickless/internal/live/inbox"
)

func gems(amount string) map[string]admin.Amount {
	return map[string]admin.Amount{"gems": must(admin.ParseAmount(amount))}
}

func (r *rig) letters(player record.PlayerID) (texts []string) {
	for _, letter := range must(r.Show(r.Context(), player)).Letters {
		texts = append(texts, letter.Text)
	}
	return texts
}

func (c *tab) claim(id record.ID, letter int64) host.Reply {
	c.Submit("", id, inbox.Claim(letter))
	return c.last()
}

func (c *tab) claimFirst(player record.PlayerID) host.Code {
	return c.claim(c.rig.id(), must(c.rig.Show(c.rig.Context(), player)).Letters[0].Number).Code
}

func TestGiftsThatDoNotFitHideNoOthers(t *testing.T) {
	r := newRig(t, farm)
	must(r.grant(1, "hat", "hat", "1"))
	hat := map[string]admin.Amount{"hat": must(admin.ParseAmount("1"))}
	for _, l := range []admin.Letter{{Key: "a", Amounts: hat}, {Key: "b", Amounts: hat}, {Key: "c", Amounts: gems("1")}} {
		l.Text = l.Key
		must(r.Mail(t.Context(), "ann", 1, l))
	}
	shown := must(inbox.List(t.Context(), must(r.Contents.Load(t.Context(), 1)), 2))
	equal(t, shown[0].Text+shown[1].Text, "bc")
}

func TestALetterIsSentOnceAndClaimedOnce(t *testing.T) {
	r := newRig(t, farm)
	ann, other := r.connect(1), r.connect(1)
	letter := admin.Letter{Key: "sorry", Text: "\ufeffSorry.\r\nTruly.\r\n", Amounts: gems("80")}
	sent := must(r.Mail(t.Context(), "ann", 1, letter))
	equal(t, must(r.Mail(t.Context(), "ann", 1, letter)), admin.Granted{Revision: sent.Revision, Replayed: true})
	letter.Amounts = gems("81")
	refused(t, second(r.Mail(t.Context(), "ann", 1, letter)), admin.KeyConflict, "another")
	equal(t, r.letters(1), []string{"Sorry.\nTruly."})
	ann.has("gems", "0")

	id := r.id()
	equal(t, ann.claim(id, sent.Revision).Kind, host.Accepted)
	equal(t, other.claim(id, sent.Revision).Replayed, true)
	equal(t, other.claim(id, sent.Revision+1).Code, host.Conflict)
	equal(t, other.claim(r.id(), sent.Revision).Code, "no_letter")
	ann.has("gems", "80") // A gift ignores the cap of 50, as a grant does.

	must(r.restore(1, admin.Restore{Revision: 1}))
	ann.has("gems", "80")
	equal(t, r.letters(1), nil)
	r.verified()
}

func TestLettersThatCannotBeSent(t *testing.T) {
	r := newRig(t, farm)
	one := must(admin.ParseAmount("1"))
	for why, letter := range map[string]admin.Letter{
		"text: a letter needs one": {Key: "a", Text: " "},
		"key:":                     {Text: "Hi"},
		"2000 bytes":               {Key: "a", Text: strings.Repeat("x", 2001)},
		"has passed":               {Key: "a", Text: "Hi", Expires: r.now},
		`did you mean "gems"`:      {Key: "a", Text: "Hi", Amounts: map[string]admin.Amount{"gem": one}},
		"can wipe grain":           {Key: "a", Text: "Hi", Amounts: map[string]admin.Amount{"grain": one}},
		"among the actions":        {Key: "a", Text: "Hi", Amounts: map[string]admin.Amount{"reap": one}},
		"when:":                    {Key: "a", Text: "Hi", When: "grian > 1"},
	} {
		fails(t, second(r.Mail(t.Context(), "ann", 1, letter)), why)
		fails(t, second(r.MailAll(t.Context(), "ann", letter)), why)
	}
}

func TestAGiftThatDoesNotFitWaitsUntilItExpires(t *testing.T) {
	r := newRig(t, farm)
	ann, hat := r.connect(1), map[string]admin.Amount{"hat": must(admin.ParseAmount("1"))}
	must(r.Grant(t.Context(), "ann", 1, admin.Grant{Key: "order", Amounts: hat, Note: "secret", Message: "Thank you."}))
	must(r.Mail(t.Context(), "ann", 1, admin.Letter{Key: "hat", Text: "A hat.", Amounts: hat, Expires: r.now.Add(day)}))
	equal(t, r.letters(1), []string{"Thank you.", "A hat."})
	equal(t, ann.claimFirst(1), "")
	equal(t, ann.claimFirst(1), "does_not_fit")
	number := must(r.Show(t.Context(), 1)).Letters[0].Number
	r.wait(day)
	equal(t, r.letters(1), nil)
	equal(t, ann.claim(r.id(), number).Code, "no_letter")
	equal(t, must(r.store.SideRows(t.Context(), 1, record.Inbox, 0, 100)), nil)
	r.verified()
}

func TestALetterToEveryoneIsReadAtItsMoment(t *testing.T) {
	r := rigOn(t, memory.New(), farm, 5)
	watcher := r.watch(1)
	r.connect(2).leave()
	r.wait(10 * time.Second)
	r.connect(3).leave() // They have too little at the moment, and enough on their return.
	r.connect(5).do(core.Act, "reap")
	letter := admin.Letter{Key: "harvest", Text: "Harvest!", Amounts: gems("5"), When: "grain >= 12"}
	before := must(r.store.Revisions(t.Context(), []record.Key{1, 2, 3}))
	sent := must(r.MailAll(t.Context(), "ann", letter))
	must(r.MailAll(t.Context(), "ann", admin.Letter{Key: "all", Text: "Hello."}))
	equal(t, must(r.store.Revisions(t.Context(), []record.Key{1, 2, 3})), before)
	equal(t, sent.At, r.now.Add(2*time.Second))
	equal(t, must(r.MailAll(t.Context(), "ann", letter)), admin.Mailed{At: sent.At, Replayed: true})
	letter.Text = "Other"
	refused(t, second(r.MailAll(t.Context(), "ann", letter)), admin.KeyConflict, "another letter")
	r.connect(4)
	r.wait(time.Second)
	if next := watcher.last().Next; next > sent.At.UnixMilli() {
		t.Fatalf("the watcher would look again only at %d", next)
	}
	r.wait(30 * day)
	r.sweep(time.Hour)
	for player, want := range map[record.PlayerID][]string{1: {"Harvest!", "Hello."}, 2: {"Harvest!", "Hello."}, 3: {"Hello."}, 4: nil, 5: {"Harvest!", "Hello."}} {
		r.connect(player).leave()
		equal(t, r.letters(player), want)
	}
	must(r.restore(3, admin.Restore{At: r.now}))
	equal(t, r.letters(3), []string{"Hello."})
	r.verified()
}

func TestNewContentWaitsForALetterWithACondition(t *testing.T) {
	cents := strings.ReplaceAll(farm, "gems", "cents") + `renames: gems: "cents", migrations: [{name: "cents", scales: cents: 100}]`
	for name, change := range map[string]func(*rig){
		"a push":   func(r *rig) { must(r.Push(r.Context(), "ann", game(cents))) },
		"a reload": func(r *rig) { r.change(cents) },
		"a start":  func(r *rig) { r.game = game(cents); check(r, r.restart()) },
		"a plan": func(r *rig) {
			must(r.PlanPush(r.Context(), "ann", game(cents), r.now.Add(time.Millisecond), false))
			r.wait(time.Millisecond)
			r.doWhatIsDue()
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, farm)
			must(r.grant(1, "a", "gems", "5"))
			must(r.grant(2, "b", "gems", "4"))
			r.wait(time.Second)
			must(r.MailAll(t.Context(), "ann", admin.Letter{Key: "rich", Text: "Rich.", When: "gems >= 5"}))
			must(r.MailAll(t.Context(), "ann", admin.Letter{Key: "all", Text: "All."}))
			change(r)
			r.wait(3 * time.Second)
			equal(t, [][]string{r.letters(1), r.letters(2)}, [][]string{{"Rich.", "All."}, {"All."}})
			r.connect(1).has("cents", "500")
			r.verified()
		})
	}
}

func TestAGiftFollowsRenamesAndUnits(t *testing.T) {
	r := newRig(t, farm)
	ann := r.connect(1)
	must(r.Mail(t.Context(), "ann", 1, admin.Letter{Key: "a", Text: "Gems.", Amounts: gems("3")}))
	r.change(strings.ReplaceAll(farm, "gems", "cents") + `renames: gems: "cents"` + "\n" + `migrations: [{name: "cents", scales: cents: 100}]`)
	equal(t, ann.claimFirst(1), "")
	ann.has("cents", "300")
	r.verified()
}

func TestLettersAreExportedAndErased(t *testing.T) {
	r := newRig(t, farm)
	must(r.Mail(t.Context(), "ann", 1, admin.Letter{Key: "a", Text: "Dear Anna", Amounts: gems("3")}))
	var out bytes.Buffer
	check(t, r.ExportOwn(t.Context(), 1, &out))
	equal(t, strings.Contains(out.String(), "Dear Anna"), true)
	check(t, r.Erase(t.Context(), "ann", 1))
	equal(t, must(r.store.SideRows(t.Context(), 1, record.Inbox, 0, 100)), nil)
	equal(t, bytes.Contains(must(r.store.Grants(t.Context(), 1))[0].Body, []byte("Anna")), false)
}
