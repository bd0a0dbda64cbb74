package po_test

import (
	"errors"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"example.com/tickless/internal/design/po"
)

var sample = []po.Message{
	{Comments: []string{"A title", ""}, Text: "Language: de\nContent-Type: text/plain; charset=UTF-8\n"},
	{Notes: []string{"Short."}, References: []string{"a.name", "b.name"}, ID: `Say "hi" \ now`, Text: "Zwei\nZeilen\tmit Ü"},
	{Flags: []string{"fuzzy"}, Previous: strings.Repeat("old words ", 12), Context: "page", ID: strings.Repeat("new words ", 12), Text: "alt"},
	{Flags: []string{"fuzzy"}, Previous: "older", Context: "page", ID: "gone\nfor good", Text: "fort", Obsolete: true},
}

func parse(t *testing.T, text string) []po.Message {
	t.Helper()
	messages, err := po.Parse(text)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	for i := range messages {
		messages[i].Start, messages[i].End = 0, 0
	}
	return messages
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	if got := parse(t, po.Format(sample)); !reflect.DeepEqual(got, sample) {
		t.Errorf("read back: %+v", got)
	}
}

// msgcat parses a file as msgfmt and msgmerge do, and writes it again with lines of its own length.
func TestGettextReadsOursAndWeReadGettexts(t *testing.T) {
	if _, err := exec.LookPath("msgcat"); err != nil {
		t.Skip("needs gettext")
	}
	command := exec.CommandContext(t.Context(), "msgcat", "--width=30", "-")
	command.Stdin = strings.NewReader(po.Format(sample))
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if got := parse(t, string(out)); !reflect.DeepEqual(got, sample) {
		t.Errorf("after msgcat: %+v", got)
	}
}

func TestAMistakeIsFoundOnItsLine(t *testing.T) {
	const sound = "msgid \"a\"\nmsgstr \"b\"\n\n"
	for wrong, want := range map[string][2]string{
		"msgid \"c\"\nmsgstr \"say \"hi\"\"":        {`msgstr "say "hi""`, "more after the closing quote"},
		"msgid \"c\"\nmsgstr \"open":                {`msgstr "open`, "no closing quote"},
		"msgid \"c\"\nmsgstr “curly”":               {"msgstr “curly”", `plain "quotes"`},
		"msgid \"c\"\nmsgstr \"a\\q\"":              {`msgstr "a\q"`, `\q means nothing`},
		"msgid \"c\"\nmsgstr \"\\377\"":             {`msgstr "\377"`, "not UTF-8"},
		"msgid \"c\"\nmsgid \"d\"":                  {`msgid "d"`, "expected msgstr"},
		"msgid \"c\"\n":                             {`msgid "c"`, "ends before"},
		"msgid \"c\"\nmsgid_plural \"d\"":           {`msgid_plural "d"`, "plurals are written"},
		"msgid \"a\"\nmsgstr \"again\"\n# the next": {`msgstr "again"`, "translated twice"},
		"<<<<<<< HEAD":                              {"<<<<<<< HEAD", "expected msgid"},
	} {
		_, err := po.Parse(sound + wrong)
		mistake, ok := errors.AsType[*po.Error](err)
		if !ok || (sound + wrong)[mistake.Start:mistake.End] != want[0] || !strings.Contains(mistake.Message, want[1]) {
			t.Errorf("%q gives %#v", wrong, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(po.Format(sample))
	f.Fuzz(func(t *testing.T, text string) {
		messages, err := po.Parse(text)
		if err != nil {
			return
		}
		again := parse(t, po.Format(messages))
		for i, m := range messages {
			if len(again) != len(messages) || again[i].Key() != m.Key() || again[i].Text != m.Text || again[i].Fuzzy() != m.Fuzzy() {
				t.Fatalf("%+v is read back as %+v", messages, again)
			}
		}
	})
}
