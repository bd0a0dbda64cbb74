package console

import (
	"cmp"
	"io"
	"net/http"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/internal/history/audit"
)

var playerRoutes = []route{
	handle("GET /v1/players/{player}", admin.ReadOnly, func(c *call) (admin.Standing, error) { return c.Show(c.ctx, c.player) }),
	handle("GET /v1/players/{player}/account", admin.ReadOnly, func(c *call) (account.Profile, error) { return c.Account(c.ctx, c.player) }),
	handle("GET /v1/players/{player}/history", admin.ReadOnly, (*call).history),
	handle("GET /v1/players/{player}/verify", admin.ReadOnly, func(c *call) (audit.Verdict, error) { return c.Verify(c.ctx, c.player) }),
	handle("GET /v1/players/{player}/export", admin.Support, (*call).export),
	handleJSON("POST /v1/players/{player}/grants", admin.GrantsOnly, (*call).grant),
	handle("GET /v1/players/{player}/grants", admin.ReadOnly, func(c *call) ([]admin.Receipt, error) { return c.Receipts(c.ctx, c.player) }),
	handleJSON("POST /v1/take-backs", admin.GrantsOnly, (*call).takeBack),
	handleJSON("POST /v1/players/{player}/letters", admin.GrantsOnly, (*call).mail),
	handleJSON("POST /v1/letters", admin.Everything, (*call).mailAll),
	handleJSON("POST /v1/players/{player}/restores", admin.Support, func(c *call, to admin.Restore) (admin.Restored, error) {
		return c.Restore(c.ctx, c.by, c.player, to)
	}),
	handle("POST /v1/players/{player}/tokens", admin.Support, (*call).token),
	handle("POST /v1/players/{player}/recovery-codes", admin.Support, (*call).recoveryCode),
	handle("DELETE /v1/players/{player}/sessions", admin.Support, func(c *call) (done, error) { return done{}, c.SignOut(c.ctx, c.by, c.player) }),
	handle("DELETE /v1/players/{player}", admin.Everything, func(c *call) (done, error) { return done{}, c.Erase(c.ctx, c.by, c.player) }),
}

func (c *call) history() (admin.History, error) {
	before, badBefore := c.number("before")
	fold, badFold := c.flag("fold")
	if err := cmp.Or(badBefore, badFold); err != nil {
		return admin.History{}, err
	}
	return c.SearchHistory(c.ctx, c.player, admin.HistoryQuery{Before: before, Limit: pageSize, Match: c.query("match"), Fold: fold})
}

func (c *call) grant(grant admin.Grant) (admin.Granted, error) {
	// A shop that times out during a long catch-up will resend, and should then find that it has landed.
	ctx, cancel := c.outlast()
	defer cancel()
	return c.Grant(ctx, c.by, c.player, grant)
}

func (c *call) takeBack(grant admin.TakeBack) (admin.TakenBack, error) {
	ctx, cancel := c.outlast()
	defer cancel()
	return c.TakeBack(ctx, c.by, grant)
}

func (c *call) mail(letter admin.Letter) (admin.Granted, error) {
	ctx, cancel := c.outlast()
	defer cancel()
	return c.Mail(ctx, c.by, c.player, letter)
}

func (c *call) mailAll(letter admin.Letter) (admin.Mailed, error) {
	ctx, cancel := c.outlast()
	defer cancel()
	return c.MailAll(ctx, c.by, letter)
}

type newToken struct {
	Player string `json:"player"`
	Token  string `json:"token"`
}

func (c *call) token() (newToken, error) {
	token, err := c.NewToken(c.ctx, c.by, c.player)
	return newToken{c.player.String(), token}, err
}

type newCode struct {
	Player string `json:"player"`
	Code   string `json:"code"`
}

func (c *call) recoveryCode() (newCode, error) {
	code, err := c.NewRecoveryCode(c.ctx, c.by, c.player)
	return newCode{c.player.String(), code}, err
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
