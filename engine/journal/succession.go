package journal

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/change"
)

// The reasons for which a registry cannot take over.
var (
	ErrOtherGame = errors.New("the registry is another game's")
	ErrLoss      = errors.New("players would lose something")
)

// Unfit is the error that says why a registry cannot take over.
type Unfit struct{ error }

func (u Unfit) Unwrap() error { return u.error }

// Tolerance says which losses a change of content may bring.
type Tolerance uint8

// The tolerances.
const (
	// DeclaredLosses are those in the game's `losses`. One that has served before may also leave entries dormant.
	DeclaredLosses Tolerance = iota
	// DormantEntries is for a revert, whose `losses` were written for another change.
	DormantEntries
	AnyLoss
)

// namedLosses is how many a refusal spells out.
const namedLosses = 10

// CanFollow returns an Unfit if a registry cannot take over from the last of the eras.
func (c *Contents) CanFollow(ctx context.Context, eras []record.Era, next *registry.Game, tolerance Tolerance) error {
	if len(eras) == 0 || eras[len(eras)-1].Hash == next.Hash {
		return nil
	}
	game, err := c.Game(ctx, len(eras))
	if err != nil {
		return err
	}
	served := game.Registry()
	if served.ID != next.ID {
		return Unfit{fmt.Errorf("%w: it is %q, and the database holds %q", ErrOtherGame, next.ID, served.ID)}
	}
	if err := core.CanFollow(served, next); err != nil {
		return Unfit{err}
	}
	losses, err := c.Losses(ctx, eras, next, tolerance)
	if err != nil || len(losses) == 0 {
		return err
	}
	if more := len(losses) - namedLosses; more > 0 {
		losses = append(losses[:namedLosses], fmt.Sprintf("and %d more", more))
	}
	return Unfit{fmt.Errorf("%w: %s", ErrLoss, strings.Join(losses, "; "))}
}

// Losses describes those that a registry would bring after the last of the eras, beyond a tolerance.
func (c *Contents) Losses(ctx context.Context, eras []record.Era, next *registry.Game, tolerance Tolerance) (texts []string, err error) {
	if tolerance == AnyLoss {
		return nil, nil
	}
	served, err := c.Game(ctx, len(eras))
	if err != nil {
		return nil, err
	}
	renamed, err := c.WouldRename(ctx, len(eras), next)
	if err != nil {
		return nil, err
	}
	servedBefore := HasServed(eras, next.Hash)
	for _, loss := range change.PairRenaming(served.Registry(), next, renamed).Losses() {
		if !tolerance.Allows(loss, servedBefore) {
			texts = append(texts, loss.Text)
		}
	}
	return texts, nil
}

// Allows says whether a loss may come with a registry, which may be one that has served before.
func (t Tolerance) Allows(loss change.Loss, servedBefore bool) bool {
	return t == AnyLoss || t == DeclaredLosses && loss.Intended || servedBefore && loss.Sort == change.Removed
}

// HasServed says that one of the eras has that registry.
func HasServed(eras []record.Era, hash registry.Hash) bool {
	return slices.ContainsFunc(eras, func(e record.Era) bool { return e.Hash == hash })
}

// PushedAside says that a registry has served, and that an operator has pushed another since it last did.
func PushedAside(eras []record.Era, hash registry.Hash) bool {
	pushed := false
	for _, era := range slices.Backward(eras) {
		if era.Hash == hash {
			return pushed
		}
		pushed = pushed || era.By != "" && !era.Rewinds
	}
	return false
}
