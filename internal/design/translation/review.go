package translation

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/po"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/rules/formula"
)

// Review is what a catalog does for a game.
type Review struct {
	// Texts are the game's that can be used, and page the page's.
	Texts []registry.Translation
	page  map[string]string

	Game, Page Tally
	// Findings are warnings, one for each translation that is wrong.
	Findings []source.Finding
}

// Tally says how far the game's texts, or the page's, are translated.
type Tally struct {
	Done, Wrong int
	// Missing and Fuzzy are the texts that have no translation, or an unconfirmed one.
	Missing, Fuzzy []string
}

// Total is how many texts there are.
func (t Tally) Total() int { return t.Done + t.Wrong + len(t.Missing) + len(t.Fuzzy) }

// Review checks the catalog against a linked game. Players see the original of whatever is not done.
func (c *Catalog) Review(game *registry.Game) *Review {
	r := &Review{page: map[string]string{}}
	given := map[po.Key]po.Message{}
	for _, m := range c.Messages {
		if !m.Obsolete {
			given[m.Key()] = m
		}
	}
	for _, w := range wantedIn(game, c.Code) {
		m, tally := given[w.Key], &r.Game
		if w.Context == pageContext {
			tally = &r.Page
		}
		switch mistake := c.mistake(w, m.Text); {
		case m.Text == "":
			tally.Missing = append(tally.Missing, w.ID)
		case m.Fuzzy():
			tally.Fuzzy = append(tally.Fuzzy, w.ID)
		case mistake != "":
			tally.Wrong++
			at := source.Span{File: c.Name, Start: m.Start, End: m.End}
			r.Findings = append(r.Findings, source.Finding{At: at, Warning: true, Text: mistake + " (until then, players see the original)"})
		case w.Context == pageContext:
			tally.Done++
			r.page[w.ID] = m.Text
		default:
			tally.Done++
			r.Texts = append(r.Texts, registry.Translation{Source: w.ID, Text: m.Text})
		}
	}
	return r
}

// PageFile is the page's words as the page loads them, or nil if none is translated.
func (r *Review) PageFile() []byte {
	if len(r.page) == 0 {
		return nil
	}
	file, _ := json.Marshal(r.page, json.Deterministic(true)) // The parser has let only UTF-8 pass.
	return file
}

// mistake says what is wrong with a translation's placeholders and plurals, if anything is.
func (c *Catalog) mistake(w wanted, translated string) string {
	if translated == "" || !w.live && strings.ContainsAny(w.ID, "{}") {
		return ""
	}
	text, err := formula.ParseText(translated)
	if err != nil {
		return err.Error()
	}
	original, _ := formula.ParseText(w.ID)
	for _, p := range text.Placeholders {
		if p.In(original.Placeholders) < 0 {
			return fmt.Sprintf("the original has no {%s}%s", p.Formula, listPlaceholders(original))
		}
	}
	for _, p := range original.Placeholders {
		if p.In(text.Placeholders) < 0 {
			return fmt.Sprintf("the translation lacks {%s}; put it in as it is", p.Formula)
		}
	}
	for _, forms := range text.Plurals() {
		unnamed := slices.ContainsFunc(forms, func(f formula.PluralForm) bool { return f.Category == "" })
		// The rules known here are older than a browser's, so only a plain pair is taken for too few.
		if unnamed || len(forms) == 2 && len(wholeCategories(c.Code)) > 2 {
			return "a plural in this language is written " + pluralPattern(c.Code)
		}
	}
	return ""
}

func listPlaceholders(text formula.Text) string {
	var all []string
	for _, p := range text.Distinct() {
		all = append(all, "{"+p.Formula+"}")
	}
	if all == nil {
		return "; remove it"
	}
	return "; leave these as they are: " + strings.Join(all, " ")
}

// wholeCategories lists the plural categories that whole numbers fall into in a language.
func wholeCategories(code string) (categories []string) {
	tag, used := language.Make(code), map[plural.Form]bool{}
	for n := range 200 {
		used[plural.Cardinal.MatchPlural(tag, n, 0, 0, 0, 0)] = true
	}
	for i, form := range []plural.Form{plural.Zero, plural.One, plural.Two, plural.Few, plural.Many, plural.Other} {
		if used[form] {
			categories = append(categories, formula.PluralCategories[i])
		}
	}
	return categories
}

func pluralPattern(code string) string {
	categories := slices.DeleteFunc(wholeCategories(code), func(category string) bool { return category == "other" })
	if len(categories) < 2 {
		return "[singular|plural]"
	}
	return "[" + strings.Join(categories, ":…|") + ":…|other:…]"
}
