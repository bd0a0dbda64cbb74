// Package starter makes the files of a new game, and the copy of the schema with which CUE's own tools read it.
package starter

import (
	_ "embed" // for the game
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"cuelang.org/go/cue/format"
	"cuelang.org/go/cue/literal"

	"example.com/tickless/content/schema"
	"example.com/tickless/internal/design/source"
)

var (
	//go:embed game/game.cue.txt
	game string
	//go:embed game/tests.cue.txt
	tests string
)

// File is one to write. Its name has slashes, and starts at the game's folder.
type File struct{ Name, Text string }

const schemaCopy = "cue.mod/pkg/" + schema.ImportPath + "/schema.cue"

// Game returns a game that is named after its folder.
func Game(folder string) []File {
	words := strings.FieldsFunc(folder, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		words = []string{"game"}
	}
	name := []rune(strings.Join(words, " "))
	name[0] = unicode.ToTitle(name[0])
	id := strings.ToLower(strings.Join(words, "-"))
	fill := strings.NewReplacer("ID", literal.String.Quote(id), "NAME", literal.String.Quote(string(name)), "SCHEMA", schemaCopy)
	return []File{{"game.cue", fill.Replace(game)}, {"tests.cue", tests}, {"vet.cue", vetting()}}
}

// vetting returns a file that checks a game's sections against the schema. contentc skips it, since its own messages are clearer.
func vetting() string {
	text := fmt.Sprintf(`// Lets "cue vet" and editors check the whole game against the schema. contentc skips this file.
%s

package game

import %q

`, source.ForCUEOnly, schema.ImportPath)
	_, fields, _ := strings.Cut(schema.Source, "\n#Game: {")
	fields, _, _ = strings.Cut(fields, "\n}")
	for _, match := range typedField.FindAllStringSubmatch(fields, -1) {
		text += strings.ReplaceAll(match[1], "#", "schema.#") + "\n"
	}
	formatted, _ := format.Source([]byte(text))
	return string(formatted)
}

// typedField matches an optional field of the schema whose type is one of its definitions.
var typedField = regexp.MustCompile(`(?m)^\t(\w+\?: .*#.*)$`)

// Module makes a folder a CUE module. It is the designer's from then on.
func Module() File {
	return File{"cue.mod/module.cue", "module: \"game.invalid@v0\"\nlanguage: version: \"v0.17.0\"\n"}
}

// Schema is this program's schema, where an import finds it. contentc itself never reads the copy.
func Schema() File { return File{schemaCopy, schema.Source} }
