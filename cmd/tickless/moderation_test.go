//go:build unix

package main

import (
	"net/http"
	"testing"
	"time"
)

func TestAnOperatorModeratesAndPlansFromTheCommandLine(t *testing.T) {
	onEachStore(t, (*machine).moderates)
}

func (m *machine) moderates() {
	m.flags = append(m.flags, "--registry", m.writeRegistry("pit", "1"))
	m.start()
	register := func(name string) int {
		status, _ := m.http(http.MethodPost, "http://"+m.server.Address+"/v1/account", m.newPlayer().token, `{"name":"`+name+`","password":"correct horse"}`)
		return status
	}
	m.says(`"Staff" is reserved`, "name", "reserve", "Staff", "--anywhere")
	m.equal([]int{register("Rude"), register("Real staff")}, []int{http.StatusOK, http.StatusConflict})
	m.says("Staff +true", "name", "reserved")
	m.says("is free", "name", "release", "STAFF")
	m.says("sign in as before", "name", "hide", "name:rude", "--as", "Polite")
	m.says("1 +Rude +shown as Polite", "find", "OLI")
	m.says("no longer hidden", "name", "show", "1")
	m.refuses("no name", "name", "hide", "2")
	m.refuses("no leaderboard", "leaderboard", "best")

	m.says("Granted", "grant", "1", "ore=5", "--key", "k", "--perishable")
	m.says(`ore +5 +5 +0`, "take-back", "k")
	m.says(`k +shell:\S+ +ore=5 +taken back`, "grants", "1")

	next, at := m.writeRegistry("pit", "2"), time.Now().Add(time.Hour).Format(time.RFC3339)
	m.says(`1 → 2`, "content", "diff", next)
	m.refuses("with its zone", "content", "push", next, "--at", "2030-01-01 12:00")
	m.refuses("lies ahead", "ban", "1", "--reason", "spam", "--for", "0s")
	m.says("is planned", "content", "push", next, "--at", at)
	m.says("waiting", "content", "plans")
	m.says("None of 2 players", "content", "try", "--plan", at)
	m.says("Nothing changes", "content", "diff", "--to", "1")
	m.says("is cancelled", "content", "cancel", at)
	m.refuses("no push is planned", "content", "cancel", at)
}
