package main

import (
	"fmt"
	"io"
	"os"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/alecthomas/kong"
	"github.com/dustin/go-humanize/english"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// plain escapes all that a terminal would act on, since players and other programs choose some of our text.
func plain(text string) string {
	if strings.IndexFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) < 0 {
		return text
	}
	return strconv.Quote(text)
}

// secret matches the password in a database's address, also one that is mistyped.
var secret = regexp.MustCompile(`(?i)(:/+[^:/@\s]*:).*(@)|(password\s*=).*`)

// discreet hides passwords in errors, which may repeat an argument that was put in the wrong place.
type discreet struct{ io.Writer }

func (d discreet) Write(text []byte) (int, error) {
	_, err := d.Writer.Write(secret.ReplaceAll(text, []byte("$1$3***$2")))
	return len(text), err
}

func say(format string, args ...any) { fmt.Println(plain(fmt.Sprintf(format, args...))) }

func sayUnless(err error, format string, args ...any) error {
	if err == nil {
		say(format, args...)
	}
	return err
}

// count gives a number with its noun, as in "1 grant" and "2 grants".
func count[N int | int64](n N, noun string) string {
	return fmt.Sprint(n, " ", english.PluralWord(int(n), noun, ""))
}

func when(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }

// readTime reads an argument that is a moment, and explains a wrong one without Go's layouts.
func readTime(call *kong.DecodeContext, target reflect.Value) error {
	var typed string
	if err := call.Scan.PopValueInto("time", &typed); err != nil {
		return err
	}
	at, err := time.Parse(time.RFC3339, typed)
	if err != nil {
		return fmt.Errorf("%.60q is not a time with its zone, such as 2030-01-31T12:00:00Z", typed)
	}
	target.Set(reflect.ValueOf(at))
	return nil
}

// table prints rows in aligned columns.
func table(rows [][]any) error {
	_, err := io.WriteString(os.Stdout, aligned(rows))
	return err
}

func aligned(rows [][]any) string {
	var columns int
	for _, row := range rows {
		columns = max(columns, len(row))
	}
	var padded, text strings.Builder
	out := tabwriter.NewWriter(&padded, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, columns) // A row with fewer cells would end the columns that it lacks.
		for i, cell := range row {
			cells[i] = plain(fmt.Sprint(cell))
		}
		fmt.Fprintln(out, strings.Join(cells, "\t"))
	}
	_ = out.Flush() // A Builder cannot fail.
	for line := range strings.Lines(padded.String()) {
		text.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return text.String()
}

// format is the flag of a command that can answer a program.
type format struct {
	JSON bool `name:"json" help:"Print JSON."`
}

// print shows a result, unless getting it failed.
func (f format) print(result any, err error, forPeople func() error) error {
	switch {
	case err != nil:
		return err
	case !f.JSON:
		return forPeople()
	}
	return json.MarshalEncode(jsontext.NewEncoder(os.Stdout, jsontext.WithIndent("  ")), result)
}

// progress returns a bar, which shows only on a terminal.
func progress(total int64, doing string, options ...progressbar.Option) *progressbar.ProgressBar {
	return progressbar.NewOptions64(max(total, 1), append(options,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(doing), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(),
		progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))))...)
}

func spinner(doing string) *progressbar.ProgressBar {
	bar := progress(1, doing, progressbar.OptionSpinnerType(9))
	bar.ChangeMax(-1)
	return bar
}
