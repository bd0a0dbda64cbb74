// Package csvcell writes text into a CSV file so that a spreadsheet keeps it as text.
package csvcell

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// ByteOrderMark is how Excel knows UTF-8.
const ByteOrderMark = "\uFEFF"

// Text keeps a spreadsheet from taking a name for a formula or a number. A spreadsheet that splits cells at semicolons
// may ignore quotes, so the text after each semicolon is guarded too, and control characters become spaces.
func Text(text string) string {
	parts := strings.Split(strings.Map(spaceForControl, text), ";")
	for i, part := range parts {
		first, _ := utf8.DecodeRuneInString(strings.TrimSpace(part))
		if strings.ContainsRune(`=+-@"`, first) || i == 0 && part != "" && !unicode.IsLetter(first) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

func spaceForControl(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}
