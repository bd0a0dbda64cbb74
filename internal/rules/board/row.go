package board

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/unpack"
)

// ErrDamaged means that stored scores cannot be read.
var ErrDamaged = errors.New("the stored scores are damaged")

const rowFormat = 1

// Slot is one period of one board.
type Slot struct {
	Key    registry.BoardKey
	Period int64
}

// Mark is a player's score in a slot.
type Mark struct {
	Slot
	Score decimal.Decimal
	// At is the real time at which the score was first seen.
	At Millis
	// base is what the formula read as the period began, on a board of gains.
	base decimal.Decimal
	// scored says that Score counts, and entered that the player takes part in the period.
	scored, entered bool

	// unstored says that no stored row holds Score. lapsed says that the player's state no longer gives it.
	unstored, lapsed bool
}

// Listed reports whether the mark is on the board.
func (m *Mark) Listed() bool { return m.scored && m.entered }

// Find returns the mark of a slot, which is not listed if there is none.
func Find(marks []Mark, slot Slot) Mark {
	if i := placeOf(marks, slot); i >= 0 {
		return marks[i]
	}
	return Mark{Slot: slot}
}

func placeOf(marks []Mark, slot Slot) int {
	return slices.IndexFunc(marks, func(m Mark) bool { return m.Slot == slot })
}

// Row is all of a player's marks, as stored.
type Row struct {
	// Due is when the marks should be worked out anew, if no other row comes first. 0 is never.
	Due Millis
	// Ahead is 0, unless the row is a forecast beyond the stored state. It is then the real time that the forecast reached.
	Ahead Millis
	// clock is the game time at which the marks were read.
	clock Millis
	Marks []Mark
	// basis is set in a forecast. It holds the marks of the last row that was stored with a commit.
	basis []Mark
}

func (r *Row) encode() []byte {
	data := append(make([]byte, 0, 32+32*len(r.Marks)), rowFormat)
	for _, number := range [...]int64{r.Due, r.Ahead, r.clock, int64(len(r.Marks))} {
		data = binary.AppendVarint(data, number)
	}
	for _, marks := range [...][]Mark{r.Marks, r.basis} {
		for i := range marks {
			data = marks[i].append(data)
		}
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func (m *Mark) append(data []byte) []byte {
	var flags int64
	if m.scored {
		flags |= 1
	}
	if m.entered {
		flags |= 2
	}
	data = binary.LittleEndian.AppendUint64(data, uint64(m.Key))
	data = binary.AppendVarint(binary.AppendVarint(data, m.Period<<2|flags), m.At)
	return m.base.AppendBytes(m.Score.AppendBytes(data))
}

// Decode reads a stored row, into the memory of r.Marks. An empty one has no marks, and neither has a damaged one.
func (r *Row) Decode(data []byte) error {
	*r = Row{Marks: r.Marks[:0]}
	if len(data) == 0 {
		return nil
	}
	end := len(data) - crc32.Size
	if end < 1 || data[0] != rowFormat || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return ErrDamaged
	}
	in := unpack.Reader{Rest: data[1:end]}
	row := Row{Due: in.Int(), Ahead: in.Int(), clock: in.Int()}
	count, marks := in.Int(), readMarks(&in, r.Marks)
	if in.Failed() || count < 0 || count > int64(len(marks)) {
		return ErrDamaged
	}
	row.Marks, row.basis = marks[:count], marks[count:]
	*r = row
	return nil
}

func readMarks(r *unpack.Reader, marks []Mark) []Mark {
	for len(r.Rest) > 0 {
		var key [8]byte
		r.Fill(key[:])
		m := Mark{Slot: Slot{Key: registry.BoardKey(binary.LittleEndian.Uint64(key[:]))}}
		flagged := r.Int()
		m.Period, m.scored, m.entered = flagged>>2, flagged&1 != 0, flagged&2 != 0
		m.At, m.Score, m.base = r.Int(), r.Decimal(), r.Decimal()
		marks = append(marks, m)
	}
	return marks
}
