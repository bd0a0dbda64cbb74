package shipped

import (
	"os"
	"testing"
	"testing/fstest"

	"example.com/tickless/internal/design/compile"
)

func TestTheManualsLookCompiles(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/look.md")
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{"game.cue": {Data: append([]byte(`id: "a", name: "A"`+"\n"), cueBlock.FindSubmatch(page)[1]...)}}
	for _, name := range []string{"art/ore.svg", "sounds/strike.wav"} {
		files[name] = new(fstest.MapFile)
		if files[name].Data, err = os.ReadFile(content + "/minerloop/" + name); err != nil {
			t.Fatal(err)
		}
	}
	if game := compile.Files(files, ""); len(game.Messages) > 0 || len(game.Game.Look.Tabs) != 2 {
		t.Error(game.Messages)
	}
}
