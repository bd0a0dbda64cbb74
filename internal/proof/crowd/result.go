package crowd

import (
	"bytes"
	"fmt"
	"slices"
	"time"
)

// Result is what players saw in one measurement.
type Result struct {
	Answers []Answer
	// Refused counts the answers in which the game's rules said no.
	Refused int
	Elapsed time.Duration
}

// Answer is when a command was sent and answered, in Unix nanoseconds.
type Answer struct{ Sent, Came int64 }

// Add notes an answer.
func (r *Result) Add(sent, came time.Time) {
	r.Answers = append(r.Answers, Answer{came.UnixNano() - came.Sub(sent).Nanoseconds(), came.UnixNano()})
}

// Judge says whether a message is the first receipt of the command with this
// id, and counts a refusal. Any other receipt, and any other error, is an error.
func (r *Result) Judge(message, id []byte) (answers bool, err error) {
	if bytes.HasPrefix(message, []byte(`{"type":"update"`)) {
		return false, nil
	}
	accepted := has(message, `"type":"ack"`)
	switch {
	case !accepted && !has(message, `"type":"error"`):
		return false, nil
	case !has(message, `"replayed":false`) || !bytes.Contains(message, id):
		return false, fmt.Errorf("the server answered %s with %q", id, message)
	case !accepted:
		r.Refused++
	}
	return true, nil
}

// Rate is answers a second.
func (r Result) Rate() float64 { return float64(len(r.Answers)) / r.Elapsed.Seconds() }

// Percentile is of the waits for an answer, or 0 if there were none.
func (r Result) Percentile(p int) time.Duration {
	if len(r.Answers) == 0 {
		return 0
	}
	waits := make([]int64, len(r.Answers))
	for i, a := range r.Answers {
		waits[i] = a.Came - a.Sent
	}
	slices.Sort(waits)
	return time.Duration(waits[(len(waits)-1)*p/100]).Round(time.Microsecond)
}

// Only leaves out the answers that keep rejects.
func (r Result) Only(keep func(Answer) bool) Result {
	r.Answers = slices.DeleteFunc(slices.Clone(r.Answers), func(a Answer) bool { return !keep(a) })
	return r
}
