package tables

import (
	"errors"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/turns"
	"example.com/tickless/internal/rules/table"
)

// MaxPerPlayer is how many tables a player may sit at.
const MaxPerPlayer = 8

type command struct {
	table.Command
	tables *Tables
	// at is 0 for a command that opens a table.
	at record.TableID
}

// Command addresses a player's command to a table.
func (ts *Tables) Command(at record.TableID, c table.Command) turns.Command {
	return &command{c, ts, at}
}

// Matches implements turns.Command.
func (c *command) Matches(e *journal.Event) bool {
	return e.Kind == journal.Tabled && brief(e.AtTable.Command) == brief(c.Command) && (c.Op == table.Open || e.AtTable.Table == c.at)
}

func brief(c table.Command) table.Command {
	c.Target = journal.Brief(c.Target)
	return c
}

// Apply implements turns.Command.
func (c *command) Apply(loop *turns.Loop, p *journal.Player, id record.ID) (*journal.Event, error) {
	now, event := c.tables.Now(), p.Event(journal.Tabled)
	at := &journal.AtTable{Table: c.at, Command: brief(c.Command)}
	t, refusal, err := c.hold(loop, p, now)
	if err != nil {
		return nil, err
	}
	if refusal == core.Accepted {
		at.Table = t.state.ID
		at.Transfer, refusal = t.state.Play(p, c.Command, now.At)
		if refusal != core.Accepted && c.Op == table.Open {
			at.Table, t.state, t.Missing = 0, nil, true
		}
		// A refusal is stored for good, so it must not rest on a stale table.
		if err := c.tables.Confirm(t.Log()); err != nil {
			return nil, err
		}
	}
	event.ID, event.AtTable, event.Result.Refusal = id, at, refusal
	p.Write(&event)
	if refusal == core.Accepted {
		t.state.Collect(p, now)
	}
	return &event, nil
}

// hold gets the table, unless the command is refused without it.
func (c *command) hold(loop *turns.Loop, p *journal.Player, now journal.Moment) (*liveTable, core.Refusal, error) {
	if c.Op == table.Open || c.Op == table.Join {
		if others := c.tables.lobby.tablesOf(p.ID); len(others) >= MaxPerPlayer && !slices.Contains(others, c.at) {
			return nil, core.TooMany, nil
		}
	}
	switch {
	case c.Op == table.Open:
		return c.open(loop, p, now)
	case c.at.Key() == 0:
		return nil, core.NoTable, nil
	}
	t, err := c.tables.set.Hold(loop, c.at.Key(), now)
	if err == nil && t.Missing {
		return nil, core.NoTable, nil
	}
	return t, core.Accepted, err
}

func (c *command) open(loop *turns.Loop, p *journal.Player, now journal.Moment) (*liveTable, core.Refusal, error) {
	ts, rules := c.tables, p.Game().Registry().Table(c.Target)
	switch {
	case rules == nil:
		return nil, core.UnknownTarget, nil
	case p.Era < p.Passed:
		return nil, core.Locked, nil // They are stranded under content that serves no more.
	}
	seed, seedErr := ts.NewSeed()
	code, codeErr := ts.NewSeed()
	if err := errors.Join(seedErr, codeErr); err != nil {
		return nil, core.Accepted, err
	}
	id := record.NewTableID(code[:])
	t, err := ts.set.Take(loop, id.Key())
	if err != nil {
		return nil, core.Accepted, record.ErrConflict // The code is taken, as the commit would find too.
	}
	t.state = ts.Contents.OpenTable(id, p.Era, table.New(rules, table.Seed(seed), c.Private, now.At))
	t.lapsing, t.eras = t.lapsed, p.Era
	return t, core.Accepted, nil
}
