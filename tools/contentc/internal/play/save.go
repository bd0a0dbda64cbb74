package play

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cuelang.org/go/cue/literal"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/runner"
)

// savedFile is where play-throughs are added, in the game's folder.
const savedFile = "played.cue"

func (s *Session) runSave(ctx context.Context, _, name string) error {
	name = strings.Trim(name, `"`)
	version, err := s.folder.Compile(ctx)
	if err != nil {
		return err
	}
	s.Adopt(version)
	switch {
	case name == "":
		return errors.New("name the test, as in: save the first hour")
	case len(s.moves) == 0:
		return errors.New("there is nothing to save yet")
	case version.Broken:
		return errors.New("not saved: mend the game first")
	case slices.ContainsFunc(version.Compiled.Tests, func(t compile.Test) bool { return t.Name == name }):
		return fmt.Errorf("not saved: the game has a test named %q already", name)
	}
	ending, err := s.replay(ctx)
	if err != nil {
		return fmt.Errorf("not saved: %w", err)
	}
	file := filepath.Join(s.folder.Path, savedFile)
	if err := s.appendTest(file, name, append(slices.Clip(s.moves), ending...)); err != nil {
		return fmt.Errorf("not saved: %w", err)
	}
	s.say("Saved the test %q in %s.", name, file)
	return nil
}

// replay plays the moves again from the start, since the game may have changed
// on the way, and returns steps that expect the amounts at which they end.
func (s *Session) replay(ctx context.Context) ([]move, error) {
	player := runner.NewPlayer(s.version.Game)
	for i, m := range s.moves {
		step, err := m.step(s.game())
		if err == nil {
			if failures := runner.Take(ctx, s.version.Compiled, player, step).Failures; len(failures) > 0 {
				err = errors.New(failures[0].Text)
			}
		}
		if err != nil {
			return nil, fmt.Errorf("in the game as it is now, move %d, %v, fails: %w; restart to play it anew", i+1, m, err)
		}
	}
	var ending []move
	same := true
	for i := range s.game().Entries {
		e, own := &s.game().Entries[i], player.Own(i)
		if registry.Quantities.Has(e.Kind) && s.isListed(i) && (!own.IsZero() || e.Section() == registry.EntrySection{Kind: registry.Resource}) {
			ending = append(ending, move{"expect", e.ID, own.String()})
			same = same && own == s.player.Own(i)
		}
	}
	if last := runner.LastSaid(player); last != "" {
		ending = append(ending, move{verb: "said", subject: last})
	}
	if !same {
		s.say("The game has changed since you began, so the test expects what these moves give now.")
	}
	return ending, nil
}

func (s *Session) appendTest(name, test string, moves []move) error {
	var text strings.Builder
	if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) {
		fmt.Fprintf(&text, "// Play-throughs saved by `contentc play`.\npackage %s\n", s.version.Compiled.Package())
	}
	fmt.Fprintf(&text, "\ntests: %s: [\n", literal.String.Quote(test))
	for _, m := range moves {
		fmt.Fprintf(&text, "\t%v,\n", m)
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text.String() + "]\n")
	return errors.Join(err, file.Close())
}
