//go:build unix

package main

import "testing"

func TestAnUnknownGuildNameSaysWhichNameCounts(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.start()
	m.refuses("the name that it was founded with", "guild", "show", "name:Elms")
}
