package stats

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"time"

	"example.com/tickless/internal/history/activity"
	"example.com/tickless/internal/rules/csvcell"
)

// Table is a reading as rows, of which the first names the columns. A cell that is a string is text, and nil is empty.
type Table interface {
	Rows(row func(cells ...any)) error
}

// WriteCSV writes a table for a spreadsheet, in which text stays text.
func WriteCSV(to io.Writer, table Table) error {
	if _, err := io.WriteString(to, csvcell.ByteOrderMark); err != nil {
		return err
	}
	out := csv.NewWriter(to)
	var line []string
	err := table.Rows(func(cells ...any) {
		line = line[:0]
		for _, cell := range cells {
			switch cell := cell.(type) {
			case nil:
				line = append(line, "")
			case string:
				line = append(line, csvcell.Text(cell))
			default:
				line = append(line, fmt.Sprint(cell))
			}
		}
		_ = out.Write(line) // The writer keeps its error.
	})
	if err != nil {
		return err
	}
	out.Flush()
	return out.Error()
}

// figure is a number or a time that has been written out, and so is no text to be guarded.
type figure string

func optional(count *int64) any {
	if count == nil {
		return nil
	}
	return *count
}

// Rows implements Table.
func (p *Players) Rows(row func(...any)) error {
	row("day", "new", "active", "mostOnline", "back1", "back7", "back30")
	for _, d := range p.Days {
		row(d.Day, d.New, d.Active, d.MostOnline, optional(d.Back1), optional(d.Back7), optional(d.Back30))
	}
	return nil
}

// Rows implements Table.
func (o *Online) Rows(row func(...any)) error {
	row("time", "online")
	for i, online := range o.Counts {
		row(figure(o.From.Add(time.Duration(int64(i)*o.Step)*time.Second).Format(time.RFC3339)), online)
	}
	return nil
}

// Rows implements Table. The start is the first milestone.
func (p *Progress) Rows(row func(...any)) error {
	header := []any{"id", "name", "kind", "reached", "share", "stopped", "p10", "p25", "median", "p75", "p90"}
	for _, bot := range p.Bots {
		header = append(header, bot.Bot+"/"+bot.Habit)
	}
	row(header...)
	first := Milestone{Entry: Entry{Kind: "start"}, Reached: p.Players, Stopped: p.Stopped, Bots: make([]*float64, len(p.Bots))}
	for _, m := range append([]Milestone{first}, p.Milestones...) {
		share := figure(strconv.FormatFloat(float64(m.Reached)/float64(max(p.Players, 1)), 'f', 4, 64))
		cells := append(make([]any, 0, len(header)), m.ID, m.Name, m.Kind, m.Reached, share, m.Stopped)
		if s := m.Seconds; s != nil {
			cells = append(cells, s.P10, s.P25, s.Median, s.P75, s.P90)
		} else {
			cells = append(cells, nil, nil, nil, nil, nil)
		}
		for _, seconds := range m.Bots {
			if seconds == nil {
				cells = append(cells, nil)
			} else {
				cells = append(cells, figure(strconv.FormatFloat(*seconds, 'f', -1, 64)))
			}
		}
		row(cells...)
	}
	return nil
}

// Rows implements Table.
func (e *Economy) Rows(row func(...any)) error {
	row("id", "name", "kind", "sources", "sinks")
	for _, q := range e.Quantities {
		row(q.ID, q.Name, q.Kind, q.Sources, q.Sinks)
	}
	return nil
}

var flowColumns = []any{"day", "id", "name", "direction", "cause", "amount"}

func direction(sink bool) string {
	if sink {
		return "sink"
	}
	return "source"
}

// Rows implements Table.
func (f *Flows) Rows(row func(...any)) error {
	row(flowColumns...)
	for i, day := range f.Days {
		for _, c := range f.Causes {
			if !c.Amounts[i].IsZero() {
				row(day, f.Quantity.ID, f.Quantity.Name, direction(c.Sink), c.Cause, c.Amounts[i])
			}
		}
	}
	return nil
}

// allFlows reads one day at a time, since a long period of a large game has millions of rows.
type allFlows struct {
	*reading
	entries map[string]Entry
}

// AllFlows returns the rows of Flows for all quantities together, by day. It reads them as they are asked for.
func (s *Statistics) AllFlows(ctx context.Context, period Period) (Table, error) {
	r, err := s.read(ctx, period)
	if err != nil {
		return nil, err
	}
	_, entries, err := r.entries(isQuantity)
	all := allFlows{r, map[string]Entry{}}
	for _, entry := range entries {
		all.entries[entry.origin] = entry
	}
	return all, err
}

func (a allFlows) Rows(row func(...any)) (err error) {
	row(flowColumns...)
	oneDay := *a.reading
	for day := a.first; day <= a.last; day++ {
		oneDay.first, oneDay.last = day, day
		date := figure(Date(day).String())
		for part := int64(0); part < flowParts && err == nil; part++ {
			err = oneDay.eachFlow(part, func(_ activity.Day, origin []byte, sums []causeSum) {
				entry, known := a.entries[string(origin)]
				if !known {
					entry = removed(string(origin))
				}
				for _, sum := range sums {
					row(date, entry.ID, entry.Name, direction(sum.amount.Sign() < 0), sum.cause, sum.amount.Abs())
				}
			})
		}
	}
	return err
}

// Rows implements Table, with the faults.
func (h *Health) Rows(row func(...any)) error {
	row("path", "formula", "part", "count", "first", "last")
	for _, f := range h.Faults {
		row(f.Path, f.Formula, f.Part, f.Count, f.First, f.Last)
	}
	return nil
}
