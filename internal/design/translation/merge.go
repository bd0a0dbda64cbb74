package translation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/po"
)

// pageContext marks the page's own words, so that a game can use the same ones in another sense.
const pageContext = "page"

// mostReferences is how many of a text's places are listed.
const mostReferences = 4

// wanted is a text to translate.
type wanted struct {
	po.Key
	references []string
	// live says that its braces are placeholders.
	live bool
}

// wantedIn lists the texts that a game needs in a language. Its own texts need none in its own, and the page's none in English.
func wantedIn(game *registry.Game, code string) []wanted {
	var all []wanted
	own := "en"
	if game.Look != nil {
		own = cmp.Or(game.Look.Language, own)
	}
	places := map[string]int{}
	for _, w := range game.Wordings() {
		if _, listed := places[w.Text]; !listed && code != own {
			places[w.Text] = len(all)
			all = append(all, wanted{Key: po.Key{ID: w.Text}})
		}
		if at, listed := places[w.Text]; listed {
			all[at].live = all[at].live || w.Live != nil
			all[at].references = append(all[at].references, w.Owner.To(w.Field).String())
		}
	}
	for _, phrase := range phrases() {
		atTables := !slices.ContainsFunc(phrase.Where, func(part string) bool { return !strings.HasPrefix(part, "tables/") })
		if code != "en" && (len(game.Tables) > 0 || !atTables) {
			all = append(all, wanted{po.Key{Context: pageContext, ID: phrase.Text}, phrase.Where, true})
		}
	}
	return all
}

// Merge brings the catalog in line with a game, and loses no translation. That of a text
// which has been reworded is kept as fuzzy, and that of one which is gone as obsolete.
func (c *Catalog) Merge(game *registry.Game) {
	all := wantedIn(game, c.Code)
	old := map[po.Key]po.Message{}
	for _, m := range c.Messages {
		if _, taken := old[m.Key()]; !taken || !m.Obsolete {
			old[m.Key()] = m
		}
	}
	merged := []po.Message{c.header(old[po.Key{}], game)}
	delete(old, po.Key{})
	for _, w := range all {
		m := old[w.Key]
		delete(old, w.Key)
		m.Context, m.ID, m.Obsolete = w.Context, w.ID, false
		m.References, m.Notes = w.references[:min(len(w.references), mostReferences)], c.notes(w)
		merged = append(merged, m)
	}
	reworded := map[string]po.Message{}
	for _, m := range c.Messages {
		if _, gone := old[m.Key()]; gone && m.Text != "" && m.Context == "" {
			for _, reference := range m.References {
				reworded[reference] = m
			}
		}
	}
	for i, w := range all {
		at := slices.IndexFunc(w.references, func(reference string) bool { return reworded[reference].Text != "" })
		if m := &merged[i+1]; m.Text == "" && at >= 0 {
			was := reworded[w.references[at]]
			m.Text, m.Comments, m.Flags, m.Previous = was.Text, was.Comments, []string{"fuzzy"}, cmp.Or(was.Previous, was.ID)
		}
	}
	for _, earlier := range c.Messages {
		if m := old[earlier.Key()]; m.Text != "" {
			m.Obsolete, m.References, m.Notes = true, nil, nil
			merged = append(merged, m)
			delete(old, m.Key())
		}
	}
	c.Messages = merged
}

// header fills in the fields that gettext's tools ask for, and keeps those that a translator's tool has set.
func (c *Catalog) header(m po.Message, game *registry.Game) po.Message {
	const contentType = "Content-Type: text/plain; charset=UTF-8"
	fields := slices.DeleteFunc(strings.Split(m.Text, "\n"), func(field string) bool {
		return field == "" || strings.HasPrefix(field, "Content-Type:") && field != contentType
	})
	for _, field := range []string{
		"Project-Id-Version: " + strings.Join(strings.Fields(game.ID), " "), "PO-Revision-Date: ", "Last-Translator: ", "Language-Team: ",
		"Language: " + strings.ReplaceAll(c.Code, "-", "_"), "MIME-Version: 1.0", contentType, "Content-Transfer-Encoding: 8bit",
	} {
		name, _, _ := strings.Cut(field, " ")
		if !slices.ContainsFunc(fields, func(given string) bool { return strings.HasPrefix(given, name) }) {
			fields = append(fields, field)
		}
	}
	m.Text, m.Obsolete = strings.Join(fields, "\n")+"\n", false
	return m
}

func (c *Catalog) notes(w wanted) []string {
	switch {
	case w.Key == po.Key{Context: pageContext, ID: "translator-credits"}:
		return []string{"Say who made this translation. Players see it under the choice of language."}
	case w.Context == pageContext && strings.HasPrefix(w.ID, "K M B"):
		return []string{"The short names of a thousand, a million and so on, with spaces between them."}
	case w.Key == po.Key{Context: pageContext, ID: "s"}:
		return []string{"Seconds, straight after a number."}
	case w.live && strings.Contains(w.ID, "{"):
		return []string{fmt.Sprintf("Keep what is in {braces} as it is. After a number, %s chooses a word by it.", pluralPattern(c.Code))}
	default:
		return nil
	}
}
