// Package review tells a designer how one version of a game differs from another, and how a bot gets on in both.
package review

import (
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/operate/diff"
	"example.com/tickless/internal/rules/change"
)

// Review is the difference between two games.
type Review struct {
	*diff.Diff
	// Each of these is a section of the report.
	carried, pacing []diff.Row
	pacingTitle     string
}

// Of compares two linked games.
func Of(before, after *registry.Game) *Review {
	return &Review{Diff: diff.Of(change.Pair(before, after))}
}
