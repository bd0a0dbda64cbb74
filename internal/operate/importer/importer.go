// Package importer brings in players from another system's JSON or JSON Lines.
// They are stored in many transactions but stay hidden, so that a server goes
// on meanwhile, and they all appear at once when the last record has passed.
package importer

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// MaxProblems is how many are reported before the import stops reading.
const MaxProblems = 50

// Store is what an import needs of a store.
type Store interface {
	// BeginImport first discards every import that has not finished.
	BeginImport(ctx context.Context) (record.ImportID, error)
	// Enrol adds hidden players at revision 0, and returns their origins. For a
	// key that is taken it returns the one there is, and for a handle that is
	// taken the zero Origin. It returns record.ErrConflict if the import has been discarded.
	Enrol(ctx context.Context, id record.ImportID, newcomers []record.Newcomer, now record.Millis) ([]record.Origin, error)
	// Commit is that of host.Store. It also reaches hidden players.
	Commit(ctx context.Context, batch []record.Commit) (conflicts []int, err error)
	// FinishImport shows the players, or returns record.ErrConflict as Enrol does.
	FinishImport(ctx context.Context, id record.ImportID, line record.AuditLine) error
	// DiscardImport removes the players, unless the import has finished.
	DiscardImport(ctx context.Context, id record.ImportID) error
	// Shared is that of host.Store.
	Shared() bool
	// Servers lists those that may be running.
	Servers(ctx context.Context) ([]record.ServerInfo, error)
}

// Import is one run over one file.
type Import struct {
	Store    Store
	Contents *journal.Contents
	Now      journal.Moment
	// By is the operator, and Source a name for the file.
	By, Source string
	// Fields maps one of ownFields or an entry's id to a path in the records.
	// Without any, the records have the shape that the manual gives.
	Fields map[string]string
	// PublicNames says that players saw each other's names in the other system. Otherwise those serve only to sign in.
	PublicNames bool
	// Check finds the problems, and keeps nothing.
	Check bool

	id      record.ImportID
	began   time.Time
	game    *core.Game
	waiting []arrival
	// latestPost is the last letter to everyone that came before these players.
	latestPost int64
	// found holds the Fields that some record has had.
	found    map[string]bool
	result   Result
	problems Problems
}

// Result counts the records.
type Result struct {
	Added int64 `json:"added"`
	// Known were imported before, and are left alone.
	Known int64 `json:"known"`
}

// Problem is a mistake in one record.
type Problem struct {
	// Record counts from 1, and Line is where it starts.
	Record, Line int64
	Field, Text  string
}

func (p Problem) Error() string {
	if p.Field != "" {
		p.Text = fmt.Sprintf("%.100q: %s", p.Field, p.Text)
	}
	return fmt.Sprintf("record %d (line %d): %s", p.Record, p.Line, p.Text)
}

// Problems is the error of an import that was refused for its records.
type Problems []Problem

func (p Problems) Error() string {
	var text strings.Builder
	text.WriteString("nothing was imported:")
	for _, problem := range p {
		text.WriteString("\n" + problem.Error())
	}
	if len(p) >= MaxProblems {
		text.WriteString("\nThe rest of the file was not read.")
	}
	return text.String()
}

// Run imports all of the records, or none.
func (im *Import) Run(ctx context.Context, source io.Reader) (result Result, err error) {
	im.began = time.Now()
	im.game, err = im.Contents.Game(ctx, len(im.Now.Eras))
	if err != nil {
		return result, err
	}
	im.latestPost, err = im.Contents.LatestPost(ctx)
	if err != nil {
		return result, err
	}
	if err := im.checkFields(); err != nil {
		return result, err
	}
	im.id, err = im.Store.BeginImport(ctx)
	if err != nil {
		return result, err
	}
	err = im.stage(ctx, source)
	if err == nil && !im.Check && im.result.Added > 0 {
		detail := fmt.Sprintf("%d %s from %s", im.result.Added, english.PluralWord(int(im.result.Added), "player", ""), im.Source)
		err = im.Store.FinishImport(ctx, im.id, record.AuditLine{At: im.Now.At, By: im.By, Action: "import", Detail: detail})
	}
	if errors.Is(err, record.ErrConflict) {
		err = errors.New("nothing was imported: another import has started, and only one can run at a time")
	}
	return im.result, errors.Join(err, im.Store.DiscardImport(context.WithoutCancel(ctx), im.id))
}

func (im *Import) stage(ctx context.Context, source io.Reader) error {
	for r, err := range records(source) {
		if problem, isProblem := errors.AsType[Problem](err); isProblem {
			im.problems = append(im.problems, problem)
		} else if err != nil {
			return err
		} else if a, sound := im.read(r); sound {
			im.waiting = append(im.waiting, a)
		}
		if len(im.problems) >= MaxProblems {
			break
		}
		if err := im.flushIfFull(ctx); err != nil {
			return err
		}
	}
	switch err := im.flush(ctx); {
	case err != nil:
		return err
	case len(im.problems) > 0:
		slices.SortStableFunc(im.problems, func(a, b Problem) int { return cmp.Compare(a.Record, b.Record) })
		return im.problems[:min(len(im.problems), MaxProblems)]
	case im.result == Result{}:
		return errors.New("nothing was imported: the file holds no records")
	}
	return im.checkFound()
}

func (im *Import) flush(ctx context.Context) error {
	arrivals := im.waiting
	im.waiting = im.waiting[:0]
	newcomers := make([]record.Newcomer, len(arrivals))
	for i := range arrivals {
		newcomers[i] = arrivals[i].Newcomer
	}
	origins, err := im.Store.Enrol(ctx, im.id, newcomers, im.Now.At)
	if err != nil {
		return err
	}
	var batch []record.Commit
	for i, origin := range origins {
		switch a := &arrivals[i]; {
		case origin.New:
			im.result.Added++
			batch = append(batch, record.Commit{*im.firstChange(origin.Player, a)})
		case origin.Player == 0:
			im.complainOfTaken(a)
		case origin.Import == im.id:
			im.complain(a.place, im.path(idField), "an earlier record has this id")
		case origin.Content != a.Content:
			im.complain(a.place, im.path(idField), fmt.Sprintf("it was imported before with other values, as player %s", origin.Player))
		default:
			im.result.Known++
		}
	}
	if len(im.problems) > 0 || im.Check || len(batch) == 0 {
		return nil
	}
	conflicts, err := im.Store.Commit(ctx, batch)
	if len(conflicts) > 0 {
		return record.ErrConflict
	}
	return err
}

func (im *Import) firstChange(id record.PlayerID, a *arrival) *record.Change {
	p := im.Contents.Blank(id, record.Stored{})
	p.Era, p.Passed = len(im.Now.Eras), len(im.Now.Eras)
	p.Replace(a.state)
	event := p.Event(journal.Imported)
	event.By, event.Note, event.Save = im.By, "import:"+a.id, p.Save()
	p.Note(event, im.Now)
	p.SkipEarlierPost(im.latestPost, im.Now)
	return p.TakeChange()
}

func (im *Import) complain(at place, field, text string) {
	im.problems = append(im.problems, Problem{Record: at.record, Line: at.line, Field: field, Text: text})
}

func newSeed() (seed core.Seed) {
	_, _ = rand.Read(seed[:]) // never fails
	return seed
}
