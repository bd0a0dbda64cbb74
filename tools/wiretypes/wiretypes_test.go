package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheSDKsHaveTheServersTypes(t *testing.T) {
	all, err := describe(sources)
	if err != nil {
		t.Fatal(err)
	}
	for path, write := range writers {
		have, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if strings.ReplaceAll(string(have), "\r\n", "\n") != write(all) {
			t.Errorf("%s differs from the Go types; run: go generate ./tools/wiretypes", path)
		}
	}
}

// describeText takes ' for a backquote.
func describeText(t *testing.T, source string) ([]wireType, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "x.go")
	if err := os.WriteFile(path, []byte("package x\n"+strings.ReplaceAll(source, "'", "`")), 0o600); err != nil {
		t.Fatal(err)
	}
	return describe([]string{path})
}

func TestTypeScript(t *testing.T) {
	all, err := describeText(t, `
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
	want := typeScriptPreamble + `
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
	if have := typeScript(all); err != nil || have != want {
		t.Errorf("got %v and\n%s\nwant\n%s", err, have, want)
	}
}

func TestCSharp(t *testing.T) {
	all, err := describeText(t, `
type Sums map[string]decimal.Decimal
// Buy is for a < b. Its type is "do".
type Buy struct {
	Type string 'json:"type"'
	ID   string 'json:"id"'
	What string 'json:"what"'
	On   *bool  'json:"on,omitzero"'
	Buy  bool   'json:"buy,omitzero"'
}
// Its type is "do".
type Sell struct {
	Type string 'json:"type"'
	ID   string 'json:"id"'
	Rows []Sums 'json:"rows"'
}`)
	have := cSharp(all)
	if err != nil || strings.Contains(have, "Sell") || strings.Contains(have, "Sums") {
		t.Fatalf("got %v and\n%s", err, have)
	}
	for _, want := range []string{
		"a &lt; b", `"do" => ReadBuy(r),`, "public string Id {", "public string? What {", "public bool? On {", "public bool BuyValue {",
		"public IReadOnlyList<IReadOnlyDictionary<string, Amount>> Rows {",
	} {
		if !strings.Contains(have, want) {
			t.Errorf("%s is not in\n%s", want, have)
		}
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
		_, err := describeText(t, "type T struct {\n"+field+"\n}")
		if err == nil || !strings.Contains(err.Error(), "x.go:3:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q on line 3", field, err, want)
		}
	}
}
