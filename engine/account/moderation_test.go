package account

import (
	"testing"

	"example.com/tickless/engine/record"
)

func TestAHiddenNameStillSignsInAndCannotBeShownAgainByItsOwner(t *testing.T) {
	inBubble(t, func(r *rig) {
		token, _ := r.member("Idiot")
		r.member("Cy")
		hide := func(alias string) Code { return codeOf(0, r.HideName(r.ctx, &record.AuditLine{Player: 1}, alias)) }
		rename := func(name string) Code {
			return codeOf(r.Rename(r.ctx, r.caller(token), Credentials{Name: name, Password: secret}))
		}
		seen := func() string { return must(r.store.Account(r.ctx, 1)).Name }
		r.equal([]any{hide(""), seen(), codeOf(r.signIn("idiot", secret))}, []any{Code(""), "", Code("")})
		r.equal([]Code{hide("CY"), hide("Guest"), hide("x"), hide(" Bo ")}, []Code{Taken, BadRequest, BadRequest, ""})
		profile := must(r.Profile(r.ctx, r.caller(token)))
		r.equal([]any{seen(), profile.Name, profile.Alias, profile.Hidden, codeOf(r.signIn("Idiot", secret))}, []any{"Bo", "Idiot", "Bo", true, Code("")})
		r.equal(codeOf(r.Register(r.ctx, r.caller(r.guest()), Credentials{Name: "bo", Password: secret}, "")), Taken)

		must(r.Register(r.ctx, r.caller(token), Credentials{Name: "Idiot", Password: secret}, ""))
		r.equal([]any{seen(), rename("idiot"), rename("I.d.i.o.t"), rename("Ida"), seen(), rename("Idiot")}, []any{"Bo", Taken, Taken, Code(""), "Ida", Taken})
		r.equal([]any{r.ShowName(r.ctx, &record.AuditLine{Player: 1}), rename("Idiot"), seen()}, []any{nil, Code(""), "Idiot"})
	})
}

func TestASearchFindsAnyPartOfANameOrAnAlias(t *testing.T) {
	inBubble(t, func(r *rig) {
		for _, name := range []string{"Ann", "Joanna Ö’Neil", "ann@example.com", "Bob"} {
			r.member(name)
		}
		r.guest()
		r.equal([]any{r.SetBanned(r.ctx, &record.AuditLine{Player: 2}, true), r.HideName(r.ctx, &record.AuditLine{Player: 4}, "Hannes")}, []any{nil, nil})
		for part, want := range map[string]string{"ANN": "1432", "a  o\u0308'n": "2", "@": "3", "bob": "4", "": "4321", "x y": ""} {
			got := ""
			for _, profile := range must(r.Search(r.ctx, part, record.NoPlayerAbove, 9)) {
				got += profile.Player
			}
			r.equal(part+": "+got, part+": "+want)
		}
	})
}
