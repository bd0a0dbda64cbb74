package export

import (
	"encoding/base64"

	"example.com/tickless/engine/registry"
)

// addInlined adds a script with the game's fonts and the page's words as data URLs, and returns its path, if there are any.
// Unlike pictures and sounds, their files need CORS headers in a frame that has no origin.
func (s Site) addInlined(game *registry.Game) string {
	urls := map[string]string{}
	for _, file := range game.Files() {
		if format := registry.FormatOf(file.Name); format.Medium == registry.Font || format.Medium == registry.PageWords {
			urls[file.Path()] = "data:" + format.MediaType + ";base64," + base64.StdEncoding.EncodeToString(file.Data)
		}
	}
	if len(urls) == 0 {
		return ""
	}
	return s.addHashed("inlined.js", script("ticklessInlined", urls, nil))
}
