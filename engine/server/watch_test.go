package server_test

import (
	"testing"

	"github.com/go-json-experiment/json"

	"example.com/tickless/content/minerloop"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/engine/server"
	"example.com/tickless/internal/net/wire"
	"example.com/tickless/internal/proof/client"
)

func (s *site) say(c client.Conn, message any) {
	s.Helper()
	s.check(c.Send(s.ctx, string(wire.Marshal(message))))
}

// hear reads a message, which must have just the fields of its type, and returns it with its size.
func hear[Message any](s *site, c client.Conn) (message Message, size int) {
	s.Helper()
	_, data, err := c.Read(s.ctx)
	s.check(err)
	s.check(json.Unmarshal(data, &message, json.RejectUnknownMembers(true)))
	var got, want any
	s.check(json.Unmarshal(data, &got))
	s.check(json.Unmarshal(wire.Marshal(message), &want))
	s.equal(got, want)
	return message, len(data)
}

func (s *site) watch(token string) client.Conn {
	s.Helper()
	c := s.dial()
	s.say(c, wire.HelloMessage{Type: "hello", Token: token, Watch: true})
	hear[wire.WelcomeMessage](s, c)
	whole, _ := hear[wire.UpdateMessage](s, c)
	s.equal(whole.View.About["miner"].Name, "Miner")
	return c
}

func TestWatchersStayInStep(t *testing.T) {
	s := newSite(t, server.Limits{})
	defer s.stop()
	token := s.token()
	first, second := s.watch(token), s.watch(token)
	hear[wire.UpdateMessage](s, first)

	s.say(first, wire.CommandMessage{Type: "command", ID: s.id().String(), Op: "act", Target: "mine", Count: "12"})
	update, updateSize := hear[wire.UpdateMessage](s, first)
	_, ackSize := hear[wire.AckMessage](s, first)
	other, _ := hear[wire.UpdateMessage](s, second)
	s.equal(update, other)
	s.equal(update.View.Amounts["ore"], decimal.FromInt(12))
	s.equal(updateSize+ackSize < 500, true)

	s.say(second, wire.DetailMessage{Type: "detail", ID: "d", Targets: []string{"miner"}, Explain: true})
	details, _ := hear[wire.DetailsMessage](s, second)
	s.equal(details.Details["miner"].Most.Price["ore"], decimal.FromInt(10))
	s.say(second, wire.CommandMessage{Type: "command", ID: s.id().String(), Op: "buy", Target: "pickaxe"})
	refusal, _ := hear[wire.ErrorMessage](s, second)
	s.equal(refusal.Code, "cannot_afford")
	s.say(second, wire.SyncMessage{Type: "sync", ID: "s"})
	state, _ := hear[wire.StateMessage](s, second)
	s.equal(state.View.Amounts["ore"], decimal.FromInt(12))
}

func TestWatcherIsToldOfNewContent(t *testing.T) {
	s := newSite(t, server.Limits{})
	defer s.stop()
	c := s.watch(s.token())
	game, err := registry.Decode(minerloop.Registry)
	s.check(err)
	game.Name = "Deeper"
	s.equal(len(game.Link()), 0)
	s.check(s.server.Host().SetContent(s.ctx, game))
	update, _ := hear[wire.UpdateMessage](s, c)
	s.equal(update.View.Game.Name, "Deeper")
}

func TestWelcomeAfterAnAbsenceFitsItsType(t *testing.T) {
	s := newSite(t, server.Limits{})
	defer s.stop()
	token := s.token()
	s.check(s.connect(token).CloseNow())
	s.await(s.absent)
	s.now.Add(60_000)
	c := s.dial()
	s.say(c, wire.HelloMessage{Type: "hello", Token: token})
	welcome, _ := hear[wire.WelcomeMessage](s, c)
	s.equal(welcome.Away.For, int64(60_000))
}
