// Package activity records what a player does, for the statistics of the whole game.
//
// A Recorder goes with a loaded player. What it has recorded is stored with each of the player's commits: in their
// state while it is only amounts, and now and then as a report, which is a side row. So each fact is stored exactly
// when its commit is. The package stats adds the reports to its sums, and removes them.
package activity

import (
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/unpack"
)

// Day counts the days of UTC since 1970.
type Day int64

// DayLength is that of every day.
const DayLength record.Millis = 24 * 3600_000

// DayOf returns the day that holds a moment.
func DayOf(at record.Millis) Day { return Day(at / DayLength) }

// Start is the day's first moment.
func (d Day) Start() record.Millis { return record.Millis(d) * DayLength }

// Kind says what a Fact tells. The numbers are stored.
type Kind uint8

// The kinds of fact.
const (
	// Began is the start of the player's game.
	Began Kind = iota + 1
	// Arrived and Departed are the start and the end of play, on all servers together.
	Arrived
	Departed
	// Acted is a return or a command. Later ones of the same day may be left out.
	Acted
	// Reached is the milestone ID. It may be told again.
	Reached
	// Moved holds the Flows and Faults of one day under one content.
	Moved
	// Stranded says that a migration keeps the player on older content, and Switched that none does.
	Stranded
	Switched
	// Erased is a player's last fact.
	Erased
)

// Fact is one item of a report, which is only its facts, one after another.
type Fact struct {
	Kind Kind
	At   record.Millis
	// Era names the content whose ids it uses.
	Era    int
	ID     string
	Flows  []Flow
	Faults []Fault
}

// Flow is a source of a quantity or, if its Amount is negative, a sink.
type Flow struct {
	Quantity, Cause string
	Amount          decimal.Decimal
}

// Fault counts how often one part of a formula has faulted.
type Fault struct {
	Path, Formula, Part string
	Count               int64
}

func (f *Fact) fields(c *unpack.Codec) {
	unpack.Int(c, &f.Kind)
	unpack.Int(c, &f.At)
	unpack.Int(c, &f.Era)
	switch f.Kind {
	case Reached:
		unpack.Text(c, &f.ID)
	case Moved:
		unpack.List(c, &f.Flows, (*Flow).fields)
		unpack.List(c, &f.Faults, (*Fault).Fields)
	default:
		if c.In != nil {
			c.In.Require(Began <= f.Kind && f.Kind <= Erased, "its kind is unknown")
		}
	}
}

func (f *Flow) fields(c *unpack.Codec) {
	unpack.Text(c, &f.Quantity)
	PassCause(c, &f.Cause)
	c.Decimal(&f.Amount)
}

// Fields passes a fault to or from its stored form.
func (f *Fault) Fields(c *unpack.Codec) {
	unpack.Text(c, &f.Path)
	unpack.Text(c, &f.Formula)
	unpack.Text(c, &f.Part)
	unpack.Int(c, &f.Count)
}

// usualCauses are stored as their places in this list, and all others in words.
var usualCauses = []string{"production", "action", "purchase", "consumption", "reward", "reset", "sale", "start"}

// PassCause passes the cause of a flow to or from its stored form.
func PassCause(c *unpack.Codec, cause *string) {
	place := slices.Index(usualCauses, *cause)
	unpack.Int(c, &place)
	if 0 <= place && place < len(usualCauses) {
		*cause = usualCauses[place]
	} else {
		unpack.Text(c, cause)
	}
}

func (f *Fact) appendTo(facts []byte) []byte {
	c := unpack.Codec{Out: facts}
	f.fields(&c)
	return c.Out
}

func seal(facts []byte) []byte {
	return unpack.Seal(make([]byte, 0, len(facts)+4), func(c *unpack.Codec) { c.Fixed(facts) })
}

// Write encodes a report.
func Write(facts ...Fact) []byte {
	var encoded []byte
	for i := range facts {
		encoded = facts[i].appendTo(encoded)
	}
	return seal(encoded)
}

// Read decodes a report, and says whether it is sound.
func Read(report []byte) (facts []Fact, sound bool) {
	sound = unpack.Open(report, func(c *unpack.Codec) {
		for len(c.In.Rest) > 0 {
			facts = append(facts, Fact{})
			facts[len(facts)-1].fields(c)
		}
	})
	return facts, sound
}
