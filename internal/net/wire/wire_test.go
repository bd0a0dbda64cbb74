package wire_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/net/wire"
)

const id = "01b8dac5-b400-7000-8000-00000000000a"

func command(rest string) string { return `{"type":"command","id":"` + id + `",` + rest + `}` }

var commands = map[string]core.Command{
	`"op":"act","target":"mine"`:                           {Op: core.Act, Target: "mine"},
	` "target" : "m\u0069ne" ,` + "\r\n" + `"op":"act"`:    {Op: core.Act, Target: "mine"},
	`"op":"buy","target":"a","count":3`:                    {Op: core.Buy, Target: "a", Count: decimal.FromInt(3)},
	`"op":"buy","target":"a","count":"3.0"`:                {Op: core.Buy, Target: "a", Count: decimal.FromInt(3)},
	`"op":"buy","target":"a","count":1e400`:                {Op: core.Buy, Target: "a", Count: decimal.New(1, 400)},
	`"op":"buy","target":"a","count":9007199254740993`:     {Op: core.Buy, Target: "a", Count: decimal.FromInt(9007199254740993)},
	`"op":"sell","target":"a","count":"max"`:               {Op: core.Sell, Target: "a", Max: true},
	`"op":"buy","target":"a","maxPrice":{}`:                {Op: core.Buy, Target: "a", MaxPrice: map[string]decimal.Decimal{}},
	`"op":"act","target":"a","maxPrice":{"b":"1", "c": 0}`: {Op: core.Act, Target: "a", MaxPrice: map[string]decimal.Decimal{"b": decimal.One, "c": {}}},
	`"op":"queue","target":"a","count":"max"`:              {Op: core.Queue, Target: "a", Max: true},
	`"op":"unqueue","target":"a"`:                          {Op: core.Unqueue, Target: "a"},
	`"op":"unqueue","target":"a","value":2`:                {Op: core.Unqueue, Target: "a", Value: decimal.FromInt(2)},
	`"op":"toggle","target":"a"`:                           {Op: core.Toggle, Target: "a"},
	`"op":"toggle","target":"a","on":true`:                 {Op: core.Toggle, Target: "a", Switch: core.On},
	`"op":"toggle","target":"a","on":false`:                {Op: core.Toggle, Target: "a", Switch: core.Off},
	`"op":"choose","target":"a","value":"-0.5"`:            {Op: core.Choose, Target: "a", Value: decimal.New(-5, -1)},
}

func nested(levels int) string { return strings.Repeat("[", levels) + strings.Repeat("]", levels) }

var malformed = map[string]string{
	``:                                        "JSON object",
	`[]`:                                      "JSON object",
	`{"type":"sync"`:                          "invalid JSON",
	`{"type":"sync"}{}`:                       "nothing after",
	`{"type":"sync","type":"sync"}`:           "duplicate",
	"{\"type\":\"sync\",\"id\":\"\xff\"}":     "UTF-8",
	`{"Type":"sync"}`:                         `unknown field "Type"`,
	`{"type":"dance"}`:                        `"dance" is not`,
	`{"type":"hello"}`:                        "token: a string",
	`{"type":"hello","token":"a","id":"b"}`:   `hello has no field "id"`,
	`{"type":"rank"}`:                         "board: a string",
	`{"type":"rank","board":"b","top":101}`:   "top: a whole number from 0 to 100",
	`{"type":"rank","board":"b","around":-1}`: "around: a whole number from 0 to 25",
	`{"type":"rank","board":"b","score":9}`:   `unknown field "score"`,
	`{"type":"sync","id":7}`:                  "id: a string",
	`{"type":"sync","id":` + nested(31) + `}`: "id: a string",
	`{"type":"sync","id":` + nested(32) + `}`: "32 levels",
	`{"type":"sync","id":"` + strings.Repeat("x", 64<<10) + `"}`:       "65536 bytes",
	`{"type":"command","id":"01b8dac5-b400-4000-8000-00000000000a"}`:   "version 7",
	`{"type":"command","id":"01b8dac5b4007000800000000000000a"}`:       "version 7",
	command(`"op":"steal","target":"a"`):                               "op:",
	command(`"op":"act"`):                                              "target:",
	command(`"op":"act","target":"` + strings.Repeat("x", 1025) + `"`): "1024 bytes",
	command(`"op":"act","target":"a","count":0`):                       "count:",
	command(`"op":"act","target":"a","count":-1`):                      "count:",
	command(`"op":"act","target":"a","count":1.5`):                     "count:",
	command(`"op":"act","target":"a","count":"+1"`):                    "count:",
	command(`"op":"act","target":"a","count":null`):                    "count:",
	command(`"op":"act","target":"a","count":1e99999999999999999999`):  "count:",
	command(`"op":"act","target":"a","on":true`):                       `act has no field "on"`,
	command(`"op":"toggle","target":"a","on":"true"`):                  "on:",
	command(`"op":"buy","target":"a","maxPrice":"5"`):                  "maxPrice:",
	command(`"op":"buy","target":"a","maxPrice":null`):                 "maxPrice:",
	command(`"op":"buy","target":"a","maxPrice":{"b":-1}`):             "maxPrice:",
	command(`"op":"buy","target":"a","maxPrice":{"b":1,"b":2}`):        "maxPrice:",
	command(`"op":"sell","target":"a","maxPrice":{}`):                  `sell has no field "maxPrice"`,
	command(`"op":"unqueue","target":"a","value":0`):                   "value: a place",
	command(`"op":"unqueue","target":"a","value":1.5`):                 "value: a place",
	command(`"op":"queue","target":"a","value":1`):                     `queue has no field "value"`,
	command(`"op":"choose","target":"a"`):                              "value:",
	command(`"op":"choose","target":"a","value":"NaN"`):                "value:",
}

func TestDecodeCommands(t *testing.T) {
	for fields, want := range commands {
		got, err := wire.Decode([]byte(command(fields)))
		if err != nil || got.Type != host.AskCommand || !reflect.DeepEqual(got.Command, want) || got.Tag != id || got.ID.Time() != 0x01b8dac5b400 {
			t.Errorf("%s: got %+v, %v", fields, got, err)
		}
	}
}

func TestMalformedMessagesNameTheirCause(t *testing.T) {
	for text, want := range malformed {
		if _, err := wire.Decode([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.100s: got %v, want %q", text, err, want)
		}
	}
}

func TestMalformedMessageKeepsItsID(t *testing.T) {
	if got, err := wire.Decode([]byte(`{"extra":{"id":"inner"},"type":"sync","id":"outer"}`)); err == nil || got.Tag != "outer" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestReplies(t *testing.T) {
	view, two := []byte(`{"amounts":{}}`), decimal.FromInt(2)
	away := &core.Absence{Away: 9, Credited: 4, Gained: []core.Change{{ID: "a", By: two}, {ID: "b", By: two}}, Won: []string{"x", "y"}}
	for want, reply := range map[string]host.Reply{
		`{"type":"ack","id":"a\"","revision":8,"replayed":true,"count":"2"}`:  {Kind: host.Accepted, Tag: `a"`, Revision: 8, Replayed: true, Count: two},
		`{"type":"state","id":"","now":5,"revision":8,"view":{"amounts":{}}}`: {Kind: host.State, Now: 5, Revision: 8, View: view},
		`{"type":"progress","done":1,"total":3}`:                              {Kind: host.Progress, Done: 1, Total: 3},
		`{"type":"error","code":"overloaded","message":"m","retryable":true}`: {Code: host.Overloaded, Message: "m"},
		`{"type":"error","id":"a","code":"locked","message":"m","retryable":false,"revision":8,"replayed":false}`: {
			Kind: host.Refused, Tag: "a", Code: "locked", Message: "m", Revision: 8,
		},
		`{"type":"welcome","player":"7","now":5,"revision":8,"view":{"amounts":{}},"away":{"for":9,"credited":4,` +
			`"gained":{"a":"2","b":"2"},"bought":{},"completed":{},"won":["x","y"]}}`: {Kind: host.Welcome, Now: 5, Revision: 8, View: view, Away: away},
	} {
		if got := string(wire.AppendReply(nil, record.PlayerID(7), &reply)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

// FuzzDecode holds the decoder to a second JSON parser, and the answer to being JSON whatever it echoes.
func FuzzDecode(f *testing.F) {
	for _, fields := range []string{`"do":"found","text":"Oak"`, `"do":"join","guild":"A.B"`, `"do":"accept","member":"7"`} {
		f.Add([]byte(command(`"op":"guild",` + fields)))
	}
	for fields := range commands {
		f.Add([]byte(command(fields)))
	}
	for text := range malformed {
		f.Add([]byte(text[:min(len(text), 200)]))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		request, err := wire.Decode(data)
		if err != nil {
			reply := host.Malformed(err.Error())
			reply.Tag = request.Tag
			if answer := wire.AppendReply(nil, 0, &reply); !json.Valid(answer) || !utf8.Valid(answer) || len(reply.Message) > 1000 {
				t.Fatalf("answered %s", answer)
			}
			return
		}
		var plain struct{ ID, Token, Target string }
		if err := json.Unmarshal(data, &plain); err != nil {
			t.Fatalf("accepted what is not JSON: %v", err)
		}
		if plain.ID != request.Tag || plain.Token != request.Token || plain.Target != request.Command.Target {
			t.Fatalf("got %+v, want %+v", request, plain)
		}
		if count := request.Command.Count; !count.IsWhole() || count.Sign() < 0 {
			t.Fatalf("accepted a count of %v", count)
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	data := []byte(command(`"op":"act","target":"mine"`))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := wire.Decode(data); err != nil {
			b.Fatal(err)
		}
	}
}

func TestTheSameValueGivesTheSameText(t *testing.T) {
	const want = `{"a":1,"b":2,"c":3,"d":4,"e":5}`
	for range 20 {
		if got := string(wire.Marshal(map[string]int{"e": 5, "d": 4, "c": 3, "b": 2, "a": 1})); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}
