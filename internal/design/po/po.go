// Package po reads and writes gettext's PO files. It is written here because the libraries pass over
// mistakes in silence, or drop the comments, fuzzy marks and retired messages that translators rely on.
package po

import (
	"fmt"
	"slices"
	"strings"
)

// Message is one entry of a file. That with no ID and no Context is the header.
type Message struct {
	// Comments are the translator's, and Notes are for the translator.
	Comments, Notes, References, Flags []string
	// Previous is the ID that a fuzzy message was translated from.
	Previous          string
	Context, ID, Text string
	// Obsolete says that the message is kept only in case it is needed again.
	Obsolete bool
	// Start and End are the byte offsets of the first line of its Text, if it was read from a file.
	Start, End int
}

// Key tells a message from the others of its file.
type Key struct{ Context, ID string }

// Key returns the message's.
func (m *Message) Key() Key { return Key{m.Context, m.ID} }

// Fuzzy reports whether a translator has yet to confirm the Text.
func (m *Message) Fuzzy() bool { return slices.Contains(m.Flags, "fuzzy") }

// Format writes a file.
func Format(messages []Message) string {
	entries := make([]string, len(messages))
	for i := range messages {
		entries[i] = messages[i].format()
	}
	return strings.Join(entries, "\n")
}

func (m *Message) format() string {
	var out strings.Builder
	comments := func(mark string, lines ...string) {
		for _, line := range lines {
			out.WriteString(strings.TrimSpace(mark+" "+oneLine.Replace(line)) + "\n")
		}
	}
	comments("#", m.Comments...)
	comments("#.", m.Notes...)
	comments("#:", m.References...)
	if len(m.Flags) > 0 {
		comments("#,", strings.Join(m.Flags, ", "))
	}
	mark, previous := "", "#| "
	if m.Obsolete {
		mark, previous = "#~ ", "#~| "
	}
	if m.Previous != "" {
		out.WriteString(formatString(previous, "msgid", m.Previous))
	}
	if m.Context != "" {
		out.WriteString(formatString(mark, "msgctxt", m.Context))
	}
	return out.String() + formatString(mark, "msgid", m.ID) + formatString(mark, "msgstr", m.Text)
}

var (
	oneLine = strings.NewReplacer("\n", " ", "\r", " ")
	escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`, "\x00", `\000`)
)

// formatString gives each line of a text a line of the file.
func formatString(mark, keyword, text string) string {
	lines := slices.Collect(strings.Lines(text))
	if len(lines) != 1 {
		lines = slices.Insert(lines, 0, "")
	}
	out := fmt.Sprintf("%s%s \"%s\"\n", mark, keyword, escaper.Replace(lines[0]))
	for _, line := range lines[1:] {
		out += fmt.Sprintf("%s\"%s\"\n", mark, escaper.Replace(line))
	}
	return out
}
