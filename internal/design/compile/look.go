package compile

import (
	"regexp"
	"slices"
	"strings"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/assets"
	"example.com/tickless/internal/design/source"
)

// lookReader reads a game's look, with the files that it names.
type lookReader struct {
	*gameReader
	library *assets.Library
}

// readLook returns nil for a game that says nothing of its look, and has no live numbers.
func (g *gameReader) readLook(root field) *registry.Look {
	r := lookReader{g, assets.New(root.reader.files, root.reader.tree)}
	root.reader.library = r.library
	f := root.get("look").object("#Look")
	look := &registry.Look{
		Leads: refsOf(f.get("leads")), Tabs: r.readTabs(f.get("tabs")), Entries: r.readEntryFiles(),
		Icon: r.file(f.get("icon"), registry.Picture), StyleSheet: r.file(f.get("style"), registry.StyleSheet),
		Font: r.file(f.get("font"), registry.Font), TitleFont: r.file(f.get("titleFont"), registry.Font),
		Sounds: readNamed(f.get("sounds").object("#Sounds"), registry.SoundEvents, func(f field) string { return r.file(f, registry.Sound) }),
		Base:   r.readDecor(f), Themes: each(f.get("themes").keyed(), r.readTheme),
		Language: readLanguage(root.get("language")),
	}
	if button := f.get("button"); button.given() && button.Kind == source.Bool && button.Text == "false" {
		look.NoButton = true
	} else {
		look.Buttons = refsOf(button)
	}
	look.Files = r.library.Files
	root.reader.findings = append(root.reader.findings, r.library.Findings...)
	live := slices.ContainsFunc(g.Entries, func(e registry.Entry) bool { return strings.ContainsAny(e.Description, "{}") })
	if !f.given() && !live && len(look.Entries) == 0 && look.Language == "" {
		return nil
	}
	return look
}

// words returns one string, or each of a list.
func (f field) words() []field {
	switch {
	case !f.is("a word or a list of words", source.String, source.List):
		return nil
	case f.Kind == source.String:
		return []field{f}
	default:
		return slices.DeleteFunc(f.items(), func(item field) bool { return !item.is("a string", source.String) })
	}
}

func refsOf(f field) []registry.Ref { return each(f.words(), field.ref) }

// file returns the name in the registry of the file that a field names.
func (r lookReader) file(f field, medium registry.Medium) string {
	if !f.is("the name of a file", source.String) {
		return ""
	}
	name, err := r.library.Read(f.Text, medium)
	if err != nil {
		f.fail("%v", err)
	}
	return name
}

func (r lookReader) readEntryFiles() (all []registry.EntryFiles) {
	for _, f := range r.written {
		picture, sound := r.file(f.get("picture"), registry.Picture), r.file(f.get("sound"), registry.Sound)
		if picture != "" || sound != "" {
			all = append(all, registry.EntryFiles{Entry: registry.Ref{ID: f.Key}, Picture: picture, Sound: sound})
		}
	}
	return all
}

func readNamed(f field, names []string, read func(field) string) (all []registry.Named) {
	for _, name := range names {
		if value := read(f.get(name)); value != "" {
			all = append(all, registry.Named{Name: name, Value: value})
		}
	}
	return all
}

func (r lookReader) readTheme(f field) registry.Theme {
	id := f.Key
	f = f.object("#Theme")
	theme := r.readDecor(f)
	theme.ID, theme.When = id, f.get("when").condition()
	return theme
}

func (r lookReader) readDecor(f field) registry.Theme {
	return registry.Theme{
		Colors:   readNamed(f.get("colors").object("#Colors"), registry.ColorNames, readColor),
		Backdrop: r.file(f.get("backdrop"), registry.Picture), Banner: r.file(f.get("banner"), registry.Picture),
		Music: r.file(f.get("music"), registry.Sound),
	}
}

var shortColor = regexp.MustCompile(`^#([0-9a-f])([0-9a-f])([0-9a-f])$`)

func readColor(f field) string {
	if !f.is(`a colour such as "#ffb838"`, source.String) {
		return ""
	}
	return shortColor.ReplaceAllString(strings.ToLower(f.name()), "#$1$1$2$2$3$3")
}
