package view

import (
	"cmp"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// layout remembers what clients have been told of a look.
type layout struct {
	// inView counts the entries in view by the number of their section.
	inView []int
	// applies says of each section, and then of each theme, whether it was sent. next is a buffer for the same.
	applies, next []bool
}

// newLayout is nil for a game without a look.
func newLayout(look *registry.Look) *layout {
	if look == nil {
		return nil
	}
	sections := 0
	for _, tab := range look.Tabs {
		sections += len(tab.Sections)
	}
	return &layout{inView: make([]int, 1+sections)}
}

// tellLook adds the look, if it has changed.
func (v *Viewer) tellLook(view *View) {
	game := v.player.Game().Registry()
	if game.Look == nil {
		return
	}
	if view.Game != nil {
		view.Game.Languages = describeLanguages(game.Look)
		view.Translations = game.Translate(view.Translations, game.PublicWordings())
	}
	l := v.layout
	for _, id := range view.Gone {
		entry, _ := game.Find(id)
		l.inView[game.Look.Shown[entry].Section]--
	}
	l.next = l.appendApplying(l.next[:0], v.player)
	if view.Game != nil || !slices.Equal(l.applies, l.next) {
		l.applies, l.next, v.news = l.next, l.applies, true
		describeLook(view, game, l.applies)
	}
}

// appendApplying leaves out a section with nothing in view, whose name could give away what is to come.
func (l *layout) appendApplying(applies []bool, p *core.Player) []bool {
	holds := func(condition *registry.Formula) bool {
		if condition == nil {
			return true
		}
		value, sound := p.Eval(condition.Expr)
		return sound && !value.IsZero()
	}
	look := p.Game().Registry().Look
	for i := range look.Tabs {
		tab := &look.Tabs[i]
		shown := holds(tab.Visible)
		for j := range tab.Sections {
			applies = append(applies, shown && l.inView[len(applies)+1] > 0 && holds(tab.Sections[j].Visible))
		}
	}
	for i := range look.Themes {
		applies = append(applies, holds(look.Themes[i].When))
	}
	return applies
}

func describeLook(view *View, game *registry.Game, applies []bool) {
	look := game.Look
	described := &Look{
		OwnButton: look.NoButton || len(look.Buttons) > 0,
		Icon:      urlOf(look.Icon), Font: urlOf(look.Font), TitleFont: urlOf(look.TitleFont), Style: urlOf(look.StyleSheet),
	}
	for _, sound := range look.Sounds {
		put(&described.Sounds, sound.Name, urlOf(sound.Value))
	}
	number := 0
	for _, tab := range look.Tabs {
		var sections []LookSection
		for _, s := range tab.Sections {
			number++
			if applies[number-1] {
				sections = append(sections, LookSection{number, s.ID, s.Name, s.Description, s.Layout, s.Folded})
				view.Translations = game.Translate(view.Translations, tab.Wordings(&s))
			}
		}
		if sections != nil {
			described.Tabs = append(described.Tabs, LookTab{tab.ID, tab.Name, urlOf(tab.Picture), sections})
		}
	}
	described.apply(&look.Base)
	for i, theme := range look.Themes {
		if applies[number+i] {
			described.Themes = append(described.Themes, theme.ID)
			described.apply(&theme)
		}
	}
	view.Look = described
}

func (l *Look) apply(theme *registry.Theme) {
	for _, color := range theme.Colors {
		put(&l.Colors, color.Name, color.Value)
	}
	l.Backdrop = cmp.Or(urlOf(theme.Backdrop), l.Backdrop)
	l.Banner = cmp.Or(urlOf(theme.Banner), l.Banner)
	l.Music = cmp.Or(urlOf(theme.Music), l.Music)
}

// tellEntryLook adds the look and the translations of an entry whose state the view holds.
func (v *Viewer) tellEntryLook(view *View, entry int) {
	game := v.player.Game().Registry()
	if game.Look == nil {
		return
	}
	e, shown := &game.Entries[entry], &game.Look.Shown[entry]
	for _, gain := range e.Gain {
		translateName(view, game, view.Entries[e.ID].Names[gain.Of.ID])
	}
	about := view.About[e.ID]
	if about == nil {
		return
	}
	for _, price := range e.Cost {
		translateName(view, game, about.Names[price.Of.ID])
	}
	for _, amount := range slices.Concat(e.Consumes, e.Sells) {
		translateName(view, game, about.Names[amount.Of.ID])
	}
	if shown.Description != nil {
		about.Description = shown.Description.Numbered
	}
	if shown.Picture != "" || shown.Sound != "" || shown.Section+shown.Button+shown.Leads > 0 {
		about.Look = &EntryLook{urlOf(shown.Picture), urlOf(shown.Sound), shown.Section, shown.Place, shown.Parents, shown.Button, shown.Leads}
	}
	if len(game.Look.Languages) > 0 {
		view.Translations = game.Translate(view.Translations, game.EntryWordings(entry))
	}
	v.layout.inView[shown.Section]++
}

// translateName is for a quantity that is named without being in view.
func translateName(view *View, game *registry.Game, name string) {
	if name != "" {
		translate(view, game, registry.Wording{Text: name})
	}
}

func translate(view *View, game *registry.Game, texts ...registry.Wording) {
	view.Translations = game.Translate(view.Translations, texts)
}

func describedNumbers(p *core.Player, entry int) (numbers []decimal.Decimal) {
	for _, number := range p.Game().Registry().Look.Numbers(entry) {
		value, _ := p.Eval(number.Expr) // A fault reads 0.
		numbers = append(numbers, value)
	}
	return numbers
}

func describeLanguages(look *registry.Look) []Language {
	if look.Language == "" && len(look.Languages) == 0 {
		return nil
	}
	all := []Language{{Code: cmp.Or(look.Language, "en")}}
	for _, language := range look.Languages {
		if described := (Language{language.Code, urlOf(language.Page), language.Edition}); language.Code == all[0].Code {
			all[0] = described
		} else {
			all = append(all, described)
		}
	}
	return all
}

func urlOf(file string) string {
	if file == "" {
		return ""
	}
	return registry.FilesFolder + file
}
