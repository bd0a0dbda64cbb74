package change

import (
	"fmt"
	"slices"

	"example.com/tickless/engine/registry"
)

// Sort is a way of losing something.
type Sort uint8

// The sorts. With OtherGame the game's own id has changed, and no save carries over.
const (
	OtherGame Sort = iota
	Removed
	KindChanged
	MovedInward
	MaxLowered
	ScoresCleared
)

// Loss is something that players have under the old game, and not under the new.
type Loss struct {
	Sort Sort
	// Key names it as the game's `losses` would: "pick", or "pick.max". OtherGame has none.
	Key string
	// Path is where the new game causes it. It is nil for an entry that is gone.
	Path registry.Path
	// Text says what happens, in a designer's words.
	Text string
	// Intended says that the new game declares it, and Why is the reason given.
	Intended bool
	Why      string
}

// Losses lists what players would lose, in the order of the old game's entries.
//
// A declaration of a kind, layer or max that the old game already makes, word
// for word, was meant for an earlier change, and excuses nothing now.
func (p *Pairing) Losses() []Loss {
	if p.Old.ID != p.New.ID {
		return []Loss{{Sort: OtherGame, Path: registry.Path{"id"}, Text: fmt.Sprintf("the game's id changes from %q to %q, so no save carries over", p.Old.ID, p.New.ID)}}
	}
	f := finder{Pairing: p, resets: p.resetPairs(), limits: newLimits(p)}
	for i := range p.Old.Entries {
		f.entry(i)
	}
	f.leaderboards()
	declared, spent := reasons(p.New), reasons(p.Old)
	for i := range f.losses {
		loss := &f.losses[i]
		earlier, stale := spent[loss.Key]
		why, there := declared[loss.Key]
		if loss.Intended = there && (loss.Sort == Removed || !stale || earlier != why); loss.Intended {
			loss.Why = why
		}
	}
	return f.losses
}

func reasons(game *registry.Game) map[string]string {
	all := map[string]string{}
	for _, loss := range game.Losses {
		all[loss.What] = loss.Why
	}
	return all
}

type finder struct {
	*Pairing
	resets []resetPair
	limits limits
	losses []Loss
}

func (f *finder) add(sort Sort, key string, path registry.Path, format string, args ...any) {
	f.losses = append(f.losses, Loss{Sort: sort, Key: key, Path: path, Text: fmt.Sprintf(format, args...)})
}

func (f *finder) entry(index int) {
	before := &f.Old.Entries[index]
	switch heir, displaced := f.displaced[index]; {
	case before.Kind == registry.Value:
		// A value is worked out, so a save holds nothing of worth under it.
	case displaced:
		f.merged(before, &f.New.Entries[heir], &f.Old.Entries[f.Origins[heir]])
	case f.Heirs[index] == None:
		f.add(Removed, before.ID, nil, "the %v %s is removed without a rename", before.Kind, before.ID)
	default:
		f.compare(before, &f.New.Entries[f.Heirs[index]])
	}
}

// merged is the loss of two entries that become one. It goes by the id that is gone.
func (f *finder) merged(loser, heir, winner *registry.Entry) {
	key := loser.ID
	if key == heir.ID {
		key = winner.ID
	}
	f.add(Removed, key, heir.Path(), "%s and %s both become %s, which keeps only what players have of %s", winner.ID, loser.ID, heir.ID, winner.ID)
}

func (f *finder) compare(before, after *registry.Entry) {
	if before.Kind != after.Kind {
		f.add(KindChanged, after.ID+".kind", after.Path(), "%s changes its kind from %v to %v", after.ID, before.Kind, after.Kind)
		return
	}
	if how := f.movedInward(before.Layer, after.Layer); how != "" {
		f.add(MovedInward, after.ID+".layer", after.Path().To("layer"), "%s %s", after.ID, how)
	}
	switch {
	case after.Max == nil:
	case before.Max == nil:
		f.add(MaxLowered, after.ID+".max", after.Path().To("max"), "%s had no max, and now has one of %s", after.ID, after.Max.Text)
	case f.limits.lower(before.Max.Expr, after.Max.Expr):
		text := fmt.Sprintf(" from %s to %s", before.Max.Text, after.Max.Text)
		if before.Max.Text == after.Max.Text {
			text = fmt.Sprintf(", through what %s reads", after.Max.Text)
		}
		f.add(MaxLowered, after.ID+".max", after.Path().To("max"), "the max of %s is lowered%s", after.ID, text)
	}
}

// resetPair is an action that resets in both games, and the layer that it reaches in each.
type resetPair struct {
	id            string
	before, after int
}

// resetPairs keeps one action for each pair of layers.
func (p *Pairing) resetPairs() []resetPair {
	var pairs []resetPair
	seen := map[[2]int]bool{}
	for i, heir := range p.Heirs {
		if heir == None {
			continue
		}
		before, after := p.Old.Entries[i].Resets, p.New.Entries[heir].Resets
		if layers := [2]int{before.Index, after.Index}; !before.IsZero() && !after.IsZero() && !seen[layers] {
			seen[layers], pairs = true, append(pairs, resetPair{p.New.Entries[heir].ID, before.Index, after.Index})
		}
	}
	return pairs
}

// movedInward says how an entry comes to be cleared by resets that used to spare it, if it does.
func (f *finder) movedInward(before, after registry.Ref) string {
	if before.IsZero() || after.ID == registry.Forever {
		return ""
	}
	if before.ID == registry.Forever || after.Index < slices.Index(f.New.Layers, before.ID) {
		return fmt.Sprintf("moves inward, from the layer %q to %q, so more resets clear it", before.ID, after.ID)
	}
	for _, reset := range f.resets {
		if reset.before < before.Index && reset.after >= after.Index {
			return fmt.Sprintf("is now in a layer that %s resets, which used to spare it", reset.id)
		}
	}
	for _, inner := range f.Old.Layers[:before.Index] {
		if slices.Contains(f.New.Layers[after.Index:], inner) {
			return fmt.Sprintf("is now cleared with the layer %q, which used to spare it", inner)
		}
	}
	return ""
}
