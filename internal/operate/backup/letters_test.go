package backup_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"example.com/tickless/engine/admin"
)

func TestLettersOutlastARestore(t *testing.T) {
	onEachStore(t, func(t *testing.T, url string) {
		s := newSite(t, url, shop("gold"))
		ann, _ := s.guest()
		s.grant(ann, "start", "gold", "1")
		letter := func(key, id string) admin.Letter {
			return admin.Letter{Key: key, Text: key, Amounts: map[string]admin.Amount{id: must(admin.ParseAmount("5"))}, Expires: s.now.Add(time.Hour)}
		}
		must(s.Mail(s.ctx, "bob", ann, letter("before", "gold")))
		file := s.backUp()

		s.push(shop("coins") + `renames: gold: "coins"`)
		s.push(shop("coins") + "resources: more: {}")
		direct, all := letter("after", "coins"), letter("all", "coins")
		must(s.Mail(s.ctx, "bob", ann, direct))
		must(s.MailAll(s.ctx, "bob", all))
		s.now = s.now.Add(2 * time.Hour)
		equal(t, must(s.Show(s.ctx, ann)).Letters, nil)

		report := s.restore(file)
		equal(t, []any{report.Given, report.Mailings}, []any{admin.Given{Letters: 1}, 1})
		equal(t, must(s.Mail(s.ctx, "bob", ann, direct)).Replayed, true)
		equal(t, must(s.MailAll(s.ctx, "bob", all)).Replayed, true)
		var waiting []string
		for _, l := range must(s.Show(s.ctx, ann)).Letters {
			waiting = append(waiting, fmt.Sprint(l.Text, " ", l.Gifts[0].Amount, " ", l.Gifts[0].ID))
		}
		slices.Sort(waiting)
		equal(t, waiting, []string{"after 5 gold", "all 5 gold", "before 5 gold"})
	})
}

func TestAnErasureThatIsUndoneLeavesNoBlankLetters(t *testing.T) {
	s := newSite(t, "", shop("gold"))
	ann, _ := s.guest()
	file, five := s.backUp(), map[string]admin.Amount{"gold": must(admin.ParseAmount("5"))}
	must(s.Grant(s.ctx, "bob", ann, admin.Grant{Key: "order", Amounts: five, Message: "Thank you."}))
	must(s.Mail(s.ctx, "bob", ann, admin.Letter{Key: "plain", Text: "Hello."}))
	must(s.Mail(s.ctx, "bob", ann, admin.Letter{Key: "gift", Text: "Sorry.", Amounts: five}))
	check(t, s.Erase(s.ctx, "bob", ann))
	s.restore(file)
	letters := must(s.Show(s.ctx, ann)).Letters
	equal(t, []any{s.holds(ann, "gold"), len(letters), len(letters[0].Gifts)}, []any{"5", 1, 1})
}
