package registry

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	// Version is the newest version of the file format, which Encode writes. Each version has all the fields of those before it.
	Version = 2
	// MaxSize is the most bytes that a registry file may have.
	MaxSize = 64 << 20

	format = "tickless registry"
	// maxContent leaves room for the envelope.
	maxContent = MaxSize - 1024
)

// The ways in which Decode fails.
var (
	ErrNotRegistry = errors.New("this is not a registry; make one with `contentc build`")
	ErrTruncated   = errors.New("the registry is truncated; copy or build it again")
	ErrEdited      = errors.New("the registry was edited or damaged after it was built; change the game's source and build it again")
	ErrTooNew      = errors.New("the registry was built by a newer contentc; upgrade this program")
	ErrInvalid     = errors.New("the registry holds an invalid game")
)

// envelope is a registry file. Every version keeps its first two fields.
type envelope struct {
	Format  string         `json:"format"`
	Version int64          `json:"version"`
	Hash    string         `json:"sha256"`
	Game    jsontext.Value `json:"game"`
}

func (g *Game) canonical() ([]byte, error) { return json.Marshal(g) }

// Encode returns the registry file of a linked game. The same game always gives the same bytes.
func (g *Game) Encode() []byte {
	content, err := g.canonical()
	if err != nil || sha256.Sum256(content) != g.Hash {
		panic("registry: Encode of a game that is not linked, or has changed since")
	}
	return fmt.Appendf(nil, `{"format":%q,"version":%d,"sha256":"%v","game":%s}`+"\n", format, Version, g.Hash, content)
}

// Decode reads a registry file and returns its game, linked.
func Decode(data []byte) (*Game, error) {
	content, err := open(data)
	if err != nil {
		return nil, err
	}
	g := new(Game)
	if err := json.Unmarshal(content, g, json.RejectUnknownMembers(true)); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	if problems := g.Link(); len(problems) > 0 {
		return nil, fmt.Errorf("%w: %w (problem 1 of %d)", ErrInvalid, problems[0], len(problems))
	}
	if g.Hash != sha256.Sum256(content) {
		return nil, fmt.Errorf("%w: it is not in canonical form", ErrInvalid)
	}
	return g, nil
}

// open checks a file's envelope and returns the game's bytes, whatever their spacing was.
func open(data []byte) (jsontext.Value, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("%w: it has over %d bytes", ErrNotRegistry, MaxSize)
	}
	var file envelope
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &file)
	switch {
	case file.Format == format && file.Version > Version:
		return nil, fmt.Errorf("%w: it has format version %d, and this program reads %d", ErrTooNew, file.Version, Version)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, ErrTruncated
	case file.Format != format:
		return nil, ErrNotRegistry
	case err != nil:
		return nil, fmt.Errorf("%w: %w", ErrEdited, err)
	case file.Version < 1 || file.Game.Compact() != nil || Hash(sha256.Sum256(file.Game)).String() != file.Hash:
		return nil, ErrEdited
	}
	return file.Game, nil
}
