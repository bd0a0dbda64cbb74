// Package change compares two versions of a game, and finds what players would
// lose on going from one to the other. It reads registries only, and is pure.
package change

import (
	"cmp"

	"example.com/tickless/engine/registry"
)

// None stands for an entry that has no counterpart.
const None = -1

// Pairing says which entry of the new game takes over the saved state of each in the old.
type Pairing struct {
	Old, New *registry.Game
	// Heirs holds a place in New.Entries for each of Old.Entries, and Origins the reverse.
	Heirs, Origins []int
	// displaced holds, for an old entry, the new one that it would have gone to had another not taken it.
	displaced map[int]int
	// remembered are the renames that it was made with.
	remembered map[string]string
}

// Pair matches the entries of two linked games as a save is carried over: by
// id, by the new game's renames, or backwards by those of the old. What belongs to an entry follows it.
func Pair(before, after *registry.Game) *Pairing { return PairRenaming(before, after, nil) }

// PairRenaming is Pair with renames that a server remembers. They go first, as in core.Player.MigrateRenaming.
func PairRenaming(before, after *registry.Game, remembered map[string]string) *Pairing {
	p := &Pairing{Old: before, New: after, Heirs: nones(len(before.Entries)), Origins: nones(len(after.Entries)), displaced: map[int]int{}, remembered: remembered}
	for i := range before.Entries {
		if owner, part := registry.OwnerOf(before.Entries[i].ID); remembered[owner] != "" {
			p.claim(i, remembered[owner]+part)
		}
	}
	renamed := renames(before, after)
	for i := range before.Entries {
		owner, part := registry.OwnerOf(before.Entries[i].ID)
		if _, stays := after.Find(owner); !stays {
			owner = cmp.Or(renamed[owner], owner)
		}
		if p.Heirs[i] == None {
			p.claim(i, owner+part)
		}
	}
	return p
}

// pairs walks the old entries that have an heir, each with it.
func (p *Pairing) pairs(yield func(before, after *registry.Entry) bool) {
	for i, heir := range p.Heirs {
		if heir != None && !yield(&p.Old.Entries[i], &p.New.Entries[heir]) {
			return
		}
	}
}

// claim makes the new entry with that id the heir of an old one, unless it is another's.
func (p *Pairing) claim(old int, id string) {
	switch heir, found := p.New.Find(id); {
	case !found:
	case p.Origins[heir] != None:
		p.displaced[old] = heir
	default:
		p.Heirs[old], p.Origins[heir] = heir, old
		delete(p.displaced, old)
	}
}

func nones(count int) []int {
	places := make([]int, count)
	for i := range places {
		places[i] = None
	}
	return places
}

func renames(before, after *registry.Game) map[string]string {
	renamed := map[string]string{}
	for _, rename := range before.Renames {
		if _, back := after.Find(rename.From); back && !after.HasRemoved(rename.To.ID) {
			renamed[rename.To.ID] = rename.From
		}
	}
	for _, rename := range after.Renames {
		renamed[rename.From] = rename.To.ID
	}
	return renamed
}
