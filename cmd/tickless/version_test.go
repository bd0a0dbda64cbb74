//go:build unix

package main

import "testing"

func TestVersionIsAFlagAndNoVariable(t *testing.T) {
	t.Setenv("TICKLESS_VERSION", "v1.2.3")
	m := newMachine(t)
	m.says(`^tickless \S+ go\S+.* \w+/\w+$`, "--version")
	m.refuses("no such database", "status")
}
