package admin

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/live/inbox"
	"example.com/tickless/internal/rules/guild"
)

// Find resolves a player's number, "name:" and their name, or "import:" and the id that they had in another system.
func (o *Operator) Find(ctx context.Context, name string) (record.PlayerID, error) {
	name = strings.TrimSpace(name)
	if typed, named := strings.CutPrefix(name, "name:"); named {
		return o.findByName(ctx, typed)
	}
	if id, imported := strings.CutPrefix(name, "import:"); imported {
		origin, err := o.store.Origin(ctx, sha256.Sum256([]byte(id)))
		if errors.Is(err, record.ErrNotFound) {
			return 0, refuse(NotFound, "no player was imported with the id %.80q", id)
		}
		return origin.Player, err
	}
	number, err := strconv.ParseInt(name, 10, 64)
	if err != nil || number < 1 {
		return 0, refuse(BadRequest, "%.80q is not a player: give their number, name: and their name, or import: and the id that they were imported with", name)
	}
	return record.PlayerID(number), nil
}

// Standing is a player as of now.
type Standing struct {
	Player   record.PlayerID `json:"player,string"`
	Revision int64           `json:"revision"`
	At       time.Time       `json:"at"`
	Playing  bool            `json:"playing"`
	// Content is the number of the version that they are under, or 0 if they have not begun.
	Content int `json:"content"`
	// Stranded says that a migration faulted, which keeps them from the newest version.
	Stranded bool `json:"stranded"`
	// GameTime is in milliseconds.
	GameTime int64     `json:"gameTime"`
	Holdings []Holding `json:"holdings"`
	// Scores are by leaderboard, in its latest period.
	Scores map[string]decimal.Decimal `json:"scores,omitempty"`
	// Letters are those that wait in their inbox.
	Letters []inbox.Letter `json:"letters,omitempty"`
	// Guild is the one that they are in or have applied to, as they see it but without names.
	Guild *guild.GuildView `json:"guild,omitzero"`

	// inView holds the ids that the game shows the player.
	inView map[string]bool
}

// Show changes nothing, and tells no secret.
func (o *Operator) Show(ctx context.Context, player record.PlayerID) (s Standing, err error) {
	now, err := o.Now(ctx)
	if err != nil {
		return s, err
	}
	p, err := o.Contents.Load(ctx, player)
	if err != nil {
		return s, ifMissing(player.Key(), err)
	}
	s = Standing{Player: player, Revision: p.Revision, At: timeOf(now.At)}
	if p.Player == nil {
		return s, nil
	}
	if err := catchUp(ctx, p, now); err != nil {
		return s, err
	}
	s.Playing, s.Content, s.Stranded, s.GameTime = !p.Absent(), p.Era, p.Passed > p.Era, p.Clock()
	s.Scores = p.Tally.Scores(p.Now())
	s.Letters, err = inbox.List(ctx, p, math.MaxInt)
	if err != nil {
		return s, err
	}
	s.Guild, err = o.guildOf(ctx, p, now)
	if err != nil {
		return s, err
	}
	entries := p.Game().Registry().Entries
	s.inView = map[string]bool{}
	for i := range entries {
		s.inView[entries[i].ID] = p.Player.Standing(i).Shown
	}
	s.Holdings = holdingsOf(p.Player)
	return s, nil
}

// Verifier returns an auditor that also finds an account which cannot be read.
func (o *Operator) Verifier() *audit.Auditor {
	return &audit.Auditor{Store: o.store, Contents: o.Contents, Also: func(ctx context.Context, player record.PlayerID) error {
		stored, err := o.store.Account(ctx, player)
		if err != nil {
			return fmt.Errorf("player %s: %w", player, err)
		}
		if _, err := account.Reread(stored); err != nil {
			return fmt.Errorf("%w: their account cannot be read: %w", journal.ErrDamaged, err)
		}
		return nil
	}}
}

// Verify replays a player, and checks that this gives their stored state and that their account can be read.
func (o *Operator) Verify(ctx context.Context, player record.PlayerID) (audit.Verdict, error) {
	verdict, err := o.Verifier().Verify(ctx, player.Key())
	return verdict, ifMissing(player.Key(), err)
}

// checkExists keeps an empty list from passing for that of a player.
func (o *Operator) checkExists(ctx context.Context, player record.PlayerID) error {
	_, err := o.store.Load(ctx, player.Key())
	return ifMissing(player.Key(), err)
}
