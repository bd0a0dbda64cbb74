// Package spelling suggests what a designer meant by a word that is not known.
package spelling

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// longestWord bounds the work of comparing two words, which is the product of their lengths.
const longestWord = 100

// Nearest returns the known word that is most like word, if one is near enough
// to be a typing mistake. Of equally near words it takes the first.
func Nearest(word string, known []string) (string, bool) {
	length := utf8.RuneCountInString(word)
	if length > longestWord {
		return "", false
	}
	word = strings.ToLower(word)
	allowed := min(length/3+1, max(length-1, 1))
	nearest, least := "", 2*allowed+2
	for _, candidate := range known {
		if gap := utf8.RuneCountInString(candidate) - length; max(gap, -gap) > allowed {
			continue
		}
		lower := strings.ToLower(candidate)
		score := 2 * levenshtein.ComputeDistance(word, lower)
		if lower == "" || !strings.HasPrefix(word, lower[:1]) {
			score++ // people seldom mistype the first letter
		}
		if score < least {
			nearest, least = candidate, score
		}
	}
	return nearest, nearest != ""
}

// Hint is the end of a message about word: `; did you mean "flour"?`, or nothing.
func Hint(word string, known []string) string {
	if nearest, ok := Nearest(word, known); ok {
		return "; did you mean " + strconv.Quote(nearest) + "?"
	}
	return ""
}

// HintOrList is Hint for a short list, which it spells out when no word is near.
func HintOrList(word string, known []string) string {
	if hint := Hint(word, known); hint != "" || len(known) == 0 {
		return hint
	}
	return "; expected " + QuotedOr(known)
}

// QuotedOr is Or with each word in quotes.
func QuotedOr(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = strconv.Quote(word)
	}
	return Or(quoted)
}

// Or joins alternatives: "a, b or c".
func Or(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
