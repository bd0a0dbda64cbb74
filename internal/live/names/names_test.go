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
		{"Dragon’s Den", "dragon's den"},
		{"小·龙", "小•龙"},
		{"ジョン・スミス"},
		{"¡Olé!"},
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

func TestNamesThatPassForEachOtherHaveOneLook(t *testing.T) {
	looks := map[string]bool{}
	for i, group := range [][]string{
		{"Alice", "alice", "AIice", "A1ice", "\u13aalice", "\ua4eelice", "Alice\U00016fe4", "Ali\u0307ce"},
		{"bob", "b\u0585b", "B0B"},
		{"Mary", "rnary"},
		{"pace", "\u0440\u0430\u0441\u0435"},
		{"Zoë", "Zoë\u0308"},
		{"Zoe"},
		{"Ali"}, {"All"},
		{"小·龙", "小・龙"},
		{"कम"}, {"कुम"},
	} {
		for _, typed := range group {
			name, err := Parse(typed)
			if err != nil {
				t.Fatalf("%q: %v", typed, err)
			}
			looks[Look(name.Shown)] = true
		}
		if len(looks) != i+1 {
			t.Fatalf("after %q the looks are %v", group, looks)
		}
	}
}

func TestThePagesLabels(t *testing.T) {
	for name, want := range map[string]bool{
		"Player #1": true, "PIayer #l0": true, "player # 27": true, "Guest": true, "Guest 4": true, "Seat 3": true, "Y0U": true,
		"Player One": false, "player1": false, "Guesto": false, "Young": false, "Seat Belt": false,
	} {
		if IsLabel(name) != want {
			t.Errorf("%q: want %v", name, want)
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
