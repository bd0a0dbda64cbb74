package shipped

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/runner"
	"example.com/tickless/tools/contentc/internal/pacing"
)

const content = "../../../../content"

func TestGames(t *testing.T) {
	folders, err := os.ReadDir(content)
	if err != nil {
		t.Fatal(err)
	}
	games := 0
	for _, folder := range folders {
		if !folder.IsDir() || folder.Name() == "schema" {
			continue
		}
		games++
		t.Run(folder.Name(), func(t *testing.T) {
			t.Parallel()
			game := compile.Folder(filepath.Join(content, folder.Name()))
			for _, flaw := range flaws(game) {
				t.Error(flaw)
			}
			if game.Game != nil && len(game.Pacing) == 0 {
				t.Error("it has no pacing claims")
			}
		})
	}
	if games == 0 {
		t.Errorf("no games in %s", content)
	}
}

// flaws lists what keeps a game from being a model to copy. A warning is one.
func flaws(game *compile.Result) []string {
	var all []string
	for _, message := range slices.Concat(game.Messages, game.Advice()) {
		all = append(all, message.String())
	}
	if game.Game == nil {
		return all
	}
	if len(game.Tests) == 0 {
		all = append(all, "it has no tests")
	}
	for _, outcome := range slices.Concat(runner.Run(game), pacing.Run(game)) {
		for _, failure := range outcome.Failures {
			all = append(all, failure.String())
		}
	}
	return all
}
