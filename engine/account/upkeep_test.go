package account

import (
	"cmp"
	"log/slog"
	"testing"
	"time"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/names"
)

func (r *rig) register(name string) Code {
	return codeOf(r.Register(r.ctx, r.caller(r.guest()), Credentials{Name: name, Password: secret}, ""))
}

// addNamed stores an account as an import does.
func (r *rig) addNamed(name string, public bool, changes ...func(*record.Account)) record.PlayerID {
	stored := Imported{Name: must(names.Parse(name)), PasswordHash: must(r.config.Hasher.Hash(r.ctx, secret)), Public: public}.Record(0)
	for _, change := range changes {
		change(&stored)
	}
	return must(r.store.AddPlayer(r.ctx, stored, 0))
}

func TestANewNameCannotPassForAnother(t *testing.T) {
	inBubble(t, func(r *rig) {
		r.member("Alice")
		r.addNamed("bob", true)
		r.equal(r.SetBanned(r.ctx, &record.AuditLine{Player: 1}, true), nil)
		r.equal([]Code{r.register("AIice"), r.register("b\u0585b"), r.register("Player #1"), r.register("Alicia")}, []Code{Taken, Taken, BadRequest, ""})
		// Nobody sees an address, and these two are different people's.
		r.equal([]Code{r.register("ann1@example.com"), r.register("annl@example.com")}, []Code{"", ""})
	})
}

func TestNamesThatExistStillSignIn(t *testing.T) {
	inBubble(t, func(r *rig) {
		withoutLook := func(a *record.Account) { a.Look = record.Handle{} }
		existing := []string{"Alice", "AIice", "Player #1", "Dragon's Den"}
		for _, name := range existing {
			r.addNamed(name, true, withoutLook)
		}
		go r.Keep(r.ctx, slog.Default())
		time.Sleep(time.Minute)
		r.equal(r.register("\u13aalice"), Taken)
		for _, name := range append(existing, "Dragon’s Den") {
			token := must(r.signIn(name, secret)).Token
			r.equal(codeOf(r.Register(r.ctx, r.caller(token), Credentials{Name: name, Password: secret}, "")), Code(""))
		}
		r.equal([]string{must(r.store.Account(r.ctx, 2)).Name, must(r.store.Account(r.ctx, 3)).Name}, []string{"AIice", ""})

		// A name that nobody has seen is judged when it is to be shown.
		r.addNamed("A1ice", false)
		token := must(r.signIn("A1ice", secret)).Token
		r.equal(codeOf(r.Register(r.ctx, r.caller(token), Credentials{Name: "A1ice", Password: secret}, "")), Taken)
	})
}

func TestOnlyGuestsWhoNeverCameAreRemoved(t *testing.T) {
	for kept, want := range map[time.Duration]bool{0: false, -1: true} {
		inBubble(t, func(r *rig) {
			r.config.UnusedGuests = cmp.Or(kept, r.config.UnusedGuests)
			var unused []string
			for range upkeepBatch + 1 {
				unused = append(unused, r.guest())
			}
			banned := r.guest()
			r.equal(r.SetBanned(r.ctx, &record.AuditLine{Player: r.caller(banned).Player}, true), nil)
			member, _ := r.member("ann")
			r.addNamed("bob", false)
			go r.Keep(r.ctx, slog.Default())
			time.Sleep(29 * day)
			young := r.guest()
			r.equal(r.live(unused[0]), []bool{true})
			time.Sleep(2 * day)
			r.equal(r.live(unused[0], unused[upkeepBatch], young, member), []bool{want, want, true, true})
			r.equal([]Code{codeOf(r.Identify(r.ctx, banned)), codeOf(r.signIn("bob", secret))}, []Code{Banned, ""})
		})
	}
}
