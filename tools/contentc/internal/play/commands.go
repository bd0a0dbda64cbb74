package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/runner"
	"example.com/tickless/internal/rules/duration"
	"example.com/tickless/internal/rules/spelling"
	"example.com/tickless/tools/contentc/internal/inspect"
)

// command is something to type. Its run is given the word that was typed, and the rest of the line.
type command struct {
	words       []string
	usage, help string
	run         func(s *Session, ctx context.Context, word, rest string) error
}

func (s *Session) commands() []command {
	return slices.Concat([]command{
		{[]string{"look", ""}, "look [all|WORD]", "Show the game; so does an empty line. A WORD is a section, a group or part of a name.", (*Session).runLook},
		{[]string{"act", "buy", "sell"}, "act|buy|sell ID [N|max]", "Play. A bare ID acts or buys.", (*Session).runMove},
		{[]string{"toggle"}, "toggle ID [on|off]", "Switch a generator or an automation, or cancel an action.", (*Session).runMove},
		{[]string{"stop"}, "stop [ID]", "Cancel a running action. If only one runs, it needs no ID.", (*Session).runStop},
		{[]string{"choose"}, "choose ID N|OPTION", "Give a setting a number, or one of its options.", (*Session).runMove},
	}, s.adventureCommands(), []command{
		{[]string{"wait", "away"}, "wait|away 8h", "Skip time, in play or absent.", (*Session).runWait},
		{[]string{"until"}, "until ID|CONDITION", "Wait until ID can be bought or used, or a condition holds.", (*Session).runUntil},
		{[]string{"clock"}, "clock on|off", "Let real time pass between commands. It starts off.", (*Session).runClock},
		{[]string{"set"}, "set ID FORMULA", "Put a balance, count or level at a number.", (*Session).runMove},
		{[]string{"eval"}, "eval FORMULA", "Work out a formula.", (*Session).runEval},
		{[]string{"explain"}, "explain ID [all]", "Say why an entry's numbers are what they are.", (*Session).runExplain},
		{[]string{"expect"}, "expect FORMULA", "Have the saved test check that a formula is what it is now.", (*Session).runEval},
		{[]string{"save"}, "save NAME", "Add the play-through to the game's tests, in " + savedFile + ".", (*Session).runSave},
		{[]string{"undo"}, "undo", "Take back the last move.", (*Session).runUndo},
		{[]string{"restart"}, "restart", "Begin again as a new player.", (*Session).runRestart},
		{[]string{"reload"}, "reload", "Compile the game now. Saving a file does so too.", (*Session).runReload},
		{[]string{"help", "?"}, "help", "Show this.", (*Session).runHelp},
		{[]string{"quit", "exit"}, "quit", "Leave; so does Ctrl-D.", func(*Session, context.Context, string, string) error { return ErrQuit }},
	})
}

func (s *Session) runHelp(context.Context, string, string) error {
	table := inspect.NewTable()
	for _, c := range s.commands() {
		table.Row("  "+c.usage, c.help)
	}
	s.write(table.String())
	return nil
}

func (s *Session) runLook(_ context.Context, _, rest string) error {
	if rest == "" {
		s.look()
		return nil
	}
	entries := s.matching(rest)
	if len(entries) == 0 {
		return fmt.Errorf("nothing in the game matches %.40q", rest)
	}
	s.show(entries)
	return nil
}

func (s *Session) runStop(ctx context.Context, _, id string) error {
	var running []string
	for i, e := range s.game().Entries {
		if e.Kind == registry.Action && e.Form != registry.FightPart && !s.player.Own(i).IsZero() {
			running = append(running, e.ID)
		}
	}
	switch {
	case len(running) == 0:
		return errors.New("no action is running")
	case id == "" && len(running) == 1:
		id = running[0]
	case !slices.Contains(running, id):
		return fmt.Errorf("stop takes a running action: %s", spelling.Or(running))
	}
	return s.runMove(ctx, "toggle", id)
}

func (s *Session) runMove(ctx context.Context, verb, rest string) error {
	id, argument := firstWord(rest)
	argument = strings.TrimSpace(strings.TrimPrefix(argument, "="))
	if verb == "choose" {
		argument = s.optionPlace(id, argument)
	}
	if id == "" || verb == "set" && argument == "" {
		return fmt.Errorf("%s what? See help", verb)
	}
	before := s.player.Clone()
	err := s.take(ctx, move{verb, id, argument})
	if err == nil {
		s.summarize(id, before)
	}
	if err == nil && (verb == "queue" || verb == "unqueue") {
		s.say("%s", cmp.Or(s.queueLine(), "The queue is empty."))
	}
	return err
}

func (s *Session) runWait(ctx context.Context, verb, rest string) error {
	if word, goal := firstWord(rest); verb == "wait" && (word == "until" || word == "for") {
		return s.runUntil(ctx, word, goal)
	}
	return s.pass(ctx, move{verb: verb, subject: strings.ReplaceAll(rest, " ", "")})
}

func (s *Session) pass(ctx context.Context, m move) error {
	err := s.take(ctx, m)
	if err == nil {
		s.look()
	}
	return err
}

// The furthest that `until` looks ahead, and the steps between two looks for an interruption.
const (
	longestWait  registry.Millis = 365 * 86_400_000
	stepsPerLook                 = 10_000
)

func (s *Session) runUntil(ctx context.Context, _, rest string) error {
	goal, err := s.goal(rest)
	if err != nil {
		return err
	}
	ahead, start := s.player.Clone(), s.player.Now()
	for ctx.Err() == nil {
		switch reached, arrived := ahead.AdvanceUntil(start+longestWait, stepsPerLook, goal); {
		case reached >= 0 && ahead.Now() == start:
			return errors.New("there is nothing to wait for: that is so already")
		case reached >= 0:
			s.say("That took %s.", duration.Mixed(ahead.Now()-start))
			return s.pass(ctx, waiting("wait", ahead.Now()-start))
		case arrived:
			return errors.New("that does not come about in a year of waiting")
		}
	}
	return errors.New("interrupted")
}

func (s *Session) goal(text string) (core.Goal, error) {
	if entry, found := s.game().Find(text); found && isOffer(&s.game().Entries[entry]) {
		return s.version.Game.Possible(entry), nil
	}
	condition, err := s.game().Formula(text)
	if err != nil {
		return core.Goal{}, err
	}
	return s.version.Game.Holds(condition), nil
}

func (s *Session) runClock(_ context.Context, _, rest string) error {
	switch rest {
	case "on":
		s.running = time.Now()
		s.say("Real time now passes between commands.")
	case "off":
		s.running = time.Time{}
		s.say("Time now stands still between commands.")
	default:
		return errors.New("write clock on, or clock off")
	}
	return nil
}

func (s *Session) runEval(ctx context.Context, word, rest string) error {
	value, err := inspect.Eval(s.player, rest)
	if err == nil && word == "expect" {
		err = s.take(ctx, move{word, rest, value.String()})
	}
	if err == nil {
		s.say("%v", value)
	}
	return err
}

func (s *Session) runExplain(_ context.Context, _, rest string) error {
	name, all := firstWord(rest)
	text, err := inspect.Explain(s.version.Compiled, s.player, name, all == "all")
	s.write(text)
	return err
}

func (s *Session) runUndo(context.Context, string, string) error {
	if len(s.earlier) == 0 {
		return errors.New("there is nothing to undo")
	}
	last, undone := s.earlier[len(s.earlier)-1], s.player
	s.say("Took back %v.", s.moves[last.moves])
	s.moves, s.earlier = s.moves[:last.moves], s.earlier[:len(s.earlier)-1]
	s.carry(last.player)
	s.summarize("", undone)
	return nil
}

func (s *Session) runRestart(context.Context, string, string) error {
	s.player, s.moves, s.earlier = runner.NewPlayer(s.version.Game), nil, nil
	s.look()
	return nil
}

func (s *Session) runReload(ctx context.Context, _, _ string) error {
	version, err := s.folder.Compile(ctx)
	if err != nil {
		return err
	}
	if !version.Broken && !s.version.Broken && version.Game == s.version.Game {
		s.say("The game is as it was.")
	}
	s.Adopt(version)
	return nil
}
