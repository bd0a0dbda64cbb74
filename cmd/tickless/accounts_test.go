//go:build unix

package main

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"example.com/tickless/internal/proof/providertest"
)

func TestAnOperatorBansAndHelpsAnAccount(t *testing.T) { onEachStore(t, (*machine).helpsAnAccount) }

func (m *machine) helpsAnAccount() {
	t, mock := m.T, providertest.New(m.T)
	m.refusesToStart("needs all of", "--jwt-issuer", providertest.Issuer)
	m.flags = append(m.flags, "--jwt-issuer", providertest.Issuer, "--jwt-audience", providertest.Audience, "--jwt-keys", mock.Config.Keys[0])
	m.start()
	post := func(path, token, body string) {
		t.Helper()
		status, text := m.http(http.MethodPost, "http://"+m.server.Address+path, token, body)
		m.equal([]any{status, strings.Contains(text, `"player":"1"`)}, []any{http.StatusOK, true})
	}
	p := m.newPlayer()
	expelled := func(code string) {
		t.Helper()
		message, err := p.conn.Next(m.ctx)
		m.equal([]any{message.Code, err}, []any{code, nil})
	}
	m.refuses("no name and password", "recovery-code", "1")
	post("/v1/account", p.token, `{"name":"Ann","password":"correct horse"}`)

	m.refuses("no player 9", "ban", "9", "--reason", "spam")
	m.says("Player 1 is banned", "ban", "name:ANN", "--reason", "spam")
	expelled("banned")
	m.says(`(?s)"Ann".*banned`, "account", "1")
	m.says(`ban +1 +spam`, "deeds", "1")
	m.says("may play", "unban", "1")
	p.connect()
	m.says("signed out", "sign-out", "1")
	expelled("unauthorized")

	post("/v1/recoveries", "", `{"name":"ann","newPassword":"battery staple","code":"`+m.says(`^[A-Z2-7-]{19}$`, "recovery-code", "1")+`"}`)
	jwt := mock.Token("u1", time.Now())
	post("/v1/account/link", m.says(`^\w+$`, "token", "1"), `{"password":"battery staple","jwt":"`+jwt+`"}`)
	post("/v1/sessions", "", `{"jwt":"`+jwt+`"}`)
}
