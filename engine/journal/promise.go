package journal

import (
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"reflect"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
)

// Promise is what is stored of a command's MaxPrice, so that a client cannot fill the disk with its own text.
// It is 0 for none, and otherwise a digest that tells a resend from another command.
type Promise uint64

func promiseOf(maxPrice map[string]decimal.Decimal) Promise {
	if maxPrice == nil {
		return 0
	}
	var b []byte
	for _, id := range slices.Sorted(maps.Keys(maxPrice)) {
		b = maxPrice[id].AppendBytes(appendText(b, id))
	}
	digest := sha256.Sum256(b)
	return Promise(binary.BigEndian.Uint64(digest[:]) | 1)
}

// SetCommand makes the event that of a command with its result.
func (e *Event) SetCommand(c core.Command, result core.Result) {
	e.Command, e.Result, e.Promise = c, result, promiseOf(c.MaxPrice)
	e.Command.MaxPrice = nil
	if result.Refusal == core.UnknownTarget {
		e.Command.Target = Brief(c.Target)
	}
}

// Answers reports whether the event is that of a command which means the same.
func (e *Event) Answers(c core.Command) bool {
	return e.Kind == Commanded && e.Promise == promiseOf(c.MaxPrice) && reflect.DeepEqual(normal(e.Command), normal(c))
}

// normal gives a command the form in which it is stored, and treats a count of 1 as no count.
func normal(c core.Command) core.Command {
	c.Target, c.MaxPrice = Brief(c.Target), nil
	if c.Count == decimal.One {
		c.Count = decimal.Zero
	}
	return c
}
