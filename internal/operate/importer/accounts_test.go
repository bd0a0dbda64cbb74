package importer

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/crypto/bcrypt"

	"example.com/tickless/engine/account"
)

var hash = string(must(bcrypt.GenerateFromPassword([]byte("hunter2"), bcrypt.MinCost)))

func named(id, name, hash string) string {
	return fmt.Sprintf(`{"id": %q, "name": %q, "passwordHash": %q, "amounts": {}}`+"\n", id, name, hash)
}

func TestImportedAccountsSignIn(t *testing.T) {
	s := newSite(t)
	const linked = `{"id": "b", "issuer": "https://id.example.com", "subject": 77, "amounts": {}}`
	s.adds(named("a", "Ann", hash)+linked, Result{Added: 2})
	in := must(account.New(account.Config{Store: s.store}).SignIn(t.Context(), account.Credentials{Name: "ann", Password: "hunter2"}, ""))
	if in.Player != "1" || must(s.Account(t.Context(), 2)).Subject != "77" {
		t.Errorf("got %+v", in)
	}
	s.adds(named("a", "Ann", hash)+linked, Result{Known: 2})
	if seen := must(s.store.Account(t.Context(), 1)).Name; seen != "" {
		t.Errorf("others see %q", seen)
	}

	s.refuses(named("c", "ANN", hash), `"name": another player has this name`)
	s.refuses(named("c", "Cat", hash)+named("d", "ｃａｔ", hash), `record 2 (line 2): "name": another player`)
	s.refuses(strings.Replace(linked, `"b"`, `"c"`, 1), `"subject": another player`)
	s.refuses(named("c", "Cat", "hunter2")+named("d", "", hash)+named("e", "Eve", ""), `"passwordHash": give a bcrypt hash`, `"name": a name has`, "needs the bcrypt hash")
	s.refuses(`{"id": "c", "subject": "u1", "amounts": {}}`, "needs an issuer")
}

func TestOnlyNamedFieldsOfAnotherShapeAreAnAccount(t *testing.T) {
	s := newSite(t)
	s.fields = map[string]string{"grain": "grain"}
	s.adds(`{"id": 1, "name": "A farm's name", "grain": 1}`, Result{Added: 1})
	s.fields = map[string]string{"name": "user.login", "passwordHash": "user.digest"}
	s.adds(`{"id": 2, "user": {"login": "Ann", "digest": "`+hash+`"}}`, Result{Added: 1})
	if player := must(s.Find(t.Context(), "name:ann")); player != 2 {
		t.Errorf("got player %v", player)
	}
}
