package admin

import (
	"context"
	"io"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// Export writes all that is kept about a player as one JSON object, without their seed or tokens.
func (o *Operator) Export(ctx context.Context, by string, player record.PlayerID, out io.Writer) error {
	return o.export(ctx, player, out, func(*Standing) (censor, error) { return nil, o.Record(ctx, by, "export", player, "") })
}

// ExportOwn is Export for the player's own eyes. It also leaves out what the
// game keeps out of their view, and the names and notes of operators.
func (o *Operator) ExportOwn(ctx context.Context, player record.PlayerID, out io.Writer) error {
	return o.export(ctx, player, out, func(s *Standing) (censor, error) {
		s.Holdings = slices.DeleteFunc(s.Holdings, func(h Holding) bool { return !s.inView[h.ID] })
		return func(id string) bool { return !s.inView[id] }, nil
	})
}

// censor says which quantities a reader may not see. It is nil for an operator.
type censor func(id string) bool

func (c censor) changes(changes []Change) []Change {
	return slices.DeleteFunc(changes, func(change Change) bool { return c != nil && c(change.Quantity) })
}

func (c censor) line(line Line) Line {
	if c != nil {
		line.By, line.Note, line.Problem, line.Before, line.Changes = "", "", "", c.changes(line.Before), c.changes(line.Changes)
	}
	return line
}

// told is line, but tells a player which move they made. An operator may be playing against them.
func (c censor) told(line Line, e *journal.Event) Line {
	if c != nil && e.Kind == journal.Tabled {
		line.What = describeOwnTabled(e)
	}
	return c.line(line)
}

// seats leaves out hidden cards for an operator, who may play too.
func (c censor) seats(seats []Seat) []Seat {
	for i := 0; c == nil && i < len(seats); i++ {
		seats[i].Own = nil
	}
	return seats
}

// export calls begin before it writes anything.
func (o *Operator) export(ctx context.Context, player record.PlayerID, out io.Writer, begin func(*Standing) (censor, error)) error {
	standing, err := o.Show(ctx, player)
	if err != nil {
		return err
	}
	profile, err := o.Account(ctx, player)
	if err != nil {
		return err
	}
	head, err := o.Head(ctx, player.Key())
	if err != nil {
		return ifMissing(player.Key(), err)
	}
	grants, err := o.grantsTo(ctx, player)
	if err != nil {
		return err
	}
	seats, err := o.seatsOf(ctx, player)
	if err != nil {
		return err
	}
	remembered, err := o.Statistics(nil).Remembered(ctx, player)
	if err != nil {
		return err
	}
	censor, err := begin(&standing)
	if err != nil {
		return err
	}
	if censor != nil {
		remembered.Milestones = slices.DeleteFunc(remembered.Milestones, censor)
	}
	for i := range grants {
		grants[i] = censor.line(grants[i])
	}
	encoder := jsontext.NewEncoder(out, jsontext.WithIndent("  "))
	write := func(values ...any) (err error) {
		for i := 0; i < len(values) && err == nil; i++ {
			if token, isToken := values[i].(jsontext.Token); isToken {
				err = encoder.WriteToken(token)
			} else {
				err = json.MarshalEncode(encoder, values[i])
			}
		}
		return err
	}
	if err := write(jsontext.BeginObject, "account", profile, "state", standing, "seats", censor.seats(seats), "grants", grants, "history", jsontext.BeginArray); err != nil {
		return err
	}
	h, err := o.tell(ctx, head, 0, head.Revision, func(line Line, e *journal.Event) error { return write(censor.told(line, e)) })
	if err != nil {
		return err
	}
	return write(jsontext.EndArray, "pruned", h.Pruned, "totals", censor.changes(h.Totals), "statistics", remembered, jsontext.EndObject)
}

func (o *Operator) grantsTo(ctx context.Context, player record.PlayerID) (lines []Line, err error) {
	grants, err := o.store.Grants(ctx, player)
	for i := 0; i < len(grants) && err == nil; i++ {
		if len(grants[i].Body) == 0 {
			continue // Only its key was salvaged.
		}
		var event journal.Event
		event, err = journal.ReadEvent(record.Entry{Revision: grants[i].Revision, Body: grants[i].Body})
		lines = append(lines, lineOf(&event))
	}
	return lines, err
}
