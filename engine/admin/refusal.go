package admin

import (
	"errors"
	"fmt"
)

// Code says why a request was refused.
type Code string

// The codes.
const (
	BadRequest Code = "bad_request"
	NotFound   Code = "not_found"
	// KeyConflict is an idempotency key that was used for another grant.
	KeyConflict Code = "key_conflict"
	// Perishable is a grant that a reset could wipe.
	Perishable Code = "perishable"
	// Lossy is content under which players would lose something.
	Lossy Code = "losses"
	// Refused is a request that the game, or the player's state, does not allow.
	Refused Code = "refused"
)

// Refusal is an error that changed nothing, and that trying again will not mend.
type Refusal struct {
	Code    Code
	Message string
}

func (r *Refusal) Error() string { return r.Message }

// IsRefusal reports whether an error is a Refusal, or wraps one.
func IsRefusal(err error) bool {
	_, refused := errors.AsType[*Refusal](err)
	return refused
}

func refuse(code Code, format string, args ...any) error {
	return &Refusal{Code: code, Message: fmt.Sprintf(format, args...)}
}
