package change

import (
	"fmt"
	"slices"
	"strings"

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
	// MadeWhole is a resource that becomes an item, and Shrunk a smaller bag or queue, or fewer charges.
	MadeWhole
	Shrunk
	TakenOff
	Reordered
	Cleared
	// Rescaled is what guilds hold in units that their members no longer use.
	Rescaled
	// Ended is something under way that stops, and Regrouped an answer that moves to another question.
	Ended
	Regrouped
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

// Losses lists what players would lose, once for each key.
//
// A declaration of anything but a removal that the old game already makes, word
// for word, was meant for an earlier change, and excuses nothing now.
func (p *Pairing) Losses() []Loss {
	if p.Old.ID != p.New.ID {
		return []Loss{{Sort: OtherGame, Path: registry.Path{"id"}, Text: fmt.Sprintf("the game's id changes from %q to %q, so no save carries over", p.Old.ID, p.New.ID)}}
	}
	f := finder{Pairing: p, resets: p.resetPairs(), limits: newLimits(p), found: map[string]bool{}}
	for i := range p.Old.Entries {
		f.entry(i)
	}
	f.slots()
	f.sizes()
	f.clears()
	f.leaderboards()
	f.guilds()
	declared, declaredBefore := reasons(p.New), reasons(p.Old)
	for i := range f.losses {
		loss := &f.losses[i]
		earlier, isOld := declaredBefore[loss.Key]
		why, there := declared[loss.Key]
		loss.Intended = there && (loss.Sort == Removed && !strings.Contains(loss.Key, ".") || !isOld || earlier != why)
		if loss.Intended {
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
	found  map[string]bool
}

func (f *finder) add(sort Sort, key string, path registry.Path, format string, args ...any) {
	if !f.found[key] {
		f.found[key] = true
		f.losses = append(f.losses, Loss{Sort: sort, Key: key, Path: path, Text: fmt.Sprintf(format, args...)})
	}
}

func (f *finder) entry(index int) {
	before := &f.Old.Entries[index]
	switch heir, displaced := f.displaced[index]; {
	case before.Kind == registry.Value:
		// A value is worked out, so a save holds nothing of worth under it.
	case before.Form == registry.FightPart, before.Form == registry.Use && f.Heirs[index] == None:
		// The designer did not declare it, and it comes and goes with its fight or its item.
	case displaced:
		f.merged(before, &f.New.Entries[heir], &f.Old.Entries[f.Origins[heir]])
	case f.Heirs[index] == None:
		f.removed(before)
	default:
		f.compare(before, &f.New.Entries[f.Heirs[index]])
	}
}

func (f *finder) removed(e *registry.Entry) {
	if e.Form == registry.Answer && f.Heirs[e.Parent.Index] == None {
		e = &f.Old.Entries[e.Parent.Index]
	}
	if e.ID == f.Old.Loadouts.ID {
		f.add(Removed, e.ID, registry.Path{"loadouts"}, "the loadouts are removed, so players keep only what they put on under the first")
		return
	}
	var result string
	if e.Form == registry.Answer && f.isAskedOnce(f.Heirs[e.Parent.Index]) {
		result = ", so players who gave it would be asked " + f.New.Entries[f.Heirs[e.Parent.Index]].ID + " again"
	}
	f.add(Removed, e.ID, nil, "the %v %s is removed without a rename%s", e.Section(), e.ID, result)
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
	id := after.WrittenID()
	switch {
	case before.Kind != after.Kind:
		f.add(KindChanged, id+".kind", after.Path(), "%s changes its kind from %v to %v", id, before.Section(), after.Section())
		return
	case before.Perk != after.Perk:
		f.add(KindChanged, id+".kind", after.Path(), "%s changes its owner between the guild and the player, and its levels do not pass from one to the other", id)
		return
	case after.Form == registry.FightPart:
		f.add(KindChanged, id+".kind", registry.Path{"fight"}, "the %v %s gives way to the fight's own", before.Section(), id)
		return
	case before.Form == after.Form, before.Form == registry.Item && after.Form == registry.Plain:
	case after.Form == registry.Item:
		f.add(MadeWhole, id+".kind", after.Path(), "%s becomes an item, so any fraction of one is lost", id)
	default:
		f.add(KindChanged, id+".kind", after.Path(), "%s changes its kind from %v to %v", id, before.Section(), after.Section())
	}
	if how := f.movedInward(before.Layer, after.Layer); how != "" {
		f.add(MovedInward, id+".layer", after.Path().To("layer"), "%s %s", after.ID, how)
	}
	f.options(before, after)
	f.charges(before, after)
	f.underWay(before, after)
	f.answer(before, after)
	switch {
	case after.Max == nil:
	case before.Max == nil:
		f.add(MaxLowered, id+".max", after.Path().To("max"), "%s had no max, and now has one of %s", id, after.Max.Text)
	case !f.limits.lower(before.Max.Expr, after.Max.Expr):
	case id == f.New.Loadouts.ID:
		f.add(MaxLowered, id+".max", registry.Path{"loadouts"}, "there are only %d loadouts, so players lose what they put on under any later one", len(after.Options))
	case len(after.Options) > 0:
		f.add(MaxLowered, id+".max", after.Path().To("options"), "%s has fewer options, so players who chose a later one would have %q", id, after.Options[len(after.Options)-1])
	default:
		f.add(MaxLowered, id+".max", after.Path().To("max"), "the max of %s is lowered%s", id, lowering(before.Max, after.Max))
	}
}

// lowering ends a sentence on a limit that is lowered.
func lowering(before, after *registry.Formula) string {
	if before.Text == after.Text {
		return fmt.Sprintf(", through what %s reads", after.Text)
	}
	return fmt.Sprintf(" from %s to %s", before.Text, after.Text)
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
	for before, after := range p.pairs {
		if layers := [2]int{before.Resets.Index, after.Resets.Index}; !before.Resets.IsZero() && !after.Resets.IsZero() && !seen[layers] {
			seen[layers] = true
			pairs = append(pairs, resetPair{after.ID, layers[0], layers[1]})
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
