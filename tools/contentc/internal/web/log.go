package web

import (
	"context"
	"fmt"
	"log/slog"
	"strings"

	"example.com/tickless/engine/core"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/runner"
)

// problemLog shows the server's warnings in the designer bar, in a designer's terms.
type problemLog struct{ *controls }

func (problemLog) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }
func (l problemLog) WithAttrs([]slog.Attr) slog.Handler             { return l }
func (l problemLog) WithGroup(string) slog.Handler                  { return l }

func (l problemLog) Handle(_ context.Context, record slog.Record) error {
	facts, words := map[string]string{}, []string{record.Message}
	for attr := range record.Attrs {
		facts[attr.Key] = attr.Value.String()
		if attr.Key == "error" || attr.Key == "fault" {
			words = append(words, attr.Value.String())
		}
	}
	l.note(func(serving *compile.Result) string {
		if facts["formula"] == "" {
			return strings.Join(words, ": ")
		}
		return describeFault(serving, core.Fault{Path: facts["path"], Formula: facts["formula"], Part: facts["part"]})
	})
	return nil
}

func describeFault(serving *compile.Result, fault core.Fault) string {
	text := fmt.Sprintf("%s: the formula %q failed in play at %s: %s", fault.Path, fault.Formula, fault.Part, runner.FaultMeaning)
	if path := serving.Faulty(fault); path != nil {
		return fmt.Sprintf("%v: %s", serving.Position(path), text)
	}
	return text
}
