package export

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/change"
)

// RecordFile is kept in a game's folder.
const RecordFile = "export.json"

const about = "contentc export writes this file. Keep it with the game: by it, a new upload finds its players' saves."

// Record is what one export of a game leaves for the next.
type Record struct {
	About string `json:"about"`
	// Saves is drawn at random. Neither a game's id nor its address would do: games
	// on a portal share an origin, may share an id, and move with each upload.
	Saves string `json:"saves"`
	// Last is the registry of the last export.
	Last jsontext.Value `json:"last,omitzero"`
}

// ValidSaves matches the names that saves can have.
var ValidSaves = regexp.MustCompile(`^[\w.-]{1,64}$`)

// ReadRecord makes a new record if there is no file.
func ReadRecord(name string) (r *Record, isNew bool, err error) {
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return &Record{Saves: rand.Text()}, true, nil
	}
	if err != nil {
		return nil, false, err
	}
	r = new(Record)
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || json.Unmarshal(data, r) != nil || !ValidSaves.MatchString(r.Saves) {
		return nil, false, fmt.Errorf("%s is damaged; restore it from your backup, since without it a new upload may not find its players' saves", name)
	}
	return r, false, nil
}

// Follow gives a playable game the renames of earlier exports, since a player may have missed those.
// It then lists what players of the last export would lose, beyond what the game declares.
func (r *Record) Follow(game *registry.Game) (losses []string, err error) {
	if r.Last == nil {
		return nil, nil
	}
	last, err := registry.Decode(r.Last)
	if err != nil {
		return []string{fmt.Sprintf("the last export in %s cannot be read, so nothing was compared: %v", RecordFile, err)}, nil
	}
	if last.ID != game.ID {
		return []string{fmt.Sprintf("the game's id has changed from %q to %q, so every player starts over", last.ID, game.ID)}, nil
	}
	carryRenames(last, game)
	if err := relink(game); err != nil {
		return nil, err
	}
	if err := core.CanFollow(last, game); err != nil {
		losses = append(losses, err.Error())
	}
	for _, loss := range change.Pair(last, game).Losses() {
		if !loss.Intended {
			losses = append(losses, loss.Text)
		}
	}
	return losses, nil
}

func carryRenames(last, game *registry.Game) {
	heirs := map[string]string{}
	for _, rename := range game.Renames {
		heirs[rename.From] = rename.To.ID
	}
	for i := range game.Entries {
		heirs[game.Entries[i].ID] = game.Entries[i].ID
	}
	for _, rename := range last.Renames {
		if heir := heirs[rename.To.ID]; heir != "" && heirs[rename.From] == "" {
			game.Renames = append(game.Renames, registry.Rename{From: rename.From, To: registry.Ref{ID: heir}})
		}
	}
}

// Encode returns the file as it should be after an export of that game.
func (r *Record) Encode(playable *registry.Game) []byte {
	return append(marshal(Record{about, r.Saves, playable.Encode()}), '\n')
}
