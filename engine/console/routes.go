package console

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
)

const (
	maxBody = 64 << 10
	// pageSize is how many revisions or audit lines one answer holds.
	pageSize = 100
)

var routes = []struct {
	pattern string
	scope   admin.Scope
	answer  answer
}{
	{"GET /v1/status", admin.Everything, func(c *call) (any, error) { return c.Status(c.ctx) }},
	{"GET /v1/deeds", admin.Everything, (*call).deeds},
	{"GET /v1/content", admin.Everything, func(c *call) (any, error) { return c.Versions(c.ctx) }},
	{"GET /v1/content/entries", admin.Everything, (*call).entries},
	{"POST /v1/content", admin.Everything, (*call).push},
	{"POST /v1/content/try", admin.Everything, (*call).try},
	{"GET /v1/content/stranded", admin.Everything, func(c *call) (any, error) { return c.Stranded(c.ctx) }},
	{"GET /v1/players/{player}", admin.Everything, func(c *call) (any, error) { return c.Show(c.ctx, c.player) }},
	{"GET /v1/players/{player}/history", admin.Everything, (*call).history},
	{"GET /v1/players/{player}/deeds", admin.Everything, (*call).deeds},
	{"GET /v1/players/{player}/verify", admin.Everything, func(c *call) (any, error) { return c.Verifier().Verify(c.ctx, c.player.Key()) }},
	{"GET /v1/players/{player}/export", admin.Everything, (*call).export},
	{"POST /v1/players/{player}/grants", admin.GrantsOnly, (*call).grant},
	{"POST /v1/players/{player}/letters", admin.GrantsOnly, (*call).mail},
	{"POST /v1/letters", admin.Everything, (*call).mail},
	{"POST /v1/players/{player}/restores", admin.Everything, (*call).restore},
	{"POST /v1/players/{player}/tokens", admin.Everything, (*call).token},
	{"GET /v1/players/{player}/account", admin.Everything, func(c *call) (any, error) { return c.Account(c.ctx, c.player) }},
	{"POST /v1/players/{player}/recovery-codes", admin.Everything, (*call).recoveryCode},
	{"DELETE /v1/players/{player}/sessions", admin.Everything, func(c *call) (any, error) { return struct{}{}, c.SignOut(c.ctx, c.by, c.player) }},
	{"POST /v1/players/{player}/ban", admin.Everything, (*call).ban},
	{"DELETE /v1/players/{player}/ban", admin.Everything, func(c *call) (any, error) { return struct{}{}, c.Unban(c.ctx, c.by, c.player) }},
	{"DELETE /v1/players/{player}", admin.Everything, func(c *call) (any, error) { return struct{}{}, c.Erase(c.ctx, c.by, c.player) }},
	{"GET /v1/tables", admin.Everything, func(c *call) (any, error) { return c.Tables(c.ctx) }},
	{"GET /v1/tables/{code}", admin.Everything, func(c *call) (any, error) { return c.Table(c.ctx, c.r.PathValue("code"), pageSize) }},
	{"DELETE /v1/tables/{code}", admin.Everything, func(c *call) (any, error) { return struct{}{}, c.CloseTable(c.ctx, c.by, c.r.PathValue("code")) }},
}

func malformed(what string, err error) error {
	return &admin.Refusal{Code: admin.BadRequest, Message: fmt.Sprintf("%s: %v", what, err)}
}

func (c *call) body(limit int64) ([]byte, error) {
	data, err := io.ReadAll(http.MaxBytesReader(c.w, c.r.Body, limit))
	if err != nil {
		return nil, malformed(fmt.Sprintf("the body, of at most %d bytes", limit), err)
	}
	return data, nil
}

func (c *call) read(into any) error {
	data, err := c.body(maxBody)
	if err != nil {
		return err
	}
	err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), into, json.RejectUnknownMembers(true))
	flaw, inField := errors.AsType[*json.SemanticError](err)
	switch {
	case err == nil:
		return nil
	case !inField || flaw.JSONPointer == "":
		return malformed("the body", errNoObject)
	}
	field := strings.Join(slices.Collect(flaw.JSONPointer.Tokens()), ".")
	return malformed(fmt.Sprintf("%.80s", field), cmp.Or(flaw.Err, errWrongType))
}

var (
	errNoObject  = errors.New("it must be one JSON object in UTF-8, with each field once")
	errWrongType = errors.New("this field takes another type of value")
)

// entry is what a person needs to tell what an id stands for.
type entry struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Kind string `json:"kind"`
}

func (c *call) entries() (any, error) {
	game, err := c.Registry(c.ctx, 0)
	if err != nil {
		return nil, err
	}
	all := make([]entry, len(game.Entries))
	for i := range all {
		e := &game.Entries[i]
		all[i] = entry{e.ID, e.Name, e.Kind.String()}
	}
	return all, nil
}

func (c *call) before() (int64, error) {
	before, err := strconv.ParseUint(cmp.Or(c.r.URL.Query().Get("before"), "0"), 10, 63)
	if err != nil {
		return 0, malformed("before", err)
	}
	return cmp.Or(int64(before), math.MaxInt64), nil
}

func (c *call) deeds() (any, error) {
	before, err := c.before()
	if err != nil {
		return nil, err
	}
	return c.Deeds(c.ctx, c.player, before, pageSize)
}

func (c *call) history() (any, error) {
	before, err := c.before()
	if err != nil {
		return nil, err
	}
	return c.History(c.ctx, c.player, before, pageSize)
}

func (c *call) game() (*registry.Game, error) {
	data, err := c.body(registry.MaxSize)
	if err != nil {
		return nil, err
	}
	game, err := registry.Decode(data)
	if err != nil {
		return nil, malformed("the body", err)
	}
	return game, nil
}

func (c *call) push() (any, error) {
	game, err := c.game()
	if err != nil {
		return nil, err
	}
	accept, err := strconv.ParseBool(cmp.Or(c.r.URL.Query().Get("acceptLosses"), "false"))
	if err != nil {
		return nil, malformed("acceptLosses", err)
	}
	if accept {
		return c.Change(c.ctx, c.by, game, journal.AnyLoss)
	}
	return c.Push(c.ctx, c.by, game)
}

func (c *call) try() (any, error) {
	game, err := c.game()
	if err != nil {
		return nil, err
	}
	return c.Try(c.ctx, game, func(record.PlayerID, []admin.Lost) {})
}

func (c *call) grant() (any, error) {
	var grant admin.Grant
	if err := c.read(&grant); err != nil {
		return nil, err
	}
	// A shop that times out during a long catch-up will resend, and should then find that it has landed.
	ctx, cancel := c.outlast()
	defer cancel()
	return c.Grant(ctx, c.by, c.player, grant)
}

func (c *call) mail() (any, error) {
	var letter admin.Letter
	if err := c.read(&letter); err != nil {
		return nil, err
	}
	ctx, cancel := c.outlast()
	defer cancel()
	if c.player == 0 {
		return c.MailAll(ctx, c.by, letter)
	}
	return c.Mail(ctx, c.by, c.player, letter)
}

func (c *call) restore() (any, error) {
	var restore admin.Restore
	if err := c.read(&restore); err != nil {
		return nil, err
	}
	return c.Restore(c.ctx, c.by, c.player, restore)
}

func (c *call) token() (any, error) {
	token, err := c.NewToken(c.ctx, c.by, c.player)
	return map[string]string{"player": c.player.String(), "token": token}, err
}

func (c *call) recoveryCode() (any, error) {
	code, err := c.NewRecoveryCode(c.ctx, c.by, c.player)
	return map[string]string{"player": c.player.String(), "code": code}, err
}

func (c *call) ban() (any, error) {
	var ban struct {
		Reason string `json:"reason"`
	}
	if err := c.read(&ban); err != nil {
		return nil, err
	}
	return struct{}{}, c.Ban(c.ctx, c.by, c.player, ban.Reason)
}

func (c *call) export() (any, error) {
	c.w.Header().Set("Content-Type", "application/json")
	out := &tally{Writer: c.w}
	err := c.Export(c.ctx, c.by, c.player, out)
	if err != nil && out.written {
		panic(http.ErrAbortHandler) // The status is out, so only a broken connection can say that this is not all.
	}
	return nil, err
}

// tally notes whether anything has been written.
type tally struct {
	io.Writer
	written bool
}

func (t *tally) Write(data []byte) (int, error) {
	t.written = true
	return t.Writer.Write(data)
}
