// Package schema holds the CUE schema of a game, which is also the reference for its fields.
package schema

import (
	_ "embed" // for Source
	"strings"
)

// ImportPath is how a game imports the schema, if it wants an editor to complete its fields.
const ImportPath = "example.com/tickless/content/schema"

// Source is the schema's CUE text, as one file.
var Source = rules + strings.TrimPrefix(look, "package schema") + strings.TrimPrefix(adventure, "package schema") +
	strings.TrimPrefix(guilds, "package schema")

var (
	//go:embed schema.cue
	rules string
	//go:embed look.cue
	look string
	//go:embed adventure.cue
	adventure string
	//go:embed guilds.cue
	guilds string
)
