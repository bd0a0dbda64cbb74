package report

import (
	"cmp"
	"io"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/bots"
)

// document is the JSON report, and what the page draws. Times are seconds, and amounts are strings.
type document struct {
	// Simulation is the version of this layout.
	Simulation int    `json:"simulation"`
	Game       string `json:"game"`
	Name       string `json:"name"`
	Runs       []run  `json:"runs"`
}

type run struct {
	Bot       string     `json:"bot"`
	Habit     string     `json:"habit"`
	Seed      uint64     `json:"seed"`
	Seconds   float64    `json:"seconds"`
	Goal      *goal      `json:"goal,omitzero"`
	Entries   []entry    `json:"entries"`
	Waits     []wait     `json:"waits"`
	Purchases []purchase `json:"purchases"`
	Absences  []absence  `json:"absences"`
	// Each series has a value for each of the Times.
	Times   []float64 `json:"times"`
	Amounts []series  `json:"amounts"`
	Income  []series  `json:"income"`
	Levels  []series  `json:"levels,omitempty"`
}

type goal struct {
	Formula string   `json:"formula"`
	Reached *float64 `json:"reached"`
}

type entry struct {
	ID               string          `json:"id"`
	Name             string          `json:"name"`
	Kind             string          `json:"kind"`
	Resets           string          `json:"resets,omitempty"`
	Reached          *float64        `json:"reached"`
	Unlocked         *float64        `json:"unlocked,omitzero"`
	Bought           decimal.Decimal `json:"bought"`
	Final            decimal.Decimal `json:"final"`
	Worked           float64         `json:"worked,omitzero"`
	Worn             bool            `json:"worn,omitzero"`
	NeverWorthBuying bool            `json:"neverWorthBuying"`
	Payback          string          `json:"payback,omitempty"`
	Note             string          `json:"note,omitempty"`
}

type wait struct {
	From    float64 `json:"from"`
	To      float64 `json:"to"`
	Seconds float64 `json:"seconds"`
	EndedBy string  `json:"endedBy,omitempty"`
}

type purchase struct {
	At        float64         `json:"at"`
	ID        string          `json:"id"`
	Count     decimal.Decimal `json:"count"`
	Automatic bool            `json:"automatic,omitzero"`
}

type series struct {
	Of     string `json:"of"`
	Source string `json:"source,omitempty"`
	// Name is given for a skill, which is none of the run's entries.
	Name   string            `json:"name,omitempty"`
	Values []decimal.Decimal `json:"values"`
}

// plotDigits is how many digits a series keeps.
const plotDigits = 4

func writeJSON(out io.Writer, journals []*bots.Journal) error {
	if err := json.MarshalWrite(out, newDocument(journals)); err != nil {
		return err
	}
	_, err := io.WriteString(out, "\n")
	return err
}

func newDocument(journals []*bots.Journal) document {
	d := document{Simulation: 1}
	for _, j := range journals {
		d.Game, d.Name = j.Game.ID, j.Game.Name
		r := run{Bot: j.Strategy.String(), Habit: j.Habit.String(), Seed: j.Seed, Seconds: seconds(j.Length), Entries: entries(j), Absences: absences(j)}
		for _, w := range j.Waits {
			r.Waits = append(r.Waits, wait{seconds(w.From), seconds(w.To), seconds(w.Length), idOf(j, w.EndedBy)})
		}
		for _, p := range j.Purchases {
			r.Purchases = append(r.Purchases, purchase{seconds(p.At), idOf(j, p.Entry), p.Count, p.Automatic})
		}
		if j.Goal != nil {
			r.Goal = &goal{j.Goal.Text, moment(j.Goal.Reached)}
		}
		r.addSeries(j)
		r.addLevels(j)
		d.Runs = append(d.Runs, r)
	}
	return d
}

// entries lists what can be reached, in the order in which it was.
func entries(j *bots.Journal) []entry {
	did, didNot := reached(j)
	var all []entry
	for _, i := range append(did, didNot...) {
		declared, r := &j.Game.Entries[i], j.Entries[i]
		e := entry{
			ID: declared.ID, Name: declared.Name, Kind: declared.Section().String(), Resets: declared.Resets.ID,
			Reached: moment(r.Reached), Unlocked: moment(r.Unlocked), Bought: r.Bought, Final: r.Final, NeverWorthBuying: j.Poor(i),
			Worked: seconds(r.Worked), Worn: r.Worn,
		}
		if r.Appraised && r.Payback != decimal.Largest {
			e.Payback = r.Payback.RoundDigits(plotDigits).String()
		}
		if e.NeverWorthBuying {
			e.Note = verdict(r)
		} else if r.Reached == bots.Never {
			e.Note = obstacle(j, i)
		}
		all = append(all, e)
	}
	return all
}

// addSeries leaves out what was 0 all along.
func (r *run) addSeries(j *bots.Journal) {
	type key struct{ source, of int }
	columns := map[key][]decimal.Decimal{}
	add := func(k key, sample int, value decimal.Decimal) {
		if value.IsZero() {
			return
		}
		if columns[k] == nil {
			columns[k] = make([]decimal.Decimal, len(j.Samples))
		}
		columns[k][sample] = columns[k][sample].Add(value).RoundDigits(plotDigits)
	}
	for i, sample := range j.Samples {
		r.Times = append(r.Times, seconds(sample.At))
		for place, amount := range sample.Amounts {
			add(key{-1, j.Quantities[place]}, i, amount)
		}
		for _, flow := range sample.Flows {
			add(key{flow.Source, flow.Of}, i, flow.Rate)
		}
	}
	for _, k := range slices.SortedFunc(maps.Keys(columns), func(a, b key) int { return cmp.Or(a.of-b.of, a.source-b.source) }) {
		if s := (series{Of: idOf(j, k.of), Source: idOf(j, k.source), Values: columns[k]}); k.source < 0 {
			r.Amounts = append(r.Amounts, s)
		} else {
			r.Income = append(r.Income, s)
		}
	}
}

func (r *run) addLevels(j *bots.Journal) {
	for place, skill := range j.Skills {
		s := series{Of: idOf(j, skill), Name: j.Game.Entries[skill].Name}
		for _, sample := range j.Samples {
			s.Values = append(s.Values, sample.Levels[place])
		}
		r.Levels = append(r.Levels, s)
	}
}

func idOf(j *bots.Journal, entry int) string {
	if entry < 0 {
		return ""
	}
	return j.Game.Entries[entry].ID
}

func seconds(length registry.Millis) float64 { return float64(length) / 1000 }

func moment(at registry.Millis) *float64 {
	if at == bots.Never {
		return nil
	}
	return new(seconds(at))
}
