package diff

import (
	"fmt"
	"strings"
	"testing"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/rules/change"
)

func TestOneOutcomeMoreLeavesTheOthersAlone(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{`{weight: 2}, {weight: 3}`, `{weight: 9}, {weight: 2}, {weight: 3}`, "outcome 1: weight >9"},
		{`{weight: 2}, {weight: 9}, {weight: 3}`, `{weight: 2}, {weight: 3}`, "outcome 2: weight 9>"},
		{`{weight: 2}, {weight: 3}`, `{weight: 2}, {weight: 4}, {weight: 9}`, "outcome 2: weight 3>4; outcome 3: weight >9"},
		{`{weight: 2}, {weight: 3}`, `{weight: 9}, {weight: 2}, {weight: 4}`, "outcome 1: weight >9; outcome 3: weight 3>4"},
		{`{say: "Hi"}`, `{weight: 9}, {say: "Hi"}`, "outcome 1: weight >9; outcome 2: says >Hi; outcome 1: says Hi>"},
	} {
		for form, prefix := range map[string]string{"actions: a:": "", "items: a: use:": "use: "} {
			game := func(outcomes string) *registry.Game {
				result := compile.Text(`id: "g", name: "G", ` + form + "outcomes: [" + outcomes + "]")
				if result.Game == nil {
					t.Fatal(result.Err())
				}
				return result.Game
			}
			var rows []string
			for _, row := range Of(change.Pair(game(c.before), game(c.after))).changed {
				rows = append(rows, fmt.Sprintf("%s %s>%s", row.What, row.Before, row.After))
			}
			if got, want := strings.Join(rows, "; "), strings.ReplaceAll(c.want, "outcome", prefix+"outcome"); got != want {
				t.Errorf("from %s to %s, the rows are %q, want %q", c.before, c.after, got, want)
			}
		}
	}
}
