package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheSDKHasTheServersTypes(t *testing.T) {
	want, err := translate(sources)
	if err != nil {
		t.Fatal(err)
	}
	have, err := os.ReadFile(output)
	if err != nil {
		t.Fatal(err)
	}
	if strings.ReplaceAll(string(have), "\r\n", "\n") != want {
		t.Error("client/src/wire.ts differs from the Go types; run: go generate ./tools/wiretypes")
	}
}

// translateText takes ' for a backquote.
func translateText(t *testing.T, source string) (string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "x.go")
	if err := os.WriteFile(path, []byte("package x\n"+strings.ReplaceAll(source, "'", "`")), 0o600); err != nil {
		t.Fatal(err)
	}
	return translate([]string{path})
}

func TestTranslation(t *testing.T) {
	have, err := translateText(t, `
type Sums map[string]decimal.Decimal
type hidden struct{ C chan int }
// Ping asks.
// Its type is "ping".
type Ping struct {
	Type string 'json:"type"'
	// At ends a comment: */
	At   *core.Millis 'json:"at,omitzero"'
	Rows []*x.Sums 'json:"rows"'
}`)
	want := preamble + `
export type Sums = Readonly<Record<string, Amount>>;

/**
 * Ping asks.
 * Its type is "ping".
 */
export interface Ping {
  readonly type: "ping";
  /** At ends a comment: *\/ */
  readonly at?: number;
  readonly rows: ReadonlyArray<Sums>;
}

/** Any message, in either direction. */
export type Message =
  | Ping;
`
	if err != nil || have != want {
		t.Errorf("got %v and\n%s\nwant\n%s", err, have, want)
	}
}

func TestWhatCannotBeTranslatedIsRefused(t *testing.T) {
	for field, want := range map[string]string{
		`A time.Time 'json:"a"'`:                 "time.Time is neither",
		`A []byte 'json:"a"'`:                    "byte is neither",
		`A *decimal.Decimal 'json:"a,omitzero"'`: "an amount of 0",
		`A int`:                                  "needs a json name",
		`A int 'json:"-"'`:                       "needs a json name",
		`A int 'json:"a,string"'`:                "no option but",
		`Type string 'json:"type"'`:              "Its type is",
	} {
		_, err := translateText(t, "type T struct {\n"+field+"\n}")
		if err == nil || !strings.Contains(err.Error(), "x.go:3:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q on line 3", field, err, want)
		}
	}
}
