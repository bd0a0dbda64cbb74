package change

import (
	"slices"

	"example.com/tickless/engine/registry"
)

// guilds finds the guilds' resources that are gone. Their upgrades are among the players' entries.
func (f *finder) guilds() {
	if f.Old.Guilds == nil {
		return
	}
	if f.New.Guilds == nil {
		f.add(Removed, "guilds", nil, "guilds are removed, with their members and all that they own")
		return
	}
	after := f.New.Guilds.Economy
	for _, e := range f.Old.Guilds.Economy.Entries {
		_, stays := after.Find(e.ID)
		renamed := slices.ContainsFunc(after.Renames, func(r registry.Rename) bool { return r.From == e.ID }) ||
			slices.ContainsFunc(f.Old.Guilds.Economy.Renames, func(r registry.Rename) bool {
				_, back := after.Find(r.From)
				return back && r.To.ID == e.ID
			})
		if e.Kind == registry.Resource && !stays && !renamed {
			f.add(Removed, e.ID, registry.Path{"guilds"}, "the guilds' resource %s is removed, with all that they have of it", e.ID)
		}
	}
}
