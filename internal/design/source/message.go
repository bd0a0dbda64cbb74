package source

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Position is a place in a designer's file. Lines and columns count from 1, columns in letters.
type Position struct {
	File         string
	Line, Column int
}

func (p Position) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// Message is a finding as a designer reads it.
type Message struct {
	Position
	Warning bool
	Text    string
	// Excerpt is the source line with carets under it, or nothing.
	Excerpt string
}

// String gives "file:line:column: text", and then the excerpt.
func (m Message) String() string {
	severity := ""
	if m.Warning {
		severity = "warning: "
	}
	return strings.TrimSuffix(Printable(fmt.Sprintf("%v: %s%s", m.Position, severity, m.Text))+"\n"+m.Excerpt, "\n")
}

// Printable escapes whatever in a designer's text could steer a terminal or forge a line.
func Printable(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if r == '\t' || unicode.IsGraphic(r) {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return safe.String()
}

// Messages turns findings into messages, in the order of the files. The rounds
// of a comprehension that make one mistake many times give one message.
// Folder is put before each file's name.
func (t *Tree) Messages(folder string, findings []Finding) []Message {
	findings = slices.Clone(findings)
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.At.File, b.At.File), cmp.Compare(a.At.Start, b.At.Start))
	})
	var messages []Message
	var kept []Finding
	lines := lineCounter{}
	for _, f := range findings {
		kept = slices.DeleteFunc(kept, func(k Finding) bool { return k.At.File != f.At.File || k.At.Start != f.At.Start })
		if !slices.ContainsFunc(kept, f.repeats) {
			kept = append(kept, f)
			if f.Unknown != "" && len(messages) < mostDataSearches {
				f.Text += t.findInData(folder, f)
			}
			messages = append(messages, t.message(folder, f, &lines))
		}
	}
	return messages
}

// mostDataSearches bounds the searches through data files.
const mostDataSearches = 100

// findInData says which cell of a data file holds an unknown name, if the finding's own text only interpolates it.
func (t *Tree) findInData(folder string, f Finding) string {
	text := t.Files[f.At.File]
	if !isCUE(f.At.File) || strings.Contains(text[min(f.At.Start, len(text)):min(max(f.At.Start, f.At.End), len(text))], f.Unknown) {
		return ""
	}
	cell, err := regexp.Compile(`(?m)(?:^|[,;|\t:"])[ "]*(` + regexp.QuoteMeta(f.Unknown) + `)[ "]*(?:$|[,;|\t\r"])`)
	if err != nil {
		return ""
	}
	for _, name := range slices.Sorted(maps.Keys(t.Files)) {
		if isCUE(name) || !strings.Contains(t.Files[name], f.Unknown) {
			continue
		}
		if at := cell.FindStringSubmatchIndex(t.Files[name]); at != nil {
			return fmt.Sprintf(" (the name stands at %v)", t.Position(folder, Span{name, at[2], at[3]}))
		}
	}
	return ""
}

// repeats reports whether f says again what an earlier finding at its place said.
func (f Finding) repeats(earlier Finding) bool {
	return f.Warning == earlier.Warning && (f.Text == earlier.Text || f.Subject != earlier.Subject && f.At.End > f.At.Start)
}

// Position returns where a span begins.
func (t *Tree) Position(folder string, at Span) Position {
	return t.message(folder, Finding{At: at}, &lineCounter{}).Position
}

// lineCounter follows rising offsets through a file, so that each line is counted once.
type lineCounter struct {
	file                string
	offset, line, start int
}

func (c *lineCounter) moveTo(file, text string, offset int) {
	if c.file != file {
		*c = lineCounter{file: file}
	}
	passed := text[c.offset:offset]
	if last := strings.LastIndexByte(passed, '\n'); last >= 0 {
		c.line, c.start = c.line+strings.Count(passed, "\n"), c.offset+last+1
	}
	c.offset = offset
}

// The most letters that a message shows of its text, and of its line on each side of the mistake.
const (
	longestText  = 2000
	excerptReach = 100
)

func (t *Tree) message(folder string, f Finding, lines *lineCounter) Message {
	text := t.Files[f.At.File]
	start := min(f.At.Start, len(text))
	lines.moveTo(f.At.File, text, start)
	before := text[lines.start:start]
	m := Message{Warning: f.Warning, Text: clip(f.Text, longestText)}
	m.Position = Position{filepath.Join(folder, filepath.FromSlash(f.At.File)), lines.line + 1, utf8.RuneCountInString(before) + 1}
	if f.Subject != "" {
		m.Text = clip(f.Subject, longestText) + ": " + m.Text
	}
	if f.At.End > 0 {
		after, _, _ := strings.Cut(text[start:], "\n")
		m.Excerpt = excerpt(before, after, f.At.End-start)
	}
	return m
}

func clip(text string, letters int) string {
	if clipped := fmt.Sprintf("%.*s", letters, text); len(clipped) < len(text) {
		return clipped + "…"
	}
	return text
}

// excerpt shows a line, with carets under the first bytes of its part after the mistake's start.
func excerpt(before, after string, length int) string {
	before = strings.TrimLeft(before, " \t")
	if len(before) > excerptReach {
		before = "…" + strings.ToValidUTF8(before[len(before)-excerptReach:], "")
	}
	shown := func(text string) string { return strings.ReplaceAll(Printable(text), "\t", " ") }
	marked := shown(clip(after[:max(0, min(length, len(after)))], excerptReach))
	before = shown(before)
	return "\t" + before + shown(clip(after, excerptReach)) + "\n\t" +
		strings.Repeat(" ", utf8.RuneCountInString(before)) + strings.Repeat("^", max(1, utf8.RuneCountInString(marked)))
}
