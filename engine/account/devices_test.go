package account

import (
	"strings"
	"testing"
	"time"
)

func deviceKey(name string) string { return strings.Repeat(name, shortestDeviceKey) }

func (r *rig) signInFrom(device, typed string) (Admission, error) {
	return r.SignIn(r.ctx, Credentials{Name: "ann", Password: typed, DeviceKey: deviceKey(device)}, "")
}

// getIn says which devices can sign in while a stranger guesses.
func (r *rig) getIn(devices ...string) (in []bool) {
	for _, device := range devices {
		for codeOf(r.signInFrom("stranger", "a wrong one")) != RateLimited {
			continue
		}
		in = append(in, codeOf(r.signInFrom(device, secret)) == "")
	}
	return in
}

func TestStrangersDoNotLockAKnownDeviceOut(t *testing.T) {
	inBubble(t, func(r *rig) {
		phone := r.guest()
		must(r.Register(r.ctx, r.caller(phone), Credentials{Name: "ann", Password: secret, DeviceKey: deviceKey("phone")}, ""))
		must(r.signInFrom("laptop", secret))
		tablet := must(r.signIn("ann", secret)).Token
		must(r.Rotate(r.ctx, r.caller(tablet), tablet, Rotation{DeviceKey: deviceKey("tablet")}))
		r.equal(r.Revoke(r.ctx, r.caller(phone), Current), nil)
		time.Sleep(2 * DefaultLifetime)
		r.equal(r.getIn("phone", "laptop", "tablet", "new", ""), []bool{true, true, true, false, false})

		// A known device has no more guesses than anyone.
		for range freeTries {
			r.equal(codeOf(r.signInFrom("phone", "a wrong one")), WrongCredentials)
		}
		r.equal(codeOf(r.signInFrom("phone", secret)), RateLimited)
	})
}

func TestADeviceThatIsShutOutIsAStranger(t *testing.T) {
	for way, shutOut := range map[string]func(r *rig, own, lost Caller) error{
		"by its id":   func(r *rig, own, lost Caller) error { return r.Revoke(r.ctx, own, lost.session) },
		"with others": func(r *rig, own, _ Caller) error { return r.Revoke(r.ctx, own, Others) },
		"by a new password": func(r *rig, own, _ Caller) error {
			_, err := r.ChangePassword(r.ctx, own, PasswordChange{Password: secret, NewPassword: secret, DeviceKey: deviceKey("own")}, "")
			return err
		},
	} {
		inBubble(t, func(r *rig) {
			r.member("ann")
			own, lost := must(r.signInFrom("own", secret)).Token, must(r.signInFrom("lost", secret)).Token
			r.equal(shutOut(r, r.caller(own), r.caller(lost)), nil)
			r.equal([]any{way, r.getIn("own", "lost")}, []any{way, []bool{true, false}})
			r.equal(codeOf(r.Register(r.ctx, r.caller(r.guest()), Credentials{Name: "bob", Password: secret, DeviceKey: "short"}, "")), BadRequest)
		})
	}
}
