package standalone

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
)

// The rows of a save. It also has one for each registry that it has been played under.
const (
	// HeadRow changes with every write, so comparing it is enough to find another tab's. It is small, since leases rewrite it each second.
	HeadRow   = "head"
	playerRow = "player"
)

func registryRow(hash record.Digest) string { return "registry " + registry.Hash(hash).String() }

const (
	saveFormat = 1
	// keptLeases and keptReceipts keep a save from growing with play. Each is far more than the open tabs need.
	keptLeases, keptReceipts = 16, 128
	// clockSlack is how far the clock may be behind a save. The game stands still for that long.
	clockSlack = 10_000
)

var errTooNew = errors.New("a newer version of the game has written the save")

// head is all of a save but its player and its registries.
type head struct {
	Format int `json:"format"`
	// Generation is drawn anew whenever a save takes the place of another.
	Generation int64           `json:"generation"`
	Player     record.PlayerID `json:"player"`
	Revision   int64           `json:"revision"`
	// Server is the tab that runs the player. Each run of a tab is a server to the host.
	Server     record.ServerID `json:"server"`
	LastServer record.ServerID `json:"lastServer"`
	Leases     []record.Lease  `json:"leases"`
	Eras       []record.Era    `json:"eras"`
	Mark       record.Millis   `json:"mark"`
	Notice     int64           `json:"notice"`
}

// player is the state, and the receipts of the latest commands.
type player struct {
	Last     record.ID      `json:"last"`
	Save     []byte         `json:"save,omitzero"`
	State    []byte         `json:"state,omitzero"`
	Receipts []record.Entry `json:"receipts"`
}

// save is the rows that were read, and those that are to be written.
type save struct {
	head
	player player
	change Change
}

// readSave reads the head, and the player if that row is named.
func readSave(storage Storage, names ...string) (*save, error) {
	rows, err := storage.Read(append(names, HeadRow)...)
	if err != nil {
		return nil, err
	}
	s := &save{change: Change{Expected: rows[HeadRow], Rows: Rows{}}}
	for name, value := range map[string]any{HeadRow: &s.head, playerRow: &s.player} {
		if rows[name] != nil {
			err = cmp.Or(err, json.Unmarshal(rows[name], value))
		}
	}
	if s.Format > saveFormat {
		return nil, errTooNew
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", journal.ErrDamaged, err)
	}
	return s, nil
}

// updateSave applies a change, and starts again whenever another tab has written first.
func updateSave(storage Storage, change func(*save) error, names ...string) error {
	for {
		s, err := readSave(storage, names...)
		if err != nil {
			return err
		}
		if err := change(s); err != nil {
			return err
		}
		s.put(HeadRow, &s.head)
		written, err := storage.Write(s.change)
		if written || err != nil {
			return err
		}
	}
}

func (s *save) put(name string, value any) {
	s.change.Rows[name], _ = json.Marshal(value) // Only text that is not UTF-8 could fail, and these hold none.
}

// content is the hash of the newest registry, or zero.
func (h *head) content() record.Digest {
	if len(h.Eras) == 0 {
		return record.Digest{}
	}
	return h.Eras[len(h.Eras)-1].Hash
}

// seen is the latest time at which the game is known to have run.
func (h *head) seen() (latest record.Millis) {
	for _, lease := range h.Leases {
		latest = max(latest, lease.Renewed)
	}
	if len(h.Eras) > 0 {
		latest = max(latest, h.Eras[len(h.Eras)-1].Since)
	}
	return latest
}

func (h *head) lease(server record.ServerID) record.Lease {
	for _, lease := range h.Leases {
		if lease.Server == server {
			return lease
		}
	}
	return record.Lease{}
}

// setLease also drops the lease that was renewed first, if there are too many. The player's own tells when their play ended, so it stays.
func (h *head) setLease(lease record.Lease) {
	h.Leases = slices.DeleteFunc(h.Leases, func(old record.Lease) bool { return old.Server == lease.Server })
	h.Leases = append(h.Leases, lease)
	if len(h.Leases) > keptLeases {
		oldest := slices.IndexFunc(h.Leases, func(old record.Lease) bool { return old.Server != h.Server })
		h.Leases = slices.Delete(h.Leases, oldest, oldest+1)
	}
}

// prepare makes a save fit a game and the present time.
func (s *save) prepare(game *registry.Game, now record.Millis) {
	if s.seen() > now+clockSlack {
		s.rewind(now)
	}
	if s.content() != game.Hash {
		s.startEra(game, now)
	}
}

// mendRegistry stores a game again if its copy is damaged. Play does not read that copy, but a download and the next version do.
func (s *save) mendRegistry(storage Storage, game *registry.Game) error {
	name := registryRow(game.Hash)
	if s.change.Rows[name] != nil {
		return nil // It is only now being stored.
	}
	rows, err := storage.Read(name)
	if sound := game.Encode(); err == nil && !bytes.Equal(rows[name], sound) {
		s.change.Rows[name], s.change.Durable = sound, true
	}
	return err
}

// rewind declares the clock right, and every later time in the save false.
func (h *head) rewind(now record.Millis) {
	h.Mark = min(h.Mark, now)
	for i := range h.Leases {
		lease := &h.Leases[i]
		lease.Renewed, lease.Until = min(lease.Renewed, now), min(lease.Until, now)
	}
	h.Eras = append(h.Eras, record.Era{Number: len(h.Eras) + 1, Hash: h.content(), Since: now, Rewinds: true})
}

// startEra has a game take over, once no other tab can still be showing the old one.
func (s *save) startEra(game *registry.Game, now record.Millis) {
	era := record.Era{Number: len(s.Eras) + 1, Hash: game.Hash, Since: max(now, s.seen())}
	for _, lease := range s.Leases {
		era.Since = max(era.Since, lease.Until)
	}
	s.Eras = append(s.Eras, era)
	s.change.Rows[registryRow(game.Hash)], s.change.Durable = game.Encode(), true
}

// conflicts says that a change was made from an older state, or repeats a command.
func (s *save) conflicts(change *record.Change) bool {
	return change.Base != s.Revision || slices.ContainsFunc(change.Entries, func(e record.Entry) bool { return s.receipt(e.ID) != nil })
}

func (s *save) receipt(id record.ID) *record.Entry {
	for i := range s.player.Receipts {
		if s.player.Receipts[i].ID == id {
			return &s.player.Receipts[i]
		}
	}
	return nil
}

func (s *save) apply(change *record.Change) {
	p := &s.player
	s.Revision, s.Server = change.Newest().Revision, change.Server
	p.Last, p.State = change.Newest().ID, change.State
	if change.Save != nil {
		p.Save = change.Save
	}
	if change.Notify {
		s.Notice++
	}
	for _, entry := range change.Entries {
		p.Receipts = append(p.Receipts, record.Entry{ID: entry.ID, Revision: entry.Revision, Body: entry.Body})
	}
	for len(p.Receipts) > keptReceipts {
		// An id from before the clock was set back would raise the mark past every new one.
		if dropped := p.Receipts[0].ID.Time(); dropped <= s.lease(s.Server).Until {
			s.Mark = max(s.Mark, dropped+1)
		}
		p.Receipts = p.Receipts[1:]
	}
	s.put(playerRow, p)
	s.change.Durable = true
}
