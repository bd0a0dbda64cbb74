package formula

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/tickless/engine/decimal"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	numberToken
	nameToken
	symbolToken
	// A badToken is text that means nothing. It is an error once the parser reaches it.
	badToken
)

type token struct {
	kind       tokenKind
	text       string
	start, end int
}

// symbols are listed so that none comes after its own prefix.
var symbols = []string{"||", "&&", "==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "/", "^", "!", "(", ")", ","}

// scan returns the first token at or after offset.
func scan(text string, offset int) token {
	rest := strings.TrimLeftFunc(text[offset:], unicode.IsSpace)
	kind, length := classify(rest)
	start := len(text) - len(rest)
	return token{kind, rest[:length], start, start + length}
}

func classify(rest string) (tokenKind, int) {
	first, size := utf8.DecodeRuneInString(rest)
	switch {
	case rest == "":
		return endToken, 0
	case digits(rest) > 0 || first == '.' && digits(rest[1:]) > 0:
		// Letters and dots right after a number belong to its token: they are its unit, or part of one mistake.
		length := numeral(rest)
		return numberToken, length + prefixLength(rest[length:], func(r rune) bool { return continuesName(r) || r == '.' })
	case unicode.IsLetter(first):
		return nameToken, prefixLength(rest, continuesName)
	case strings.HasPrefix(rest, "**"):
		return badToken, 2
	}
	for _, symbol := range symbols {
		if strings.HasPrefix(rest, symbol) {
			return symbolToken, len(symbol)
		}
	}
	return badToken, size
}

// prefixLength is the length of the longest prefix of text whose letters all belong.
func prefixLength(text string, belongs func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, belongs))
}

func digits(text string) int {
	return prefixLength(text, func(r rune) bool { return r >= '0' && r <= '9' })
}

// numeral is the length of the number, without a unit, that text begins with.
func numeral(text string) int {
	end := digits(text)
	if end < len(text) && text[end] == '.' && digits(text[end+1:]) > 0 {
		end += 1 + digits(text[end+1:])
	}
	if end == 0 || end == len(text) || text[end] != 'e' && text[end] != 'E' {
		return end
	}
	exponent := end + 1
	if exponent < len(text) && (text[exponent] == '+' || text[exponent] == '-') {
		exponent++
	}
	if length := digits(text[exponent:]); length > 0 {
		return exponent + length
	}
	return end
}

var unitMillis = map[string]int64{"ms": 1, "s": 1000, "m": 60_000, "h": 3_600_000, "d": 86_400_000}

// literal is the value of a number, or of a duration such as 90m or 1h30m.
func literal(text string) (decimal.Decimal, error) {
	if numeral(text) == len(text) {
		return decimal.Parse(text)
	}
	millis := decimal.Zero
	for rest := text; rest != ""; {
		length := numeral(rest)
		unit := rest[length : length+prefixLength(rest[length:], unicode.IsLetter)]
		if length == 0 || unitMillis[unit] == 0 {
			return decimal.Zero, fmt.Errorf("%.40q is neither a number (12, 0.5, 1e400) nor a duration (250ms, 30s, 5m, 8h, 7d)", text)
		}
		count, err := decimal.Parse(rest[:length])
		if err != nil {
			return decimal.Zero, err
		}
		millis = millis.Add(count.Mul(decimal.FromInt(unitMillis[unit])))
		rest = rest[length+len(unit):]
	}
	seconds, _ := millis.Div(decimal.FromInt(unitMillis["s"]))
	return seconds, nil
}
