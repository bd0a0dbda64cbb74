// Command wiretypes writes the SDK's message types from the server's own, so
// that the two cannot disagree. Run it with `go generate ./tools/wiretypes`.
package main

//go:generate go run .

import (
	"log"
	"os"
)

// Paths are from this folder.
const output = "../../client/src/wire.ts"

// sources are the files in which every exported type goes over the wire.
var sources = []string{
	"../../internal/rules/view/view.go", "../../internal/net/wire/messages.go", "../../engine/account/messages.go", "../../internal/rules/board/ranks.go",
	"../../internal/rules/table/view.go", "../../internal/rules/view/look.go", "../../internal/rules/view/adventure.go",
	"../../internal/rules/view/prizes.go", "../../internal/live/inbox/view.go", "../../internal/net/wire/inbox.go",
	"../../internal/rules/guild/view.go", "../../internal/net/wire/guilds.go",
}

func main() {
	text, err := translate(sources)
	if err == nil {
		err = os.WriteFile(output, []byte(text), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
