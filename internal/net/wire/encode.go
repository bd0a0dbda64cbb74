package wire

import (
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/table"
	"example.com/tickless/internal/rules/view"
)

// AppendReply writes a reply to the player as one JSON object.
func AppendReply(b []byte, player record.PlayerID, r *host.Reply) []byte {
	o := open(b)
	switch r.Kind {
	case host.Welcome:
		o = o.text("type", "welcome").text("player", player.String()).number("now", r.Now).view(r)
		if r.Away != nil {
			o = o.value("away", awayOf(r.Away))
		}
	case host.State:
		o = o.state(r)
	case host.Update:
		o = o.text("type", "update").number("now", r.Now).number("revision", r.Revision)
		if r.Inbox != 0 {
			o = o.number("inbox", r.Inbox)
		}
		o = append(o.key("view"), r.View...)
	case host.Accepted:
		o = o.text("type", "ack").text("id", r.Tag).receipt(r).amount("count", r.Count)
		if r.Unfinished {
			o = o.flag("unfinished", true)
		}
		if r.Drawn != nil {
			o = o.value("drawn", view.DrawnOf(r.Drawn))
		}
		if r.Table != 0 {
			o = o.text("table", r.Table.String())
		}
	case host.TableShown:
		o = o.text("type", "table").number("now", r.Now).number("revision", r.Revision)
		o = append(o.key("table"), r.View...)
		if r.Own != nil {
			o = append(o.key("own"), r.Own...)
		}
	case host.Refused:
		o = o.problem(r).receipt(r)
	case host.Failed:
		o = o.problem(r)
	case host.Progress:
		o = o.text("type", "progress").number("done", r.Done).number("total", r.Total)
	default:
	}
	return o.close()
}

// View is all that a client sees of a player.
func View(p *core.Player) []byte {
	o := open(open(make([]byte, 0, 128)).key("amounts"))
	for id, amount := range p.Amounts() {
		o = o.id(id).quotedAmount(amount)
	}
	return o.close().close()
}

// Guest is the answer to POST /v1/guests.
func Guest(player record.PlayerID, token string) []byte {
	return open(nil).text("player", player.String()).text("token", token).close()
}

// Marshal encodes what a host shows: a view, details, a table.
func Marshal(value any) []byte {
	switch v := value.(type) {
	case *table.TableView:
		return object(make([]byte, 0, 320+192*len(v.Seats))).table(v)
	case *table.OwnView:
		return object(make([]byte, 0, 192)).own(v)
	}
	// Clients tell what has changed by comparing, so the same value must give the same text.
	encoded, err := json.Marshal(value, json.Deterministic(true))
	if err != nil {
		panic(err) // The registry has checked every name and meta.
	}
	return encoded
}

func (o object) state(r *host.Reply) object {
	name, body := "state", "view"
	switch r.To {
	case host.AskDetail:
		name, body = "details", "details"
	case host.AskRank:
		name, body = "ranks", "ranks"
	case host.AskInbox:
		name, body = "letters", "letters"
	case host.AskGuild:
		name, body = "hall", "hall"
	case host.AskLobby:
		name, body = "tables", "lobby"
	default:
	}
	o = o.text("type", name).text("id", r.Tag).number("now", r.Now).number("revision", r.Revision)
	return append(o.key(body), r.View...)
}

func (o object) view(r *host.Reply) object {
	return append(o.number("revision", r.Revision).key("view"), r.View...)
}

func (o object) receipt(r *host.Reply) object {
	return o.number("revision", r.Revision).flag("replayed", r.Replayed)
}

func (o object) problem(r *host.Reply) object {
	o = o.text("type", "error").someText("id", r.Tag)
	return o.text("code", string(r.Code)).text("message", r.Message).flag("retryable", r.Code.Retryable())
}

// value is for the parts that are too rare to be worth writing by hand.
func (o object) value(name string, value any) object {
	encoded, _ := json.Marshal(value, json.Deterministic(true)) // fails only on names, which the registry has checked
	return append(o.key(name), encoded...)
}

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
