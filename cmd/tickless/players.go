package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/record"
)

// subject is the player that a command is about.
type subject struct {
	Player string `arg:"" help:"The player's number, name:NAME or import:ID."`

	id record.PlayerID
}

// AfterApply is called by kong before Run.
func (s *subject) AfterApply(ctx context.Context, d *desk) (err error) {
	s.id, err = d.Find(ctx, s.Player)
	return err
}

type showCommand struct {
	subject
	format
}

// Run shows a player.
func (c *showCommand) Run(ctx context.Context, d *desk) error {
	s, err := d.Show(ctx, c.id)
	return c.print(s, err, func() error {
		presence := "away"
		if s.Playing {
			presence = "playing"
		}
		if s.Stranded {
			presence += ", stranded by a migration"
		}
		say("Player %s at revision %d, under version %d, %s, after %v of game time.",
			s.Player, s.Revision, s.Content, presence, (time.Duration(s.GameTime) * time.Millisecond).Round(time.Second))
		if s.Guild != nil {
			say("They are %s of guild %s, %q.", s.Guild.Role, s.Guild.About.Code, s.Guild.About.Name)
		}
		var rows [][]any
		for _, h := range s.Holdings {
			rows = append(rows, []any{h.ID, h.Kind, h.Amount, h.Note})
		}
		for _, letter := range s.Letters {
			rows = append(rows, []any{letter.Number, "letter", fmt.Sprintf("%.60q", letter.Text)})
		}
		return table(rows)
	})
}

type historyCommand struct {
	subject
	format
	Last   uint32 `default:"50" help:"How many revisions to show."`
	Before uint32 `placeholder:"REVISION" help:"End before this revision."`
	Match  string `env:"-" placeholder:"WORDS" help:"Show only the revisions that have all these words."`
	Fold   bool   `help:"Show each run of the same command as one line."`
}

// Run shows a player's history.
func (c *historyCommand) Run(ctx context.Context, d *desk) error {
	h, err := d.SearchHistory(ctx, c.id, admin.HistoryQuery{Before: int64(c.Before), Limit: int(min(c.Last, 1<<30)), Match: c.Match, Fold: c.Fold})
	return c.print(h, err, func() error {
		if h.Pruned > 0 {
			say("Revisions up to %d have been pruned, and count in the totals.", h.Pruned)
		}
		for _, line := range h.Lines {
			showChanges("meanwhile: ", line.Before)
			say("%6d  %s  %s", line.Revision, when(line.At), headline(&line))
			showChanges("", line.Changes)
		}
		say("Totals by cause:")
		showChanges("", h.Totals)
		if slices.ContainsFunc(h.Totals, func(c admin.Change) bool { return c.Estimated }) {
			say("Play from before the engine's arithmetic changed is estimated under today's rules, and a correction makes up any difference.")
		}
		return nil
	})
}

func headline(line *admin.Line) string {
	text := line.Kind + " " + line.What
	if line.First != 0 {
		text += fmt.Sprintf(" (since revision %d)", line.First)
	}
	if line.By != "" {
		text += " by " + line.By
	}
	return strings.Join(strings.Fields(text+" "+line.Note+" "+line.Problem), " ")
}

func showChanges(label string, changes []admin.Change) {
	for _, change := range changes {
		say("%10s%s%v", "", label, change)
	}
}

type restoreCommand struct {
	subject
	format
	Revision int64     `xor:"moment" required:"" env:"-" placeholder:"N" help:"Go back to just after this revision."`
	At       time.Time `xor:"moment" required:"" env:"-" placeholder:"TIME" help:"Go back to this time, as in 2030-01-31T12:00:00Z."`
	Mend     bool      `xor:"moment" required:"" env:"-" help:"Go to the present, as the journal gives it. This mends a damaged save."`
	Note     string    `help:"The reason, for the history."`
}

// Run restores a player.
func (c *restoreCommand) Run(ctx context.Context, d *desk) error {
	if c.Mend {
		c.At = time.Now()
	}
	restored, err := d.Restore(ctx, d.by, c.id, admin.Restore{Revision: c.Revision, At: c.At, Note: c.Note})
	return c.print(restored, err, func() error {
		say("Restored to revision %d, as revision %d.", restored.From, restored.Revision)
		if restored.Estimated {
			say("That state is an estimate: the random outcomes from before the engine's arithmetic changed were drawn anew.")
		}
		for _, gift := range restored.Kept {
			say("Kept %s", gift)
		}
		for _, gift := range restored.Unplaced {
			say("Could not keep %s", gift)
		}
		return nil
	})
}

type tokenCommand struct{ subject }

// Run prints a new token.
func (c *tokenCommand) Run(ctx context.Context, d *desk) error {
	token, err := d.NewToken(ctx, d.by, c.id)
	return sayUnless(err, "%s", token)
}

type exportCommand struct{ subject }

// Run prints a player.
func (c *exportCommand) Run(ctx context.Context, d *desk) error {
	out := bufio.NewWriter(os.Stdout)
	return errors.Join(d.Export(ctx, d.by, c.id, out), out.Flush())
}

type eraseCommand struct {
	subject
	Yes bool `required:"" env:"-" help:"Confirm it: only a backup can bring them back."`
}

// Run erases a player.
func (c *eraseCommand) Run(ctx context.Context, d *desk) error {
	if !c.Yes {
		return errors.New("confirm it with --yes")
	}
	return sayUnless(d.Erase(ctx, d.by, c.id), "Player %s is erased.", c.id)
}
