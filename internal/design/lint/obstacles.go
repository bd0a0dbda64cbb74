package lint

import (
	"fmt"
	"slices"
	"strings"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// obstacle is what stands in the way, put in words only if it proves to be final.
type obstacle func() registry.Problem

func (r *reach) because(entry int, field, text string) obstacle {
	return func() registry.Problem {
		path := r.Entries[entry].Path()
		if field != "" {
			path = path.To(field)
		}
		return registry.Problem{Path: path, Message: text}
	}
}

// obstacle says why an entry cannot be bought, used or won, if it cannot.
func (r *reach) obstacle(entry int) obstacle {
	switch e := &r.Entries[entry]; {
	case e.Kind == registry.Automation && e.StartsOff && e.NotManual:
		return r.because(entry, "manual", "it starts switched off, and the player cannot switch it on")
	case len(e.After) > 0 && !slices.ContainsFunc(e.After, r.mayHappen):
		return r.because(entry, "after", "it reacts to "+e.After[0].Text+", which never happens")
	case e.When != nil:
		return r.never(e.Path, "when", e.When)
	case e.Form == registry.Item && r.held[entry]:
		return r.never(e.Path, "requires", e.Requires)
	case e.Form == registry.FightPart && !r.automated[entry], r.lacksParent(e):
		return r.because(entry, "", "what it belongs to is out of reach")
	case e.Kind != registry.Action && !e.ForSale:
		return r.because(entry, "", "it has no cost, so it is not for sale; `cost: {}` makes it free")
	case e.NotManual && !r.automated[entry] && (e.Auto == nil || !r.now(e.Auto.Expr).MayHold()):
		return r.because(entry, "manual", "the player is not allowed to, and nothing does it for them")
	case e.Max != nil && r.now(e.Max.Expr).High.Less(decimal.One):
		return r.because(entry, "max", "its max never reaches 1")
	default:
		if locked := r.never(e.Path, "requires", e.Requires); locked != nil {
			return locked
		}
		return r.unaffordable(entry)
	}
}

func (r *reach) mayHappen(cause registry.Cause) bool {
	r.work++
	switch cause.Event {
	case registry.Completion:
		return r.done[cause.Entry]
	case registry.BuffStart:
		return r.held[cause.Entry]
	case registry.BuffEnd:
		buff := &r.Entries[cause.Entry]
		return r.held[cause.Entry] && (buff.Duration != nil || buff.Schedule != nil || r.stopped[cause.Entry])
	default:
		return true
	}
}

// lacksParent holds for the use of an item that nobody has, and for an answer to a question that is never asked.
func (r *reach) lacksParent(e *registry.Entry) bool {
	return e.Form == registry.Use && !r.held[e.Parent.Index] || e.Form == registry.Answer && !r.now(r.askedWhen(e).Expr).MayHold()
}

func (r *reach) never(path func() registry.Path, field string, condition *registry.Formula) obstacle {
	if condition == nil || r.now(condition.Expr).MayHold() {
		return nil
	}
	return func() registry.Problem {
		part := condition.Expr
		for part.Op == formula.And {
			if r.now(part.Args[0]).MayHold() {
				part = part.Args[1]
			} else {
				part = part.Args[0]
			}
		}
		text := fmt.Sprintf("%.80s never holds", condition.Text[part.Start:part.End])
		said := false
		(&registry.Formula{Expr: part}).Readings(func(node *formula.Expr) {
			if limit := r.limit(node.Reading); !said && limit != "" {
				text, said = text+", since "+limit, true
			}
		})
		return registry.Problem{Path: path().To(field), Start: part.Start, End: part.End, Message: text}
	}
}

// limit says how far a reading can go, unless that is without end.
func (r *reach) limit(reading formula.Reading) string {
	switch s := r.readNow(reading); {
	case s.Low == s.High:
		return fmt.Sprintf("%v is always %v", reading, s.High)
	case bounded(s.High):
		return fmt.Sprintf("%v is at most %v", reading, s.High)
	default:
		return ""
	}
}

func (r *reach) unaffordable(entry int) obstacle {
	e := &r.Entries[entry]
	for _, price := range e.Cost {
		least := r.rounded(r.affected(r.of(price.Base), entry, registry.Cost).Low, price)
		if balance := (formula.Reading{Name: price.Of.ID, Index: price.Of.Index}); r.readNow(balance).High.Less(least) {
			return func() registry.Problem {
				return registry.Problem{Path: e.Path().To("cost", price.Of.ID), Message: fmt.Sprintf("it costs at least %v %s, and %s", least, price.Of.ID, r.limit(balance))}
			}
		}
	}
	return nil
}

// nobodySits says why no player can sit down at a table, if none can.
func (r *reach) nobodySits(t *registry.Table) obstacle {
	if r.held[t.Stake.Index] {
		return r.never(t.Path, "requires", t.Requires)
	}
	return func() registry.Problem {
		return registry.Problem{Path: t.Path().To("stake"), Message: t.Stake.ID + " is always 0"}
	}
}

// missingInput says which input a generator can never get, if any.
func (r *reach) missingInput(entry int) obstacle {
	e := &r.Entries[entry]
	for _, input := range e.Consumes {
		r.work++
		if !r.held[input.Of.Index] && r.affected(r.of(input.Formula), entry, registry.Consumes).Low.Sign() > 0 {
			return func() registry.Problem {
				return registry.Problem{Path: e.Path().To("consumes", input.Of.ID), Message: fmt.Sprintf("it needs %s, which is always 0", input.Of.ID)}
			}
		}
	}
	return nil
}

var neverTexts = map[registry.Kind]string{
	registry.Generator: "can never be bought", registry.Upgrade: "can never be bought", registry.Action: "can never be used",
	registry.Automation: "never fires", registry.Achievement: "can never be won",
}

// verdict says what is out of reach about an entry, and why. With nothing to say, it gives no obstacle.
func (r *reach) verdict(entry int) (string, obstacle) {
	switch e := &r.Entries[entry]; {
	case e.Form == registry.FightPart && strings.HasSuffix(e.ID, registry.EatSuffix):
		return "is never eaten", r.never(e.Path, "when", e.When)
	case e.Form == registry.FightPart, r.lacksParent(e):
		return "", nil // The warning about what it belongs to says it all.
	case e.Form == registry.Question:
		return "is never asked", r.never(e.Path, "when", e.Formula)
	case e.Form == registry.Item && !r.held[entry]:
		return "can never be had", r.because(entry, "", "it starts at 0, and nothing within reach gives a whole one; if a server grants it, write granted: true")
	case e.Form == registry.Item:
		return "can never be worn", r.obstacle(entry)
	case e.IsFight() && !r.done[entry]:
		return "can never be fought", r.obstacle(entry)
	case e.Form == registry.Answer && !r.done[entry]:
		return "can never be chosen", r.obstacle(entry)
	case e.Kind == registry.Resource && !r.held[entry]:
		return "can never be produced", r.because(entry, "", "it starts at 0, and nothing within reach produces or gains it; if a server grants it, write granted: true")
	case e.Kind == registry.Buff && !r.held[entry]:
		return "is never active", r.because(entry, "", "it has no schedule, and no action within reach starts it")
	case e.Kind == registry.Generator && r.held[entry] && (r.done[entry] || !e.ForSale):
		return "can never run", r.missingInput(entry)
	case neverTexts[e.Kind] == "" || r.done[entry] || (e.Granted || r.awarded[entry]) && !e.ForSale:
		return "", nil
	default:
		return neverTexts[e.Kind], r.obstacle(entry)
	}
}
