package backup

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/record"
)

// carrier takes from one later database what going back must not undo.
//
// The two may have parted ways, as after a database was lost or restored as it was. No clock orders them.
// Accounts go by their versions. For bans and keys the later database is believed, unless only the draft has an audit line on the matter.
type carrier struct {
	*draft
	later         *source
	laterOperator *admin.Operator
	// laterDid and draftDid hold the matters on which that side has audit lines that the other lacks.
	laterDid, draftDid map[matter]bool
	// bannedSince holds the last word of those audit lines on each player's ban, and hiddenSince on their name.
	bannedSince, hiddenSince map[record.PlayerID]bool
	// grantsSince counts, for each player, the audit lines of grants that the draft lacked.
	grantsSince map[record.PlayerID]int
	// importedUpTo holds the revision of the later database from which an imported player has been started.
	importedUpTo map[record.PlayerID]int64
	// displaced holds the players who have lost a name or an identity to another.
	displaced map[record.PlayerID]record.PlayerID
}

// matter is what audit lines are about: a player's ban, name or erasure, a key, or a ruling.
type matter struct {
	action string
	player record.PlayerID
	key    string
}

func matterOf(line record.AuditLine) matter {
	switch line.Action {
	case admin.LoggedBan, admin.LoggedUnban:
		return matter{action: admin.LoggedBan, player: line.Player}
	case admin.LoggedErase:
		return matter{action: admin.LoggedErase, player: line.Player}
	case admin.LoggedAddKey, admin.LoggedRemoveKey:
		name, _, _ := strings.Cut(line.Detail, " ")
		return matter{key: name}
	}
	return moderationMatter(line)
}

// gatherContent keeps every registry, since a grant may have been made under it, and takes sound ones for damaged ones.
func (d *draft) gatherContent(ctx context.Context, sources []*source) error {
	defer d.renewOperator()
	for _, s := range sources {
		hashes, err := s.Registries(ctx)
		for i := 0; i < len(hashes) && err == nil; i++ {
			err = d.gatherRegistry(ctx, s, hashes[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *draft) gatherRegistry(ctx context.Context, from *source, hash record.Digest) error {
	if _, err := d.Registry(ctx, hash); err == nil && len(d.report.Damage) == 0 {
		return nil
	}
	if game, err := registryOf(ctx, from.Copy, hash); err != nil || game == nil {
		return err
	}
	encoded, err := from.Registry(ctx, hash)
	if err != nil {
		return err
	}
	return d.PutRegistry(ctx, hash, encoded)
}

func (d *draft) carryFromAll(ctx context.Context, sources []*source) error {
	for _, s := range sources {
		for _, damage := range s.Damage {
			d.report.note("%s is damaged: %s", s.name, damage)
		}
		later := admin.New(admin.Config{Store: s.Store})
		c := &carrier{
			draft: d, later: s, laterOperator: later,
			bannedSince: map[record.PlayerID]bool{}, grantsSince: map[record.PlayerID]int{}, importedUpTo: map[record.PlayerID]int64{},
			laterDid: map[matter]bool{}, draftDid: map[matter]bool{}, displaced: map[record.PlayerID]record.PlayerID{}, hiddenSince: map[record.PlayerID]bool{},
		}
		for _, carry := range []func(context.Context) error{c.auditLog, c.erasures, c.accounts, c.mailings, c.origins, c.grants, c.bansOfLostAccounts, c.keys, c.rulings} {
			if err := carry(ctx); err != nil {
				return fmt.Errorf("from %s: %w", s.name, err)
			}
		}
	}
	for _, player := range d.badAccounts {
		d.report.note("player %s may need a token or a recovery code, since no sound account of theirs was found", player)
	}
	return nil
}

// auditLog adds to the draft's log those that it lacks. An audit line is known by all but its detail, which an erasure blanks.
func (c *carrier) auditLog(ctx context.Context) error {
	type sameness struct {
		matter
		at         record.Millis
		by, action string
		player     record.PlayerID
	}
	of := func(d record.AuditLine) sameness { return sameness{matterOf(d), d.At, d.By, d.Action, d.Player} }
	unmatched := map[sameness]int{}
	err := c.EachAuditLine(ctx, func(d record.AuditLine) error {
		unmatched[of(d)]++
		return nil
	})
	if err != nil {
		return err
	}
	err = c.later.EachAuditLine(ctx, func(d record.AuditLine) error {
		if unmatched[of(d)] > 0 {
			unmatched[of(d)]--
			return nil
		}
		c.laterDid[matterOf(d)] = true
		switch d.Action {
		case admin.LoggedHideName, admin.LoggedShowName:
			c.hiddenSince[d.Player] = d.Action == admin.LoggedHideName
		case admin.LoggedGrant, admin.LoggedTakeBack:
			c.grantsSince[d.Player]++
		case admin.LoggedBan, admin.LoggedUnban:
			c.bannedSince[d.Player] = d.Action == admin.LoggedBan
		}
		if erasure, err := c.Erasure(ctx, d.Player); err == nil && erasure.Own {
			d.Detail = ""
		}
		note, err := c.operator.RepeatOnGuild(ctx, d)
		if note != "" {
			c.report.note("%s", note)
		}
		return errors.Join(err, c.AddAuditLine(ctx, d))
	})
	for line, count := range unmatched {
		if count > 0 {
			c.draftDid[line.matter] = true
		}
	}
	return err
}

func (c *carrier) keys(ctx context.Context) error {
	own, ownFailure := c.Keys(ctx)
	later, laterFailure := c.later.Keys(ctx)
	err := errors.Join(ownFailure, laterFailure)
	yields := func(key record.AdminKey) bool {
		return c.laterDid[matter{key: key.Name}] || !c.draftDid[matter{key: key.Name}]
	}
	for _, key := range own {
		// A key that a damaged database lacks may just have been on a lost page.
		lost := len(c.later.Damage) > 0 && !c.laterDid[matter{key: key.Name}] && !c.later.Lost("deeds")
		if err == nil && !slices.Contains(later, key) && yields(key) && !lost {
			c.report.KeyChanges++
			err = c.RemoveKey(ctx, key.Name)
		}
	}
	for _, key := range later {
		if err != nil || slices.Contains(own, key) || !yields(key) {
			continue
		}
		err = c.AddKey(ctx, key)
		if err == nil {
			c.report.KeyChanges++
		} else if errors.Is(err, record.ErrConflict) {
			err = nil // The draft's has stayed, since this one may be damaged.
		}
	}
	return err
}

func (c *carrier) noteDisplaced() {
	for _, player := range slices.Sorted(maps.Keys(c.displaced)) {
		c.report.note("player %s has lost a name, an identity or a token, which player %s has had since", player, c.displaced[player])
	}
}
