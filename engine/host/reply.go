package host

import (
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/view"
)

// Client is the far end of a session. Its methods must not block.
type Client interface {
	// Look encodes what the client may see of a player. It must not keep or change p.
	Look(p *core.Player) []byte
	// Send gets one reply to each request, in their order, and Progress and Updates in between.
	// Only Overloaded can overtake. TableShown comes from any goroutine, at any time after the Welcome.
	Send(Reply)
}

// ReplyKind says what a Reply answers.
type ReplyKind uint8

// The kinds of reply.
const (
	// Failed is an error: nothing was stored.
	Failed ReplyKind = iota
	Welcome
	State
	Accepted
	// Refused is the rules saying no, which is stored like an accepted command.
	Refused
	Progress
	Update
	// TableShown is a table at which the player sits, or has just sat.
	TableShown
	// Dismissed says that the player has been erased, and the session is of no more use.
	Dismissed
)

// Reply is a message to a client.
type Reply struct {
	Kind ReplyKind
	// To and Tag are those of the request.
	To       Ask
	Tag      string
	Revision int64
	// Code and Message say why a request was Refused or Failed.
	Code     Code
	Message  string
	Replayed bool
	// Count is how many an Accepted command did. Unfinished says that a "max" stopped at its limit, and more could be had.
	Count      decimal.Decimal
	Unfinished bool
	// Drawn is what its outcomes brought, or nil.
	Drawn *core.Drawn
	// View is what Look gave for a Welcome or a State, at the wall clock's Now.
	View []byte
	Now  record.Millis
	// Table is the one that is shown, or that an Accepted command was at. With
	// TableShown, Revision is the table's, View what all see of it, and Own what only this player does.
	Table record.TableID
	Own   []byte
	// Changes is what an Update tells, or nil. Next is when to Refresh.
	Changes *view.View
	Next    record.Millis
	// Inbox is the player's InboxVersion, in an Update.
	Inbox int64
	// Away is the absence that a Welcome ended, if any.
	Away *core.Absence
	// Done and Total are the real time that a catch-up has covered, and must.
	Done, Total record.Millis
}

// Code is one of the errors below, or the name of a core.Refusal.
type Code string

// The errors.
const (
	BadRequest   Code = "bad_request"
	Unauthorized Code = "unauthorized"
	Conflict     Code = "command_conflict"
	Expired      Code = "command_expired"
	Damaged      Code = "save_damaged"
	Internal     Code = "internal"
	RateLimited  Code = "rate_limited"
	Overloaded   Code = "overloaded"
	Unavailable  Code = "unavailable"
)

var errorList = []struct {
	code      Code
	retryable bool
	message   string
}{
	{BadRequest, false, "The message is malformed."},
	{Unauthorized, false, "Start with a hello that has a valid token."},
	{Conflict, false, "That id was used for a different command."},
	{Expired, false, "That id is too old to tell whether its command ran."},
	{Damaged, false, "Your save cannot be read. It has been kept as it is: please contact the game's support."},
	{Internal, false, "The server met a bug. Nothing was changed."},
	{RateLimited, true, "Too many requests. Slow down, and send it again."},
	{Overloaded, true, "The server is busy. Send it again."},
	{Unavailable, true, "The server cannot save right now. Send it again."},
}

// Codes lists every code that a client can get.
func Codes() (codes []Code) {
	for _, e := range errorList {
		codes = append(codes, e.code)
	}
	for _, refusal := range core.Refusals() {
		codes = append(codes, Code(refusal.String()))
	}
	return codes
}

// Retryable says that the same id should be sent again.
func (c Code) Retryable() bool {
	for _, e := range errorList {
		if e.code == c {
			return e.retryable
		}
	}
	return false
}

// Reply returns the error with its usual message.
func (c Code) Reply() Reply {
	reply := Reply{Kind: Failed, Code: c}
	for _, e := range errorList {
		if e.code == c {
			reply.Message = e.message
		}
	}
	return reply
}

// Malformed returns a BadRequest that says what is wrong.
func Malformed(why string) Reply { return Reply{Kind: Failed, Code: BadRequest, Message: why} }
