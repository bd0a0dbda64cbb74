package activity

import (
	"encoding/binary"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/unpack"
)

const (
	// LongestCarry is how long amounts stay in the state of a player who keeps sending commands.
	LongestCarry record.Millis = 5 * 60_000
	// A report costs about as much as writing reportCost bytes of state, and reportCostPerByte more for each of its own.
	reportCost, reportCostPerByte = 256 << 10, 16
	// searchedFlows is how many flows are found without an index.
	searchedFlows = 8
)

// Recorder holds what a loaded player has done since their last report. Its zero value is ready.
type Recorder struct {
	// facts are encoded, and make the next commit write a report.
	facts []byte
	// acted is the last day that has a fact of the kind Acted.
	acted Day
	// faulted says that a fault has been reported since the player was loaded.
	faulted, due bool

	// The flows and faults of one day stay open to more. They began at since, under the content of era.
	since record.Millis
	era   int
	flows []openFlow
	index map[flowKey]int
	// last is the place of the flow that was heard last.
	last   int
	faults []Fault
	// carried is their encoding as of the last commit, and cost what all those encodings have cost, in bytes.
	carried []byte
	cost    int
	// codec is here so that a commit allocates none.
	codec unpack.Codec
}

type flowKey struct {
	quantity, cause string
	sink            bool
}

// openFlow keeps apart what has been heard since the last commit, whose day is not known yet.
type openFlow struct {
	flowKey
	dated, fresh decimal.Decimal
}

// Resume takes what a stored state has carried.
func (r *Recorder) Resume(carried []byte) { r.facts = slices.Clone(carried) }

// Add records a fact.
func (r *Recorder) Add(fact Fact) { r.facts = fact.appendTo(r.facts) }

// Act records a return or a command.
func (r *Recorder) Act(at record.Millis) {
	if DayOf(at) != r.acted {
		r.acted = DayOf(at)
		r.Add(Fact{Kind: Acted, At: at})
	}
}

// Hurry has the next commit write a report.
func (r *Recorder) Hurry() { r.due = true }

// Hear records a change of a quantity.
func (r *Recorder) Hear(change core.Entry) {
	flow := r.find(flowKey{change.Quantity, string(change.Cause), change.By.Sign() < 0})
	flow.fresh = flow.fresh.Add(change.By)
}

// find first tries the flow after the last one, since each tick moves the same quantities in the same order.
func (r *Recorder) find(key flowKey) *openFlow {
	r.last++
	if r.last >= len(r.flows) || r.flows[r.last].flowKey != key {
		r.last = r.search(key)
	}
	if r.last < 0 {
		r.last, r.flows = len(r.flows), append(r.flows, openFlow{flowKey: key})
	}
	return &r.flows[r.last]
}

// search returns the place of a flow, or -1.
func (r *Recorder) search(key flowKey) int {
	if len(r.flows) <= searchedFlows {
		for i := range r.flows {
			if r.flows[i].flowKey == key {
				return i
			}
		}
		return -1
	}
	if r.index == nil {
		r.index = map[flowKey]int{}
	}
	for i := len(r.index); i < len(r.flows); i++ {
		r.index[r.flows[i].flowKey] = i
	}
	if place, known := r.index[key]; known {
		return place
	}
	return -1
}

// Fault records a formula's faults, at a moment.
func (r *Recorder) Fault(fault core.Fault, at record.Millis) {
	r.turnDay(at)
	r.due, r.faulted = r.due || !r.faulted, true
	known := slices.IndexFunc(r.faults, func(f Fault) bool { return f.Path == fault.Path && f.Part == fault.Part })
	if known < 0 {
		r.faults = append(r.faults, Fault{fault.Path, fault.Formula, fault.Part, int64(fault.Count)})
	} else {
		r.faults[known].Count += int64(fault.Count)
	}
}

// turnDay closes the flows and faults that have been dated to another day than a moment's.
func (r *Recorder) turnDay(at record.Millis) {
	if r.since != 0 && DayOf(at) != DayOf(r.since) {
		r.close()
	}
	if r.since == 0 {
		r.since = at
	}
}

// date puts all that has been heard on the day of a moment, and returns how many flows that was.
func (r *Recorder) date(at record.Millis, era int) (moved int) {
	r.turnDay(at)
	r.era = era
	for i := range r.flows {
		if flow := &r.flows[i]; !flow.fresh.IsZero() {
			flow.dated, flow.fresh = flow.dated.Add(flow.fresh), decimal.Zero
			moved++
		}
	}
	return moved
}

// close makes a fact of what has been dated.
func (r *Recorder) close() {
	r.facts = r.appendDated(r.facts)
	for i := range r.flows {
		r.flows[i].dated = decimal.Zero
	}
	r.since, r.faults = 0, nil
}

// appendDated encodes a fact of the kind Moved, without building one, or nothing if it would be empty.
func (r *Recorder) appendDated(facts []byte) []byte {
	flows := 0
	for i := range r.flows {
		if !r.flows[i].dated.IsZero() {
			flows++
		}
	}
	if flows+len(r.faults) == 0 {
		return facts
	}
	facts = binary.AppendVarint(binary.AppendVarint(binary.AppendVarint(facts, int64(Moved)), r.since), int64(r.era))
	r.codec.Out = binary.AppendUvarint(facts, uint64(flows))
	for i := range r.flows {
		if open := &r.flows[i]; !open.dated.IsZero() {
			flow := Flow{open.quantity, open.cause, open.dated}
			flow.fields(&r.codec)
		}
	}
	unpack.List(&r.codec, &r.faults, (*Fault).Fields)
	facts, r.codec.Out = r.codec.Out, nil
	return facts
}

// EndEra closes all that has been heard under some content, as of the moment at which the player leaves that.
func (r *Recorder) EndEra(at record.Millis, era int) {
	r.date(at, era)
	r.close()
}

// Take ends a turn, which has brought the player to a moment under some content. It returns the report
// that their commit must write, or nil. What it leaves for their state is Carried.
func (r *Recorder) Take(at record.Millis, era int) (report []byte) {
	// The memory of the flows is worth keeping for a player who moves most of them all the time.
	busy := 2*r.date(at, era) > len(r.flows) && r.cost > 0
	if !r.due && len(r.facts) == 0 && at-r.since < LongestCarry {
		r.carried = r.appendDated(r.carried[:0])
		r.cost += len(r.carried)
		if r.cost <= reportCost+reportCostPerByte*len(r.carried) {
			return nil
		}
	}
	r.close()
	if len(r.facts) > 0 {
		report = seal(r.facts)
	}
	r.facts, r.due, r.carried, r.cost = nil, false, r.carried[:0], 0
	if !busy {
		r.flows, r.index, r.carried = nil, nil, nil
	}
	return report
}

// Carried is what the state must hold, for Resume. It is good until the next Take.
func (r *Recorder) Carried() []byte { return r.carried }
