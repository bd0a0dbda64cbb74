package password

import (
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"golang.org/x/crypto/bcrypt"
)

var cheap = Cost{KiB: 8, Passes: 1}

func TestHashesAreSaltedArgon2id(t *testing.T) {
	h := NewHasher(Cost{}, 0)
	first, _ := h.Hash(t.Context(), "caf\u00e9 au lait")
	second, _ := h.Hash(t.Context(), "caf\u00e9 au lait")
	if first == second || !strings.HasPrefix(first, "$argon2id$v=19$m=19456,t=2,p=1$") || h.Outdated(first) {
		t.Fatalf("got %s and %s", first, second)
	}
	other := NewHasher(cheap, 0)
	for typed, want := range map[string]bool{"cafe\u0301 au lait": true, "Caf\u00e9 au lait": false, "": false} {
		if got, err := other.Matches(t.Context(), first, typed); got != want || err != nil || !other.Outdated(first) {
			t.Errorf("%q: got %v, %v", typed, got, err)
		}
	}
	for _, hash := range []string{"", "x", "$argon2id$v=19$m=8,t=0,p=1$$", "$argon2id$v=19$m=8,t=1,p=1$$"} {
		if got, _ := other.Matches(t.Context(), hash, ""); got {
			t.Errorf("%q matches", hash)
		}
	}
}

func TestBcryptOfEachSpelling(t *testing.T) {
	h, long := NewHasher(cheap, 0), strings.Repeat("x", 72)
	made, _ := bcrypt.GenerateFromPassword([]byte(long), bcrypt.MinCost)
	for _, prefix := range []string{"$2a", "$2b", "$2y"} {
		hash := prefix + string(made[3:])
		// Other systems cut a password at 72 bytes without a word, and their users type all of it.
		right, _ := h.Matches(t.Context(), hash, long+"and more")
		wrong, _ := h.Matches(t.Context(), hash, long[1:])
		if !right || wrong || !h.Outdated(hash) || CheckImported(hash) != nil {
			t.Errorf("%s: right %v, wrong %v", prefix, right, wrong)
		}
	}
	for _, bad := range []string{"", "hunter2", string(made[:59]), "$2x" + string(made[3:]), "$2a$15" + string(made[6:]), "$2a$03" + string(made[6:])} {
		if CheckImported(bad) == nil {
			t.Errorf("%q passed", bad)
		}
	}
}

func TestHashesAtOnceAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, release := NewHasher(cheap, 2), make(chan struct{})
		var started, shed atomic.Int64
		var all sync.WaitGroup
		for range 2*queue + 5 {
			all.Go(func() {
				if errors.Is(h.inTurn(t.Context(), func() { started.Add(1); <-release }), ErrBusy) {
					shed.Add(1)
				}
			})
		}
		synctest.Wait()
		_, hashing := h.Hash(t.Context(), "x")
		_, matching := h.Matches(t.Context(), "", "x")
		if started.Load() != 2 || shed.Load() != 5 || !errors.Is(hashing, ErrBusy) || !errors.Is(matching, ErrBusy) {
			t.Errorf("%d run and %d were shed; then %v and %v", started.Load(), shed.Load(), hashing, matching)
		}
		close(release)
		if all.Wait(); started.Load() != 2*queue {
			t.Errorf("%d ran in all", started.Load())
		}
	})
}

func TestWeakPasswordsAreRefused(t *testing.T) {
	for _, weak := range []string{"", "seven77", strings.Repeat("long one", 33), "Password1!", "oldminer", "OldMiner2030", "aaaaaaaa", "abababab", "12345678"} {
		if Check(weak, "OldMiner") == nil {
			t.Errorf("%.20q passed", weak)
		}
	}
	for _, good := range []string{"correct horse", "84920173", "пароль-кирка", "password123 is not it"} {
		if err := Check(good, "OldMiner"); err != nil {
			t.Errorf("%q: %v", good, err)
		}
	}
}

func BenchmarkHash(b *testing.B) {
	h := NewHasher(Cost{}, 0)
	for b.Loop() {
		if _, err := h.Hash(b.Context(), "correct horse"); err != nil {
			b.Fatal(err)
		}
	}
}
