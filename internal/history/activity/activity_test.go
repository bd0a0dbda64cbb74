package activity

import (
	"fmt"
	"reflect"
	"testing"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
)

func FuzzRead(f *testing.F) {
	f.Add((&Fact{Kind: Reached, At: 5, Era: 1, ID: "hat"}).appendTo(nil))
	f.Add((&Fact{Kind: Moved, Flows: []Flow{{"gold", "gift", decimal.New(-1, 400)}}, Faults: []Fault{{"a", "1 / b", "b", 2}}}).appendTo(nil))
	f.Fuzz(func(t *testing.T, encoded []byte) {
		facts, sound := Read(seal(encoded))
		if !sound {
			return
		}
		if again, _ := Read(Write(facts...)); !reflect.DeepEqual(again, facts) {
			t.Fatalf("%+v reads back as %+v", facts, again)
		}
	})
}

func TestClicksDoNotGoOnCarryingWhatALargeChangeLeft(t *testing.T) {
	var r Recorder
	for i := range 2000 {
		r.Hear(core.Entry{Quantity: fmt.Sprint("item", i), Cause: "reset", By: decimal.FromInt(-5)})
	}
	var reports int
	var reported decimal.Decimal
	for click := range int64(1000) {
		r.Hear(core.Entry{Quantity: "item7", Cause: "action", By: decimal.One})
		if click == 999 {
			r.Hurry()
		}
		if report := r.Take(DayLength+click, 1); report != nil {
			facts, _ := Read(report)
			for _, flow := range facts[0].Flows {
				reported = reported.Add(flow.Amount)
			}
			reports++
		}
		if click > 40 && len(r.Carried()) > 32 {
			t.Fatalf("click %d carries %d bytes", click, len(r.Carried()))
		}
	}
	if reports != 2 || reported != decimal.FromInt(1000-2000*5) {
		t.Errorf("%d reports came to %v", reports, reported)
	}
}
