package review

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"example.com/tickless/internal/design/source"
	"example.com/tickless/tools/contentc/internal/inspect"
)

// section has either lines or rows.
type section struct {
	title string
	lines []string
	rows  []row
}

func (r *Review) sections() []section {
	harmful, intended := r.lossLines()
	var all []section
	for _, s := range []section{
		{title: "Players would lose something", lines: harmful},
		{title: "Intended losses", lines: intended},
		{title: "Tables in play would close, and a round that is on would be refunded", lines: r.closed},
		{title: "Added", lines: r.added},
		{title: "Removed", lines: r.removed},
		{title: "Renamed", lines: r.renamed},
		{title: "Changed", rows: r.changed},
		{title: "Look and languages, which leave the rules as they are", lines: compareLooks(r.pairing.Old, r.pairing.New)},
		{title: "Carried over, the bot's player of the old game", rows: r.carried},
	} {
		if len(s.lines)+len(s.rows) > 0 {
			all = append(all, s)
		}
	}
	switch {
	case len(r.pacing) > 0:
		return append(all, section{title: r.pacingTitle, rows: r.pacing})
	case r.pacingTitle != "" && len(all) > 0:
		return append(all, section{title: r.pacingTitle, lines: []string{"nothing moves by more than 5%"}})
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
		table.Row(s.title + ":")
		for _, line := range s.lines {
			table.Row("  " + line)
		}
		for _, row := range s.rows {
			text := side(row.before) + " → " + side(row.after)
			if row.remark != "" {
				text += " (" + row.remark + ")"
			}
			table.Row("  "+row.subject, row.what, text)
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
		lines = append(lines, "", "### "+s.title, "")
		for _, line := range s.lines[:min(len(s.lines), mostRows)] {
			lines = append(lines, "- "+escape(line))
		}
		if len(s.rows) > 0 {
			lines = append(lines, "| Entry | What | Before | After | |", "|---|---|---|---|---|")
		}
		for _, row := range s.rows[:min(len(s.rows), mostRows)] {
			lines = append(lines, fmt.Sprintf("| %s | %s | %s | %s | %s |", escape(row.subject), escape(row.what), escape(side(row.before)), escape(side(row.after)), row.remark))
		}
		if more := len(s.lines) + len(s.rows) - mostRows; more > 0 {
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
