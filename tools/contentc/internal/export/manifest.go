package export

import (
	"bytes"
	"fmt"
	"image/png"

	"example.com/tickless/engine/registry"
)

const svg = "image/svg+xml"

// manifest lets a phone install the game. Its paths are relative to ownFolder.
type manifest struct {
	Name     string `json:"name"`
	StartURL string `json:"start_url"`
	Scope    string `json:"scope"`
	Display  string `json:"display"`
	Icons    []icon `json:"icons"`
}

type icon struct {
	Path  string `json:"src"`
	Sizes string `json:"sizes,omitempty"`
	Type  string `json:"type"`
}

// addManifest returns the path. That never changes, so that an installed game finds a new name or icon.
func (s Site) addManifest(game *registry.Game) string {
	const path = ownFolder + "manifest.json"
	m := manifest{Name: game.Name, StartURL: "../" + indexFile, Scope: "../", Display: "standalone", Icons: s.addIcons(game)}
	for i := range m.Icons {
		m.Icons[i].Path = "../" + m.Icons[i].Path
	}
	s[path] = marshal(m)
	return path
}

// smallestIcon is the least width at which Chrome offers to install a game.
const smallestIcon = 144

// addIcons lists the game's own icon, and the page's too if that would not do for installing.
func (s Site) addIcons(game *registry.Game) (icons []icon) {
	if game.Look != nil && game.Look.Icon != "" {
		file, _ := game.File(game.Look.Icon)
		own := icon{Path: file.Path(), Type: registry.FormatOf(file.Name).MediaType}
		size, err := png.DecodeConfig(bytes.NewReader(file.Data))
		if own.Type == svg {
			own.Sizes = "any"
		} else if err == nil {
			own.Sizes = fmt.Sprintf("%dx%d", size.Width, size.Height)
		}
		icons = append(icons, own)
		if own.Type == svg || size.Width == size.Height && size.Width >= smallestIcon {
			return icons
		}
	}
	return append(icons, icon{s.addHashed("icon.svg", built("icon.svg")), "any", svg})
}
