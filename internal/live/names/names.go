// Package names decides what an account may be called, and which names are the same.
package names

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/secure/bidirule"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
)

// The length of a name, in characters.
const (
	Shortest = 2
	Longest  = 64
)

var (
	errLength  = fmt.Errorf("a name has %d to %d characters", Shortest, Longest)
	errLetters = errors.New("a name is made of letters, digits, spaces and punctuation, in one direction of writing")
	errScripts = errors.New("a name cannot mix Latin, Greek and Cyrillic letters, since they look alike")
)

// Name is one that has passed.
type Name struct {
	// Shown keeps the case in which it was typed.
	Shown string
	// Key is the same for names that differ only in case, spacing, Unicode form, or the style of quotes and dashes.
	Key string
}

// Parse normalises a name as a person typed it.
func Parse(typed string) (Name, error) {
	if len(typed) > 16*Longest {
		return Name{}, errLength
	}
	words := strings.Fields(norm.NFKC.String(typed))
	if slices.ContainsFunc(words, isUnfit) {
		return Name{}, errLetters
	}
	shown := strings.Join(words, " ")
	if length := utf8.RuneCountInString(shown); length < Shortest || length > Longest {
		return Name{}, errLength
	}
	if mixesScripts(shown) {
		return Name{}, errScripts
	}
	return Name{Shown: shown, Key: fold(shown)}, nil
}

// identifier leaves out the rule on direction, which the library would apply to any word with an accent.
var identifier = precis.NewIdentifier()

func isUnfit(word string) bool {
	_, err := identifier.String(strings.Map(plainPunctuation, word))
	return err != nil || bidirule.DirectionString(word) == bidi.RightToLeft && !bidirule.ValidString(word)
}

// plainPunctuation lets every script's punctuation pass, where the library knows only ASCII's.
func plainPunctuation(r rune) rune {
	if unicode.IsPunct(r) {
		return '.'
	}
	return r
}

// fold goes through upper case, so that the Turkish i's meet the plain one. It
// drops joiners, which some scripts allow and which may not show.
func fold(name string) string {
	folded := cases.Fold().String(strings.ToUpper(norm.NFD.String(name)))
	return norm.NFKC.String(keyboards.Replace(unseen.Replace(folded)))
}

var unseen = strings.NewReplacer("i\u0307", "i", "\u200c", "", "\u200d", "")

// keyboards differ in the sign that they give for one key, as when a phone curls an apostrophe.
var keyboards = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "„", `"`, "‐", "-", "–", "-", "—", "-", "•", "·", "‧", "·")

func mixesScripts(name string) bool {
	used := 0
	for _, script := range []*unicode.RangeTable{unicode.Latin, unicode.Greek, unicode.Cyrillic} {
		if strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(script, r) }) {
			used++
		}
	}
	return used > 1
}
