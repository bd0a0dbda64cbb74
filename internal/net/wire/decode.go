// Package wire turns the protocol's JSON into requests, and replies into JSON.
// docs/protocol.md describes it for those who write clients.
package wire

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/board"
	"example.com/tickless/internal/rules/guild"
	"example.com/tickless/internal/rules/table"
)

// The limits of a message from a client.
const (
	MaxMessage = 64 << 10
	MaxDepth   = 32
	MaxTarget  = 1024
	MaxTargets = 100
)

// Request is a message from a client.
type Request struct {
	Type  host.Ask
	Token string
	// Tag is the `id` as it was written. It is set even for a malformed message, where it can be found.
	Tag     string
	ID      record.ID
	Command core.Command
	// AtTable is set instead of Command for one at a table.
	AtTable *AtTable
	// Letter is set instead of Command for a claim.
	Letter int64
	// InGuild is set instead of Command for one to a guild. Search belongs to a question about guilds.
	InGuild *guild.Command
	Search  string
	// Watch belongs to a hello, Targets and Explain to a detail.
	Watch, Explain bool
	Targets        []string
	// Query belongs to a rank.
	Query board.Query
	// Sought is the table that a lobby asks about, or 0.
	Sought record.TableID
}

type field uint8

const (
	typeField field = iota
	idField
	opField
	targetField
	countField
	onField
	valueField
	tokenField
	watchField
	targetsField
	explainField
	boardField
	topField
	aroundField
	previousField
	tableField
	turnField
	privateField
	maxPriceField
	letterField
	doField
	guildField
	textField
	memberField
)

var fieldNames = [...]string{
	"type", "id", "op", "target", "count", "on", "value", "token", "watch", "targets", "explain", "board", "top", "around", "previous",
	"table", "turn", "private", "maxPrice", "letter", "do", "guild", "text", "member",
}

// message is an object's members, not yet given a meaning.
type message [len(fieldNames)]struct {
	// kind is 0 for a member that is not there.
	kind jsontext.Kind
	text []byte
}

type decoder struct {
	data   []byte
	input  bytes.Buffer
	tokens jsontext.Decoder
	// message is kept here, since the stack of a connection's goroutine is seldom in the cache.
	message message
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

// Decode reads one message. Its error is written for the client's developer.
func Decode(data []byte) (Request, error) {
	if len(data) > MaxMessage {
		return Request{}, fmt.Errorf("a message may have at most %d bytes", MaxMessage)
	}
	d, _ := decoders.Get().(*decoder)
	defer decoders.Put(d)
	d.data, d.input = data, *bytes.NewBuffer(data)
	d.tokens.Reset(&d.input, jsontext.AllowDuplicateNames(true)) // The method object finds them more cheaply.
	m := &d.message
	*m = message{}
	var r Request
	err := d.object(m)
	if m[idField].kind == '"' {
		r.Tag = string(m[idField].text)
	}
	if err == nil {
		err = m.request(&r)
	}
	if err != nil {
		return Request{Tag: r.Tag}, err
	}
	return r, nil
}

// object reads on past an unknown field, so that the error can carry the id.
func (d *decoder) object(m *message) (unknown error) {
	if first, err := d.tokens.ReadToken(); err != nil || first.Kind() != '{' {
		return errors.New("a message must be a JSON object")
	}
	for d.tokens.PeekKind() != '}' {
		_, name, err := d.value()
		if err != nil {
			return err
		}
		kind, text, err := d.value()
		switch f := slices.Index(fieldNames[:], string(name)); {
		case err != nil:
			return err
		case f >= 0 && m[f].kind != 0:
			return errors.New("duplicate field " + quote(string(name)))
		case f >= 0:
			m[f].kind, m[f].text = kind, text
		case unknown == nil:
			unknown = errors.New("unknown field " + quote(string(name)))
		}
	}
	if _, err := d.tokens.ReadToken(); err != nil {
		return syntaxError(err)
	}
	if _, err := d.tokens.ReadToken(); !errors.Is(err, io.EOF) {
		return errors.New("a message must hold one JSON object, and nothing after it")
	}
	return unknown
}

// value gives what a string holds, and anything else as it is written. Unless it has escapes, that is a part of d.data.
func (d *decoder) value() (kind jsontext.Kind, text []byte, err error) {
	kind = d.tokens.PeekKind()
	if kind == '[' || kind == '{' {
		text, err = d.nested()
		return kind, text, err
	}
	value, err := d.tokens.ReadValue()
	if err != nil {
		return 0, nil, syntaxError(err)
	}
	end := int(d.tokens.InputOffset())
	text = d.data[end-len(value) : end]
	switch {
	case kind != '"':
	case bytes.IndexByte(text, '\\') < 0:
		text = text[1 : len(text)-1]
	default:
		text, err = jsontext.AppendUnquote(nil, text)
	}
	return kind, text, err
}

func (d *decoder) nested() ([]byte, error) {
	_, err := d.tokens.ReadToken()
	from := d.tokens.InputOffset() - 1
	for ; err == nil && d.tokens.StackDepth() > 1; _, err = d.tokens.ReadToken() {
		if d.tokens.StackDepth() > MaxDepth {
			return nil, fmt.Errorf("a message may nest at most %d levels", MaxDepth)
		}
	}
	if err != nil {
		return nil, syntaxError(err)
	}
	return d.data[from:d.tokens.InputOffset()], nil
}

func syntaxError(err error) error { return fmt.Errorf("invalid JSON: %.200s", err.Error()) }

func quote(text string) string {
	const most = 40
	return fmt.Sprintf("%.*q", most, text)
}

func (m *message) request(r *Request) error {
	err := m.needText(typeField)
	if err != nil {
		return err
	}
	switch name := m[typeField].text; string(name) {
	case "hello":
		r.Type = host.AskHello
		r.Token, err = m.text(tokenField)
		return errors.Join(err, m.flag(watchField, &r.Watch), m.only("hello", typeField, tokenField, watchField))
	case "sync":
		r.Type = host.AskSync
		return errors.Join(m.tag(), m.only("sync", typeField, idField))
	case "inbox":
		r.Type = host.AskInbox
		return errors.Join(m.tag(), m.only("inbox", typeField, idField))
	case "guild":
		r.Type = host.AskGuild
		r.Search, err = m.someText()
		return errors.Join(err, m.tag(), m.only("guild", typeField, idField, textField))
	case "lobby":
		r.Type = host.AskLobby
		r.Sought, err = m.sought()
		return errors.Join(err, m.tag(), m.only("lobby", typeField, idField, tableField))
	case "detail":
		r.Type = host.AskDetail
		return errors.Join(m.tag(), m.targets(r), m.flag(explainField, &r.Explain), m.only("detail", typeField, idField, targetsField, explainField))
	case "rank":
		r.Type = host.AskRank
		return m.query(&r.Query)
	case "command":
		r.Type = host.AskCommand
		r.ID, err = m.id()
		if err != nil {
			return err
		}
		if op, known := table.ParseOp(string(m[opField].text)); known {
			r.AtTable, err = m.atTable(op)
			return err
		}
		if string(m[opField].text) == "claim" {
			return m.claim(r)
		}
		if string(m[opField].text) == "guild" {
			r.InGuild, err = m.inGuild()
			return err
		}
		return m.command(&r.Command)
	default:
		return fmt.Errorf("type: %s is not hello, command, sync, detail, rank, lobby, inbox or guild", quote(string(name)))
	}
}

func (m *message) tag() error {
	if m[idField].kind == 0 {
		return nil
	}
	return m.needText(idField)
}

func (m *message) flag(f field, value *bool) error {
	*value = m[f].kind == 't'
	if *value || m[f].kind == 'f' || m[f].kind == 0 {
		return nil
	}
	return fmt.Errorf("%s: true or false is needed", fieldNames[f])
}

func (m *message) targets(r *Request) error {
	var targets []string // A pointer into r would put every request on the heap.
	if m[targetsField].kind != '[' || json.Unmarshal(m[targetsField].text, &targets) != nil || len(targets) > MaxTargets {
		return fmt.Errorf("targets: a list of at most %d ids is needed", MaxTargets)
	}
	r.Targets = targets
	return nil
}

func (m *message) only(what string, allowed ...field) error {
	for f := range m {
		if m[f].kind != 0 && !slices.Contains(allowed, field(f)) {
			return fmt.Errorf("%s has no field %q", what, fieldNames[f])
		}
	}
	return nil
}

func (m *message) needText(f field) error {
	if m[f].kind != '"' {
		return fmt.Errorf("%s: a string is needed", fieldNames[f])
	}
	return nil
}

func (m *message) text(f field) (string, error) { return string(m[f].text), m.needText(f) }

func (m *message) id() (record.ID, error) {
	text := m[idField].text
	id, err := uuid.ParseBytes(text)
	if err != nil || len(text) != 36 || id.Version() != 7 || id.Variant() != uuid.RFC4122 {
		return record.ID{}, errors.New("id: a UUID of version 7 is needed, such as 01b8dac5-b400-7000-8000-000000000000")
	}
	return record.ID(id), nil
}

func (m *message) command(c *core.Command) (err error) {
	var known bool
	c.Op, known = core.ParseOp(string(m[opField].text))
	if !known {
		return errors.New("op: act, buy, sell, toggle, choose, queue, unqueue, open, join, leave, move, sitOut, sitIn, claim or guild is needed")
	}
	c.Target, err = m.target()
	if err != nil {
		return err
	}
	if err := m.count(c); err != nil {
		return err
	}
	own := typeField
	switch c.Op {
	case core.Toggle:
		own = onField
		c.Switch, err = m.on()
	case core.Choose:
		own = valueField
		c.Value, known = m.number(valueField)
		if !known {
			err = errors.New(`value: an amount is needed, such as "12.5"`)
		}
	case core.Unqueue:
		own = valueField
		c.Value, known = m.number(valueField)
		if m[valueField].kind != 0 && (!known || !c.Value.IsWhole() || c.Value.Sign() <= 0) {
			err = errors.New("value: a place in the queue is needed, from 1")
		}
	case core.Buy, core.Act:
		own = maxPriceField
		c.MaxPrice, err = m.maxPrice()
	default:
	}
	return errors.Join(err, m.only(c.Op.String(), typeField, idField, opField, targetField, countField, own))
}

func (m *message) target() (string, error) {
	if len(m[targetField].text) > MaxTarget {
		return "", fmt.Errorf("target: it may have at most %d bytes", MaxTarget)
	}
	return m.text(targetField)
}

func (m *message) count(c *core.Command) error {
	c.Max = string(m[countField].text) == "max"
	if c.Max || m[countField].kind == 0 {
		return nil
	}
	count, ok := m.number(countField)
	if !ok || !count.IsWhole() || count.Sign() <= 0 {
		return errors.New(`count: a whole number from 1, or "max", is needed`)
	}
	c.Count = count
	return nil
}

var errMaxPrice = errors.New(`maxPrice: amounts from 0 by id are needed, such as {"gold":"12.5"}`)

func (m *message) maxPrice() (map[string]decimal.Decimal, error) {
	if m[maxPriceField].kind == 0 {
		return nil, nil
	}
	var written map[string]jsontext.Value
	if m[maxPriceField].kind != '{' || json.Unmarshal(m[maxPriceField].text, &written) != nil {
		return nil, errMaxPrice
	}
	price := make(map[string]decimal.Decimal, len(written))
	for id, text := range written {
		amount, ok := parseNumber(bytes.Trim(text, `"`))
		if !ok || amount.Sign() < 0 {
			return nil, errMaxPrice
		}
		price[id] = amount
	}
	return price, nil
}

func (m *message) on() (core.Switch, error) {
	var on bool
	switch err := m.flag(onField, &on); {
	case err != nil || m[onField].kind == 0:
		return core.Flip, err
	case on:
		return core.On, nil
	default:
		return core.Off, nil
	}
}

// number reads a JSON number, bare or in a string, and never through a float.
func (m *message) number(f field) (decimal.Decimal, bool) { return parseNumber(m[f].text) }

func parseNumber(text []byte) (decimal.Decimal, bool) {
	number, err := decimal.Parse(string(text))
	return number, err == nil && jsontext.Value(text).IsValid()
}
