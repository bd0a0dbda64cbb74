package account

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"
	"unicode"

	"example.com/tickless/engine/record"
)

// CodesAtOnce is how many recovery codes a player is given.
const CodesAtOnce = 8

func (a *account) renewCodes() (codes []string) {
	a.Codes = nil
	for range CodesAtOnce {
		codes = append(codes, a.addCode())
	}
	return codes
}

// addCode makes one of 80 bits, which cannot be guessed, and so needs neither a slow hash nor a limit on tries.
func (a *account) addCode() string {
	letters := rand.Text()
	code := letters[:4] + "-" + letters[4:8] + "-" + letters[8:12] + "-" + letters[12:16]
	a.Codes = append(a.Codes, a.codeHash(code))
	return code
}

// misread mends the digits that a code never has.
var misread = strings.NewReplacer("0", "O", "1", "I", "8", "B")

func (a *account) codeHash(typed string) record.Digest {
	groups := strings.FieldsFunc(typed, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return digest("code", a.player.String(), misread.Replace(strings.ToUpper(strings.Join(groups, ""))))
}

func (a *account) spendCode(typed string) error {
	i := slices.Index(a.Codes, a.codeHash(typed))
	if i < 0 {
		return errWrongCode
	}
	a.Codes = slices.Delete(a.Codes, i, i+1)
	return nil
}

// RenewCodes replaces the caller's recovery codes.
func (a *Accounts) RenewCodes(ctx context.Context, caller Caller, proof Proof) (in Admission, err error) {
	check := a.proofCheck(ctx, proof)
	err = a.as(ctx, caller, func(acc *account, _ *session) error {
		if acc.Name == "" {
			return errNoPassword
		}
		in = acc.admission("", acc.renewCodes())
		return check(acc)
	})
	return in, err
}

// Recover spends a code on a new password, ends every session and starts one.
func (a *Accounts) Recover(ctx context.Context, r Recovery, device string) (in Admission, err error) {
	defer a.pauseIfWrong(ctx, time.Now(), &err)
	found, err := a.at(ctx, typedHandle(r.Name))
	if err == nil {
		err = found.spendCode(r.Code)
	}
	if err != nil {
		return in, err
	}
	set := a.passwordSetter(ctx, r.NewPassword)
	return a.enter(ctx, found.player, device, r.DeviceKey, func(acc *account) error {
		if err := acc.spendCode(r.Code); err != nil {
			return err
		}
		return set(acc)
	})
}
