package books

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// The promises.
var (
	ErrWealth  = errors.New("a player holds more or less than they were granted")
	ErrPlay    = errors.New("a player's play is not that of the backup and since")
	ErrGone    = errors.New("a player is gone who should be there")
	ErrErased  = errors.New("an erased player is back")
	ErrBan     = errors.New("a ban or its end is lost")
	ErrRevoked = errors.New("a revoked secret works")
	ErrSecret  = errors.New("a good secret does not work")
	ErrNumber  = errors.New("a player's number was given twice")
)

// Standing is whether a player is in the database.
type Standing int

// The standings.
const (
	Present Standing = iota
	// Dropped is a guest with nothing to lose, whom a restore has left behind.
	Dropped
	ErasedByOperator
	ErasedByThemselves
)

// Validity is what is known of a secret.
type Validity int

// The validities.
const (
	Good Validity = iota
	Revoked
	// Unsure is one that an erasure took, and that a restore may or may not have brought back.
	Unsure
)

// Secret is a token, a password or a key.
type Secret struct {
	Text string
	Validity
}

// Gift is a grant, as it was sent.
type Gift struct {
	Key     string
	Amounts map[string]int64
}

// Player is all that is known of one.
type Player struct {
	Number int64
	Standing
	Name              string
	Tokens, Passwords []Secret
	Banned            bool
	// Ducats and Tickets are all that they have ever been granted.
	Ducats, Tickets int64
	Gifts           []Gift
	// Acked taps are in their save for certain, and Sent ones may be.
	Acked, Sent int64
	// Touched says that their account is no longer that of a new guest.
	Touched bool
}

// Books are the game as it should be.
type Books struct {
	Players []*Player
	Keys    map[string][]Secret
	Version int
	// numbers holds all that were ever given out. No restore takes one back.
	numbers map[int64]bool
}

// New returns those of an empty game.
func New() *Books { return &Books{Keys: map[string][]Secret{}, numbers: map[int64]bool{}} }

// Add books a new guest.
func (b *Books) Add(number int64, token string) (*Player, error) {
	if b.numbers[number] {
		return nil, fmt.Errorf("%w: %d", ErrNumber, number)
	}
	p := &Player{Number: number, Tokens: []Secret{{Text: token}}}
	b.numbers[number], b.Players = true, append(b.Players, p)
	return p, nil
}

// Revoke ends all of some secrets.
func Revoke(secrets []Secret) {
	for i := range secrets {
		secrets[i].Validity = Revoked
	}
}

// Last returns the newest of some secrets, if it is good.
func Last(secrets []Secret) (string, bool) {
	if len(secrets) == 0 {
		return "", false
	}
	last := secrets[len(secrets)-1]
	return last.Text, last.Validity == Good
}

// Backup is a copy of the books.
func (b *Books) Backup() *Books {
	twin := &Books{Keys: maps.Clone(b.Keys), Version: b.Version, numbers: b.numbers}
	for name, secrets := range b.Keys {
		twin.Keys[name] = slices.Clone(secrets)
	}
	for _, p := range b.Players {
		q := *p
		q.Tokens, q.Passwords, q.Gifts = slices.Clone(p.Tokens), slices.Clone(p.Passwords), slices.Clone(p.Gifts)
		twin.Players = append(twin.Players, &q)
	}
	return twin
}

// Find returns nil for a number that is not in the books.
func (b *Books) Find(number int64) *Player {
	if i := slices.IndexFunc(b.Players, func(p *Player) bool { return p.Number == number }); i >= 0 {
		return b.Players[i]
	}
	return nil
}

// Restore takes play and content back to a backup, and nothing else.
func (b *Books) Restore(backup *Books) {
	b.Version = backup.Version
	for _, p := range b.Players {
		then := backup.Find(p.Number)
		switch {
		case p.Standing == ErasedByThemselves:
		case then != nil && then.Standing == Present:
			if p.Standing == ErasedByOperator {
				doubt(p.Tokens, then.Tokens)
				doubt(p.Passwords, then.Passwords)
			}
			p.Standing, p.Acked, p.Sent = Present, then.Acked, then.Sent
		case p.Standing == Present && !p.Touched && len(p.Gifts) == 0:
			p.Standing = Dropped
		default:
			p.Acked, p.Sent = 0, 0
		}
	}
}

// doubt leaves good only the secrets that a backup holds.
func doubt(secrets, inBackup []Secret) {
	for i, secret := range secrets {
		if secret.Validity == Good && !slices.Contains(inBackup, secret) {
			secrets[i].Validity = Unsure
		}
	}
}

// Inspector answers for the real game.
type Inspector interface {
	// Holdings is false for a player who does not exist.
	Holdings(player int64) (amounts map[string]string, exists bool)
	Banned(player int64) bool
	// TokenOf and PasswordOf return the player whom a secret lets in or who is banned, or 0.
	TokenOf(token string) int64
	PasswordOf(name, password string) int64
	KeyOf(secret string) (name string)
}

// Audit returns the first broken promise.
func (b *Books) Audit(game Inspector) error {
	for _, p := range b.Players {
		if err := b.audit(p, game); err != nil {
			return fmt.Errorf("player %d under version %d: %w", p.Number, b.Version, err)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(b.Keys)) {
		if err := auditSecrets(b.Keys[name], "key "+name, func(secret string) bool { return game.KeyOf(secret) == name }); err != nil {
			return err
		}
	}
	return nil
}

func (b *Books) audit(p *Player, game Inspector) error {
	amounts, exists := game.Holdings(p.Number)
	switch {
	case p.Standing == Dropped:
		return nil
	case exists && p.Standing != Present:
		return ErrErased
	case !exists && p.Standing == Present:
		return ErrGone
	case !exists:
		return nil
	case game.Banned(p.Number) != p.Banned:
		return ErrBan
	}
	return errors.Join(
		Versions[b.Version].audit(p, amounts),
		auditSecrets(p.Tokens, "token", func(token string) bool { return game.TokenOf(token) == p.Number }),
		auditSecrets(p.Passwords, "password", func(password string) bool { return game.PasswordOf(p.Name, password) == p.Number }))
}

func (v Version) audit(p *Player, amounts map[string]string) error {
	of := func(id string) (amount int64) {
		if text, has := amounts[id]; has {
			if _, err := fmt.Sscanf(text+"\n", "%d\n", &amount); err != nil {
				return -1
			}
		}
		return amount
	}
	if of(v.Money) != p.Ducats*v.Rate || v.Tickets && of("tickets") != p.Tickets {
		return fmt.Errorf("%w: they hold %v, and were granted %d ducats and %d tickets", ErrWealth, amounts, p.Ducats, p.Tickets)
	}
	if taps := of("taps"); taps < p.Acked || taps > p.Sent {
		return fmt.Errorf("%w: they have %d taps, and not %d to %d", ErrPlay, taps, p.Acked, p.Sent)
	}
	return nil
}

func auditSecrets(secrets []Secret, kind string, works func(string) bool) error {
	for i, secret := range secrets {
		switch {
		case secret.Validity == Good && !works(secret.Text):
			return fmt.Errorf("%w: %s %d", ErrSecret, kind, i)
		case secret.Validity == Revoked && works(secret.Text):
			return fmt.Errorf("%w: %s %d", ErrRevoked, kind, i)
		}
	}
	return nil
}
