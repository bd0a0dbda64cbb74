package report

import (
	"embed"
	"html/template"
	"io"
	"math"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/internal/design/bots"
)

//go:embed page
var pageFiles embed.FS

func writeHTML(out io.Writer, journals []*bots.Journal) error {
	d := newDocument(journals)
	for i := range d.Runs {
		d.Runs[i].Purchases = thin(d.Runs[i].Purchases)
	}
	data, err := json.Marshal(d, jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true))
	if err != nil {
		return err
	}
	page, err := template.ParseFS(pageFiles, "page/page.html")
	if err != nil {
		return err
	}
	return page.Execute(out, map[string]any{
		"Name": d.Name, "Data": template.JS(data), "Style": template.CSS(pageFile("page.css")),
		"Script": template.JS(pageFile("plots.js") + pageFile("page.js")),
	})
}

func pageFile(name string) string {
	content, err := pageFiles.ReadFile("page/" + name)
	if err != nil {
		panic(err)
	}
	return string(content)
}

// marksPerDoubling is how many purchases of one entry a plot can tell apart while time doubles.
const marksPerDoubling = 400

// thin merges the purchases that would fall on one spot of the timeline.
func thin(purchases []purchase) []purchase {
	type spot struct {
		id        string
		automatic bool
		place     int
	}
	var kept []purchase
	places := map[spot]int{}
	for _, p := range purchases {
		s := spot{p.ID, p.Automatic, int(math.Log2(1+p.At) * marksPerDoubling)}
		if i, taken := places[s]; taken {
			kept[i].Count = kept[i].Count.Add(p.Count)
		} else {
			places[s], kept = len(kept), append(kept, p)
		}
	}
	return kept
}
