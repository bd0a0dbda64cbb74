package review

import (
	"reflect"
	"testing"

	"example.com/tickless/engine/registry"
	"example.com/tickless/tools/contentc/compile"
)

// A field that no fact tells of would change in silence.
func TestEveryFieldIsReviewed(t *testing.T) {
	game := compile.Folder("../compile/testdata/clean/everything").Game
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

func TestAChangeOfOrderIsTold(t *testing.T) {
	game := func(ids string) *registry.Game { return compile.Text(`id: "g", name: "G", generators: ` + ids).Game }
	const want = "Changed:\n  generators  order  a before b → b before a"
	if got := Of(game("{a: {}, b: {}}"), game("{b: {}, a: {}}")).Text(); got != want {
		t.Errorf("got %q", got)
	}
}
