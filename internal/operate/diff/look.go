package diff

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/registry"
)

// compareLooks names the parts of the look and the languages that differ. None of them bears on play.
func compareLooks(before, after *registry.Game) (lines []string) {
	old, now := lookParts(before), lookParts(after)
	for _, part := range slices.Sorted(maps.Keys(now)) {
		if was, existed := old[part]; !existed {
			lines = append(lines, part+": added")
		} else if was != now[part] {
			lines = append(lines, part+": changed")
		}
		delete(old, part)
	}
	for _, part := range slices.Sorted(maps.Keys(old)) {
		lines = append(lines, part+": removed")
	}
	return lines
}

// lookParts gives each part that a game has as JSON, by its name.
func lookParts(game *registry.Game) map[string]string {
	parts := map[string]string{}
	add := func(name string, given bool, part any) {
		if given {
			encoded, _ := json.Marshal(part) // Linking has written it once.
			parts[name] = string(encoded)
		}
	}
	look := cmp.Or(game.Look, new(registry.Look))
	add("the big button", look.NoButton || look.Buttons != nil, look.Buttons)
	add("the leading resource", look.Leads != nil, look.Leads)
	add("the order of the tabs", len(look.Tabs) > 1, tabIDs(look))
	add("colours", look.Base.Colors != nil, look.Base.Colors)
	add("sounds", look.Sounds != nil, look.Sounds)
	for name, value := range map[string]string{
		"icon": look.Icon, "font": look.Font, "title font": look.TitleFont, "style sheet": look.StyleSheet,
		"backdrop": look.Base.Backdrop, "banner": look.Base.Banner, "music": look.Base.Music, "the game's own language": look.Language,
	} {
		add(name, value != "", value)
	}
	add("pictures and sounds of entries", look.Entries != nil, look.Entries)
	for _, tab := range look.Tabs {
		add("tab "+tab.ID, true, tab)
	}
	for place, theme := range look.Themes {
		add("theme "+theme.ID, true, []any{place, theme})
	}
	for _, language := range look.Languages {
		add("language "+language.Code, true, language)
	}
	return parts
}

func tabIDs(look *registry.Look) (ids []string) {
	for _, tab := range look.Tabs {
		ids = append(ids, tab.ID)
	}
	return ids
}
