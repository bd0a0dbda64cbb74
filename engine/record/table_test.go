package record_test

import (
	"testing"

	"example.com/tickless/engine/record"
)

func TestCodesAreReadAsPeopleTypeThem(t *testing.T) {
	const want record.TableID = 1<<45 | 10<<5 | 31 // 1, seven zeros, A, Z
	if got := want.String(); got != "10000000AZ" {
		t.Errorf("the code is %s", got)
	}
	for _, typed := range []string{"10000000AZ", "10000-000az", " l0OOo 000Az\r\n", "I0000\u2013000AZ"} {
		if got := record.ParseTableID(typed); got != want {
			t.Errorf("%q reads as %d", typed, got)
		}
	}
	for _, typed := range []string{"", "10000000A", "10000000AZZ", "10000000AU", "10000000Aé"} {
		if got := record.ParseTableID(typed); got != 0 {
			t.Errorf("%q reads as %d", typed, got)
		}
	}
}

func FuzzParseTableID(f *testing.F) {
	f.Add("10000-000az")
	f.Fuzz(func(t *testing.T, typed string) {
		id := record.ParseTableID(typed)
		if id < 0 || record.ParseTableID(id.String()) != id || id.Key().Table() != id {
			t.Errorf("%q reads as %d, which is written %s", typed, id, id)
		}
	})
}
