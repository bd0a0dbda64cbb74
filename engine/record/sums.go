package record

import "math"

// SumKey names a row of the statistics. The package stats says what its parts mean.
type SumKey struct{ Section, Part, Number int64 }

// Sum is a row of the statistics. A write removes one whose Body is empty.
type Sum struct {
	SumKey
	Body []byte
}

// Report is a side row on the topic Reports.
type Report struct {
	Player PlayerID
	Number int64
	Body   []byte
	// Profile is what the statistics remember of that player, or nil.
	Profile []byte
}

// Profile is what the statistics remember of one player, so that they count once. A write removes one whose Body is empty.
type Profile struct {
	Player PlayerID
	Body   []byte
}

// Summing moves some reports into the sums.
type Summing struct {
	// Fence is stored only if that row still has the body Was, or is missing. Nothing else is stored otherwise.
	Fence Sum
	Was   []byte
	// Reports are removed.
	Reports  []Report
	Sums     []Sum
	Profiles []Profile
}

// LastReport is the number of the report that an erasure leaves.
const LastReport int64 = math.MaxInt64
