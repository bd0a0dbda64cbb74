package account

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Code says why a request was refused.
type Code string

// The codes.
const (
	BadRequest Code = "bad_request"
	// Unauthorized is a token that belongs to no live session.
	Unauthorized Code = "unauthorized"
	// WrongCredentials is a name, password, recovery code or JWT that does not pass.
	WrongCredentials Code = "wrong_credentials"
	Banned           Code = "banned"
	NotFound         Code = "not_found"
	// Taken is a name or an identity that another player has.
	Taken Code = "taken"
	// NotAllowed is a request that does not fit this kind of account.
	NotAllowed  Code = "not_allowed"
	RateLimited Code = "rate_limited"
)

// Refusal is an error that changed nothing. Its message is for the player.
type Refusal struct {
	Code    Code
	Message string
}

func (r *Refusal) Error() string { return r.Message }

// The refusals that end a connection.
var (
	ErrUnauthorized error = &Refusal{Unauthorized, "This device is not signed in. Its session may have ended, or its account may be gone."}
	ErrBanned       error = &Refusal{Banned, "This player is banned. Please contact the game's support."}
)

var (
	errWrongSignIn    = &Refusal{WrongCredentials, "That name and password do not match an account. After many wrong tries, wait a minute."}
	errWrongCode      = &Refusal{WrongCredentials, "That name and recovery code do not match an account."}
	errWrongPassword  = &Refusal{WrongCredentials, "That is not this account's password."}
	errWrongIdentity  = &Refusal{WrongCredentials, "That JWT is not this account's."}
	errTooManyTries   = &Refusal{RateLimited, "There have been too many wrong passwords. Try again in a minute."}
	errNameTaken      = &Refusal{Taken, "That name is taken, or looks too much like one that is."}
	errNameReserved   = &Refusal{Taken, "That name is not available. Please choose another."}
	errNameIsLabel    = &Refusal{BadRequest, "That name looks like the game's own words for a player. Please choose another."}
	errNameIsPassword = &Refusal{BadRequest, "The name cannot be the password, since others see it."}
	errIdentityTaken  = &Refusal{Taken, "That identity has an account already."}
	errNoSession      = &Refusal{NotFound, "This account has no such session."}
	errNoProvider     = &Refusal{NotAllowed, "This server has no identity provider."}
	errNoPassword     = &Refusal{NotAllowed, "This account has no name and password yet."}
	errHasName        = &Refusal{NotAllowed, "This account has a name already."}
	errHasIdentity    = &Refusal{NotAllowed, "This account is linked to another identity."}
	errOnlyKey        = &Refusal{NotAllowed, "A guest who signs out could never return. Create an account first, or delete the game."}
)

// refuse makes a sentence of an error.
func refuse(code Code, why error) error {
	first, size := utf8.DecodeRuneInString(why.Error())
	return &Refusal{code, string(unicode.ToUpper(first)) + strings.TrimSuffix(why.Error()[size:], ".") + "."}
}
