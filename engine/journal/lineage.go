package journal

import (
	"fmt"
	"maps"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
)

// lineage says which entry each id stands for in one era, whatever the entry has been called. An entry
// is known by the first id that it had. Only the ids that differ from that are listed, so most lineages are empty.
type lineage struct {
	// origins also covers ids that have left the game, since saves keep those dormant.
	origins map[string]string
	// holders is its inverse, for the ids that are in the game.
	holders map[string]string
}

func (l *lineage) origin(id string) string {
	if origin, differs := l.origins[id]; differs {
		return origin
	}
	return id
}

// with returns the lineage of the next era, whose game has ids with these origins.
func (l *lineage) with(present map[string]string) *lineage {
	next := &lineage{origins: map[string]string{}, holders: map[string]string{}}
	maps.Copy(next.origins, l.origins)
	for id, origin := range present {
		if origin == id {
			delete(next.origins, id)
		} else {
			next.origins[id], next.holders[origin] = origin, id
		}
	}
	if maps.Equal(next.origins, l.origins) && maps.Equal(next.holders, l.holders) {
		return l
	}
	return next
}

// recall gives the origins of a game that is served again, which stay as they were then.
func (l *lineage) recall(game *registry.Outline) map[string]string {
	present := map[string]string{}
	for _, e := range game.Entries {
		present[e.ID] = l.origin(e.ID)
	}
	return present
}

// descend gives the origins of a game that is served for the first time, after that of this lineage.
func (l *lineage) descend(before, after *registry.Outline, era int) map[string]string {
	present, taken := map[string]string{}, map[string]bool{}
	for _, e := range after.Entries {
		present[e.ID] = ""
	}
	claim := func(id, origin string) {
		if current, exists := present[id]; exists && current == "" && !taken[origin] {
			present[id], taken[origin] = origin, true
		}
	}
	renamed := map[string]string{}
	for _, rename := range after.Renames {
		renamed[rename.From] = rename.To.ID
	}
	for _, e := range before.Entries {
		if _, stays := present[e.ID]; stays {
			claim(e.ID, l.origin(e.ID))
		} else {
			claim(renamed[e.ID], l.origin(e.ID))
		}
	}
	for _, rename := range after.Renames {
		claim(rename.To.ID, l.origin(rename.From))
	}
	// What is declared lost must lie dormant under its id, where a migration may read it.
	for _, loss := range after.Losses {
		taken[l.origin(loss.What)] = true
	}
	for _, e := range after.Entries {
		claim(e.ID, l.origin(e.ID))
		claim(e.ID, fmt.Sprint(e.ID, "#", era))
	}
	return present
}

// renamedIn lists the ids of this era whose entries have another id in a later one.
func (l *lineage) renamedIn(later *lineage) core.Renamed {
	renamed := core.Renamed{}
	follow := func(id string) {
		origin := l.origin(id)
		heir, held := later.holders[origin]
		if !held && later.origin(origin) == origin {
			heir = origin
		}
		if heir != "" && heir != id {
			renamed[id] = heir
		}
	}
	for id := range l.origins {
		follow(id)
	}
	for origin := range later.holders {
		follow(origin)
	}
	return renamed
}
