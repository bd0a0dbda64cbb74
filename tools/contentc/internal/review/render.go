package review

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/operate/diff"
	"example.com/tickless/tools/contentc/internal/inspect"
)

func (r *Review) sections() []diff.Section {
	all := r.Sections()
	if len(r.carried) > 0 {
		all = append(all, diff.Section{Title: "Carried over, the bot's player of the old game", Rows: r.carried})
	}
	switch {
	case len(r.pacing) > 0:
		return append(all, diff.Section{Title: r.pacingTitle, Rows: r.pacing})
	case r.pacingTitle != "" && len(all) > 0:
		return append(all, diff.Section{Title: r.pacingTitle, Lines: []string{"nothing moves by more than 5%"}})
	default:
		return all
	}
}

const unchanged = "Nothing changes for players."

func side(text string) string { return fmt.Sprintf("%.200s", cmp.Or(text, "(none)")) }

// Text is the review for a terminal.
func (r *Review) Text() string {
	var parts []string
	for _, s := range r.sections() {
		table := inspect.NewTable()
		table.Row(s.Title + ":")
		for _, line := range s.Lines {
			table.Row("  " + line)
		}
		for _, row := range s.Rows {
			text := side(row.Before) + " → " + side(row.After)
			if row.Remark != "" {
				text += " (" + row.Remark + ")"
			}
			table.Row("  "+row.Subject, row.What, text)
		}
		parts = append(parts, table.String())
	}
	return cmp.Or(strings.TrimSuffix(strings.Join(parts, "\n"), "\n"), unchanged)
}

// mostRows keeps a section of Markdown within what a pull request's comment can hold.
const mostRows = 100

// Markdown is the review for a pull request.
func (r *Review) Markdown() string {
	var lines []string
	for _, s := range r.sections() {
		lines = append(lines, "", "### "+s.Title, "")
		for _, line := range s.Lines[:min(len(s.Lines), mostRows)] {
			lines = append(lines, "- "+escape(line))
		}
		if len(s.Rows) > 0 {
			lines = append(lines, "| Entry | What | Before | After | |", "|---|---|---|---|---|")
		}
		for _, row := range s.Rows[:min(len(s.Rows), mostRows)] {
			lines = append(lines, fmt.Sprintf("| %s | %s | %s | %s | %s |", escape(row.Subject), escape(row.What), escape(side(row.Before)), escape(side(row.After)), row.Remark))
		}
		if more := len(s.Lines) + len(s.Rows) - mostRows; more > 0 {
			lines = append(lines, "", fmt.Sprintf("And %d more, which the text form lists.", more))
		}
	}
	return cmp.Or(strings.TrimPrefix(strings.Join(lines, "\n"), "\n"), unchanged)
}

var (
	markup = regexp.MustCompile("[\\\\`*_\\[\\]<>|~&$!#]")
	// No backslash keeps GitHub from making a mention or a link, but an unseen joiner does.
	unlink = strings.NewReplacer("@", "@&#8288;", "://", ":&#8288;//", "www.", "www&#8288;.")
)

// escape keeps a designer's text from being read as Markdown or HTML.
func escape(text string) string {
	return unlink.Replace(markup.ReplaceAllString(source.Printable(text), `\$0`))
}
