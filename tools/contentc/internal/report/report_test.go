package report_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"example.com/tickless/engine/core"
	"example.com/tickless/internal/design/bots"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/tools/contentc/internal/report"
)

const game = `
id: "t"
name: "</title><script>alert(1)</script>\u001b[2J"
resources: gold: name: "=1+1"
generators: well: {name: "</script><img src=x>\u001b[31m\tx", start: 1, produces: gold: "1e400"}
upgrades: {
	key: {name: "a;@b", cost: gold: 30e400}
	dream: {name: "1e5", cost: gold: 1e500}
}`

func played(t *testing.T) []*bots.Journal {
	t.Helper()
	compiled := compile.Text(game)
	if err := compiled.Err(); err != nil {
		t.Fatal(err)
	}
	return []*bots.Journal{bots.Play(core.NewGame(compiled.Game), bots.Outing{Length: 100_000})}
}

func written(t *testing.T, format report.Format) string {
	t.Helper()
	var out strings.Builder
	if err := format.Write(&out, played(t)); err != nil {
		t.Fatal(err)
	}
	if !strings.HasPrefix(out.String(), format.Opening) {
		t.Errorf("does not open with %q", format.Opening)
	}
	return out.String()
}

func TestJSONHoldsTheFigures(t *testing.T) {
	var d struct {
		Runs []struct {
			Entries []struct {
				ID, Final string
				Reached   *float64
			}
			Waits  []struct{ From, To float64 }
			Times  []float64
			Income []struct {
				Source string
				Values []string
			}
		}
	}
	if err := json.Unmarshal([]byte(written(t, report.JSON)), &d); err != nil {
		t.Fatal(err)
	}
	run := d.Runs[0]
	gold, key, dream := run.Entries[1], run.Entries[2], run.Entries[3]
	if gold.Final != "7e+401" || key.ID != "key" || *key.Reached != 30 || dream.Reached != nil {
		t.Errorf("entries: %+v", run.Entries)
	}
	if run.Waits[0].From != 30 || run.Waits[0].To != 100 {
		t.Errorf("waits: %+v", run.Waits)
	}
	if income := run.Income[0]; income.Source != "well" || !slices.Equal(income.Values, slices.Repeat([]string{"1e+400"}, len(run.Times))) {
		t.Errorf("income: %+v", income)
	}
}

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(written(t, report.CSV))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, row := range rows[2:] {
		names = append(names, row[4])
	}
	if want := []string{"'=1+1", "a;'@b", "'1e5"}; !slices.Equal(names, want) {
		t.Errorf("names are %q, want %q", names, want)
	}
}

func TestThePageStandsAloneAndNamesStayText(t *testing.T) {
	page := written(t, report.HTML)
	for _, unwanted := range []string{"<img", "<script>alert", "<link", "<script src", "https://", "ZgotmplZ"} {
		if strings.Contains(page, unwanted) {
			t.Errorf("the page holds %q", unwanted)
		}
	}
	if !strings.Contains(page, `"1e+400"`) || strings.Count(page, "</script>") != 2 {
		t.Error("the page lacks its figures, or a name ends its script")
	}
}

func TestNamesDoNotSteerTheTerminal(t *testing.T) {
	var out bytes.Buffer
	if err := report.Terminal(&out, played(t), false); err != nil {
		t.Fatal(err)
	}
	if text := out.String(); strings.ContainsAny(text, "\x1b\t") || !strings.Contains(text, "gold 7e401") {
		t.Errorf("%q", text)
	}
}
