package admin

import (
	"errors"
	"fmt"

	"example.com/tickless/engine/record"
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
	cause   error
}

func (r *Refusal) Error() string { return r.Message }

// Unwrap returns record.ErrNotFound for a player, a table or a guild that the store lacks.
func (r *Refusal) Unwrap() error { return r.cause }

// IsRefusal reports whether an error is a Refusal, or wraps one.
func IsRefusal(err error) bool {
	_, refused := errors.AsType[*Refusal](err)
	return refused
}

func refuse(code Code, format string, args ...any) error {
	return &Refusal{Code: code, Message: fmt.Sprintf(format, args...)}
}

// ifMissing says in an operator's words that the store lacks a thing. It passes on any other error.
func ifMissing(key record.Key, err error) error {
	if errors.Is(err, record.ErrNotFound) {
		return &Refusal{Code: NotFound, Message: "there is no " + key.Describe(), cause: record.ErrNotFound}
	}
	return err
}
