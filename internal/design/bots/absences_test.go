package bots_test

import (
	"bytes"
	"reflect"
	"testing"

	"example.com/tickless/engine/core"
	"example.com/tickless/internal/design/bots"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/runner"
)

func TestMeasuringAbsencesLeavesTheRunAsItWas(t *testing.T) {
	compiled := compile.Folder("../../../content/lanternfair")
	if err := compiled.Err(); err != nil {
		t.Fatal(err)
	}
	game := core.NewGame(compiled.Game)
	for _, habit := range []bots.Habit{bots.Always, bots.Visits} {
		outing := bots.Outing{Persona: bots.Persona{Habit: habit}, Start: runner.Start, Length: day / 2}
		plain := bots.Play(game, outing)
		outing.AbsenceBudget = 50_000
		measured := bots.Play(game, outing)
		if len(plain.Absences) != 0 || len(measured.Absences) != 3 {
			t.Fatalf("%v: measured %d absences unasked, and %d when asked", habit, len(plain.Absences), len(measured.Absences))
		}
		for i, due := range []core.Millis{outing.Length / 100, outing.Length / 2, outing.Length} {
			if at := measured.Absences[i].At; at < due || at > due*11/10 {
				t.Errorf("%v: the absence that was due at %d began at %d", habit, due, at)
			}
		}
		if !bytes.Equal(plain.Player.Save(), measured.Player.Save()) {
			t.Errorf("%v: the player has changed", habit)
		}
		measured.Absences, measured.Player = plain.Absences, plain.Player
		if !reflect.DeepEqual(plain, measured) {
			t.Errorf("%v: the journal has changed", habit)
		}
	}
}
