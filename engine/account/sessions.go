package account

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"example.com/tickless/engine/record"
)

// MaxSessions is how many an account has. One more ends the one that was used longest ago.
const MaxSessions = 50

// The words that stand for sessions in Revoke.
const (
	Current = "current"
	Others  = "others"
)

// Caller is the holder of a live session.
type Caller struct {
	Player record.PlayerID
	// Guest says that they have no way in but a token.
	Guest   bool
	session string
	used    record.Millis
}

// Bearer is the secret in an Authorization header, or empty.
func Bearer(header string) string {
	if kind, secret, _ := strings.Cut(header, " "); strings.EqualFold(kind, "Bearer") {
		return strings.TrimSpace(secret)
	}
	return ""
}

// Identify finds a token's session, and counts this as a use. With ErrBanned it still says who that is.
func (a *Accounts) Identify(ctx context.Context, token string) (Caller, error) {
	handle := tokenHandle(token)
	acc, err := a.at(ctx, handle)
	if err != nil {
		return Caller{}, err
	}
	s := acc.find(func(s *session) bool { return s.Token == handle || s.awaits(handle) })
	if s == nil || a.expired(acc, s) {
		return Caller{}, ErrUnauthorized
	}
	caller := Caller{Player: acc.player, Guest: acc.isGuest(), session: s.ID, used: s.Used}
	if s.awaits(handle) || !acc.isGuest() && a.isStale(s.Used) {
		// If this cannot be stored, the session is as good as it was, and its next use tries again.
		_ = a.use(ctx, &caller, handle)
	}
	if acc.banned {
		return caller, ErrBanned
	}
	return caller, nil
}

func (s *session) awaits(handle record.Handle) bool { return s.Next != nil && *s.Next == handle }

// isStale spares most connections a write.
func (a *Accounts) isStale(used record.Millis) bool {
	return (time.Duration(a.now()-used) * time.Millisecond).Abs() >= min(24*time.Hour, a.config.Lifetime/4)
}

func (a *Accounts) use(ctx context.Context, caller *Caller, handle record.Handle) error {
	now := a.now()
	err := a.as(ctx, *caller, func(_ *account, s *session) error {
		s.Used = now
		if s.awaits(handle) {
			s.Token, s.Next, s.Salt = handle, nil, ""
		}
		return nil
	})
	if err == nil {
		caller.used = now
	}
	return err
}

// expiry is 0 for a guest, whose token is the only key to their save.
func (a *Accounts) expiry(acc *account, s *session) record.Millis {
	if acc.isGuest() {
		return 0
	}
	return s.Used + a.config.Lifetime.Milliseconds()
}

// expired is no reason to remove a session, since it may be the clock that is wrong.
func (a *Accounts) expired(acc *account, s *session) bool {
	at := a.expiry(acc, s)
	return at != 0 && at <= a.now()
}

// as is update, as long as the caller's session has not been ended.
func (a *Accounts) as(ctx context.Context, caller Caller, edit func(*account, *session) error) error {
	return signedOutIfGone(a.update(ctx, caller.Player, func(acc *account) error {
		if s := acc.session(caller.session); s != nil {
			return edit(acc, s)
		}
		return ErrUnauthorized
	}))
}

func signedOutIfGone(err error) error {
	if errors.Is(err, record.ErrNotFound) {
		return ErrUnauthorized
	}
	return err
}

func (a *account) find(fits func(*session) bool) *session {
	if i := slices.IndexFunc(a.Sessions, fits); i >= 0 {
		return a.Sessions[i]
	}
	return nil
}

func (a *account) session(id string) *session {
	return a.find(func(s *session) bool { return s.ID == id })
}

// open starts a session, and returns the only copy of its token.
func (a *account) open(device string, now record.Millis) string {
	token := rand.Text()
	a.admit(token, device, now)
	return token
}

func (a *account) admit(token, device string, now record.Millis) {
	if len(a.Sessions) >= MaxSessions {
		idlest := slices.MinFunc(a.Sessions, func(x, y *session) int { return cmp.Compare(x.Used, y.Used) })
		a.end(func(s *session) bool { return s == idlest })
	}
	a.Sessions = append(a.Sessions, &session{ID: rand.Text()[:12], Token: tokenHandle(token), Created: now, Used: now, Device: label(device)})
}

// label makes a client's description of itself fit to keep and to show.
func label(device string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return -1
		}
		return r
	}, fmt.Sprintf("%.200s", device))
}

// end removes sessions, and has their connections closed. It says whether there were any.
func (a *account) end(which func(*session) bool) bool {
	before := len(a.Sessions)
	a.Sessions = slices.DeleteFunc(a.Sessions, which)
	a.notify = a.notify || len(a.Sessions) < before
	return len(a.Sessions) < before
}

func (a *account) endAll() { a.endAllBut(&session{}) }

func (a *account) endAllBut(own *session) {
	a.end(func(s *session) bool { return s != own })
	a.forget(func(d knownDevice) bool { return d.Session != own.ID })
}

// Rotate returns the token that follows the caller's. Theirs works until that one is first
// used, and asking again gives the same one, so neither a lost answer nor a second tab does harm.
func (a *Accounts) Rotate(ctx context.Context, caller Caller, token string, r Rotation) (next Admission, err error) {
	err = a.as(ctx, caller, func(acc *account, s *session) error {
		handle := tokenHandle(token)
		if s.awaits(handle) {
			s.Token, s.Salt = handle, ""
		} else if s.Token != handle {
			return ErrUnauthorized
		}
		s.Salt = cmp.Or(s.Salt, rand.Text())
		next = acc.admission(successor(token, s.Salt), nil)
		s.Next = new(tokenHandle(next.Token))
		return acc.remember(r.DeviceKey, s)
	})
	return next, err
}

// successor needs both the old token, which is not stored, and the salt, which is not sent.
func successor(token, salt string) string {
	mac := hmac.New(sha256.New, []byte(token))
	mac.Write([]byte(salt))
	return base32.StdEncoding.EncodeToString(mac.Sum(nil)[:20])
}

// Revoke ends the caller's session with that id, or Current, or Others.
func (a *Accounts) Revoke(ctx context.Context, caller Caller, id string) error {
	return a.as(ctx, caller, func(acc *account, own *session) error {
		switch {
		case id == Others:
			acc.endAllBut(own)
		case acc.isGuest() && (id == Current || id == own.ID):
			return errOnlyKey
		case !acc.end(func(s *session) bool { return s.ID == id || id == Current && s == own }):
			return errNoSession
		case id != own.ID:
			acc.forget(func(d knownDevice) bool { return d.Session == id })
		}
		return nil
	})
}

// Profile describes the caller's account. A Caller of only a Player will do.
func (a *Accounts) Profile(ctx context.Context, caller Caller) (Profile, error) {
	acc, err := a.of(ctx, caller.Player)
	if err != nil {
		return Profile{}, err
	}
	profile := a.profileOf(acc, caller.session)
	if acc.banned {
		profile.BanEnds, err = a.BanEnd(ctx, acc.player)
	}
	return profile, err
}

func (a *Accounts) profileOf(acc *account, ownSession string) Profile {
	profile := Profile{
		Player: acc.player.String(), Guest: acc.isGuest(), Name: acc.Name, Issuer: acc.Issuer, Subject: acc.Subject,
		CodesLeft: len(acc.Codes), Banned: acc.banned, Unlisted: acc.shown() != acc.Name,
		Hidden: acc.Name != "" && acc.mayNotShow(acc.Name), Alias: acc.Alias,
	}
	for _, s := range acc.Sessions {
		if !a.expired(acc, s) {
			profile.Sessions = append(profile.Sessions, SessionInfo{
				ID: s.ID, Current: s.ID == ownSession, Device: s.Device, Created: s.Created, Used: s.Used, Expires: a.expiry(acc, s),
			})
		}
	}
	return profile
}

func (a *account) admission(token string, codes []string) Admission {
	return Admission{Player: a.player.String(), Name: a.Name, Token: token, RecoveryCodes: codes}
}
