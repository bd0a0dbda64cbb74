package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	shared "example.com/tickless/internal/rules/table"
)

type listTablesCommand struct{ format }

// Run lists the open tables.
func (c *listTablesCommand) Run(ctx context.Context, d *desk) error {
	open, err := d.Tables(ctx)
	return c.print(open, err, func() error {
		rows := [][]any{{"code", "kind", "players"}}
		for _, t := range open {
			rows = append(rows, []any{t.Code, t.Kind, strings.Join(t.Players, " ")})
		}
		return table(rows)
	})
}

type seatsCommand struct {
	subject
	format
}

// Run lists a player's seats.
func (c *seatsCommand) Run(ctx context.Context, d *desk) error {
	seats, err := d.Seats(ctx, c.id)
	return c.print(seats, err, func() error {
		rows := [][]any{{"code", "kind", "seat", "stack"}}
		for _, s := range seats {
			rows = append(rows, []any{s.Table, s.Kind, s.Seat, s.Stack})
		}
		return table(rows)
	})
}

type showTableCommand struct {
	format
	Code string `arg:"" help:"The table's code."`
	Last uint32 `default:"50" help:"How many revisions to show."`
}

// Run shows a table's history.
func (c *showTableCommand) Run(ctx context.Context, d *desk) error {
	h, err := d.Table(ctx, c.Code, int(min(c.Last, 1<<30)))
	return c.print(h, err, func() error {
		for _, line := range h.Lines {
			say("%6d  %s  %s", line.Revision, when(line.At), line.What)
			if line.Ended != nil {
				showTable(line.Ended)
			}
		}
		say("Table %s (%s) is %s, at round %d, with %s in escrow.", h.Table.Code, h.Table.Kind, h.Table.Status, h.Table.Round, count(h.Escrow, "chip"))
		showTable(h.Table)
		return nil
	})
}

func showTable(view *shared.TableView) {
	if cards := faceUp(view.Shown); cards != "" {
		say("%10s%s", "", cards)
	}
	for _, seat := range slices.Concat(view.Seats, view.Departed) {
		text := fmt.Sprintf("seat %d, player %s: stack %v %s", seat.Seat, seat.Name, seat.Stack, faceUp(seat.Shown))
		say("%10s%s", "", strings.TrimSpace(text))
	}
	for _, result := range view.Results {
		say("%10s%s", "", strings.TrimSpace(fmt.Sprintf("seat %d %s %v %s", result.Seat, result.What, result.Amount, result.Of)))
	}
}

func faceUp(shown *shared.Shown) string {
	var zones []string
	if shown != nil {
		for _, zone := range slices.Sorted(maps.Keys(shown.Cards)) {
			if cards := strings.TrimSpace(strings.Join(shown.Cards[zone], " ")); cards != "" {
				zones = append(zones, "["+zone+": "+cards+"]")
			}
		}
	}
	return strings.Join(zones, " ")
}

type closeTableCommand struct {
	Code string `arg:"" help:"The table's code."`
}

// Run closes a table.
func (c *closeTableCommand) Run(ctx context.Context, d *desk) error {
	return sayUnless(d.CloseTable(ctx, d.by, c.Code), "The table is closed. A running server sends its chips home within seconds.")
}
