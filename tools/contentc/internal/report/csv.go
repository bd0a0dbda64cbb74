package report

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/tickless/internal/design/bots"
)

// byteOrderMark is how Excel knows UTF-8.
const byteOrderMark = "\uFEFF"

func writeCSV(out io.Writer, journals []*bots.Journal) error {
	if _, err := io.WriteString(out, byteOrderMark); err != nil {
		return err
	}
	rows := [][]string{{"bot", "habit", "seed", "id", "name", "kind", "reached", "unlocked", "bought", "final", "neverWorthBuying", "payback", "note"}}
	for _, j := range journals {
		for _, e := range entries(j) {
			rows = append(rows, []string{
				j.Strategy.String(), j.Habit.String(), strconv.FormatUint(j.Seed, 10), cellText(e.ID), cellText(e.Name), e.Kind,
				cellTime(e.Reached), cellTime(e.Unlocked), e.Bought.String(), e.Final.String(), strconv.FormatBool(e.NeverWorthBuying), e.Payback, e.Note,
			})
		}
	}
	return csv.NewWriter(out).WriteAll(rows)
}

// cellText keeps a spreadsheet from taking a name for a formula or a number. A spreadsheet that splits cells
// at semicolons may ignore quotes, so the text after each semicolon is guarded too.
func cellText(text string) string {
	parts := strings.Split(plain(text), ";")
	for i, part := range parts {
		first, _ := utf8.DecodeRuneInString(strings.TrimSpace(part))
		if strings.ContainsRune(`=+-@"`, first) || i == 0 && part != "" && !unicode.IsLetter(first) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

func cellTime(seconds *float64) string {
	if seconds == nil {
		return ""
	}
	return strconv.FormatFloat(*seconds, 'f', -1, 64)
}
