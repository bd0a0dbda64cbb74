package names

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/mtibben/confusables"
	"golang.org/x/text/unicode/norm"
)

// Look is the same for names that pass for each other, by Unicode's data on confusable characters (UTS #39).
// Case is folded only after the first skeleton, in which a capital I still looks like an l.
func Look(shown string) string {
	return confusables.Skeleton(fold(confusables.Skeleton(withoutHiddenMarks(shown))))
}

// Likeness holds both looks of a name, since a capital I passes for an l as well as for an i.
type Likeness struct{ shown, folded string }

// LikenessOf takes a name as it is shown.
func LikenessOf(shown string) Likeness { return Likeness{Look(shown), Look(Fold(shown))} }

// PassesFor reports whether one name can be taken for the other.
func (l Likeness) PassesFor(other Likeness) bool {
	return l.shown == other.shown || l.folded == other.folded
}

// withoutHiddenMarks drops the marks that may not show: a repeat, which is drawn
// over the first, and one of another script than its letter, such as the blank Khitan filler.
func withoutHiddenMarks(name string) string {
	var kept []rune
	var letter rune
	for _, r := range norm.NFD.String(name) {
		if !unicode.Is(unicode.Mn, r) {
			letter = r
		} else if len(kept) > 0 && r == kept[len(kept)-1] || !suits(r, letter) {
			continue
		}
		kept = append(kept, r)
	}
	return string(kept)
}

func suits(mark, letter rune) bool {
	if unicode.Is(unicode.Inherited, mark) {
		return true
	}
	for _, script := range unicode.Scripts {
		if unicode.Is(script, mark) {
			return unicode.Is(script, letter)
		}
	}
	return false
}

// number matches the look of one at the end of a name. The look of 0 is o, and that of 1 is l.
var number = regexp.MustCompile(`^ ?[ol\p{Nd}]+$`)

// The page's own words for a player: by themselves, and before a number.
var (
	labels         = []string{Look("You"), Look("Guest")}
	numberedLabels = []string{Look("Player #"), Look("Player#"), Look("Guest "), Look("Seat ")}
)

// IsLabel says that a name passes for what the page calls a player, such as "You" or "Player #7".
func IsLabel(shown string) bool {
	look := Look(shown)
	return slices.Contains(labels, look) || slices.ContainsFunc(numberedLabels, func(label string) bool {
		rest, found := strings.CutPrefix(look, label)
		return found && number.MatchString(rest)
	})
}
