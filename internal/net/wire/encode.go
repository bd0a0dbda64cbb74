package wire

import (
	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/core"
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
	case *view.View:
		if isUsual(v) {
			return object(make([]byte, 0, 192)).usualView(v)
		}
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
