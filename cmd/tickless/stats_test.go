//go:build unix

package main

import "testing"

func TestAnOperatorReadsTheStatistics(t *testing.T) { onEachStore(t, (*machine).readsStatistics) }

func (m *machine) readsStatistics() {
	m.start()
	m.newPlayer()
	m.says(`Granted`, "grant", "1", "ore=1e400", "--key", "a", "--perishable")
	m.says(`(?s)Online now: 1\..*day +new +active.*\n[\d-]+ +1 +1 `, "stats", "players")
	m.says(`"step": 300`, "stats", "online", "--json")
	m.says(`\n,,start,1,1.0000,0,`, "stats", "progress", "--csv")
	m.says(`ore +Ore +resource +1e\+400 +0`, "stats", "economy", "--days", "2")
	m.says(`,ore,Ore,source,grant,1e\+400`, "stats", "flows", "--csv")
	m.says(`(?s)Last backup: none.*\n1 .* false `, "stats", "health")
	m.refuses("give --csv for all", "stats", "flows")
	m.refuses(`did you mean "ore"`, "stats", "flows", "orf")
	m.refuses("from 1 to 1000", "stats", "players", "--days", "1001")
}
