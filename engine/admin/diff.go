package admin

import (
	"context"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/operate/diff"
	"example.com/tickless/internal/rules/change"
)

// Diff is how a registry differs from a version, in the words of contentc diff.
type Diff struct {
	// From is the number of that version, and Hash is the registry's.
	From     int            `json:"from"`
	Hash     string         `json:"hash"`
	Sections []diff.Section `json:"sections"`
}

// Diff compares a registry with a version or, for 0, with the newest. It knows the renames that have served.
func (o *Operator) Diff(ctx context.Context, from int, next *registry.Game) (Diff, error) {
	eras, err := o.eras(ctx)
	if err != nil {
		return Diff{}, err
	}
	if from == 0 {
		from = len(eras)
	}
	served, err := o.Registry(ctx, from)
	if err != nil {
		return Diff{}, err
	}
	renamed, err := o.Contents.WouldRename(ctx, from, next)
	if err != nil {
		return Diff{}, err
	}
	found := diff.Of(change.PairRenaming(served, next, renamed))
	if journal.HasServed(eras[:from], next.Hash) {
		found.GoingBack()
	}
	return Diff{From: from, Hash: next.Hash.String(), Sections: found.Sections()}, nil
}
