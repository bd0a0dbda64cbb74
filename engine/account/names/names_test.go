package names

import (
	"errors"
	"strings"
	"testing"
)

func TestLookAlikeNamesCollide(t *testing.T) {
	groups := map[string]int{}
	for i, group := range [][]string{
		{"alice", "ALICE", " Alice\r\n", "Ａｌｉｃｅ", "𝐚𝐥𝐢𝐜𝐞", "ALİCE", "alıce"},
		{"Zo\u00eb", "zoe\u0308", "ZO\u00cb"},
		{"zoe"},
		{"_Zoë_ 2é!", "_ZOË_ 2É!"},
		{"Straße", "STRASSE", "STRAẞE"},
		{"ΟΔΟΣ", "οδος", "οδοσ"},
		{"old miner", "Old   Miner", "old\u00a0miner"},
		{"ﬁsh", "fish"},
		{"ｶﾀｶﾅ", "カタカナ"},
		{"한글", "\u1112\u1161\u11ab\u1100\u1173\u11af"},
		{"שלום"},
	} {
		for _, typed := range group {
			name, err := Parse(typed)
			if err != nil {
				t.Fatalf("%q: %v", typed, err)
			}
			groups[name.Key] = i
		}
		if len(groups) != i+1 {
			t.Fatalf("after %q the keys are %v", group, groups)
		}
	}
}

func TestBadNamesSayWhy(t *testing.T) {
	for typed, want := range map[string]error{
		"": errLength, "\ta\n": errLength, strings.Repeat("a", Longest+1): errLength, strings.Repeat("é", 1<<20): errLength,
		"al\u200bice": errLetters, "al\u200dice": errLetters, "\u202eecila": errLetters, "a\x00b": errLetters, "a\u05d0": errLetters, "a\xffb": errLetters,
		"\x1b[2Jx": errLetters, "\u3164\u3164": errLetters, "\u0430lice": errScripts, strings.Repeat("é", Longest): nil,
	} {
		if _, err := Parse(typed); !errors.Is(err, want) {
			t.Errorf("%.20q: got %v, want %v", typed, err, want)
		}
	}
}

func FuzzShownNameSignsIn(f *testing.F) {
	f.Add("Ｚoe\u0308  ǅ")
	f.Fuzz(func(t *testing.T, typed string) {
		if name, err := Parse(typed); err == nil {
			if again, err := Parse(name.Shown); again != name {
				t.Errorf("%q gives %q, and that gives %q, %v", typed, name, again, err)
			}
		}
	})
}
