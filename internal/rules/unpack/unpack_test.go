package unpack_test

import (
	"encoding/binary"
	"fmt"
	"testing"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/unpack"
)

func sample() []byte {
	data := binary.AppendVarint(binary.AppendVarint([]byte{7, 1, 2}, -1<<40), 5)
	data = append(binary.AppendUvarint(data, 300), 2, 'h', 'i')
	return decimal.MustParse("1.5e400").AppendBytes(data)
}

func read(r *unpack.Reader) string {
	var pair [2]byte
	first := r.Byte()
	r.Fill(pair[:])
	return fmt.Sprintf("%d %v %d %d %d %q %v", first, pair, r.Int(), r.Between(5, 5), r.Count(300), r.Sized(), r.Decimal())
}

const zeros = `0 [0 0] 0 0 0 "" 0`

func TestReadsWhatWasWrittenAndNoShorterPart(t *testing.T) {
	data := sample()
	r := unpack.Reader{Rest: data}
	if got, want := read(&r), `7 [1 2] -1099511627776 5 300 "hi" 1.5e+400`; got != want || !r.Done() {
		t.Errorf("read %s, want %s: %+v", got, want, r)
	}
	for length := range data {
		r := unpack.Reader{Rest: data[:length]}
		read(&r)
		if !r.Failed() || r.Done() {
			t.Errorf("the first %d bytes passed", length)
		}
	}
}

func TestValuesOutOfBoundsFail(t *testing.T) {
	for name, read := range map[string]func(*unpack.Reader) int64{
		"below":           func(r *unpack.Reader) int64 { return r.Between(3, 9) },
		"above":           func(r *unpack.Reader) int64 { return r.Between(0, 1) },
		"too many":        func(r *unpack.Reader) int64 { return r.Count(3) },
		"negative bound":  func(r *unpack.Reader) int64 { return r.Count(-1) },
		"negative length": func(r *unpack.Reader) int64 { return int64(len(r.Take(-1))) },
		"past the end":    func(r *unpack.Reader) int64 { return int64(len(r.Sized())) },
	} {
		// The byte 4 is 2 as a signed varint.
		r := unpack.Reader{Rest: []byte{4, 0, 0, 0}}
		if got := read(&r); got != 0 || !r.Failed() {
			t.Errorf("%s: read %d: %+v", name, got, r)
		}
	}
}

func FuzzAFailureIsKeptAndOnlyZerosFollow(f *testing.F) {
	f.Add(sample())
	f.Add([]byte("abc\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff"))
	f.Fuzz(func(t *testing.T, data []byte) {
		r := unpack.Reader{Rest: data}
		read(&r)
		r.Require(false, "it ends here")
		first := r.Failure
		if got := read(&r); got != zeros || r.Failure != first {
			t.Errorf("after %q it read %s, and then said %q", first, got, r.Failure)
		}
	})
}
