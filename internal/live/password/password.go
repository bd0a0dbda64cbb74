// Package password hashes passwords with Argon2id, only so many at a time, and
// checks them against those hashes and against imported bcrypt ones.
package password

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/crypto/bcrypt"
	"golang.org/x/sync/semaphore"
	"golang.org/x/text/unicode/norm"
)

// The length of a password, in characters.
const (
	Shortest = 8
	Longest  = 256
)

const (
	// MaxBcryptCost takes about a second to check.
	MaxBcryptCost = 14

	// queue is how many may wait for each hash that runs. The last is served within a few seconds.
	queue   = 64
	keySize = 32
)

// ErrBusy means that too many are waiting for a hash.
var ErrBusy = errors.New("too many passwords are waiting to be hashed")

// Cost is the work of one hash.
type Cost struct{ KiB, Passes uint32 }

// DefaultCost takes some tens of milliseconds of one core.
var DefaultCost = Cost{KiB: 19 << 10, Passes: 2}

// Hasher is safe for concurrent use.
type Hasher struct {
	cost             Cost
	running, present *semaphore.Weighted
}

// NewHasher runs so many hashes at once. The defaults are DefaultCost and half of the cores, up to 8.
func NewHasher(cost Cost, atOnce int) *Hasher {
	width := int64(cmp.Or(atOnce, min(max(runtime.GOMAXPROCS(0)/2, 1), 8)))
	return &Hasher{cost: cmp.Or(cost, DefaultCost), running: semaphore.NewWeighted(width), present: semaphore.NewWeighted(width * queue)}
}

func (h *Hasher) inTurn(ctx context.Context, work func()) error {
	if !h.present.TryAcquire(1) {
		return ErrBusy
	}
	defer h.present.Release(1)
	if err := h.running.Acquire(ctx, 1); err != nil {
		return err
	}
	defer h.running.Release(1)
	work()
	return nil
}

// Hash returns the password's hash, in the usual text form.
func (h *Hasher) Hash(ctx context.Context, password string) (hash string, err error) {
	salt := make([]byte, 16)
	_, _ = rand.Read(salt) // never fails
	err = h.inTurn(ctx, func() { hash = h.cost.hash(password, salt) })
	return hash, err
}

const header = "$argon2id$v=19$m=%d,t=%d,p=1$"

func (c Cost) header() string { return fmt.Sprintf(header, c.KiB, c.Passes) }

// hash normalises first, since keyboards differ in how they write the same letter.
func (c Cost) hash(password string, salt []byte) string {
	key := argon2.IDKey([]byte(norm.NFKC.String(password)), salt, c.Passes, c.KiB, 1, keySize)
	return c.header() + base64.RawStdEncoding.EncodeToString(salt) + "$" + base64.RawStdEncoding.EncodeToString(key)
}

// Matches says whether a hash is that of the password. Without a hash it does the same work, and says no.
func (h *Hasher) Matches(ctx context.Context, hash, password string) (matches bool, err error) {
	err = h.inTurn(ctx, func() {
		if bcryptForm.MatchString(hash) {
			matches = bcrypt.CompareHashAndPassword([]byte(hash), []byte(password)) == nil
			return
		}
		cost, salt := parse(hash)
		matches = subtle.ConstantTimeCompare([]byte(cmp.Or(cost, h.cost).hash(password, salt)), []byte(hash)) == 1
	})
	return matches, err
}

func parse(hash string) (cost Cost, salt []byte) {
	var rest string
	if _, err := fmt.Sscanf(hash, header+"%s", &cost.KiB, &cost.Passes, &rest); err != nil || cost.Passes == 0 {
		return Cost{}, nil
	}
	encoded, _, _ := strings.Cut(rest, "$")
	salt, _ = base64.RawStdEncoding.DecodeString(encoded) // with a damaged salt, nothing matches
	return cost, salt
}

// Outdated says whether a hash should be made anew, when the password is next at hand.
func (h *Hasher) Outdated(hash string) bool { return !strings.HasPrefix(hash, h.cost.header()) }

var bcryptForm = regexp.MustCompile(`^\$2[aby]\$\d\d\$[./A-Za-z0-9]{53}$`)

// CheckImported says why another system's hash cannot be taken over, without quoting it.
func CheckImported(hash string) error {
	cost, err := bcrypt.Cost([]byte(hash))
	if err != nil || !bcryptForm.MatchString(hash) {
		return errors.New("give a bcrypt hash: 60 characters that start with $2a$, $2b$ or $2y$")
	}
	if cost > MaxBcryptCost {
		return fmt.Errorf("a bcrypt cost of %d would hold up other sign-ins; the most is %d", cost, MaxBcryptCost)
	}
	return nil
}

// Check says why a password cannot be chosen for the account of that name.
func Check(password, name string) error {
	password = strings.ToLower(norm.NFKC.String(password))
	if length := utf8.RuneCountInString(password); length < Shortest || length > Longest {
		return fmt.Errorf("a password has %d to %d characters", Shortest, Longest)
	}
	// Digits and signs added to an obvious word are the first thing tried.
	stem := strings.Trim(password, "0123456789!.?_- ")
	repeats := strings.Index((password + password)[1:], password) < 3
	if repeats || stem == strings.ToLower(name) || password == strings.ToLower(name) ||
		strings.Contains(obvious, " "+stem+" ") || strings.Contains(rows, password) {
		return errors.New("that password is too easy to guess")
	}
	return nil
}

const (
	obvious = " password passw0rd qwerty iloveyou letmein welcome admin abc "
	rows    = "01234567890 09876543210 qwertyuiop asdfghjkl abcdefghijklmnopqrstuvwxyz 1q2w3e4r5t6y"
)
