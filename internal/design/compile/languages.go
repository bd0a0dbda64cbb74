package compile

import (
	"cmp"
	"slices"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/design/translation"
)

// readLanguage gives nothing for English, which is the default.
func readLanguage(f field) string {
	if !f.is(`a language's code, such as "de"`, source.String) {
		return ""
	}
	code, err := translation.Code(f.Text)
	if err != nil {
		f.fail("%v", err)
	}
	if code == "en" {
		return ""
	}
	return code
}

// linkTranslated links a game. If it is sound, its texts are known, and it is linked again with their translations.
func (r *reader) linkTranslated(game *registry.Game) []registry.Problem {
	problems := game.Link()
	if game.Look != nil {
		for _, warning := range game.Look.Warnings {
			r.add(warning, true)
		}
	}
	if len(problems) > 0 || r.failed() {
		return problems
	}
	if game.Look != nil {
		r.checkContrast(game.Look)
	}
	catalogs, findings := translation.Load(r.files, r.tree)
	r.findings = append(r.findings, findings...)
	if len(catalogs) == 0 {
		return nil
	}
	var languages []registry.Language
	for _, catalog := range catalogs {
		review := catalog.Review(game)
		r.findings = append(r.findings, review.Findings...)
		language := registry.Language{Code: catalog.Code, Texts: review.Texts}
		if page := review.PageFile(); page != nil {
			var err error
			language.Page, err = r.library.Add(page, registry.FormatOf(".json"))
			if err != nil {
				r.findings = append(r.findings, source.Finding{At: source.Span{File: catalog.Name}, Text: err.Error()})
			}
		}
		// Players are not offered a language that nobody has begun.
		if language.Page != "" || len(language.Texts) > 0 {
			languages = append(languages, language)
		}
	}
	if len(languages) == 0 {
		return nil
	}
	game.Look = cmp.Or(game.Look, new(registry.Look))
	game.Look.Languages, game.Look.Files = languages, slices.Clone(r.library.Files)
	return game.Link()
}

// Catalogs reads the game's translations, which have no mistakes if it has compiled.
func (r *Result) Catalogs() []*translation.Catalog {
	catalogs, _ := translation.Load(r.files, r.tree)
	return catalogs
}
