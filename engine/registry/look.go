package registry

import (
	"iter"
	"slices"
)

// The limits on a look. Its conditions are read at every update.
const (
	MaxTabs     = 24
	MaxSections = 200
	MaxThemes   = 50
)

// Look is all that says how a game is shown, and in which languages. Play never depends on it.
// A picture, sound, font or style sheet is given by its name in Files.
type Look struct {
	// Buttons are the actions that can be the big button, of which the first that is available is. NoButton is `button: false`.
	Buttons  []Ref `json:"buttons,omitempty"`
	NoButton bool  `json:"noButton,omitzero"`
	// Leads are the resources that can lead, of which the first in view does.
	Leads []Ref `json:"leads,omitempty"`
	Tabs  []Tab `json:"tabs,omitempty"`
	// Entries holds those that have a picture or a sound.
	Entries []EntryFiles `json:"entries,omitempty"`

	Icon       string `json:"icon,omitempty"`
	Font       string `json:"font,omitempty"`
	TitleFont  string `json:"titleFont,omitempty"`
	StyleSheet string `json:"styleSheet,omitempty"`
	// Sounds are by one of SoundEvents.
	Sounds []Named `json:"sounds,omitempty"`
	// Base always applies, and then each of Themes whose condition holds.
	Base   Theme   `json:"base,omitzero"`
	Themes []Theme `json:"themes,omitempty"`

	// Language is that of the game's own texts, or empty for English.
	Language  string     `json:"language,omitempty"`
	Languages []Language `json:"languages,omitempty"`
	Files     []File     `json:"files,omitempty"`

	// Shown has what linking has found for each of Game.Entries.
	Shown []EntryLook `json:"-"`
	// Warnings are the mistakes in descriptions, which are then shown as they are written.
	Warnings []Problem `json:"-"`
}

// Named is a value under one of a fixed list of names.
type Named struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// The names that a look can give a colour or a sound.
var (
	ColorNames  = []string{"background", "card", "text", "accent", "button", "good", "bad", "highlight"}
	SoundEvents = []string{"act", "buy", "win", "unlock", "refuse", "turn"}
)

// Theme is the part of a look that can follow the state of the game. The base has no ID and no When.
type Theme struct {
	ID   string   `json:"id,omitempty"`
	When *Formula `json:"when,omitzero"`
	// Colors are by one of ColorNames, each as #rrggbb.
	Colors   []Named `json:"colors,omitempty"`
	Backdrop string  `json:"backdrop,omitempty"`
	Banner   string  `json:"banner,omitempty"`
	Music    string  `json:"music,omitempty"`
}

// Tab holds sections. It is shown while Visible holds and one of them is.
type Tab struct {
	ID       string    `json:"id"`
	Name     string    `json:"name"`
	Picture  string    `json:"picture,omitempty"`
	Visible  *Formula  `json:"visible,omitzero"`
	Sections []Section `json:"sections"`
}

// Layouts lists the ways in which a section can be laid out. The first is the default.
var Layouts = []string{"list", "grid", "tree"}

// Section is a headed group of entries. It is shown while Visible holds and one of them is in view.
type Section struct {
	// ID is empty for the one section of a tab that has `holds` itself.
	ID          string   `json:"id,omitempty"`
	Name        string   `json:"name,omitempty"`
	Description string   `json:"description,omitempty"`
	Layout      string   `json:"layout"`
	Folded      bool     `json:"folded,omitzero"`
	Visible     *Formula `json:"visible,omitzero"`
	// Holds has the entries that each id, tag or kind in `holds` has brought. An entry is in one section at most.
	Holds [][]Ref `json:"holds,omitempty"`
}

// EntryFiles are an entry's own picture and sound.
type EntryFiles struct {
	Entry   Ref    `json:"entry"`
	Picture string `json:"picture,omitempty"`
	Sound   string `json:"sound,omitempty"`
}

// EntryLook is all that a look says of one entry. Its numbers count from 1, and are 0 where there is none.
type EntryLook struct {
	Picture, Sound string
	// Section counts through the sections of all tabs, and Place through its Holds.
	Section, Place int
	// Button and Leads are places in those lists.
	Button, Leads int
	// Parents are the entries of its tree that it requires, as places in Game.Entries.
	Parents []int
	// Description is nil unless that has braces.
	Description *LiveText
}

var lookPath = Path{"look"}

// Path is where the tab is declared.
func (t *Tab) Path() Path { return lookPath.To("tabs", t.ID) }

// SectionPath is where one of the tab's sections is declared.
func (t *Tab) SectionPath(s *Section) Path {
	if s.ID == "" {
		return t.Path()
	}
	return t.Path().To("sections", s.ID)
}

// Path is where the theme is declared.
func (t *Theme) Path() Path {
	if t.ID == "" {
		return lookPath
	}
	return lookPath.To("themes", t.ID)
}

// Conditions walks those of the tabs, sections and themes, with their paths. A nil look has none.
func (l *Look) Conditions() iter.Seq2[Path, *Formula] {
	return func(yield func(Path, *Formula) bool) {
		if l == nil {
			return
		}
		w := walk{yield: copyingPaths(yield)}
		for _, tab := range l.Tabs {
			w.field(tab.Path(), "visible", tab.Visible)
			for _, section := range tab.Sections {
				w.field(tab.SectionPath(&section), "visible", section.Visible)
			}
		}
		for _, theme := range l.Themes {
			w.field(theme.Path(), "when", theme.When)
		}
	}
}

// Numbers lists the formulas in an entry's description. A nil look has none.
func (l *Look) Numbers(entry int) []*Formula {
	if l == nil || l.Shown[entry].Description == nil {
		return nil
	}
	return l.Shown[entry].Description.Numbers
}

// StillDescription is an entry's description for a place that has no numbers to put in it. One that needs some is left out.
func (g *Game) StillDescription(entry int) string {
	if g.Look.Numbers(entry) != nil {
		return ""
	}
	return g.Entries[entry].Description
}

// Formulas lists all that a linked look reads. A nil look reads nothing.
func (l *Look) Formulas() (all []*Formula) {
	for _, condition := range l.Conditions() {
		all = append(all, condition)
	}
	for entry := 0; l != nil && entry < len(l.Shown); entry++ {
		all = append(all, l.Numbers(entry)...)
	}
	return all
}

// SameButForLook reports whether two linked games differ in nothing but their looks and languages.
func (g *Game) SameButForLook(other *Game) bool {
	bare := func(game Game) []byte {
		game.Look = nil
		content, _ := game.canonical() // Linking has written it once.
		return content
	}
	return slices.Equal(bare(*g), bare(*other))
}
