package admin_test

import (
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/host"
)

func TestNewContentHasAWatcherAskForTheirLettersAgain(t *testing.T) {
	r := newRig(t, farm)
	must(r.Mail(t.Context(), "ann", 1, admin.Letter{Key: "k", Text: "Sorry.", Amounts: gems("5")}))
	written, unwritten := r.watch(1), r.watch(2)
	inbox := func(c *tab) (latest int64) {
		r.wait(time.Second)
		for _, reply := range c.replies {
			if reply.Kind == host.Update {
				latest = reply.Inbox
			}
		}
		return latest
	}
	seen := map[int64]bool{0: true, inbox(written): true}
	for _, cue := range []string{strings.ReplaceAll(farm, "gems", "jewels") + `renames: gems: "jewels"`, farm} {
		r.change(cue)
		seen[inbox(written)] = true
	}
	equal(t, len(seen), 4)
	equal(t, inbox(unwritten), 0)
}
