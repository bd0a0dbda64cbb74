package compile

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/spelling"
)

// holding is one word of a `holds`, and the list that it fills.
type holding struct {
	word    field
	entries *[]registry.Ref
}

func (r lookReader) readTabs(f field) []registry.Tab {
	var holdings []holding
	section := func(f field, s registry.Section) registry.Section {
		words := f.get("holds").words()
		s.Layout, s.Holds = registry.Layouts[f.get("layout").choice(registry.Layouts...)], make([][]registry.Ref, len(words))
		for i, word := range words {
			holdings = append(holdings, holding{word, &s.Holds[i]})
		}
		return s
	}
	tabs := each(f.keyed(), func(f field) registry.Tab {
		id := f.Key
		f = f.object("#Tab")
		tab := registry.Tab{ID: id, Name: f.get("name").text(id), Picture: r.file(f.get("picture"), registry.Picture), Visible: f.get("visible").condition()}
		tab.Sections = each(f.get("sections").keyed(), func(f field) registry.Section {
			id := f.Key
			f = f.object("#Section")
			if f.given() {
				f.need("holds")
			}
			return section(f, registry.Section{
				ID: id, Name: f.get("name").text(id), Description: f.get("description").text(""),
				Folded: f.get("folded").flag(false), Visible: f.get("visible").condition(),
			})
		})
		switch sectioned := f.get("sections").given(); {
		case sectioned && f.get("holds").given():
			f.get("holds").fail("a tab with sections holds nothing itself; move this into one of them")
		case sectioned && f.get("layout").given():
			f.get("layout").fail("a tab with sections has no layout itself; move this into one of them")
		case !sectioned && f.given():
			f.need("holds")
			tab.Sections = []registry.Section{section(f, registry.Section{})}
		}
		return tab
	})
	r.fillHoldings(holdings)
	return tabs
}

// tagsOf lists the words, other than its id, its kind and its category, by which an entry can be held.
func tagsOf(entry field) []field { return entry.get("tags").words() }

// fillHoldings gives each entry to the first word that is its id, or else one of its tags, or else its kind.
func (r lookReader) fillHoldings(holdings []holding) {
	ids, tags, kinds := map[string][]string{}, map[string][]string{}, map[string][]string{}
	for _, f := range r.written {
		for _, tag := range tagsOf(f) {
			tags[tag.Text] = append(tags[tag.Text], f.Key)
		}
	}
	if len(holdings) == 0 {
		return
	}
	for _, section := range registry.EntrySections() {
		if !section.IsNested() {
			kinds[section.Name()] = []string{}
		}
	}
	for _, e := range r.Entries {
		section := e.Section()
		if section.IsNested() { // It is shown with its item or its question.
			continue
		}
		ids[e.ID], kinds[section.Name()] = []string{e.ID}, append(kinds[section.Name()], e.ID)
		if e.Category != "" {
			tags[e.Category] = append(tags[e.Category], e.ID)
		}
	}
	held := map[string]field{}
	for _, meanings := range []map[string][]string{ids, tags, kinds} {
		for _, h := range holdings {
			for _, id := range meanings[h.word.Text] {
				if !held[id].given() {
					held[id], *h.entries = h.word, append(*h.entries, registry.Ref{ID: id})
				}
			}
		}
	}
	first := map[string]field{}
	for _, h := range holdings {
		switch word := h.word.Text; {
		case first[word].given():
			h.word.fail("%q is held by %v already, and an entry can be in only one place", word, first[word].path)
		case ids[word] == nil && tags[word] == nil && kinds[word] == nil:
			known := slices.Concat(slices.Sorted(maps.Keys(tags)), slices.Sorted(maps.Keys(kinds)), slices.Sorted(maps.Keys(ids)))
			hint := cmp.Or(spelling.Hint(word, known), `; write an id, a tag, or a kind such as "upgrades"`)
			h.word.reader.addProblems([]registry.Problem{{Path: h.word.path, Undeclared: word, Message: "unknown name " + strconv.Quote(word) + hint}})
		default:
			first[word] = h.word
		}
	}
}
