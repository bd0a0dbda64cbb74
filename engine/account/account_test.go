package account

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/crypto/bcrypt"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/memory"
	"example.com/tickless/internal/live/names"
	"example.com/tickless/internal/live/password"
)

const (
	day    = 24 * time.Hour
	secret = "correct horse"
)

// spiedStore lets a test act just after a lookup.
type spiedStore struct {
	Store
	afterLookup func()
}

func (s *spiedStore) AccountAt(ctx context.Context, handle record.Handle) (record.Account, error) {
	found, err := s.Store.AccountAt(ctx, handle)
	if after := s.afterLookup; after != nil {
		s.afterLookup = nil
		after()
	}
	return found, err
}

type rig struct {
	*testing.T
	*Accounts
	ctx   context.Context
	store *spiedStore
}

// inBubble runs a test on a clock that moves only when all are asleep.
func inBubble(t *testing.T, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) { test(newRig(t, Policy{})) })
}

func newRig(t *testing.T, policy Policy) *rig {
	store := &spiedStore{Store: memory.New()}
	policy.Hasher = password.NewHasher(password.Cost{KiB: 8, Passes: 1}, 4)
	return &rig{T: t, ctx: t.Context(), store: store, Accounts: New(Config{Store: store, Policy: policy})}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// codeOf is empty for success.
func codeOf[T any](_ T, err error) Code {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Code
	}
	return must(Code(""), err)
}

func (r *rig) equal(got, want any) {
	r.Helper()
	if !reflect.DeepEqual(got, want) {
		r.Fatalf("got %+v, want %+v", got, want)
	}
}

func (r *rig) guest() string {
	_, token, err := NewGuest(r.ctx, r.store, r.now())
	return must(token, err)
}

func (r *rig) caller(token string) Caller { return must(r.Identify(r.ctx, token)) }

func (r *rig) member(name string) (token string, codes []string) {
	token = r.guest()
	return token, must(r.Register(r.ctx, r.caller(token), Credentials{Name: name, Password: secret}, "")).RecoveryCodes
}

func (r *rig) signIn(name, typed string) (Admission, error) {
	return r.SignIn(r.ctx, Credentials{Name: name, Password: typed}, "a phone\x1b\xff")
}

// live says which tokens are good.
func (r *rig) live(tokens ...string) (good []bool) {
	for _, token := range tokens {
		good = append(good, codeOf(r.Identify(r.ctx, token)) == "")
	}
	return good
}

func (r *rig) rotate(token string) string {
	return must(r.Rotate(r.ctx, r.caller(token), token, Rotation{})).Token
}

func TestAGuestBecomesAnAccount(t *testing.T) {
	inBubble(t, func(r *rig) {
		token, first := r.member("Zo\u00eb")
		in := must(r.signIn(" ZOE\u0308", secret))
		r.equal([]any{in.Name, r.caller(in.Token).Player}, []any{"Zo\u00eb", r.caller(token).Player})
		r.equal(must(r.Profile(r.ctx, r.caller(token))).Sessions[1].Device, "a phone\ufffd")

		register := func(token, name, chosen string) Code {
			return codeOf(r.Register(r.ctx, r.caller(token), Credentials{Name: name, Password: chosen}, ""))
		}
		other := r.guest()
		r.equal([]Code{register(other, "ｚｏë", secret), register(other, "z", secret), register(other, "Bo", "short")}, []Code{Taken, BadRequest, BadRequest})
		r.equal(must(r.Profile(r.ctx, r.caller(other))).Guest, true)
		// A token alone cannot take an account over, but a lost answer can be asked for again.
		r.equal([]Code{register(token, "Bo", secret), register(token, "zoë", "another one"), register(token, "zoë", secret)}, []Code{NotAllowed, WrongCredentials, ""})
		r.equal(codeOf(r.Recover(r.ctx, Recovery{Name: "zoë", Code: first[0], NewPassword: secret}, "")), WrongCredentials)
	})
}

func TestNoSecretIsStored(t *testing.T) {
	inBubble(t, func(r *rig) {
		token, codes := r.member("ann@example.com")
		secrets := append([]string{strings.ReplaceAll(codes[0], "-", ""), token, r.rotate(token), secret}, codes...)
		stored := must(r.store.Account(r.ctx, 1))
		for _, s := range secrets {
			r.equal(bytes.Contains(stored.Body, []byte(s)), false)
		}
		r.equal([]any{bytes.Contains(stored.Body, []byte("$argon2id$")), stored.Name}, []any{true, ""})
	})
}

func TestAFailedSignInDoesNotTellWhetherTheNameExists(t *testing.T) {
	inBubble(t, func(r *rig) {
		r.member("ann")
		story := func(name string) (told []any) {
			for range freeTries + 1 {
				began := time.Now()
				_, signIn := r.signIn(name, "a wrong one")
				_, recovery := r.Recover(r.ctx, Recovery{Name: name, Code: "AAAA", NewPassword: "x"}, "")
				told = append(told, signIn, recovery, time.Since(began))
			}
			return told
		}
		known := story("ann")
		r.equal([]any{known[:3], known[3*freeTries]}, []any{[]any{errWrongSignIn, errWrongCode, 2 * time.Second}, errTooManyTries})
		r.equal(story("bob"), known)
		r.equal(story("\x00"), known)
	})
}

func TestGuessesAreLimitedPerAccount(t *testing.T) {
	inBubble(t, func(r *rig) {
		token, codes := r.member("ann")
		r.member("bob")
		for range 3 * freeTries {
			must(r.signIn("ann", secret))
		}
		outcomes := make(chan Code, 30)
		for i := range cap(outcomes) {
			go func() { outcomes <- codeOf(r.signIn([]string{"ann", "ANN"}[i%2], "a wrong one")) }()
		}
		counts := map[Code]int{}
		for range cap(outcomes) {
			counts[<-outcomes]++
		}
		r.equal(counts, map[Code]int{WrongCredentials: 10, RateLimited: 20})
		r.equal([]Code{codeOf(r.signIn("ann", secret)), codeOf(r.signIn("bob", secret))}, []Code{RateLimited, ""})
		// The owner is not shut out meanwhile.
		r.equal(r.Prove(r.ctx, r.caller(token), Proof{Password: secret}), nil)
		token = must(r.Recover(r.ctx, Recovery{Name: "ann", Code: codes[0], NewPassword: secret}, "")).Token
		time.Sleep(time.Minute)
		must(r.signIn("ann", secret))

		for range 10 {
			r.equal(r.Prove(r.ctx, r.caller(token), Proof{Password: "a wrong one"}), errWrongPassword)
		}
		r.equal(r.Prove(r.ctx, r.caller(token), Proof{Password: secret}), errTooManyTries)
	})
}

func TestALostRotationLocksNobodyOut(t *testing.T) {
	inBubble(t, func(r *rig) {
		old := r.guest()
		lost := r.rotate(old)
		time.Sleep(1000 * day)
		r.equal([]any{r.rotate(old), lost == old}, []any{lost, false})
		r.equal(r.live(old, lost, old, lost), []bool{true, true, false, true})
		third := r.rotate(lost)
		r.equal(r.live(third, lost, old), []bool{true, false, false})
		r.equal(len(must(r.Profile(r.ctx, r.caller(third))).Sessions), 1)
	})
}

func TestSessionsExpireButNeverAGuests(t *testing.T) {
	inBubble(t, func(r *rig) {
		guest := r.guest()
		idle, _ := r.member("ann")
		pending, used, connected := r.rotate(idle), must(r.signIn("ann", secret)).Token, must(r.signIn("ann", secret)).Token
		must(r.Attend(r.ctx, connected, &visitor{}))
		go r.KeepAlive(r.ctx)
		time.Sleep(89 * day)
		r.caller(used)
		time.Sleep(day)
		r.equal(r.live(guest, idle, pending, used, connected), []bool{true, false, false, true, true})
		r.equal(len(must(r.Profile(r.ctx, r.caller(used))).Sessions), 2)

		// A guest who registers after a long time is not signed out by that.
		must(r.Register(r.ctx, r.caller(guest), Credentials{Name: "bob", Password: secret}, ""))
		r.equal(r.live(guest), []bool{true})
	})
}

func TestRevoking(t *testing.T) {
	inBubble(t, func(r *rig) {
		first, _ := r.member("ann")
		second, third, guest := must(r.signIn("ann", secret)).Token, must(r.signIn("ann", secret)).Token, r.guest()
		pending, ended := r.rotate(second), r.caller(second)
		r.equal(r.Revoke(r.ctx, r.caller(guest), ended.session), errNoSession)
		r.equal(r.Revoke(r.ctx, r.caller(guest), Current), errOnlyKey)
		r.equal(r.Revoke(r.ctx, r.caller(guest), r.caller(guest).session), errOnlyKey)
		r.equal(r.Revoke(r.ctx, r.caller(first), ended.session), nil)
		r.equal(r.Revoke(r.ctx, ended, Others), ErrUnauthorized)
		r.equal(r.live(first, second, pending, third, guest), []bool{true, false, false, true, true})
		r.equal(r.Revoke(r.ctx, r.caller(first), Others), nil)
		r.equal(r.live(first, third), []bool{true, false})
		r.equal(r.Revoke(r.ctx, r.caller(first), Current), nil)
		r.equal(r.live(first), []bool{false})
	})
}

func TestSignInsAtOnceAllCountAndTheIdlestMakesRoom(t *testing.T) {
	inBubble(t, func(r *rig) {
		oldest, _ := r.member("ann")
		time.Sleep(time.Hour)
		tokens := make([]string, MaxSessions)
		var all sync.WaitGroup
		for lane := range 5 {
			all.Go(func() {
				for i := lane; i < len(tokens); i += 5 {
					tokens[i] = must(r.signIn("ann", secret)).Token
				}
			})
		}
		all.Wait()
		for _, token := range tokens {
			r.equal(r.live(token, oldest), []bool{true, false})
		}
	})
}

func TestChangingThePasswordEndsAllThatTheOldOneGave(t *testing.T) {
	inBubble(t, func(r *rig) {
		own, codes := r.member("ann")
		other := must(r.signIn("ann", secret)).Token
		change := func(old, chosen string) (Admission, error) {
			return r.ChangePassword(r.ctx, r.caller(own), PasswordChange{Password: old, NewPassword: chosen}, "")
		}
		r.equal([]Code{codeOf(change("", "a new one")), codeOf(change("wrong", "a new one")), codeOf(change(secret, "short"))}, []Code{WrongCredentials, WrongCredentials, BadRequest})
		r.equal(r.live(own, other), []bool{true, true})
		var in Admission
		// This sign-in has read the old password when the change is made.
		r.store.afterLookup = func() { in = must(change(secret, "a new one")) }
		r.equal([]Code{codeOf(r.signIn("ann", secret)), codeOf(r.signIn("ann", "a new one"))}, []Code{WrongCredentials, ""})
		r.equal(r.live(own, other, in.Token), []bool{false, false, true})
		r.equal([]any{len(in.RecoveryCodes), codeOf(r.Recover(r.ctx, Recovery{Name: "ann", Code: codes[0], NewPassword: secret}, ""))}, []any{8, WrongCredentials})
	})
}

func TestARecoveryCodeWorksOnce(t *testing.T) {
	inBubble(t, func(r *rig) {
		old, codes := r.member("ann")
		r.member("bob")
		use := func(name, code, chosen string) Code {
			return codeOf(r.Recover(r.ctx, Recovery{Name: name, Code: code, NewPassword: chosen}, ""))
		}
		r.equal([]Code{use("bob", codes[0], "a new one"), use("ann", "", "a new one"), use("ann", codes[0], "short")}, []Code{WrongCredentials, WrongCredentials, BadRequest})
		typed := strings.NewReplacer("-", " ", "o", "0", "i", "1").Replace(strings.ToLower(codes[0])) + "\r\n"
		r.equal([]Code{use("Ann", typed, "a new one"), use("ann", codes[0], "a third one")}, []Code{"", WrongCredentials})
		caller := r.caller(must(r.signIn("ann", "a new one")).Token)
		r.equal([]any{r.live(old), must(r.Profile(r.ctx, caller)).CodesLeft}, []any{[]bool{false}, 7})

		r.equal(codeOf(r.RenewCodes(r.ctx, caller, Proof{Password: secret})), WrongCredentials)
		fresh := must(r.RenewCodes(r.ctx, caller, Proof{Password: "a new one"})).RecoveryCodes
		r.equal([]Code{use("ann", codes[1], secret), use("ann", fresh[7], secret)}, []Code{WrongCredentials, ""})
	})
}

func TestBcryptIsUpgradedAtSignIn(t *testing.T) {
	inBubble(t, func(r *rig) {
		const weak = "abc" // What another system allowed goes on working.
		old := string(must(bcrypt.GenerateFromPassword([]byte(weak), bcrypt.MinCost)))
		player := must(r.store.AddPlayer(r.ctx, Imported{Name: must(names.Parse("Ann")), PasswordHash: old}.Record(0), 0))
		r.equal([]any{codeOf(r.signIn("ann", secret)), must(r.of(r.ctx, player)).Password}, []any{WrongCredentials, old})
		for range 2 {
			must(r.signIn("ann", weak))
			r.equal(must(r.of(r.ctx, player)).Password[:10], "$argon2id$")
		}
	})
}

type visitor struct{ expelled error }

func (v *visitor) Expel(why error) { v.expelled = why }

func TestABanKeepsTheSave(t *testing.T) {
	inBubble(t, func(r *rig) {
		guest := r.guest()
		_, codes := r.member("ann")
		ban := func(on bool) {
			r.equal(errors.Join(r.SetBanned(r.ctx, &record.AuditLine{Player: 1}, on), r.SetBanned(r.ctx, &record.AuditLine{Player: 2}, on)), nil)
		}
		ways := func() []Code {
			return []Code{
				codeOf(r.Identify(r.ctx, guest)), codeOf(r.signIn("ann", secret)), codeOf(r.signIn("ann", "a wrong one")),
				codeOf(r.Recover(r.ctx, Recovery{Name: "ann", Code: codes[0], NewPassword: secret}, "")),
			}
		}
		ban(true)
		r.equal(ways(), []Code{Banned, Banned, WrongCredentials, Banned})
		ban(false)
		r.equal(ways(), []Code{"", "", WrongCredentials, ""})
	})
}

func TestAHelloThatRacesARevocationLoses(t *testing.T) {
	inBubble(t, func(r *rig) {
		token := r.guest()
		r.store.afterLookup = func() { r.equal(errors.Join(r.SignOut(r.ctx, &record.AuditLine{Player: 1}), r.Review(r.ctx, 1)), nil) }
		r.equal([]any{codeOf(r.Attend(r.ctx, token, &visitor{})), len(r.present.visits)}, []any{Unauthorized, 0})
	})
}

func TestGuessesAreLimitedOverAllServers(t *testing.T) {
	inBubble(t, func(r *rig) {
		token, _ := r.member("ann")
		// Each try is made on a server that has seen no other.
		elsewhere := func() *Accounts { return New(r.config) }
		signIn := func(typed string) Code {
			return codeOf(elsewhere().SignIn(r.ctx, Credentials{Name: "ann", Password: typed}, ""))
		}
		for range 10 {
			r.equal(signIn(secret), Code(""))
			r.equal(signIn("a wrong one"), WrongCredentials)
			r.equal(elsewhere().Prove(r.ctx, r.caller(token), Proof{Password: "a wrong one"}), errWrongPassword)
		}
		r.equal(signIn(secret), WrongCredentials)
		r.equal(elsewhere().Prove(r.ctx, r.caller(token), Proof{Password: secret}), errTooManyTries)
		time.Sleep(time.Minute)
		r.equal(signIn(secret), Code(""))
	})
}

func TestOthersSeeOnlyANameThatWasMeantForThem(t *testing.T) {
	inBubble(t, func(r *rig) {
		seen := func(player record.PlayerID) string { return must(r.store.Account(r.ctx, player)).Name }
		r.member("Ann")
		r.member("bob@example.com")
		hash := must(r.config.Hasher.Hash(r.ctx, secret))
		for _, name := range []string{"Cat", "Dan"} {
			must(r.store.AddPlayer(r.ctx, Imported{Name: must(names.Parse(name)), PasswordHash: hash, Public: name == "Dan"}.Record(0), 0))
		}
		cat := must(r.signIn("cat", secret)).Token
		r.equal([]string{seen(1), seen(2), seen(3), seen(4)}, []string{"Ann", "", "", "Dan"})
		must(r.Register(r.ctx, r.caller(cat), Credentials{Name: "cat", Password: secret}, ""))
		r.equal(seen(3), "Cat")
		r.equal([]any{r.SetBanned(r.ctx, &record.AuditLine{Player: 1}, true), seen(1)}, []any{nil, ""})
		r.equal([]any{r.SetBanned(r.ctx, &record.AuditLine{Player: 1}, false), seen(1)}, []any{nil, "Ann"})
	})
}
