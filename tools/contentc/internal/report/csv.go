package report

import (
	"encoding/csv"
	"io"
	"strconv"

	"example.com/tickless/internal/design/bots"
	"example.com/tickless/internal/rules/csvcell"
)

func writeCSV(out io.Writer, journals []*bots.Journal) error {
	if _, err := io.WriteString(out, csvcell.ByteOrderMark); err != nil {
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

func cellText(text string) string { return csvcell.Text(plain(text)) }

func cellTime(seconds *float64) string {
	if seconds == nil {
		return ""
	}
	return strconv.FormatFloat(*seconds, 'f', -1, 64)
}
