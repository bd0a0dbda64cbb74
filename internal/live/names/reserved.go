package names

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fold is a part of a name as a search compares it with a Key.
func Fold(typed string) string {
	return fold(strings.Join(strings.Fields(norm.NFKC.String(typed)), " "))
}

// Outline is the same for names that pass for each other, also with spaces or punctuation put in.
func Outline(shown string) string {
	look := Look(Fold(shown))
	letters := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsPunct(r) || unicode.IsSymbol(r) {
			return -1
		}
		return r
	}, look)
	return cmp.Or(letters, look)
}

// Outlines are all by which a name can be read. A capital I passes for an l, as well as for an i.
func Outlines(shown string) [2]string { return [2]string{Outline(shown), Outline(Look(shown))} }
