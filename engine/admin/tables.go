package admin

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/rules/table"
	"example.com/tickless/internal/rules/tabledef"
)

// OpenTable is a table that has seats taken or chips in escrow.
type OpenTable struct {
	Code    string   `json:"code"`
	Kind    string   `json:"kind"`
	Players []string `json:"players"`
}

func (o *Operator) lobby(ctx context.Context) ([]record.Listing, error) {
	return o.store.Listings(ctx, record.Lobby, record.Tables.First(), record.Tables.Last())
}

// Tables lists the open ones, private or not.
func (o *Operator) Tables(ctx context.Context) (tables []OpenTable, err error) {
	rows, err := o.lobby(ctx)
	for _, row := range rows {
		listing, _ := journal.ReadListing(row.Body) // One that is damaged is listed by its code alone.
		open := OpenTable{Code: row.Key.Table().String(), Kind: listing.Kind}
		for _, player := range listing.Seated {
			open.Players = append(open.Players, player.String())
		}
		tables = append(tables, open)
	}
	return tables, err
}

// TableHistory is a table as any of its players could have seen it, with their numbers for names.
// An operator may play too, so it holds no hidden card and no secret move.
type TableHistory struct {
	Table  *table.TableView `json:"table"`
	Escrow int64            `json:"escrow,string"`
	Lines  []TableLine      `json:"lines"`
}

// TableLine is one revision of a table.
type TableLine struct {
	Revision int64     `json:"revision"`
	At       time.Time `json:"at"`
	What     string    `json:"what"`
	// Ended is the table after a round that this revision ended.
	Ended *table.TableView `json:"ended,omitzero"`
}

func findTable(code string) (record.TableID, error) {
	if id := record.ParseTableID(code); id != 0 {
		return id, nil
	}
	return 0, refuse(BadRequest, "%.80q is not a table's code, which has ten letters and digits", code)
}

func viewOf(t *journal.Table) *table.TableView {
	view := t.View(func(player table.Player) string { return record.PlayerID(player).String() })
	view.Code = t.ID.String()
	return view
}

// Table replays a table, and tells its last revisions.
func (o *Operator) Table(ctx context.Context, code string, limit int) (h TableHistory, err error) {
	id, err := findTable(code)
	if err != nil {
		return h, err
	}
	t, err := o.Contents.LoadTable(ctx, id)
	if err != nil {
		return h, ifMissing(id.Key(), err)
	}
	h.Table, h.Escrow = viewOf(t), t.Escrow()
	var inRound bool
	_, err = o.FollowTable(ctx, t.Head, func(r *audit.TableReplay, e *journal.TableEvent) {
		if e.Snapshot != nil || e.Revision < t.Revision-int64(limit) {
			return
		}
		line := TableLine{Revision: e.Revision, At: timeOf(e.At), What: describeAtTable(t.Rules(), &e.Event)}
		if r.State != nil {
			view, before := viewOf(r.State), inRound
			inRound = view.Phase != ""
			if before && !inRound {
				line.Ended = view
			}
		}
		if e.Revision > t.Revision-int64(limit) {
			h.Lines = append(h.Lines, line)
		}
	})
	return h, err
}

func describeAtTable(rules *registry.Table, e *table.Event) string {
	switch c := e.Command; e.Kind {
	case table.Commanded:
		if slices.ContainsFunc(rules.Moves, func(m tabledef.Move) bool { return c.Op == table.Move && m.ID == c.Target && m.Secret }) {
			return fmt.Sprintf("player %d: a secret move", e.Player)
		}
		return fmt.Sprintf("player %d: %s", e.Player, describeTableCommand(c))
	case table.Fired:
		return "its timer fired"
	case table.Resumed:
		return fmt.Sprintf("an outage of %v ended", time.Duration(e.Outage)*time.Millisecond)
	case table.Collected:
		return fmt.Sprintf("player %d took home what they were owed", e.Player)
	default:
		return "it was closed"
	}
}

func describeTableCommand(c table.Command) string {
	text := strings.TrimSpace(c.Op.String() + " " + c.Target)
	if c.Amount != table.NoAmount {
		text += fmt.Sprint(" ", c.Amount)
	}
	return text
}

// CloseTable voids a table's round, and has the servers send its chips home. It also mends a damaged table, from the journal.
func (o *Operator) CloseTable(ctx context.Context, by, code string) error {
	id, err := findTable(code)
	if err != nil {
		return err
	}
	return retry(ctx, func() error {
		now, err := o.Now(ctx)
		if err != nil {
			return err
		}
		t, err := o.Contents.LoadTable(ctx, id)
		damaged := errors.Is(err, journal.ErrDamaged)
		if damaged {
			t, err = o.rebuildTable(ctx, id)
		}
		if err != nil {
			return ifMissing(id.Key(), err)
		}
		if !t.Do(table.Event{Kind: table.Closed, At: now.At}) {
			if !damaged {
				return refuse(Refused, "table %s is closed already", id)
			}
			t.Snapshot(now.At)
		}
		return o.store.Amend(ctx, record.Amendment{Change: *t.TakeChange(t.Lease.Server), Audit: o.auditLine(by, "close-table", 0, id.String())})
	})
}

func (o *Operator) rebuildTable(ctx context.Context, id record.TableID) (*journal.Table, error) {
	stored, err := o.store.Load(ctx, id.Key())
	if err != nil {
		return nil, err
	}
	replay, err := o.FollowTable(ctx, stored.Head, nil)
	if err != nil {
		return nil, err
	}
	if replay.State == nil || replay.State.Revision != stored.Revision {
		return nil, audit.ErrCannotRebuild
	}
	replay.State.Stored(stored)
	return replay.State, nil
}
