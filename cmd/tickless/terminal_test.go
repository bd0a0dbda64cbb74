package main

import "testing"

func TestColumnsStayAlignedPastEmptyAndMissingCells(t *testing.T) {
	got := aligned([][]any{{"what", "player", "detail"}, {"unban", 1, ""}, {"erase"}, {"ban", 123456789, "cheat"}})
	const want = `what   player     detail
unban  1
erase
ban    123456789  cheat
`
	if got != want {
		t.Fatalf("got\n%swant\n%s", got, want)
	}
}
