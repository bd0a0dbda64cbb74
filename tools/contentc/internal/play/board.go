package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/runner"
	"example.com/tickless/internal/rules/duration"
	"example.com/tickless/internal/rules/explain"
	"example.com/tickless/tools/contentc/internal/inspect"
)

// mostListed is the most entries of a kind that `look` lists, and that are announced at once.
const mostListed = 12

func isOffer(e *registry.Entry) bool { return e.ForSale || e.Kind == registry.Action }

// isListed is false for the entries that the compiler makes of an item's use and of the fight.
func (s *Session) isListed(entry int) bool {
	form := s.game().Entries[entry].Form
	return form != registry.Use && form != registry.FightPart
}

func (s *Session) look() { s.show(s.onScreen()) }

// onScreen picks what a player would have on screen. Of a long section it keeps what runs, then what is ready.
func (s *Session) onScreen() []int {
	var picked []int
	sections := map[registry.EntrySection][]int{}
	for i := range s.game().Entries {
		if section := s.game().Entries[i].Section(); s.isOnScreen(i) {
			sections[section] = append(sections[section], i)
		}
	}
	for section, entries := range sections {
		if !registry.Quantities.HasSection(section) && len(entries) > mostListed {
			slices.SortStableFunc(entries, func(a, b int) int { return cmp.Compare(s.urgency(a), s.urgency(b)) })
			entries = entries[:mostListed]
		}
		picked = append(picked, entries...)
	}
	slices.Sort(picked)
	return picked
}

func (s *Session) urgency(entry int) int {
	if !isOffer(&s.game().Entries[entry]) {
		return 0
	}
	order := []core.Refusal{core.Busy, core.Accepted, core.CoolingDown}
	if place := slices.Index(order, s.player.Check(entry)); place >= 0 {
		return place
	}
	return len(order)
}

// matching picks all entries, those of a section, group, category or slot, or those with a word in their id or name.
func (s *Session) matching(word string) []int {
	var picked []int
	for i := range s.game().Entries {
		e := &s.game().Entries[i]
		isNamed := slices.Contains([]string{"all", e.Section().Name(), e.Group, e.Category, e.Slot}, word)
		if s.isListed(i) && (isNamed || strings.Contains(strings.ToLower(e.ID+" "+e.Name), strings.ToLower(word))) {
			picked = append(picked, i)
		}
	}
	return picked
}

// show lists entries, in their order, and ends with a line on how many it leaves out.
func (s *Session) show(entries []int) {
	table, rates := inspect.NewTable(), s.rates()
	table.Row("After " + duration.Mixed(s.player.Now()-runner.Start) + ":")
	s.explainer = explain.New(s.game())
	for place, i := range entries {
		e := &s.game().Entries[i]
		if place == 0 || s.game().Entries[entries[place-1]].Section() != e.Section() {
			table.Row(e.Section().Name(), "", "", "")
		}
		table.Row("  "+e.ID, s.amount(i, rates), s.offer(i), s.state(i, rates))
	}
	if left := len(s.matching("all")) - len(entries); left > 0 {
		table.Row(fmt.Sprintf("and %d more: look all, or look WORD", left))
	}
	for _, line := range []string{s.bagLine(), s.fightLine(), s.queueLine()} {
		if line != "" {
			table.Row(line)
		}
	}
	s.write(table.String())
	s.player.TakeFaults()
}

// isOnScreen reports whether a player would have an entry on screen.
func (s *Session) isOnScreen(entry int) bool {
	switch standing := s.player.Standing(entry); s.game().Entries[entry].Kind {
	case registry.Upgrade:
		return standing.Shown && !standing.AtMax
	case registry.Buff:
		return !standing.Own.IsZero() || standing.StartsAt > 0 || standing.Shown && s.game().Entries[entry].Visible != nil
	case registry.Achievement:
		return false
	default:
		return standing.Shown && s.isListed(entry)
	}
}

func (s *Session) rates() map[int]decimal.Decimal {
	rates := map[int]decimal.Decimal{}
	for _, rate := range s.player.NetRates(nil) {
		rates[rate.Entry] = rate.Amount
	}
	return rates
}

// flags are the words for the kinds whose ids read 0 or 1.
var flags = map[registry.Kind][2]string{
	registry.Action: {"", "running"}, registry.Buff: {"", "active"}, registry.Automation: {"off", "on"}, registry.Achievement: {"", "won"},
}

func (s *Session) amount(entry int, rates map[int]decimal.Decimal) string {
	own, standing := s.player.Own(entry), s.player.Standing(entry)
	e := &s.game().Entries[entry]
	if words, isFlag := flags[e.Kind]; isFlag {
		return words[own.Sign()]
	}
	text := inspect.Number(own)
	switch {
	case e.Form == registry.Question:
		return [2]string{"", "asked"}[own.Sign()]
	case len(e.Options) > 0:
		place, _ := own.Int64()
		return e.Options[place]
	case e.Slot != "" && standing.IsOn:
		text += " (worn)"
	case !standing.Charges.IsZero():
		text += " (and " + inspect.Number(standing.Charges) + " more uses)"
	case standing.HasCap:
		text += " of " + inspect.Number(standing.Cap)
	case e.Kind == registry.Generator && !s.player.SwitchedOn(entry):
		text += " (off)"
	}
	if rate := rates[entry]; !rate.IsZero() {
		text += fmt.Sprintf(" (%s/s)", strings.Replace("+"+inspect.Number(rate), "+-", "-", 1))
	}
	return text
}

func (s *Session) offer(entry int) string {
	e := &s.game().Entries[entry]
	switch {
	case e.Form == registry.Item:
		return s.itemOffer(entry)
	case e.Form == registry.Question:
		return e.Name
	case len(e.Options) > 0:
		return strings.Join(e.Options, ", ")
	case !isOffer(e) || s.player.Check(entry) == core.AtMax:
		return ""
	}
	var parts []string
	if e.Form == registry.Foe {
		parts = append(parts, "has "+inspect.Number(s.explainer.Matchup(s.player, entry).FoeHealth)+" health")
	}
	if price := s.player.AppendPrice(nil, entry); len(price) > 0 {
		parts = append(parts, "costs "+s.amounts(price))
	}
	if length := s.player.Standing(entry).Duration; length > 0 {
		parts = append(parts, "takes "+duration.Mixed(length))
	}
	return strings.Join(append(parts, s.results(entry)...), "; ")
}

// results says what an action does as it completes.
func (s *Session) results(action int) (parts []string) {
	e := &s.game().Entries[action]
	if !e.Resets.IsZero() {
		parts = append(parts, "resets "+e.Resets.ID)
	}
	amounts := func(verb string, part explain.Part, amounts []registry.Amount) {
		if len(amounts) > 0 {
			parts = append(parts, verb+" "+strings.Join(inspect.Amounts(s.explainer, s.player, explain.Number{Entry: action, Part: part}, amounts), ", "))
		}
	}
	amounts("gives", explain.Gain, e.Gain)
	amounts("takes away", explain.Take, e.Takes)
	if len(e.Outcomes) > 0 {
		parts = append(parts, "draws an outcome")
	}
	if len(e.Rolls) > 0 {
		parts = append(parts, "makes "+english.Plural(len(e.Rolls), "roll", ""))
	}
	for _, buff := range e.Starts {
		parts = append(parts, "starts "+buff.ID)
	}
	return parts
}

// whyRefused says what a locked or unaffordable entry takes.
func (s *Session) whyRefused(entry int, refusal core.Refusal) string {
	switch e := &s.game().Entries[entry]; {
	case refusal != core.Locked:
		return "the next one costs " + s.amounts(s.player.AppendPrice(nil, entry))
	case e.Form == registry.Answer && s.player.Own(e.Parent.Index).IsZero():
		return "it needs " + e.Parent.ID + " to be asked"
	case e.Requires == nil:
		return "it needs to be in view"
	default:
		return "it needs " + e.Requires.Text
	}
}

func (s *Session) amounts(amounts []core.Amount) string {
	var parts []string
	for _, amount := range amounts {
		parts = append(parts, inspect.Number(amount.Amount)+" "+s.game().Entries[amount.Entry].ID)
	}
	return strings.Join(parts, ", ")
}

func (s *Session) state(entry int, rates map[int]decimal.Decimal) string {
	e, standing := &s.game().Entries[entry], s.player.Standing(entry)
	if standing.EndsAt > 0 {
		return duration.Mixed(max(0, standing.EndsAt-s.player.Now())) + " to go"
	}
	if standing.StartsAt > 0 {
		return "starts in " + duration.Mixed(standing.StartsAt-s.player.Now())
	}
	if !isOffer(e) {
		return ""
	}
	switch refusal := s.player.Check(entry); refusal {
	case core.Accepted:
		return "ready"
	case core.Locked:
		return fmt.Sprintf("%.66s", strings.TrimPrefix(s.whyRefused(entry, refusal), "it "))
	case core.CoolingDown:
		return "ready in " + duration.Mixed(max(0, standing.ReadyAt-s.player.Now()))
	case core.CannotAfford:
		return s.timeToAfford(entry, rates)
	default:
		return strings.ReplaceAll(refusal.String(), "_", " ")
	}
}

// timeToAfford says how long a price takes to reach at the present rates, if they lead there.
func (s *Session) timeToAfford(entry int, rates map[int]decimal.Decimal) string {
	longest := decimal.Zero
	for _, price := range s.player.AppendPrice(nil, entry) {
		lack, limit := price.Amount.Sub(s.player.Own(price.Entry)), s.player.Standing(price.Entry)
		switch seconds, _ := lack.Div(rates[price.Entry]); {
		case lack.Sign() <= 0:
		case limit.HasCap && limit.Cap.Less(price.Amount):
			return "over the cap"
		case seconds.Sign() <= 0:
			return ""
		default:
			longest = decimal.Max(longest, seconds)
		}
	}
	if millis, _ := longest.Ceil().Shift(3).Int64(); millis <= longestWait {
		return "in " + duration.Mixed(millis)
	}
	return "in over a year"
}

// fewResources is how many a summary shows whether or not they have changed.
const fewResources = 5

// summarize shows on one line the entry that a move was about, the items that have changed, and the resources: of many, those that differ from before.
func (s *Session) summarize(id string, before *core.Player) {
	var parts []string
	rates := s.rates()
	resources := slices.DeleteFunc(s.matching("all"), func(i int) bool {
		e := &s.game().Entries[i]
		return e.Kind != registry.Resource || e.Form == registry.Item && before.Own(i) == s.player.Own(i) || e.Form != registry.Item && !s.isOnScreen(i)
	})
	if len(resources) > fewResources {
		resources = slices.DeleteFunc(resources, func(i int) bool { return before.Own(i) == s.player.Own(i) })
	}
	resources = resources[:min(len(resources), mostListed)]
	for i := range s.game().Entries {
		if e := &s.game().Entries[i]; e.ID == id || slices.Contains(resources, i) {
			parts = append(parts, e.ID+" "+s.amount(i, rates))
		}
	}
	s.say("%s", cmp.Or(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return strings.HasSuffix(part, " ") }), ", "), "Done."))
}

// sayDrawn tells what a command has drawn, as its answer tells a player.
func (s *Session) sayDrawn(drawn *core.Drawn) {
	if drawn == nil {
		return
	}
	var parts []string
	tell := func(format string, changes []core.Change) {
		for _, c := range changes {
			parts = append(parts, fmt.Sprintf(format, inspect.Number(c.By), c.ID))
		}
	}
	tell("+%s %s", drawn.Gain)
	tell("-%s %s", drawn.Taken)
	tell("no room for %s %s", drawn.Spilled)
	s.list("Drew", parts)
}

// announce tells of what has been said, asked, won, unlocked, started or ended since an earlier state.
func (s *Session) announce(before *core.Player) {
	s.sayLog(before.LinesSaid())
	var won, unlocked, started, ended []string
	for i := range s.game().Entries {
		switch e := &s.game().Entries[i]; {
		case e.Form == registry.Question && before.Own(i).Less(s.player.Own(i)):
			s.ask(i)
		case e.Kind == registry.Resource, e.Form == registry.Question, e.Form == registry.Answer, !s.isListed(i):
		case e.Kind == registry.Achievement && before.Own(i).Less(s.player.Own(i)):
			won = append(won, e.ID)
		case e.Kind == registry.Buff && before.Own(i).Less(s.player.Own(i)):
			started = append(started, e.ID)
		case (e.Kind == registry.Buff || e.Repeat) && s.player.Own(i).Less(before.Own(i)):
			ended = append(ended, e.ID)
		case e.Requires != nil && before.Check(i) == core.Locked && s.player.Check(i) != core.Locked:
			unlocked = append(unlocked, e.ID)
		}
	}
	s.list("Ended", ended)
	s.list("Active", started)
	s.list("Won", won)
	s.list("Unlocked", unlocked)
	s.player.TakeFaults()
}

func (s *Session) list(heading string, ids []string) {
	if len(ids) > mostListed {
		ids = append(ids[:mostListed], fmt.Sprintf("and %d more", len(ids)-mostListed))
	}
	if len(ids) > 0 {
		s.say("%s: %s", heading, strings.Join(ids, ", "))
	}
}
