package decimal

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func TestTextIsShortestAndPlainWhenReasonable(t *testing.T) {
	for _, c := range [][2]string{
		{"-0.00", "0"}, {"0e99999999999999999999", "0"}, {"+007", "7"}, {".50", "0.5"}, {"5.", "5"}, {"5.E2", "500"},
		{"-12.340", "-12.34"}, {"0.00120e+03", "1.2"}, {"1e-7", "0.0000001"}, {"9.5e-8", "9.5e-8"},
		{"1e33", "1" + strings.Repeat("0", 33)}, {"1e34", "1e+34"}, {"15e399", "1.5e+400"},
		{"1e0000000000000000000000002", "100"}, {"0.1e9000000000000001", "1e+9000000000000000"},
		{"-" + largest, "-" + largest}, {smallest, smallest},
		{strings.Repeat("9", 1_000_000), "1e+1000000"},
		{"0." + strings.Repeat("0", 1_000_000) + "3e1000001", "3"},
		{"2" + strings.Repeat("0", 33) + "5" + strings.Repeat("0", 999) + "1e-1034", "2." + strings.Repeat("0", 32) + "1"},
	} {
		if got := MustParse(c[0]).String(); got != c[1] {
			t.Errorf("%.50s is written %s, want %s", c[0], got, c[1])
		}
	}
}

func TestParseNamesWhatIsWrong(t *testing.T) {
	for cause, texts := range map[error][]string{
		errSyntax: {"", "-", ".", "e5", ".e5", "1e", "1e+", "--1", "1.2.3", "1e1.5", " 1", "1\n", "1,5", "0x1", "NaN", "٣", strings.Repeat("x", 999)},
		errRange: {
			"1e9000000000000001", "10e9000000000000000", "0.9e-9000000000000000", "1e18446744073709551616",
			"1e-100000000000000000000000", "9." + strings.Repeat("9", 34) + "e9000000000000000",
		},
	} {
		for _, text := range texts {
			a := One
			if err := a.UnmarshalText([]byte(text)); !errors.Is(err, cause) || a != One || len(err.Error()) > 200 {
				t.Errorf("%q gives %v and %v, want: %v", text, a, err, cause)
			}
		}
	}
}

var (
	syntax      = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)
	beyondAPD   = regexp.MustCompile(`[eE][+-]?\d{5}`)
	parseCorpus = []string{"0", "-1.5e+400", ".5", "5.", "+007", "1e", largest, smallest, "0.00012345678901234567890123456789012345"}
)

func checkParse(t *testing.T, text string) {
	t.Helper()
	a, err := Parse(text)
	if errors.Is(err, errSyntax) == syntax.MatchString(text) {
		t.Fatalf("%q: %v", text, err)
	}
	if syntax.MatchString(text) && !beyondAPD.MatchString(text) && len(text) < 1000 {
		if want := ofOne(like.Round).on(t, parseAPD(t, text), nil); err != nil || toAPD(t, a).Cmp(want) != 0 {
			t.Fatalf("%q gives %v, %v; want %v", text, a, err, want)
		}
	}
	if text, _ := a.MarshalText(); !json.Valid(text) || MustParse(string(text)) != a {
		t.Fatalf("%#v is written %s", a, text)
	}
}

func TestParseMatchesAPD(t *testing.T) {
	s := newSource()
	for range trials {
		digits := strings.Repeat("0", s.IntN(4)) + s.digits([]int{1 + s.IntN(60), 35}[s.IntN(2)])
		point := s.IntN(len(digits) + 1)
		checkParse(t, fmt.Sprintf("%s%s.%se%d", "-"[:s.IntN(2)], digits[:point], digits[point:], s.IntN(100)-50))
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range parseCorpus {
		f.Add(text)
	}
	f.Fuzz(checkParse)
}

func unhex(t testing.TB, text string) []byte {
	t.Helper()
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Saves hold these bytes.
var frozenBytes = [][2]string{
	{"0", "00 00"}, {"1", "00 01"}, {"-1", "01 01"}, {"15", "08 0f"}, {"0.05", "0c 05"},
	{"300", "10 03"}, {"1.29", "00 8101"}, {"1e400", "8019 01"},
	{"1.000000000000000000000000000000002", "02 0000c16ff2862300 0200000000000000"},
}

func TestBytesAreFrozen(t *testing.T) {
	for _, c := range frozenBytes {
		if got := MustParse(c[0]).AppendBytes(nil); !bytes.Equal(got, unhex(t, c[1])) {
			t.Errorf("%s is %x, want %s", c[0], got, c[1])
		}
	}
}

func TestBytesRoundTrip(t *testing.T) {
	s := newSource()
	for range trials {
		a, _ := s.pair()
		a = a.Shift(int64(s.Uint64()) >> (9 + s.IntN(55)))
		data := a.AppendBytes(nil)
		if got, rest, err := ReadBytes(append(data, "next"...)); got != a || string(rest) != "next" || err != nil {
			t.Fatalf("%v came back as %v, %q, %v", a, got, rest, err)
		}
		if _, _, err := ReadBytes(data[:s.IntN(len(data))]); !errors.Is(err, errTruncated) {
			t.Fatalf("a part of %x gives %v", data, err)
		}
	}
}

func TestReadBytesRefusesOtherSpellings(t *testing.T) {
	for why, text := range map[string]string{
		"negative zero":       "01 00",
		"zero with magnitude": "08 00",
		"trailing zero":       "08 0a",
		"padded header":       "8000 01",
		"padded digits":       "00 8100",
		"endless varint":      "ffffffffffffffffffffff",
		"huge magnitude":      "80808080808080808001 01",
		"too many digits":     "00 818080808080808010",
		"long but short":      "02 0000c16ff2862300 0000000000000000",
		"leading zero":        "02 0100000000000000 0100000000000000",
		"hi too large":        "02 0000000000000010 0100000000000000",
		"lo too large":        "02 0000c16ff2862300 0000000000000010",
	} {
		if a, _, err := ReadBytes(unhex(t, text)); !errors.Is(err, errNonCanonical) {
			t.Errorf("%s gives %v, %v", why, a, err)
		}
	}
}

func FuzzReadBytes(f *testing.F) {
	for _, c := range frozenBytes {
		f.Add(unhex(f, c[1]))
	}
	f.Add(Largest.AppendBytes(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		a, rest, err := ReadBytes(data)
		if err == nil && (!bytes.Equal(append(a.AppendBytes(nil), rest...), data) || MustParse(a.String()) != a) {
			t.Fatalf("%x is accepted as %#v", data, a)
		}
	})
}
