package registry

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"example.com/tickless/internal/rules/formula"
	"example.com/tickless/internal/rules/tabledef"
)

// MaxLanguages bounds what is sent with each text that comes into view.
const MaxLanguages = 40

// Language is a translation of a game.
type Language struct {
	// Code is a BCP 47 tag, such as "de" or "pt-BR".
	Code string `json:"code"`
	// Page names the file that has the page's own words, if any are translated. It holds nothing of the game.
	Page string `json:"page,omitempty"`
	// Texts are ordered by Source.
	Texts []Translation `json:"texts,omitempty"`

	// Edition is set on linking. It is a hash of Texts.
	Edition string `json:"-"`
}

// Translation is one of the game's texts in another language. Both have their placeholders as the designer wrote them.
type Translation struct {
	Source string `json:"source"`
	Text   string `json:"text"`
}

// Wording is a text that players read.
type Wording struct {
	// Owner is the place of what has the text, and Field says which of its texts this is.
	Owner Path
	Field string
	Text  string
	// Live is set if the text has placeholders.
	Live *LiveText
}

// Shown is the text as a client gets it.
func (w Wording) Shown() string {
	if w.Live != nil {
		return w.Live.Numbered
	}
	return w.Text
}

// In returns the text in a language, as a client gets it.
func (w Wording) In(language *Language) (string, bool) {
	at, found := slices.BinarySearchFunc(language.Texts, w.Text, func(t Translation, source string) int { return strings.Compare(t.Source, source) })
	if !found {
		return "", false
	}
	if w.Live == nil {
		return language.Texts[at].Text, true
	}
	text, err := formula.ParseText(language.Texts[at].Text)
	return text.Numbered(w.Live.Distinct()), err == nil
}

// Translate adds texts in all of the game's languages to a map, which may be nil: by a language's code, and then by
// the text as a client gets it. A translation that travels only with its text gives away nothing that is hidden.
func (g *Game) Translate(all map[string]map[string]string, texts []Wording) map[string]map[string]string {
	for i := 0; g.Look != nil && i < len(g.Look.Languages); i++ {
		language := &g.Look.Languages[i]
		for _, wording := range texts {
			text, translated := wording.In(language)
			if !translated {
				continue
			}
			if all == nil {
				all = map[string]map[string]string{}
			}
			if all[language.Code] == nil {
				all[language.Code] = map[string]string{}
			}
			all[language.Code][wording.Shown()] = text
		}
	}
	return all
}

// wordings gathers texts, and leaves out the empty ones.
type wordings []Wording

func (w *wordings) add(owner Path, field, text string, live *LiveText) {
	if text != "" {
		*w = append(*w, Wording{owner, field, text, live})
	}
}

func (w *wordings) label(owner Path, name, description string) {
	w.add(owner, "name", name, nil)
	w.add(owner, "description", description, nil)
}

// Wordings lists every text of a linked game, for translators.
func (g *Game) Wordings() []Wording {
	all := g.PublicWordings()
	if g.Look != nil {
		for i := range g.Look.Tabs {
			tab := &g.Look.Tabs[i]
			for j := range tab.Sections {
				all = append(all, tab.Wordings(&tab.Sections[j])...)
			}
		}
	}
	for entry := range g.Entries {
		if e := &g.Entries[entry]; e.Form != FightPart || e.ID == Defeat {
			all = append(append(all, g.EntryWordings(entry)...), e.resultWordings()...)
		}
	}
	for i := range g.Tables {
		all = append(all, TableWordings(&g.Tables[i])...)
	}
	return all
}

// PublicWordings are the texts that every player may see.
func (g *Game) PublicWordings() []Wording {
	var w wordings
	w.add(nil, "name", g.Name, nil)
	for _, board := range g.Leaderboards {
		w.label(board.Path(), board.Name, board.Description)
	}
	g.guildWordings(&w)
	for reward := range g.Rewards {
		if reward.Of.Index != unresolved {
			e := &g.Entries[reward.Of.Index]
			w.add(e.Path(), "name", e.Name, nil)
		}
	}
	for _, slot := range g.Slots {
		w.add(Path{"slots", slot.ID}, "name", slot.Name, nil)
	}
	return w
}

// EntryWordings are the texts that come into view with an entry. The first is its name, if that is not empty.
func (g *Game) EntryWordings(entry int) []Wording {
	var w wordings
	var description *LiveText
	if g.Look != nil {
		description = g.Look.Shown[entry].Description
	}
	e := &g.Entries[entry]
	w.add(e.Path(), "name", e.Name, nil)
	w.add(e.Path(), "description", e.Description, description)
	w.add(e.Path().To("meta"), "one", singular(e.Meta), nil)
	w.add(e.Path(), "category", e.Category, nil)
	for _, option := range e.Options {
		w.add(e.Path(), "options", option, nil)
	}
	return w
}

// resultWordings are an entry's lines and the names of its outcomes and rolls. Each is sent only when it is said, or with the odds.
func (e *Entry) resultWordings() []Wording {
	var w wordings
	for at, result := range e.Results() {
		owner := slices.Concat(e.Path(), at)
		w.add(owner, "name", result.Name, nil)
		if result.Say != nil {
			w.add(owner, "say", result.Say.Text, result.Say.Wording().Live)
		}
	}
	return w
}

// Wording returns a linked line as a text that can be translated.
func (l *Line) Wording() Wording {
	if !strings.ContainsAny(l.Text, "{}") {
		return Wording{Text: l.Text}
	}
	return Wording{Text: l.Text, Live: l.Live}
}

// Wordings are the texts that come into view with one of the tab's sections.
func (t *Tab) Wordings(section *Section) []Wording {
	var w wordings
	w.add(t.Path(), "name", t.Name, nil)
	w.label(t.SectionPath(section), section.Name, section.Description)
	return w
}

// TableWordings are the texts that anyone who may sit at a table can see.
func TableWordings(t *tabledef.Table) []Wording {
	var w wordings
	part := func(section string, l tabledef.Label, shown bool) {
		if shown {
			w.label(t.Path().To(section, l.ID), l.Name, l.Description)
		}
	}
	w.label(t.Path(), t.Name, t.Description)
	for _, v := range t.Variables {
		part("variables", v.Label, v.Displayed)
	}
	for _, v := range t.Values {
		part("values", v.Label, v.Displayed)
	}
	for _, z := range t.Zones {
		part("zones", z.Label, true)
	}
	for _, m := range t.Moves {
		part("moves", m.Label, true)
	}
	for _, p := range t.Phases {
		part("phases", p.Label, true)
	}
	for _, r := range t.Rankings {
		for i, category := range r.Categories {
			w.add(t.Path().To("rankings", r.ID, "categories").At(i), "name", category.Name, nil)
		}
	}
	for _, d := range t.Decks {
		for _, name := range cardFaces(&d) {
			w.add(t.Path().To("decks", d.ID), "ranks", name, nil)
		}
	}
	return w
}

// cardFaces lists the words on a deck's cards. The page draws the four usual suits itself, and a numeral needs no translation.
func cardFaces(d *tabledef.Deck) (faces []string) {
	for _, suit := range d.Suits {
		if strings.ContainsAny(suit, "♠♣♥♦") {
			suit = ""
		}
		for _, rank := range d.Ranks {
			if face := rank + suit; strings.Trim(face, "0123456789") != "" && !slices.Contains(faces, face) {
				faces = append(faces, face)
			}
		}
	}
	return faces
}

// singular is `meta.one`, which the page shows for one of a stake or a prize.
func singular(meta string) string {
	var given struct {
		One string `json:"one"`
	}
	_ = json.Unmarshal([]byte(meta), &given) // Any other data has none.
	return given.One
}

func (l *linker) linkLanguages() {
	look := l.Look
	if len(look.Languages) > MaxLanguages {
		l.Report(nil, "the game has %d languages and the limit is %d", len(look.Languages), MaxLanguages)
	}
	for i := range look.Languages {
		language := &look.Languages[i]
		l.checkFile(nil, language.Page, PageWords)
		slices.SortFunc(language.Texts, func(a, b Translation) int { return strings.Compare(a.Source, b.Source) })
		language.Edition = fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", language.Texts)))
	}
}
