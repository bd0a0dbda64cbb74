package account

import (
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"example.com/tickless/engine/account/provider"
	"example.com/tickless/internal/proof/providertest"
)

func TestAProvidersIdentityFindsOneSave(t *testing.T) {
	mock := providertest.New(t)
	r := newRig(t, Policy{Provider: mock.Open()})
	jwt := func(subject string) string { return mock.Token(subject, time.Now()) }
	signIn := func(subject string) Admission { return must(r.SignIn(r.ctx, Credentials{JWT: jwt(subject)}, "")) }
	link := func(token, subject, typed string) Code {
		return codeOf(r.Link(r.ctx, r.caller(token), Proof{JWT: jwt(subject), Password: typed}, ""))
	}

	guest := r.guest()
	r.equal([]Code{link(guest, "u1", ""), link(guest, "u1", ""), link(guest, "u2", "")}, []Code{"", "", NotAllowed})
	var rival Admission
	r.store.afterLookup = func() { rival = signIn("u2") }
	r.equal([]string{signIn("u1").Player}, []string{"1"})
	r.store.afterLookup = func() { rival = signIn("u3") }
	raced := signIn("u3")
	r.equal([]string{signIn("u2").Player, raced.Player, rival.Player}, []string{"2", "3", "3"})
	r.equal(link(r.guest(), "u1", ""), Taken)
	r.equal(codeOf(r.SignIn(r.ctx, Credentials{JWT: mock.Token("u1", time.Now().Add(-day))}, "")), WrongCredentials)

	// A token alone adds no way in, and takes none away.
	register := func(proof string) Code {
		return codeOf(r.Register(r.ctx, r.caller(guest), Credentials{Name: "bob", Password: secret, JWT: proof}, ""))
	}
	r.equal(codeOf(r.Unlink(r.ctx, r.caller(guest), Proof{JWT: jwt("u1")})), NotAllowed)
	r.equal([]Code{register(""), register(jwt("u2")), register(jwt("u1"))}, []Code{WrongCredentials, WrongCredentials, ""})
	ann, _ := r.member("ann")
	r.equal([]Code{link(ann, "u4", ""), link(ann, "u4", secret)}, []Code{WrongCredentials, ""})
	linked := signIn("u4")
	r.equal([]any{linked.Name, codeOf(r.Unlink(r.ctx, r.caller(ann), Proof{}))}, []any{"ann", WrongCredentials})
	must(r.Unlink(r.ctx, r.caller(ann), Proof{Password: secret}))
	r.equal([]any{signIn("u4").Name, r.live(ann, linked.Token)}, []any{"", []bool{true, false}})

	r.equal(codeOf(newRig(t, Policy{}).SignIn(r.ctx, Credentials{JWT: jwt("u1")}, "")), NotAllowed)
}

func TestAnIssuersSpellingsAreOnePersonAndOtherIssuersAreNot(t *testing.T) {
	mock := providertest.New(t)
	mock.Config.Issuers = []string{"https://id.example.com", "id.example.com", "https://other.example.com"}
	r := newRig(t, Policy{Provider: mock.Open()})
	must(r.store.AddPlayer(r.ctx, Imported{Identity: provider.Identity{Issuer: "id.example.com", Subject: "old"}}.Record(0), 0))
	for subject, want := range map[string][]bool{"old": {true, true, false}, "new": {false, false, false}} {
		var players []string
		for i, issuer := range mock.Config.Issuers {
			players = append(players, must(r.SignIn(r.ctx, Credentials{JWT: mock.Token(subject, time.Now(), jwt.MapClaims{"iss": issuer})}, "")).Player)
			r.equal(players[i] == "1", want[i])
		}
		r.equal([]bool{players[0] == players[1], players[0] == players[2]}, []bool{true, false})
	}
}
