// Command generate builds the engine of exported games into the folder that contentc embeds.
package main

import (
	"context"
	"log"
	"os"

	"github.com/go-json-experiment/json"

	"example.com/tickless/tools/contentc/internal/export/engine"
)

func main() {
	built, err := engine.Build(context.Background(), ".")
	if err != nil {
		log.Fatal(err)
	}
	data, err := json.Marshal(built)
	if err == nil {
		err = os.WriteFile(engine.File, data, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
