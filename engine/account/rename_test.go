package account

import "testing"

func TestANameChangesUnderTheRulesForANewOne(t *testing.T) {
	inBubble(t, func(r *rig) {
		r.member("Alice")
		token, codes := r.member("bo@example.com")
		caller := r.caller(token)
		rename := func(name, typed string) Code {
			return codeOf(r.Rename(r.ctx, caller, Credentials{Name: name, Password: typed}))
		}
		shown := func() []any {
			return []any{must(r.store.Account(r.ctx, caller.Player)).Name, must(r.Profile(r.ctx, caller)).Unlisted}
		}
		r.equal(
			[]Code{rename("Bob", "a wrong one"), rename("ALICE", secret), rename("AIice", secret), rename("Seat 7", secret), rename("Correct Horse", secret)},
			[]Code{WrongCredentials, Taken, Taken, BadRequest, BadRequest})
		r.equal(shown(), []any{"", true})
		r.equal(codeOf(r.Rename(r.ctx, r.caller(r.guest()), Credentials{Name: "Cy"})), NotAllowed)

		// A repeat, and a change of case alone, meet only the account's own name.
		r.equal([]Code{rename("bob", secret), rename("bob", secret), rename("Bob", secret)}, []Code{"", "", ""})
		r.equal(shown(), []any{"Bob", false})
		r.equal([]Code{codeOf(r.signIn("bo@example.com", secret)), codeOf(r.signIn("bob", secret))}, []Code{WrongCredentials, ""})
		r.member("bo@example.com")
		r.equal(codeOf(r.Recover(r.ctx, Recovery{Name: "Bob", Code: codes[0], NewPassword: secret}, "")), Code(""))
	})
}
