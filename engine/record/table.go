package record

import (
	"encoding/binary"
	"strings"
	"unicode"
)

// TableID names a shared table. It is random, since it is also the code that lets a player join.
type TableID int64

// A code is Crockford's base 32, which has no letters that look alike.
const (
	codeDigits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	codeLength = 10
	digitBits  = 5
)

// NewTableID makes an id of eight random bytes.
func NewTableID(random []byte) TableID {
	return TableID(max(1, binary.BigEndian.Uint64(random)>>(64-codeLength*digitBits)))
}

// String is the table's code.
func (t TableID) String() string {
	var code [codeLength]byte
	for i := range code {
		code[i] = codeDigits[t>>((codeLength-1-i)*digitBits)&(1<<digitBits-1)]
	}
	return string(code[:])
}

var lookalikes = strings.NewReplacer("O", "0", "I", "1", "L", "1")

// ParseTableID reads a code as people type it. It returns 0, which no table has, for anything else.
func ParseTableID(code string) (id TableID) {
	length := 0
	for _, r := range lookalikes.Replace(strings.ToUpper(code)) {
		if unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) {
			continue
		}
		digit := strings.IndexRune(codeDigits, r)
		length++
		if digit < 0 || length > codeLength {
			return 0
		}
		id = id<<digitBits | TableID(digit)
	}
	if length < codeLength {
		return 0
	}
	return id
}
