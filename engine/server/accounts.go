package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/account/provider"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/journal"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/live/password"
	"example.com/tickless/internal/net/session"
	"example.com/tickless/internal/net/wire"
)

// maxForm has room for a large JWT.
const maxForm = 32 << 10

// access is who may use a route.
type access uint8

const (
	anyone access = iota
	players
	// evenBanned is for what a ban does not take away.
	evenBanned
)

// accountRoutes adds the routes of docs/accounts.md.
func (s *Server) accountRoutes(mux *http.ServeMux) {
	a := s.accounts
	rateLimited := func(pattern string, who access, answer answer) {
		mux.HandleFunc(pattern, s.limitSignIns(s.serveAccount(who, answer)))
	}
	rateLimited("POST /v1/sessions", anyone, posted(func(c *call, body account.Credentials) (any, error) {
		return a.SignIn(c.ctx, body, c.UserAgent())
	}))
	rateLimited("POST /v1/recoveries", anyone, posted(func(c *call, body account.Recovery) (any, error) {
		return a.Recover(c.ctx, body, c.UserAgent())
	}))
	rateLimited("POST /v1/account", players, s.endingGuest(posted(func(c *call, body account.Credentials) (any, error) {
		return a.Register(c.ctx, c.caller, body, c.UserAgent())
	})))
	rateLimited("POST /v1/account/name", players, posted(func(c *call, body account.Credentials) (any, error) {
		return a.Rename(c.ctx, c.caller, body)
	}))
	rateLimited("POST /v1/account/password", players, posted(func(c *call, body account.PasswordChange) (any, error) {
		return a.ChangePassword(c.ctx, c.caller, body, c.UserAgent())
	}))
	rateLimited("POST /v1/account/codes", players, posted(func(c *call, body account.Proof) (any, error) {
		return a.RenewCodes(c.ctx, c.caller, body)
	}))
	rateLimited("POST /v1/account/link", players, s.endingGuest(posted(func(c *call, body account.Proof) (any, error) {
		return a.Link(c.ctx, c.caller, body, c.UserAgent())
	})))
	rateLimited("POST /v1/account/unlink", players, posted(func(c *call, body account.Proof) (any, error) {
		return a.Unlink(c.ctx, c.caller, body)
	}))
	rateLimited("POST /v1/account/erase", players, s.endingGuest(posted(s.erase)))
	rateLimited("GET /v1/account/export", evenBanned, s.export)
	rateLimited("POST /v1/sessions/rotate", players, posted(func(c *call, body account.Rotation) (any, error) {
		return a.Rotate(c.ctx, c.caller, c.token(), body)
	}))
	mux.HandleFunc("GET /v1/account", s.serveAccount(evenBanned, func(c *call) (any, error) { return a.Profile(c.ctx, c.caller) }))
	mux.HandleFunc("DELETE /v1/sessions/{id}", s.serveAccount(evenBanned, func(c *call) (any, error) {
		return struct{}{}, a.Revoke(c.ctx, c.caller, c.PathValue("id"))
	}))
}

// call is a request that has been let in.
type call struct {
	*http.Request
	ctx    context.Context
	w      http.ResponseWriter
	caller account.Caller
}

// answer returns what to send as JSON, or nil if it has written the response itself.
type answer func(*call) (any, error)

func (c *call) token() string { return account.Bearer(c.Header.Get("Authorization")) }

func (s *Server) serveAccount(who access, answer answer) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		c := &call{Request: r, ctx: r.Context(), w: w}
		var result any
		var err error
		if who != anyone {
			c.caller, err = s.accounts.Identify(c.ctx, c.token())
		}
		if err == nil || who == evenBanned && errors.Is(err, account.ErrBanned) {
			result, err = answer(c)
		}
		if err != nil {
			s.refuseCall(c, err)
		} else if result != nil {
			respond(w, http.StatusOK, wire.Marshal(result))
		}
	}
}

// posted reads the body first. An empty one has no fields.
func posted[Body any](answer func(*call, Body) (any, error)) answer {
	return func(c *call) (any, error) {
		var body Body
		data, err := io.ReadAll(http.MaxBytesReader(c.w, c.Body, maxForm))
		if err != nil {
			return nil, &account.Refusal{Code: account.BadRequest, Message: fmt.Sprintf("The body must arrive whole, in %d bytes at most.", maxForm)}
		}
		if text := strings.TrimSpace(strings.TrimPrefix(string(data), "\ufeff")); text != "" {
			err = json.Unmarshal([]byte(text), &body, json.RejectUnknownMembers(true))
		}
		if err != nil {
			return nil, &account.Refusal{Code: account.BadRequest, Message: describeBadBody(err)}
		}
		return answer(c, body)
	}
}

// describeBadBody quotes no value, which may be a password.
func describeBadBody(err error) string {
	switch semantic, ok := errors.AsType[*json.SemanticError](err); {
	case !ok || semantic.JSONPointer == "":
		return "The body must be one JSON object in UTF-8, with each field once."
	case errors.Is(err, json.ErrUnknownName):
		return fmt.Sprintf("There is no field %.40q here.", semantic.JSONPointer.LastToken())
	default:
		return fmt.Sprintf("The field %.40q must be a string.", semantic.JSONPointer.LastToken())
	}
}

var statuses = map[host.Code]int{
	host.BadRequest: http.StatusBadRequest, host.Unauthorized: http.StatusUnauthorized, host.RateLimited: http.StatusTooManyRequests,
	host.Overloaded: http.StatusServiceUnavailable, host.Unavailable: http.StatusServiceUnavailable, host.Damaged: http.StatusInternalServerError,
	host.Code(account.WrongCredentials): http.StatusForbidden, host.Code(account.Banned): http.StatusForbidden,
	host.Code(account.NotFound): http.StatusNotFound, host.Code(account.Taken): http.StatusConflict, host.Code(account.NotAllowed): http.StatusConflict,
}

func (s *Server) refuseCall(c *call, err error) {
	reply := s.explain(err)
	switch reply.Code {
	case host.Unauthorized:
		c.w.Header().Set("WWW-Authenticate", "Bearer")
	case host.RateLimited:
		c.w.Header().Set("Retry-After", "60")
	default:
	}
	refuse(c.w, statuses[reply.Code], reply)
}

// explain turns an error about an account into what the client is told.
func (s *Server) explain(err error) host.Reply {
	refusal, refused := errors.AsType[*account.Refusal](err)
	switch {
	case refused:
		return host.Reply{Kind: host.Failed, Code: host.Code(refusal.Code), Message: refusal.Message}
	case errors.Is(err, password.ErrBusy), errors.Is(err, errExportsBusy):
		return host.Overloaded.Reply()
	case errors.Is(err, provider.ErrUnreachable):
		return host.Reply{Kind: host.Failed, Code: host.Unavailable, Message: "The identity provider cannot be reached. Try again."}
	case audit.IsFinding(err):
		return host.Damaged.Reply()
	case !errors.Is(err, context.Canceled):
		s.config.Log.Error("an account could not be served", "error", err)
	}
	return host.Unavailable.Reply()
}

// openAccounts wires them so that a change made here closes its connections before it is answered.
func (s *Server) openAccounts() {
	s.accounts = account.New(account.Config{Policy: s.config.Accounts, Store: s.config.Store, Clock: s.host.Now, Noticed: s.host.Listen})
	s.operator = admin.New(admin.Config{
		Store: s.config.Store, Contents: s.host.Contents(), Clock: s.host.Now, Changed: func(journal.Totals) { s.host.Listen() },
	})
	s.exports = newExports()
}

func (s *Server) erase(c *call, proof account.Proof) (any, error) {
	if err := s.accounts.Prove(c.ctx, c.caller, proof); err != nil {
		return nil, err
	}
	return struct{}{}, s.operator.Erase(c.ctx, admin.ThePlayer, c.caller.Player)
}

// Expel implements account.Visitor.
func (c *conn) Expel(why error) {
	if c.expelled.CompareAndSwap(nil, &why) {
		c.stop()
	}
}

// endVisit also tells a connection that was expelled why. It returns the status with which to close.
func (c *conn) endVisit(otherwise websocket.StatusCode) websocket.StatusCode {
	if c.visit == nil {
		return otherwise
	}
	c.server.accounts.Leave(c.visit)
	if why := c.expelled.Load(); why != nil {
		session.Write(c, c.visit.Player, new(c.server.explain(*why)))
		return websocket.StatusPolicyViolation
	}
	return otherwise
}
