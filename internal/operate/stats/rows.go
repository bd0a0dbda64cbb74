package stats

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/activity"
	"example.com/tickless/internal/rules/unpack"
)

// The sections of the sums. The numbers are stored.
const (
	// sectionHead has one head, which is the fence, and sectionMilestones one list of milestones.
	sectionHead = iota
	sectionMilestones
	// These have a row for each day: a dayRow, faultCounts, and a flowSums in each of flowParts parts.
	sectionDays
	sectionFaults
	sectionFlows
	// These have a part for each group of players. The first has counts by time for each milestone.
	// The second has counts by last milestone for each day, of the players who were last active on it.
	sectionTimes
	sectionStops
	// These need no fence: a serverRow for each server, and one backupRow.
	sectionServers
	sectionBackup
)

const (
	// flowParts splits a day's flows by quantity, so that one quantity of a large game is quick to read, and all are quick to write.
	flowParts = 32
	// everyone is the group of all players. Any other is that of the players who began in the era with its number.
	everyone = 0
	// start is the milestone that every player has reached. The others are numbered from 1.
	start = 0
	// onlineStep is the time between two counts of the players online.
	onlineStep  record.Millis = 5 * 60_000
	stepsPerDay               = activity.DayLength / onlineStep
)

// returnDays are the days after their first on which newcomers are counted again.
var returnDays = [...]activity.Day{1, 7, 30}

// row is the body of a row of the sums.
type row interface{ fields(*unpack.Codec) }

type head struct {
	// version rises with each change of the sums.
	version  int64
	since    record.Millis
	stranded int64
}

func (h *head) fields(c *unpack.Codec) { c.Ints(&h.version, &h.since, &h.stranded) }

// milestones lists their origins, in the order in which somebody first reached them.
type milestones struct {
	origins []string
	numbers map[string]int64
}

func (m *milestones) fields(c *unpack.Codec) {
	unpack.List(c, &m.origins, func(origin *string, c *unpack.Codec) { unpack.Text(c, origin) })
}

// find returns 0 for one that nobody has reached.
func (m *milestones) find(origin string) int64 {
	if m.numbers == nil {
		m.numbers = map[string]int64{}
		for i, known := range m.origins {
			m.numbers[known] = int64(i + 1)
		}
	}
	return m.numbers[origin]
}

func (m *milestones) add(origin string) int64 {
	if m.find(origin) == 0 {
		m.origins = append(m.origins, origin)
		m.numbers[origin] = int64(len(m.origins))
	}
	return m.numbers[origin]
}

type dayRow struct {
	new, active int64
	// back counts its newcomers who were active on each of the returnDays.
	back [len(returnDays)]int64
	// online holds, for each step of the day, how many more were online at its end than at its start.
	online counts
}

func (d *dayRow) fields(c *unpack.Codec) {
	c.Ints(&d.new, &d.active, &d.back[0], &d.back[1], &d.back[2])
	d.online.fields(c)
}

// counts holds numbers of players, under rising keys. None is 0.
type counts []count

type count struct{ key, players int64 }

func (all *counts) fields(c *unpack.Codec) {
	var last int64
	unpack.List(c, (*[]count)(all), func(n *count, c *unpack.Codec) {
		gap := n.key - last
		c.Ints(&gap, &n.players)
		last += gap
		n.key = last
	})
}

func (all *counts) add(key, players int64) {
	i, found := slices.BinarySearchFunc(*all, key, func(n count, key int64) int { return cmp.Compare(n.key, key) })
	switch {
	case !found:
		*all = slices.Insert(*all, i, count{key, players})
	case (*all)[i].players+players == 0:
		*all = slices.Delete(*all, i, i+1)
	default:
		(*all)[i].players += players
	}
}

func (all counts) total() (players int64) {
	for _, n := range all {
		players += n.players
	}
	return players
}

// flowSums holds the flows of some quantities, by their origins.
type flowSums map[string][]causeSum

// causeSum is negative for a sink.
type causeSum struct {
	cause  string
	amount decimal.Decimal
}

func flowPart(origin string) int64 { return int64(crc32.ChecksumIEEE([]byte(origin)) % flowParts) }

func (f *flowSums) add(origin, cause string, amount decimal.Decimal) {
	if *f == nil {
		*f = flowSums{}
	}
	sums := (*f)[origin]
	i := slices.IndexFunc(sums, func(s causeSum) bool { return s.cause == cause && s.amount.Sign() == amount.Sign() })
	if i < 0 {
		(*f)[origin] = append(sums, causeSum{cause, amount})
	} else {
		sums[i].amount = sums[i].amount.Add(amount)
	}
}

func (f *flowSums) fields(c *unpack.Codec) {
	if c.In != nil {
		*f = flowSums{}
		eachQuantity(c, func(origin []byte, sums []causeSum) { (*f)[string(origin)] = slices.Clone(sums) })
		return
	}
	for _, origin := range slices.Sorted(maps.Keys(*f)) {
		sums := (*f)[origin]
		unpack.Text(c, &origin)
		unpack.Int(c, new(len(sums)))
		for i := range sums {
			sums[i].fields(c)
		}
	}
}

func (s *causeSum) fields(c *unpack.Codec) {
	activity.PassCause(c, &s.cause)
	c.Decimal(&s.amount)
}

// eachQuantity reads a flowSums without building one. Visit must keep neither argument.
func eachQuantity(c *unpack.Codec, visit func(origin []byte, sums []causeSum)) {
	var sums []causeSum
	for len(c.In.Rest) > 0 {
		origin := c.In.Sized()
		n := int(c.In.Between(0, int64(len(c.In.Rest))))
		sums = slices.Grow(sums[:0], n)[:n]
		for i := range sums {
			sums[i].fields(c)
		}
		visit(origin, sums)
	}
}

// faultCounts holds one day's.
type faultCounts []activity.Fault

func (f *faultCounts) fields(c *unpack.Codec) {
	unpack.List(c, (*[]activity.Fault)(f), (*activity.Fault).Fields)
}

func (f *faultCounts) add(fault activity.Fault) {
	i := slices.IndexFunc(*f, func(known activity.Fault) bool {
		return known.Path == fault.Path && known.Formula == fault.Formula && known.Part == fault.Part
	})
	if i < 0 {
		*f = append(*f, fault)
	} else {
		(*f)[i].Count += fault.Count
	}
}

// pointerToRow lets a function make a row of the type that it is asked for.
type pointerToRow[R any] interface {
	*R
	row
}

// readRows visits the sound rows of a part, from a number through another.
func readRows[R any, P pointerToRow[R]](ctx context.Context, s *Statistics, from record.SumKey, through int64, visit func(number int64, r *R)) error {
	sums, err := s.Store.Sums(ctx, from, through)
	if err != nil {
		return fmt.Errorf("read the statistics: %w", err)
	}
	for _, sum := range sums {
		if r := new(R); s.open(sum, P(r).fields) {
			visit(sum.Number, r)
		}
	}
	return nil
}

// readRow returns an empty row in place of one that is missing or damaged.
func readRow[R any, P pointerToRow[R]](ctx context.Context, s *Statistics, key record.SumKey) (*R, error) {
	found := new(R)
	err := readRows[R, P](ctx, s, key, key.Number, func(_ int64, r *R) { found = r })
	return found, err
}

const lastNumber = math.MaxInt64

func (s *Statistics) open(sum record.Sum, fields func(*unpack.Codec)) (sound bool) {
	sound = unpack.Open(sum.Body, fields)
	if !sound {
		s.Log.Error("a row of the statistics is damaged, and counts as empty", "section", sum.Section, "part", sum.Part, "number", sum.Number)
	}
	return sound
}
