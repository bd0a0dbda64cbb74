package stats

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/history/activity"
	"example.com/tickless/internal/rules/spelling"
	"example.com/tickless/internal/rules/unpack"
)

// Economy holds what came and went of every resource and generator, over a whole period.
type Economy struct {
	Scope
	From Date `json:"from"`
	To   Date `json:"to"`
	// Quantities are in the content's order, and those that it no longer has come last.
	Quantities []Quantity `json:"quantities"`
}

// Quantity is a resource or a generator, with the sums of its sources and of its sinks. Neither is negative.
type Quantity struct {
	Entry
	Sources decimal.Decimal `json:"sources"`
	Sinks   decimal.Decimal `json:"sinks"`
}

func (q *Quantity) add(amount decimal.Decimal) {
	if amount.Sign() < 0 {
		q.Sinks = q.Sinks.Sub(amount)
	} else {
		q.Sources = q.Sources.Add(amount)
	}
}

// Flows holds the sources and sinks of one resource or generator, by day.
type Flows struct {
	Scope
	Quantity Quantity `json:"quantity"`
	Days     []Date   `json:"days"`
	// Causes has the sources first, and the largest first among either.
	Causes []Cause `json:"causes"`
}

// Cause is one source or sink, with an amount for each day. None is negative.
type Cause struct {
	Cause   string            `json:"cause"`
	Sink    bool              `json:"sink"`
	Total   decimal.Decimal   `json:"total"`
	Amounts []decimal.Decimal `json:"amounts"`
}

func isQuantity(e *registry.Entry) bool { return registry.Quantities.Has(e.Kind) }

// eachFlow visits the quantities of one part for each day of the period. Visit must keep neither origin nor sums.
func (r *reading) eachFlow(part int64, visit func(day activity.Day, origin []byte, sums []causeSum)) error {
	rows, err := r.Store.Sums(r.ctx, r.firstRow(sectionFlows, part), int64(r.last))
	if err != nil {
		return fmt.Errorf("read the statistics: %w", err)
	}
	for _, row := range rows {
		r.open(row, func(c *unpack.Codec) {
			eachQuantity(c, func(origin []byte, sums []causeSum) { visit(activity.Day(row.Number), origin, sums) })
		})
	}
	return nil
}

// Economy reads the totals of a period.
func (s *Statistics) Economy(ctx context.Context, period Period) (*Economy, error) {
	r, err := s.read(ctx, period)
	if err != nil {
		return nil, err
	}
	_, entries, err := r.entries(isQuantity)
	totals := map[string]*Quantity{}
	for part := int64(0); part < flowParts && err == nil; part++ {
		err = r.eachFlow(part, func(_ activity.Day, origin []byte, sums []causeSum) {
			total := totals[string(origin)]
			if total == nil {
				total = &Quantity{Entry: removed(string(origin))}
				totals[string(origin)] = total
			}
			for _, sum := range sums {
				total.add(sum.amount)
			}
		})
	}
	if err != nil {
		return nil, err
	}
	economy := &Economy{Scope: r.scope, From: Date(min(r.first, r.last)), To: Date(r.last)}
	for _, entry := range entries {
		total := cmp.Or(totals[entry.origin], new(Quantity))
		economy.Quantities = append(economy.Quantities, Quantity{entry, total.Sources, total.Sinks})
		delete(totals, entry.origin)
	}
	for _, origin := range slices.Sorted(maps.Keys(totals)) {
		economy.Quantities = append(economy.Quantities, *totals[origin])
	}
	return economy, nil
}

// Flows reads those of the resource or generator that Economy lists under an id.
func (s *Statistics) Flows(ctx context.Context, id string, period Period) (*Flows, error) {
	if id == "" {
		return nil, BadRequest{errors.New("id: name one of the resources or generators that the economy lists, or ask for CSV to get all")}
	}
	r, err := s.read(ctx, period)
	if err != nil {
		return nil, err
	}
	_, entries, err := r.entries(isQuantity)
	if err != nil {
		return nil, err
	}
	flows := &Flows{Scope: r.scope, Quantity: Quantity{Entry: removed(id)}}
	ids := make([]string, len(entries))
	for i, entry := range entries {
		ids[i] = entry.ID
		if entry.ID == id {
			flows.Quantity.Entry = entry
		}
	}
	for day := r.first; day <= r.last; day++ {
		flows.Days = append(flows.Days, Date(day))
	}
	err = r.eachFlow(flowPart(flows.Quantity.origin), func(day activity.Day, origin []byte, sums []causeSum) {
		for i := 0; i < len(sums) && string(origin) == flows.Quantity.origin; i++ {
			flows.add(int(day-r.first), sums[i])
		}
	})
	if err == nil && flows.Quantity.Kind == removedKind && len(flows.Causes) == 0 {
		err = BadRequest{fmt.Errorf("the game has no resource or generator %.80q%s", id, spelling.Hint(id, ids))}
	}
	if err != nil {
		return nil, err
	}
	slices.SortFunc(flows.Causes, func(a, b Cause) int {
		return cmp.Or(cmp.Compare(oneMoreIf(a.Sink), oneMoreIf(b.Sink)), b.Total.Cmp(a.Total), cmp.Compare(a.Cause, b.Cause))
	})
	return flows, nil
}

func (f *Flows) add(day int, sum causeSum) {
	sink := sum.amount.Sign() < 0
	i := slices.IndexFunc(f.Causes, func(c Cause) bool { return c.Cause == sum.cause && c.Sink == sink })
	if i < 0 {
		i = len(f.Causes)
		f.Causes = append(f.Causes, Cause{Cause: sum.cause, Sink: sink, Amounts: make([]decimal.Decimal, len(f.Days))})
	}
	cause := &f.Causes[i]
	cause.Amounts[day], cause.Total = sum.amount.Abs(), cause.Total.Add(sum.amount.Abs())
	f.Quantity.add(sum.amount)
}
