package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/source"
)

type checkCommand struct {
	Folders folders `arg:"" name:"dir" help:"The folder of each game."`
	JSON    bool    `name:"json"   xor:"form" help:"Print one JSON document in place of text."`
	GitHub  bool    `name:"github" xor:"form" help:"Also print each message as an annotation for GitHub Actions."`
}

// checked is one game in the JSON document.
type checked struct {
	Folder   string           `json:"folder"`
	OK       bool             `json:"ok"`
	Messages []checkedMessage `json:"messages"`
}

type checkedMessage struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Column   int    `json:"column"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
}

func (c checkCommand) Run(w *workbench) error {
	go compile.Prepare()
	var games []checked
	fault := c.Folders.visit(func(folder string, last bool) error {
		game, err := c.load(w, folder, last)
		if err != nil {
			return err
		}
		messages := slices.Concat(game.Messages, game.Advice())
		if c.JSON {
			games = append(games, checked{folder, game.Game != nil, plainMessages(messages)})
		} else {
			c.show(w, folder, game, messages)
		}
		if game.Game == nil {
			return errContent
		}
		return nil
	})
	if len(games) > 0 {
		document, err := json.Marshal(map[string][]checked{"games": games}, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
		if err != nil {
			return err
		}
		w.say("%s", document)
	}
	return fault
}

// load saves the last game of a call a child process, and the work of putting its
// entries in order: that decides how a sound game plays, but not whether it is sound.
func (checkCommand) load(w *workbench, folder string, last bool) (*compile.Result, error) {
	watchdog, err := w.watchdog()
	if err != nil || !last {
		return w.load(folder)
	}
	tree := watchdog.LoadAndExit(folder, nil)
	if game := compile.Tree(tree, folder); game.Game != nil || tree.Root == nil {
		return game, nil
	}
	// The order does say where a mistake is best shown.
	return compile.Tree(watchdog.LoadAndExit(folder, compile.Sections()), folder), nil
}

func plainMessages(messages []source.Message) []checkedMessage {
	var plain []checkedMessage
	for _, m := range messages {
		plain = append(plain, checkedMessage{filepath.ToSlash(m.File), m.Line, m.Column, severity(m), source.Printable(m.Text)})
	}
	return plain
}

func severity(m source.Message) string {
	if m.Warning {
		return "warning"
	}
	return "error"
}

func (c checkCommand) show(w *workbench, folder string, game *compile.Result, messages []source.Message) {
	for _, message := range messages {
		w.complain(message)
		if c.GitHub {
			w.say("%s", annotation(message))
		}
	}
	if game.Game != nil {
		w.say("ok %s", source.Printable(folder))
	}
}

// annotation is a message as a workflow command, which GitHub shows at its line in a pull request.
func annotation(m source.Message) string {
	file := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C").Replace(source.Printable(filepath.ToSlash(m.File)))
	return fmt.Sprintf("::%s file=%s,line=%d,col=%d::%s", severity(m), file, m.Line, m.Column, strings.ReplaceAll(source.Printable(m.Text), "%", "%25"))
}
