package diff

import (
	"slices"
	"testing"

	"example.com/tickless/engine/registry"
)

func TestNamesThePartsOfALookInADesignersWords(t *testing.T) {
	before := &registry.Game{Look: &registry.Look{Icon: "a.png", StyleSheet: "a.css"}}
	after := &registry.Game{Look: &registry.Look{StyleSheet: "b.css", TitleFont: "a.woff2"}}
	if got, want := compareLooks(before, after), []string{"style sheet: changed", "title font: added", "icon: removed"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
