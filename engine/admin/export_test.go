package admin_test

import (
	"strings"
	"testing"
)

func TestOwnExportKeepsTheGamesSecrets(t *testing.T) {
	r := newRig(t, farm+`
resources: curse: visible: "grain > 1e9"
generators: witch: {start: 1, produces: curse: 1}
`)
	r.connect(1)
	r.wait(day)
	must(r.grant(1, "gift", "gems", "1"))
	var own, operators strings.Builder
	check(t, r.ExportOwn(t.Context(), 1, &own))
	check(t, r.Export(t.Context(), "ann", 1, &operators))
	for word, public := range map[string]bool{"grain": true, "field": true, "gems": true, "curse": false, "witch": true, `"ann"`: false} {
		equal(t, []any{word, strings.Contains(own.String(), word), strings.Contains(operators.String(), word)}, []any{word, public, true})
	}
}
