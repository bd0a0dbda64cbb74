package play

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/runner"
	"example.com/tickless/internal/rules/duration"
	"example.com/tickless/tools/contentc/internal/inspect"
)

// adventureCommands are those for items, fights, the queue and the log, as far as the game has them.
func (s *Session) adventureCommands() (all []command) {
	game := s.game()
	offer := func(wanted func(registry.Entry) bool, commands ...command) {
		if slices.ContainsFunc(game.Entries, wanted) {
			all = append(all, commands...)
		}
	}
	offer(func(e registry.Entry) bool { return e.Form == registry.Item },
		command{[]string{"bag"}, "bag", "List the items that you hold.", (*Session).runBag},
		command{[]string{"use"}, "use ID [N|max]", "Use an item.", (*Session).runAct})
	offer(func(e registry.Entry) bool { return e.Slot != "" },
		command{[]string{"equip", "unequip"}, "equip|unequip ID", "Put an item on, or take it off.", (*Session).runMove})
	offer(func(e registry.Entry) bool { return e.IsFight() },
		command{[]string{"fight"}, "fight [ID]", "Fight a foe or a dungeon, or see how the fight stands.", (*Session).runFight})
	offer(func(e registry.Entry) bool { return e.IsTimed() && game.QueueSize != nil },
		command{[]string{"queue"}, "queue [ID [N|max]]", "Line up a timed action, or see the queue.", (*Session).runQueue},
		command{[]string{"unqueue"}, "unqueue ID [PLACE]", "Take a job out of the queue.", (*Session).runMove})
	offer(saysAnything, command{[]string{"log"}, "log", "Show all that has been said.", (*Session).runLog})
	return all
}

func saysAnything(e registry.Entry) (says bool) {
	for _, result := range e.Results() {
		says = says || result.Say != nil
	}
	return says
}

func (s *Session) runAct(ctx context.Context, _, rest string) error {
	return s.runMove(ctx, "act", rest)
}

func (s *Session) runBag(context.Context, string, string) error {
	s.show(slices.DeleteFunc(s.matching("items"), func(i int) bool { return s.game().Entries[i].Form != registry.Item || !s.isOnScreen(i) }))
	return nil
}

func (s *Session) runFight(ctx context.Context, _, rest string) error {
	if rest != "" {
		return s.runMove(ctx, "act", rest)
	}
	return s.sayOr(s.fightLine(), "no fight is under way")
}

func (s *Session) runQueue(ctx context.Context, verb, rest string) error {
	if rest != "" {
		return s.runMove(ctx, verb, rest)
	}
	return s.sayOr(s.queueLine(), "the queue is empty")
}

func (s *Session) sayOr(line, lack string) error {
	if line == "" {
		return errors.New(lack)
	}
	s.say("%s", line)
	return nil
}

func (s *Session) runLog(context.Context, string, string) error {
	if s.player.LinesSaid().IsZero() {
		return errors.New("nothing has been said")
	}
	s.sayLog(decimal.Zero)
	return nil
}

// sayLog shows the lines since so many had been said.
func (s *Session) sayLog(since decimal.Decimal) {
	for _, said := range s.player.Log(since) {
		if said.Times == decimal.One {
			s.say("» %s", runner.Wording(said))
		} else {
			s.say("» %s (×%s)", runner.Wording(said), inspect.Number(said.Times))
		}
	}
}

// ask shows a question with the answers that are in view.
func (s *Session) ask(question int) {
	var answers []string
	for i := range s.game().Entries {
		if e := &s.game().Entries[i]; e.Form == registry.Answer && e.Parent.Index == question && s.player.Shows(i) {
			answers = append(answers, e.ID)
		}
	}
	s.say("Question: %s (%s)", s.game().Entries[question].Name, strings.Join(answers, ", "))
}

// The lines on the bag, the fight and the queue are empty when there is nothing to say.

func (s *Session) bagLine() string {
	used, size, limited := s.player.Bag()
	if !limited {
		return ""
	}
	return fmt.Sprintf("Bag: %s of %s kinds", inspect.Number(used), inspect.Number(size))
}

func (s *Session) fightLine() string {
	fight, fighting := s.player.Fight()
	if !fighting {
		return ""
	}
	foe, health := s.game().Entries[fight.Foe].ID, s.game().Fight.Health
	if fight.Dungeon >= 0 {
		dungeon := &s.game().Entries[fight.Dungeon]
		foe += fmt.Sprintf(" (%d of %d in %s)", fight.Room, len(dungeon.Foes), dungeon.ID)
	}
	until := func(at registry.Millis) string { return duration.Mixed(max(0, at-s.player.Now())) }
	return fmt.Sprintf("Fight: %s has %s of %s health and strikes in %s; you have %s %s and strike in %s",
		foe, inspect.Number(fight.FoeHealth.Sub(fight.FoeWounds)), inspect.Number(fight.FoeHealth), until(fight.Enemy.StrikesAt),
		inspect.Number(s.player.Own(health.Index)), health.ID, until(fight.Player.StrikesAt))
}

func (s *Session) queueLine() string {
	jobs, size := s.player.Queue()
	if len(jobs) == 0 {
		return ""
	}
	var parts []string
	for _, job := range jobs {
		if id := s.game().Entries[job.Action].ID; job.Left.IsZero() {
			parts = append(parts, id+" until stopped")
		} else {
			parts = append(parts, id+" ×"+inspect.Number(job.Left))
		}
	}
	return fmt.Sprintf("Queue (%d of %d): %s", len(jobs), size, strings.Join(parts, ", then "))
}

// itemOffer says what can be done with an item.
func (s *Session) itemOffer(entry int) string {
	var parts []string
	e := &s.game().Entries[entry]
	if sale := s.player.AppendSale(nil, entry); len(sale) > 0 {
		parts = append(parts, "sells for "+s.amounts(sale))
	}
	if e.Slot != "" {
		parts = append(parts, "goes on "+e.Slot)
	}
	if !e.Use.IsZero() {
		parts = append(parts, strings.TrimSuffix("use: "+strings.Join(s.results(e.Use.Index), "; "), ": "))
	}
	return strings.Join(parts, "; ")
}

// optionPlace turns the name of a setting's option into its number, and leaves anything else as it is.
func (s *Session) optionPlace(id, option string) string {
	if entry, found := s.game().Find(id); found {
		if place := slices.IndexFunc(s.game().Entries[entry].Options, func(name string) bool { return strings.EqualFold(name, option) }); place >= 0 {
			return strconv.Itoa(place)
		}
	}
	return option
}
