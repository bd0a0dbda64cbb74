package journal

import (
	"encoding/binary"
	"fmt"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/guild"
	"example.com/tickless/internal/rules/unpack"
)

// The bits that say what a stored command has.
const (
	hasMax = 1 << iota
	hasOn
	hasOff
	hasCount
	hasValue
	hasRefusal
	isUnfinished
	// hasMore says that a promise and the draws follow the result.
	hasMore
)

// body encodes the event. Operations and refusals go by name, so that the core may renumber them.
func (e *Event) body() []byte {
	b := append(make([]byte, 0, 48), byte(e.Kind))
	b = appendNumbers(b, e.At, e.Clock, int64(e.Era), int64(e.Passed-e.Era), int64(e.Arithmetic))
	switch e.Kind {
	case Began:
		return append(b, e.Seed[:]...)
	case Commanded:
		return e.appendCommand(b)
	case Tabled, Collected:
		return e.appendAtTable(b)
	case Left, Returned, Switched, Joined, Parted, Advanced:
		return b
	case TakenBack:
		return e.appendDetails(appendGifts(b, e.Taken))
	default:
		return e.appendDetails(b)
	}
}

// Receipt encodes a grant as its caller named it. That is in the ids and units of the last content that the player has met.
func (e Event) Receipt(asked []Gift) []byte {
	e.Era, e.Gifts = e.Passed, asked
	return e.body()
}

// appendDetails serves all the rare kinds, of which each uses a few fields.
func (e *Event) appendDetails(b []byte) []byte {
	b = appendText(appendText(appendText(binary.AppendVarint(b, e.To), e.By), e.Note), string(e.Save))
	b = appendGifts(b, e.Gifts)
	if e.Following == nil {
		return b
	}
	c := unpack.Codec{Out: b}
	e.sharedFields(&c)
	return c.Out
}

func appendGifts(b []byte, gifts []Gift) []byte {
	b = binary.AppendVarint(b, int64(len(gifts)))
	for _, gift := range gifts {
		b = gift.Amount.AppendBytes(appendText(b, gift.ID))
	}
	return b
}

// sharedFields end the details of an event that has to do with other players.
func (e *Event) sharedFields(c *unpack.Codec) {
	unpack.Optional(c, &e.Following, (*Following).Fields)
	unpack.Optional(c, &e.Letter, (*Letter).fields)
	unpack.Optional(c, &e.InGuild, (*InGuild).fields)
	unpack.Optional(c, &e.Perks, guild.LevelFields)
	if c.In == nil {
		c.Out = appendText(c.Out, e.Result.Refusal.String())
		return
	}
	r := bodyReader{*c.In}
	e.Result.Refusal = r.refusal()
	*c.In = r.Reader
}

func (e *Event) appendCommand(b []byte) []byte {
	c := &e.Command
	has := bit(c.Max, hasMax) | bit(c.Switch == core.On, hasOn) | bit(c.Switch == core.Off, hasOff) |
		bit(!c.Count.IsZero(), hasCount) | bit(!c.Value.IsZero(), hasValue) |
		bit(e.Result.Refusal != core.Accepted, hasRefusal) | bit(e.Result.Unfinished, isUnfinished) |
		bit(e.Promise != 0 || e.Result.Drawn != nil, hasMore)
	b = appendText(appendText(append(b, has), c.Op.String()), c.Target)
	if has&hasCount != 0 {
		b = c.Count.AppendBytes(b)
	}
	if has&hasValue != 0 {
		b = c.Value.AppendBytes(b)
	}
	if has&hasRefusal != 0 {
		b = appendText(b, e.Result.Refusal.String())
	}
	b = e.Result.Count.AppendBytes(b)
	if has&hasMore != 0 {
		b = appendDrawn(appendNumbers(b, int64(e.Promise)), e.Result.Drawn)
	}
	return b
}

func appendDrawn(b []byte, drawn *core.Drawn) []byte {
	if drawn == nil {
		return decimal.Zero.AppendBytes(b)
	}
	b = drawn.Count.AppendBytes(b)
	for _, changes := range [][]core.Change{drawn.Gain, drawn.Spilled, drawn.Starts, drawn.Taken} {
		b = appendChanges(b, changes)
	}
	return b
}

func appendChanges(b []byte, changes []core.Change) []byte {
	b = appendNumbers(b, int64(len(changes)))
	for _, change := range changes {
		b = change.By.AppendBytes(appendText(b, change.ID))
	}
	return b
}

func bit(set bool, value byte) byte {
	if set {
		return value
	}
	return 0
}

func appendNumbers(b []byte, numbers ...int64) []byte {
	for _, n := range numbers {
		b = binary.AppendVarint(b, n)
	}
	return b
}

func appendText(b []byte, text string) []byte {
	return append(binary.AppendVarint(b, int64(len(text))), text...)
}

// ReadEvent decodes an entry.
func ReadEvent(entry record.Entry) (Event, error) {
	r := read(entry.Body)
	e := Event{ID: entry.ID, Revision: entry.Revision, Kind: Kind(r.Byte())}
	e.At, e.Clock, e.Era = r.Int(), r.Int(), int(r.Int())
	e.Passed, e.Arithmetic = e.Era+int(r.Int()), int(r.Int())
	switch e.Kind {
	case Began:
		r.Fill(e.Seed[:])
	case Commanded:
		r.command(&e)
	case Tabled, Collected:
		r.atTable(&e)
	case Left, Returned, Switched, Joined, Parted, Advanced:
	case Stranded, Granted, Restored, Imported, Rewound, Snapshot, Informed, Claimed, Guilded:
		r.details(&e)
	case TakenBack:
		e.Taken = r.gifts()
		r.details(&e)
		r.Require(len(e.Taken) == len(e.Gifts), "it does not say what was taken")
	default:
		r.Require(false, "its kind is unknown")
	}
	if !r.Done() {
		return Event{}, fmt.Errorf("%w: revision %d of the journal cannot be read", ErrDamaged, entry.Revision)
	}
	return e, nil
}

// bodyReader adds the parts of events to the engine's binary reader.
type bodyReader struct{ unpack.Reader }

func read(body []byte) bodyReader { return bodyReader{unpack.Reader{Rest: body}} }

func (r *bodyReader) command(e *Event) {
	c, result, has := &e.Command, &e.Result, r.Byte()
	op, known := core.ParseOp(r.text())
	r.Require(known, "its command is unknown")
	*c = core.Command{Op: op, Target: r.text(), Max: has&hasMax != 0}
	if has&hasOn != 0 {
		c.Switch = core.On
	} else if has&hasOff != 0 {
		c.Switch = core.Off
	}
	if has&hasCount != 0 {
		c.Count = r.Decimal()
	}
	if has&hasValue != 0 {
		c.Value = r.Decimal()
	}
	if has&hasRefusal != 0 {
		result.Refusal = r.refusal()
	}
	result.Count, result.Unfinished = r.Decimal(), has&isUnfinished != 0
	if has&hasMore != 0 {
		e.Promise = Promise(r.Int())
		result.Drawn = r.drawn(c.Target)
	}
}

func (r *bodyReader) drawn(action string) *core.Drawn {
	count := r.Decimal()
	if count.IsZero() {
		return nil
	}
	return &core.Drawn{Action: action, Count: count, Gain: r.changes(), Spilled: r.changes(), Starts: r.changes(), Taken: r.changes()}
}

func (r *bodyReader) changes() (changes []core.Change) {
	for n := r.Int(); n > 0 && !r.Failed(); n-- {
		changes = append(changes, core.Change{ID: r.text(), By: r.Decimal()})
	}
	return changes
}

func (r *bodyReader) details(e *Event) {
	e.To, e.By, e.Note = r.Int(), r.text(), r.text()
	e.Save = append(e.Save, r.Take(r.Int())...)
	e.Gifts = r.gifts()
	if len(r.Rest) > 0 || e.Kind >= Informed && e.Kind != TakenBack {
		rest := r.Reader // A pointer to r would put every reader on the heap.
		e.sharedFields(&unpack.Codec{In: &rest})
		r.Reader = rest
	}
}

func (r *bodyReader) gifts() (gifts []Gift) {
	for n := r.Int(); n > 0 && !r.Failed(); n-- {
		gifts = append(gifts, Gift{ID: r.text(), Amount: r.Decimal()})
	}
	return gifts
}

func (r *bodyReader) text() string { return string(r.Take(r.Int())) }

func (r *bodyReader) refusal() core.Refusal {
	name := r.text()
	for _, refusal := range core.Refusals() {
		if refusal.String() == name {
			return refusal
		}
	}
	r.Require(name == core.Accepted.String(), "its refusal is unknown")
	return core.Accepted
}
