package translation

import (
	_ "embed" // for the list
	"sync"

	"github.com/go-json-experiment/json"
)

// phrase is one text of the page, with its placeholders in braces.
type phrase struct {
	Text string `json:"text"`
	// Where names the parts of the page that show it.
	Where []string `json:"where"`
}

// phraseList is written by the page's build.
//
//go:embed phrases.json
var phraseList []byte

var phrases = sync.OnceValue(func() (all []phrase) {
	if err := json.Unmarshal(phraseList, &all); err != nil {
		panic(err)
	}
	return all
})
