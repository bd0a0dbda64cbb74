package journal

import (
	"reflect"
	"testing"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/guild"
)

var events = []Event{
	{Kind: Began, At: 1893456000000, Era: 1, Arithmetic: 1, Seed: core.Seed{1, 31: 2}},
	{Kind: Granted, By: "shop", Note: "order 7", Gifts: []Gift{{"gems", decimal.New(5, 400)}, {"hat", decimal.One}}},
	{Kind: Restored, To: 7, Era: 2, Passed: 4, Save: []byte{1, 2, 3}},
	{Kind: Left, At: 5, Clock: 4, Era: 300, Arithmetic: 2},
	{Kind: Commanded, Command: core.Command{Op: core.Buy, Target: "a", Max: true}, Result: core.Result{Count: decimal.New(1, 400)}},
	{Kind: Commanded, Command: core.Command{Op: core.Sell, Count: decimal.One}, Result: core.Result{Refusal: core.NotOwned}},
	{Kind: Commanded, Command: core.Command{Op: core.Buy}, Promise: 1<<63 | 1, Result: core.Result{Refusal: core.TooDear}},
	{Kind: Commanded, Command: core.Command{Target: "a"}, Result: core.Result{Drawn: &core.Drawn{Action: "a", Count: decimal.One, Spilled: []core.Change{{ID: "b", By: decimal.One}}}}},
	{Kind: Commanded, Command: core.Command{Op: core.Toggle, Switch: core.On}},
	{Kind: Commanded, Command: core.Command{Op: core.Toggle, Switch: core.Off}},
	{Kind: Commanded, Command: core.Command{Target: "a"}, Result: core.Result{Drawn: &core.Drawn{Action: "a", Count: decimal.One, Taken: []core.Change{{ID: "b", By: decimal.One}}}}},
	{Kind: Commanded, Command: core.Command{Op: core.Queue, Max: true}, Result: core.Result{Refusal: core.QueueFull}},
	{Kind: Commanded, Command: core.Command{Op: core.Unqueue, Value: decimal.One}, Result: core.Result{Refusal: core.NotQueued}},
	{Kind: Commanded, Command: core.Command{Op: core.Choose, Value: decimal.New(-5, -1)}},
	{Kind: Informed, Following: &Following{Guild: 7}, Perks: &[]core.Change{{ID: "drill", By: decimal.One}}},
	{Kind: Guilded, Following: &Following{}, InGuild: &InGuild{guild.Command{Op: guild.Donate, Text: "fund", Number: 5}, []core.Transfer{{Stake: "ore", By: -5, Donation: true}}}},
}

func TestEventsSurviveEncodingAndTruncationIsCaught(t *testing.T) {
	for _, want := range events {
		body := want.body()
		if got, err := ReadEvent(record.Entry{Body: body}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
		for n := range body {
			if _, err := ReadEvent(record.Entry{Body: body[:n]}); err == nil {
				t.Errorf("%d of %d bytes passed", n, len(body))
			}
		}
	}
}

func FuzzReadEvent(f *testing.F) {
	for _, e := range events {
		f.Add(e.body())
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		first, err := ReadEvent(record.Entry{Body: body})
		if err != nil {
			return
		}
		if again, err := ReadEvent(record.Entry{Body: first.body()}); err != nil || !reflect.DeepEqual(again, first) {
			t.Fatalf("got %+v, %v; want %+v", again, err, first)
		}
	})
}
