package wire

import (
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/engine/decimal"
)

// object is JSON being written. Replies are appended field by field, because
// marshalling a struct would cost more than the game spends on the command.
type object []byte

func open(b []byte) object     { return append(b, '{') }
func (o object) close() object { return append(o, '}') }

func (o object) next() object {
	if last := o[len(o)-1]; last == '{' || last == '[' {
		return o
	}
	return append(o, ',')
}

func (o object) quoted(text string) object {
	o, _ = jsontext.AppendQuote(o, text) // fails only on invalid UTF-8, which it replaces
	return o
}

func (o object) texts(list []string) object {
	o = append(o, '[')
	for _, text := range list {
		o = o.next().quoted(text)
	}
	return append(o, ']')
}

// key is for a name of the protocol's, which needs no escaping, and id for one of the game's.
func (o object) key(name string) object {
	return append(append(append(o.next(), '"'), name...), '"', ':')
}
func (o object) id(id string) object { return append(o.next().quoted(id), ':') }

func (o object) text(name, value string) object { return o.key(name).quoted(value) }

func (o object) number(name string, n int64) object { return strconv.AppendInt(o.key(name), n, 10) }
func (o object) flag(name string, on bool) object   { return strconv.AppendBool(o.key(name), on) }

func (o object) amount(name string, amount decimal.Decimal) object {
	return o.key(name).quotedAmount(amount)
}

func (o object) quotedAmount(amount decimal.Decimal) object {
	return append(amount.Append(append(o, '"')), '"')
}

// value is for the parts that are too rare to be worth writing by hand.
func (o object) value(name string, value any) object {
	encoded, _ := json.Marshal(value, json.Deterministic(true)) // fails only on names, which the registry has checked
	return append(o.key(name), encoded...)
}

// members writes a map in the order of its ids, unless it is empty.
func members[V any](o object, name string, values map[string]V, write func(object, V) object) object {
	if len(values) == 0 {
		return o
	}
	ids := make([]string, 0, 8)
	for id := range values {
		ids = append(ids, id)
	}
	slices.Sort(ids)
	o = open(o.key(name))
	for _, id := range ids {
		o = write(o.id(id), values[id])
	}
	return o.close()
}

// These leave out a field that has nothing to say.

func (o object) ifSet(name string, on bool) object {
	if !on {
		return o
	}
	return o.flag(name, on)
}

func (o object) someText(name, text string) object {
	if text == "" {
		return o
	}
	return o.text(name, text)
}

func (o object) someNumber(name string, n int64) object {
	if n == 0 {
		return o
	}
	return o.number(name, n)
}

func (o object) someAmount(name string, amount *decimal.Decimal) object {
	if amount == nil {
		return o
	}
	return o.amount(name, *amount)
}

func (o object) nonzero(name string, amount decimal.Decimal) object {
	if amount.IsZero() {
		return o
	}
	return o.amount(name, amount)
}

func (o object) amounts(name string, amounts map[string]decimal.Decimal) object {
	return members(o, name, amounts, object.quotedAmount)
}
