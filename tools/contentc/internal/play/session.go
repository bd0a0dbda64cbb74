// Package play lets a designer play a game by typed commands, on the real core.
// Each move is a step of a test, so that a play-through can be saved as one.
package play

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/runner"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/rules/change"
	"example.com/tickless/internal/rules/explain"
	"example.com/tickless/internal/rules/spelling"
	"example.com/tickless/tools/contentc/internal/inspect"
	"example.com/tickless/tools/contentc/internal/live"
)

// Session is one play-through. One goroutine uses it at a time.
type Session struct {
	folder  *live.Folder
	version live.Version
	out     io.Writer
	player  *core.Player
	// explainer is that of the game that was last shown.
	explainer *explain.Explainer
	// moves are all since the start, and earlier holds the latest states that undo can return to.
	moves   []move
	earlier []snapshot
	// running is the moment up to which real time has been played. It is zero while the clock stands still.
	running time.Time
}

type snapshot struct {
	player *core.Player
	moves  int
}

const mostUndone = 100

// ErrQuit is what Do returns for the command that ends the session.
var ErrQuit = errors.New("quit")

// Start begins to play a version that compiled.
func Start(folder *live.Folder, version live.Version, out io.Writer) *Session {
	s := &Session{folder: folder, version: version, out: out, player: runner.NewPlayer(version.Game)}
	s.say("%s. Type help for the commands.", version.Game.Registry().Name)
	s.look()
	return s
}

func (s *Session) game() *registry.Game { return s.version.Game.Registry() }

func (s *Session) say(format string, args ...any) {
	s.write(source.Printable(fmt.Sprintf(format, args...)) + "\n")
}

// write takes text that is safe to print.
func (s *Session) write(text string) { _, _ = io.WriteString(s.out, text) }

// Do carries out one line. An error leaves the game as it was, and has been shown unless it is ErrQuit.
func (s *Session) Do(ctx context.Context, line string) error {
	err := s.catchUp(ctx)
	if err == nil {
		err = s.dispatch(ctx, strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")))
	}
	if err != nil && !errors.Is(err, ErrQuit) {
		s.say("%v", err)
	}
	return err
}

func (s *Session) dispatch(ctx context.Context, line string) error {
	if strings.HasPrefix(line, "#") {
		return nil
	}
	word, rest := firstWord(line)
	all := s.commands()
	if i := slices.IndexFunc(all, func(c command) bool { return slices.Contains(c.words, word) }); i >= 0 {
		return all[i].run(s, ctx, word, rest)
	}
	if entry, found := s.game().Find(word); found {
		if verb := usualVerb(&s.game().Entries[entry]); verb != "" {
			return s.dispatch(ctx, verb+" "+line)
		}
		return s.dispatch(ctx, "explain "+line)
	}
	return fmt.Errorf("unknown command %.40q%s (help lists them)", word, spelling.Hint(word, s.Completions("")))
}

func firstWord(text string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.ReplaceAll(text, "\t", " "), " ")
	return word, strings.TrimSpace(rest)
}

// usualVerb says what typing a bare id does.
func usualVerb(e *registry.Entry) string {
	switch {
	case e.Kind == registry.Action, !e.Use.IsZero():
		return "act"
	case e.Slot != "":
		return "equip"
	default:
		return map[registry.Kind]string{registry.Generator: "buy", registry.Upgrade: "buy", registry.Automation: "toggle", registry.Setting: "choose"}[e.Kind]
	}
}

// take plays a move, all or nothing, and remembers it.
func (s *Session) take(ctx context.Context, m move) error {
	step, err := m.step(s.game())
	if err != nil {
		return err
	}
	before := s.player.Clone()
	taken := runner.Take(ctx, s.version.Compiled, s.player, step)
	if len(taken.Failures) > 0 {
		s.player = before
		return s.explainFailure(step, taken.Failures[0])
	}
	s.earlier = append(s.earlier[max(0, len(s.earlier)-mostUndone+1):], snapshot{before, len(s.moves)})
	s.moves = append(s.moves, m)
	if taken.Result.Unfinished {
		s.say("Stopped after %s, the most at once when each has to be worked out by itself. Repeat the command for more.", inspect.Number(taken.Result.Count))
	}
	s.sayDrawn(taken.Result.Drawn)
	s.announce(before)
	return nil
}

func (s *Session) explainFailure(step compile.Step, failure source.Message) error {
	if step.Target != "" {
		switch refusal := s.player.Clone().Apply(runner.Command(step)).Refusal; refusal {
		case core.Accepted, core.Faulted:
		case core.Locked, core.CannotAfford:
			entry, _ := s.game().Find(step.Target)
			if use := s.game().Entries[entry].Use; step.Verb == "act" && !use.IsZero() {
				entry = use.Index
			}
			return fmt.Errorf("refused (%v): %s", refusal, s.whyRefused(entry, refusal))
		default:
			return fmt.Errorf("refused (%v): %s", refusal, refusal.Message())
		}
	}
	return errors.New(failure.Text)
}

// catchUp plays the real time that has passed, if the clock runs.
func (s *Session) catchUp(ctx context.Context) error {
	if s.running.IsZero() {
		return nil
	}
	passed := time.Since(s.running).Milliseconds() / s.game().Tick * s.game().Tick
	s.running = s.running.Add(time.Duration(passed) * time.Millisecond)
	if passed == 0 {
		return nil
	}
	undoable := slices.Clone(s.earlier)
	err := s.take(ctx, waiting("wait", passed))
	s.earlier = undoable
	if err != nil {
		s.running = time.Time{}
	}
	return err
}

// Adopt goes on under a newly compiled version, or shows why it cannot.
func (s *Session) Adopt(version live.Version) {
	for _, message := range version.Messages {
		if !message.Warning || !slices.ContainsFunc(s.version.Messages, func(m source.Message) bool { return m.Text == message.Text }) {
			s.write(message.String() + "\n")
		}
	}
	before := s.version
	s.version = version
	switch {
	case version.Broken:
		s.say("The edit has mistakes, so you are still playing the last good game.")
	case version.Game != before.Game:
		s.carry(s.player)
		s.say("Reloaded, with your state kept.")
		for _, loss := range change.Pair(before.Game.Registry(), s.game()).Losses() {
			s.say("  Note: %s.", loss.Text)
		}
		s.look()
	case before.Broken:
		s.say("The mistakes are gone, and the game is as it was.")
	}
}

// carry goes on with a player, who may be from an earlier version.
func (s *Session) carry(player *core.Player) {
	var err error
	s.player, err = s.version.Carry(player)
	if err != nil {
		s.say("No migration was run: %v.", err)
	}
}

// Completions lists the words that can end a line as typed so far.
func (s *Session) Completions(line string) []string {
	var words []string
	verb, _, hasVerb := strings.Cut(strings.TrimLeft(line, " "), " ")
	if !hasVerb {
		for _, c := range s.commands() {
			words = append(words, c.words...)
		}
	}
	kinds := targetsOf(verb)
	for i := range s.game().Entries {
		if e := &s.game().Entries[i]; s.isListed(i) && (!hasVerb || kinds == 0 || kinds.Holds(e)) {
			words = append(words, e.ID)
		}
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" || !strings.HasPrefix(word, lastWord(line)) })
}

func lastWord(line string) string { return line[strings.LastIndexAny(line, " (+-*/^<>=!&|,")+1:] }
