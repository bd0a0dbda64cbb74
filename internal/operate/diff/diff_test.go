package diff

import (
	"reflect"
	"testing"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
)

// A field that no fact tells of would change in silence.
func TestEveryFieldIsReviewed(t *testing.T) {
	game := compile.Folder("../../design/compile/testdata/clean/everything").Game
	d := describer{game, func(entry int) string { return game.Entries[entry].ID }}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[registry.Entry]()) {
		told := field.Name == "ID"
		for _, e := range game.Entries {
			without := e
			reflect.ValueOf(&without).Elem().FieldByIndex(field.Index).SetZero()
			told = told || !reflect.DeepEqual(d.entry(&e), d.entry(&without))
		}
		if !told {
			t.Errorf("no fact tells of Entry.%s, or the game of everything does not use it", field.Name)
		}
	}
}
