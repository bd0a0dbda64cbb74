package registry

import (
	"slices"
	"strings"

	"example.com/tickless/internal/rules/formula"
)

func (l *linker) linkLook() {
	look := l.Look
	if look == nil {
		return
	}
	look.Shown = make([]EntryLook, len(l.Entries))
	l.linkFiles()
	l.checkFile(lookPath.To("icon"), look.Icon, Picture)
	l.checkFile(lookPath.To("font"), look.Font, Font)
	l.checkFile(lookPath.To("titleFont"), look.TitleFont, Font)
	l.checkFile(lookPath.To("style"), look.StyleSheet, StyleSheet)
	for _, sound := range look.Sounds {
		l.checkFile(lookPath.To("sounds", sound.Name), sound.Value, Sound)
	}
	for i := range look.Entries {
		l.linkEntryFiles(&look.Entries[i])
	}
	l.linkSidebar()
	l.linkTabs()
	l.checkThemes()
	for path, condition := range look.Conditions() {
		l.linkFormula(path, condition, l.outsideEntries)
	}
	l.linkDescriptions()
	l.linkLanguages()
}

// outsideEntries says why a formula that is no entry's own may not make a reading.
func (l *linker) outsideEntries(r formula.Reading) string { return l.awayOnly(r) + l.realSince(r) }

func (l *linker) linkEntryFiles(files *EntryFiles) {
	if e := l.resolve(lookPath, &files.Entry, AnyKind); e != nil {
		l.checkFile(e.Path().To("picture"), files.Picture, Picture)
		l.checkFile(e.Path().To("sound"), files.Sound, Sound)
		shown := &l.Look.Shown[files.Entry.Index]
		shown.Picture, shown.Sound = files.Picture, files.Sound
	}
}

func (l *linker) linkSidebar() {
	look := l.Look
	for i := range look.Buttons {
		path := lookPath.To("button").At(i)
		switch e := l.resolve(path, &look.Buttons[i], Of(Action)); {
		case e == nil:
		case e.NotManual:
			l.Report(path, "%q has manual: false, so the player cannot press it", e.ID)
		case e.Resets.ID != "":
			l.Report(path, "%q resets, and the big button does not ask first", e.ID)
		default:
			look.Shown[look.Buttons[i].Index].Button = i + 1
		}
	}
	for i := range look.Leads {
		if l.resolve(lookPath.To("leads").At(i), &look.Leads[i], Of(Resource)) != nil {
			look.Shown[look.Leads[i].Index].Leads = i + 1
		}
	}
}

func (l *linker) linkTabs() {
	sections := 0
	for _, tab := range l.Look.Tabs {
		l.checkLookID(tab.Path(), tab.ID)
		l.checkFile(tab.Path().To("picture"), tab.Picture, Picture)
		for _, section := range tab.Sections {
			sections++
			l.linkSection(tab.SectionPath(&section), &section, sections)
		}
	}
	if tabs := len(l.Look.Tabs); tabs > MaxTabs || sections > MaxSections {
		l.Report(lookPath.To("tabs"), "there are %d tabs with %d sections, and the limits are %d and %d", tabs, sections, MaxTabs, MaxSections)
	}
}

// checkLookID checks an id that no formula reads, and that a style sheet may name.
func (l *linker) checkLookID(path Path, id string) {
	if !formula.Reserved(id) {
		l.CheckID(path, id)
	}
}

func (l *linker) linkSection(path Path, section *Section, number int) {
	if section.ID != "" {
		l.checkLookID(path, section.ID)
	}
	if !slices.Contains(Layouts, section.Layout) {
		l.Report(path.To("layout"), "is of an unknown kind")
	}
	for place, group := range section.Holds {
		for i := range group {
			if held := &group[i]; l.resolve(path.To("holds"), held, AnyKind) != nil {
				l.Look.Shown[held.Index].Section, l.Look.Shown[held.Index].Place = number, place+1
			}
		}
	}
	for _, held := range slices.Concat(section.Holds...) {
		if section.Layout == "tree" && held.Index != unresolved {
			l.findParents(held.Index)
		}
	}
}

// findParents draws a link from each entry of the same section of which an entry wants more, rather than less.
func (l *linker) findParents(entry int) {
	shown := &l.Look.Shown[entry]
	var visit func(e *formula.Expr, more bool)
	visit = func(e *formula.Expr, more bool) {
		if parent := e.Reading.Index; e.Op == formula.Read && e.Reading.Measure.NamesEntry() && more && parent != unresolved &&
			parent != entry && l.Look.Shown[parent].Section == shown.Section && !slices.Contains(shown.Parents, parent) {
			shown.Parents = append(shown.Parents, parent)
		}
		for i, arg := range e.Args {
			visit(arg, more != wantsLess(e, i))
		}
	}
	for _, condition := range []*Formula{l.Entries[entry].Requires, l.Entries[entry].When} {
		if condition != nil && condition.Expr != nil {
			visit(condition.Expr, true)
		}
	}
}

// wantsLess reports whether a rise in one of an operation's arguments counts against it.
func wantsLess(e *formula.Expr, arg int) bool {
	switch e.Op {
	case formula.Not, formula.Neg:
		return true
	case formula.Less, formula.LessEqual:
		return arg == 0
	case formula.Greater, formula.GreaterEqual, formula.Sub:
		return arg == 1
	case formula.Equal:
		return e.Args[1-arg].Op == formula.Number && e.Args[1-arg].Value.IsZero()
	default:
		return false
	}
}

func (l *linker) checkThemes() {
	if count := len(l.Look.Themes); count > MaxThemes {
		l.Report(lookPath.To("themes"), "there are %d themes and the limit is %d", count, MaxThemes)
	}
	for _, theme := range l.Look.Themes {
		l.checkLookID(theme.Path(), theme.ID)
		l.Require(theme.Path(), "when", theme.When != nil)
	}
	for _, theme := range append([]Theme{l.Look.Base}, l.Look.Themes...) {
		path := theme.Path()
		l.checkFile(path.To("backdrop"), theme.Backdrop, Picture)
		l.checkFile(path.To("banner"), theme.Banner, Picture)
		l.checkFile(path.To("music"), theme.Music, Sound)
		for _, color := range theme.Colors {
			digits, marked := strings.CutPrefix(color.Value, "#")
			if !marked || len(digits) != 6 || strings.Trim(digits, "0123456789abcdef") != "" {
				l.Report(path.To("colors", color.Name), `expected a colour such as "#ffb838", found %.40q`, color.Value)
			}
		}
	}
}

// linkDescriptions lets a mistake pass with a warning, since a description has always been free to hold braces.
func (l *linker) linkDescriptions() {
	l.Look.Warnings = nil
	for i := range l.Entries {
		e, before := &l.Entries[i], len(l.Problems)
		if !strings.ContainsAny(e.Description, "{}") {
			continue
		}
		live := l.linkText(e.Path().To("description"), e.Description, func(r formula.Reading) string { return l.objection(i, new(Formula), r) })
		if len(l.Problems) == before {
			l.Look.Shown[i].Description = live
			continue
		}
		warning := l.Problems[before]
		warning.Message += " (until then, the description is shown as it is written)"
		l.Look.Warnings, l.Problems = append(l.Look.Warnings, warning), l.Problems[:before]
	}
}
