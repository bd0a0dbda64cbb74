package spreadsheet

import (
	"regexp"
	"strings"

	"example.com/tickless/engine/decimal"
)

// numerals match a number by its decimal mark: sign, whole part, fraction, exponent and percent sign.
var numerals = map[string]*regexp.Regexp{".": numeral(`\.`, ","), ",": numeral(",", `\.`)}

func numeral(mark, grouper string) *regexp.Regexp {
	const space = `\x{20}\x{a0}\x{202f}\x{2009}`
	group := `[` + grouper + space + `'’]`
	whole := `\d*|[1-9]\d{0,2}(?:` + group + `\d{3})+|[1-9]\d?(?:` + grouper + `\d\d)+` + grouper + `\d{3}`
	return regexp.MustCompile(`^([-+−]?)(` + whole + `)(?:` + mark + `(\d*))?([eE][-+]?\d+)?([` + space + `]?%)?$`)
}

// readNumber returns a number in JSON's syntax, or "" if the text is none with that decimal mark.
func readNumber(text, mark string) string {
	parts := numerals[mark].FindStringSubmatch(text)
	if parts == nil || parts[2]+parts[3] == "" {
		return ""
	}
	digits := strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, parts[2])
	if parts[4] != "" && digits != parts[2] {
		return "" // nothing that groups digits has an exponent
	}
	number, err := decimal.Parse(strings.Replace(parts[1], "−", "-", 1) + digits + "." + parts[3] + "0" + parts[4])
	if err != nil {
		return ""
	}
	if parts[5] != "" {
		number = number.Shift(-2)
	}
	return number.String()
}

// inferMark is the decimal mark that the file's numbers show, unless they show both or neither.
func (g *grid) inferMark(columns []Column) string {
	shown := map[string]bool{}
	for i, column := range columns {
		for _, rec := range g.records {
			if text := rec.at(g.places[i]).text; column.Type&Number != 0 && strings.ContainsAny(text, ".,") {
				point, comma := readNumber(text, ".") != "", readNumber(text, ",") != ""
				shown["."], shown[","] = shown["."] || point && !comma, shown[","] || comma && !point
			}
		}
	}
	switch {
	case shown["."] == shown[","]:
		return ""
	case shown["."]:
		return "."
	default:
		return ","
	}
}
