package diff

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/duration"
	"example.com/tickless/internal/rules/formula"
)

// fact is one thing to know about an entry.
type fact struct {
	what, text string
	// meaning is the same for two texts that differ only in spelling, and never empty.
	meaning string
	// number is set if the text is that of a constant.
	number *decimal.Decimal
	// One of an outcome or a roll has the word for that and its place, and may be a line of the log.
	list  string
	place int
	said  bool
}

// title is what the report calls it.
func (f fact) title() string {
	if f.list == "" {
		return f.what
	}
	return fmt.Sprintf("%s %d: %s", f.list, f.place+1, f.what)
}

// tableStep opens the name of each fact that is a step of a table.
const tableStep = "table from "

// Remark says by how much a number has changed. It is empty if either side has none.
func Remark(before, after *decimal.Decimal) string {
	if before == nil || after == nil {
		return ""
	}
	switch ratio, _ := after.Div(*before); {
	case ratio.Sign() <= 0:
		return ""
	case decimal.FromInt(3).Less(ratio):
		return "×" + Number(ratio.RoundDigits(3))
	default:
		return signed(ratio.Sub(decimal.One).Shift(2)) + "%"
	}
}

func signed(n decimal.Decimal) string {
	return strings.Replace("+"+Number(n.RoundDigits(3)), "+-", "-", 1)
}

// describer lists the facts of a game, calling its entries by the ids that they have in the newer one.
type describer struct {
	*registry.Game
	id func(entry int) string
}

// factList gathers facts.
type factList struct {
	describer
	facts []fact
}

func (s *factList) text(what, text string) {
	if text != "" {
		s.facts = append(s.facts, fact{what: what, text: text, meaning: text})
	}
}

func (s *factList) flag(what string, set bool, text string) {
	if set {
		s.text(what, text)
	}
}

func (s *factList) lapse(what string, length registry.Millis) {
	s.flag(what, length != 0, duration.Mixed(length))
}

func (s *factList) formula(what string, f *registry.Formula) {
	if f == nil {
		return
	}
	found := fact{what: what, text: f.Text}
	var meaning strings.Builder
	f.Expr.Walk(func(e *formula.Expr) {
		fmt.Fprint(&meaning, e.Op, e.Value, e.Reading.Measure, " ", e.Reading.Detail, " ")
		if e.Op == formula.Read && e.Reading.Measure.NamesEntry() {
			meaning.WriteString(s.id(e.Reading.Index) + " ")
		}
	})
	found.meaning = meaning.String()
	if number, fixed := f.Expr.Fixed(); fixed {
		found.meaning, found.number = number.String(), &number
	}
	s.facts = append(s.facts, found)
}

func (s *factList) amounts(what string, amounts []registry.Amount) {
	for _, amount := range amounts {
		switch told := fmt.Sprintf(what, s.id(amount.Of.Index)); {
		case amount.Max != nil:
			s.bounds(told, amount.Formula, amount.Max)
		default:
			s.formula(told, amount.Formula)
		}
	}
}

func (s *factList) bounds(what string, least, most *registry.Formula) {
	if least.Text == most.Text {
		s.formula(what, most)
		return
	}
	s.formula(what+", at least", least)
	s.formula(what+", at most", most)
}

func (s *factList) causes(what string, causes []registry.Cause) {
	var texts []string
	for _, cause := range causes {
		if _, event := registry.OwnerOf(cause.Text); cause.Event != registry.Turn {
			cause.Text = s.id(cause.Entry) + event
		}
		texts = append(texts, cause.Text)
	}
	s.text(what, strings.Join(texts, ", "))
}

func (s *factList) refs(what string, refs ...registry.Ref) {
	var ids []string
	for _, ref := range refs {
		if !ref.IsZero() {
			ids = append(ids, s.id(ref.Index))
		}
	}
	s.text(what, strings.Join(ids, ", "))
}

func (d describer) game() []fact {
	s := factList{describer: d}
	s.text("id", d.ID)
	s.text("name", d.Name)
	s.lapse("tick", d.Tick)
	s.text("offline limit", duration.Mixed(d.OfflineLimit))
	s.formula("offline credit", d.OfflineCredit)
	s.text("layers", strings.Join(d.Layers, ", "))
	s.text("time zone", d.Calendar.Zone)
	s.lapse("day starts", d.Calendar.DayStarts)
	s.formula("bag size", d.BagSize)
	s.formula("queue size", d.QueueSize)
	for _, slot := range d.Slots {
		s.text("slot "+slot.ID, slot.Name)
	}
	if !d.Loadouts.IsZero() {
		s.text("loadouts", strings.Join(d.Entries[d.Loadouts.Index].Options, ", "))
	}
	for _, migration := range d.Migrations {
		text, _ := json.Marshal(migration)
		s.text("migration "+migration.Name, string(text))
	}
	return s.facts
}

func (d describer) entry(e *registry.Entry) []fact {
	s := factList{describer: d}
	s.text("kind", e.Section().String())
	s.refs("question", e.Parent)
	s.flag("name", e.Name != e.ID, e.Name)
	s.text("meta", e.Meta)
	s.flag("owner", e.Perk, "the guild")
	s.parts(e, false)
	s.flag("count", e.Kind == registry.Automation && e.Count.IsZero(), "max")
	return s.facts
}

// summary is one line on a new entry.
func (d describer) summary(e *registry.Entry) string {
	s := factList{describer: d}
	s.parts(e, true)
	var parts []string
	for _, f := range s.facts {
		parts = append(parts, f.what+" "+f.text)
	}
	return strings.TrimSuffix(fmt.Sprintf("%v %s: %s", e.Section(), e.ID, strings.Join(parts, "; ")), ": ")
}

// parts lists the fields that an entry uses, or only those for a headline.
func (s *factList) parts(e *registry.Entry, headline bool) {
	s.flag("price", e.ForSale && len(e.Cost) == 0, "free")
	if !e.Use.IsZero() {
		s.nested("use", s.writtenUse(e), headline)
	}
	for part := range e.Parts {
		first := len(s.facts)
		if !headline || part.Headline && part.Within == nil {
			s.field(cmp.Or(part.Told, part.Name), part)
		}
		for i := first; i < len(s.facts) && part.Within != nil; i++ {
			f := &s.facts[i]
			f.list, f.place = part.Within.Told, part.Place
			_, f.said = part.Value.(**registry.Line)
		}
	}
}

func (s *factList) field(what string, part registry.Part) {
	switch value := part.Value.(type) {
	case **registry.Formula:
		s.formula(what, *value)
	case *bool:
		s.flag(what, part.Words == nil, "true")
		if part.Words != nil {
			s.text(what, part.Words[1])
		}
	case *string:
		s.text(what, *value)
	case *registry.Millis:
		s.lapse(what, *value)
	case *decimal.Decimal:
		s.text(what, value.String())
	case *registry.Ref:
		if part.Names == 0 {
			s.text(what, value.ID)
		} else {
			s.refs(what, *value)
		}
	case *[]registry.Ref:
		s.refs(what, *value...)
	case *[]registry.Amount:
		if part.Names == 0 {
			for _, stat := range *value {
				s.formula(stat.Of.ID, stat.Formula)
			}
		} else {
			s.amounts(what, *value)
		}
	case *[]string:
		s.text(what, strings.Join(*value, ", "))
	case *[]registry.Cause:
		s.causes(what, *value)
	case *registry.Period:
		s.text(what, value.String())
	case **registry.Bounds:
		s.bounds(what, (*value).Min, (*value).Max)
	case **registry.Line:
		s.text(what, (*value).Text)
	case *[]registry.Price:
		s.prices(*value)
	case *[]registry.Effect:
		s.effects(*value)
	case *[]registry.Step:
		for _, step := range *value {
			s.facts = append(s.facts, fact{what: tableStep + step.From.String(), text: step.Result.String(), meaning: step.Result.String(), number: &step.Result})
		}
	case **registry.Schedule:
		s.schedule(*value)
	}
}

func (s *factList) prices(cost []registry.Price) {
	for _, price := range cost {
		what := "price in " + s.id(price.Of.Index)
		s.formula(what, price.Base)
		s.formula("growth of "+what, price.Growth)
		s.flag("units per rise of "+what, price.Every != 1, fmt.Sprint(price.Every))
		s.flag("rounding of "+what, price.Round != registry.RoundNone, price.Round.String())
	}
}

// effects go by their targets, so that one more in a list does not change those after it.
func (s *factList) effects(effects []registry.Effect) {
	seen := map[string]int{}
	add := func(what string, f *registry.Formula) {
		if f == nil {
			return
		}
		seen[what]++
		if seen[what] > 1 {
			what += fmt.Sprintf(" (%d)", seen[what])
		}
		s.formula(what, f)
	}
	for _, effect := range effects {
		for _, target := range effect.On {
			target.Entry.ID = s.id(target.Entry.Index)
			add("adds to "+target.String(), effect.Add)
			add("multiplies "+target.String()+" by", effect.Mul)
			add("raises "+target.String()+" to the power", effect.Pow)
		}
	}
}

func (s *factList) schedule(schedule *registry.Schedule) {
	if schedule != nil {
		s.text("active from", time.UnixMilli(schedule.From).UTC().Format(time.RFC3339Nano))
		s.text("active until", time.UnixMilli(schedule.Until).UTC().Format(time.RFC3339Nano))
		s.lapse("active again every", schedule.Every)
		s.text("active again each", schedule.Period.String())
	}
}
