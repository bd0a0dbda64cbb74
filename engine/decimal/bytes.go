package decimal

import (
	"encoding/binary"
	"errors"
)

var (
	errTruncated    = errors.New("a stored number is cut short")
	errNonCanonical = errors.New("a stored number is not in canonical form")
)

// The flags in the low bits of the binary form's header.
const (
	negativeFlag = 1 << iota
	longFlag
	flagBits = iota
)

// AppendBytes writes the binary form of a. Saves hold it, so it must not change.
//
// It opens with a varint: the zigzag of the magnitude, a bit for more than 17
// digits, and a bit for negative. Up to 17 digits follow as a varint, without
// their trailing zeros. More follow as two limbs of 8 bytes, little-endian.
func (a Decimal) AppendBytes(data []byte) []byte {
	magnitude := a.Magnitude()
	header := uint64(magnitude<<1^magnitude>>63)<<flagBits | uint64(a.polarity())&negativeFlag
	if a.lo != 0 {
		data = binary.AppendUvarint(data, header|longFlag)
		return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(data, a.hi), a.lo)
	}
	digits, _ := trimZeros(a.hi)
	return binary.AppendUvarint(binary.AppendUvarint(data, header), digits)
}

// ReadBytes reads one number from the start of data, and returns the rest. It
// accepts only what AppendBytes writes.
func ReadBytes(data []byte) (Decimal, []byte, error) {
	header, data, err := readVarint(data)
	if err != nil {
		return Decimal{}, nil, err
	}
	var hi, lo uint64
	if header&longFlag != 0 {
		hi, lo, data, err = readLong(data)
	} else {
		hi, data, err = readShort(data)
	}
	zigzag := int64(header >> flagBits)
	magnitude := zigzag>>1 ^ -(zigzag & 1)
	switch {
	case err != nil:
		return Decimal{}, nil, err
	case hi == 0 && header == 0:
		return Decimal{}, data, nil
	case hi == 0 || abs(magnitude) > maxMagnitude:
		return Decimal{}, nil, errNonCanonical
	}
	sign := -polarity(header & negativeFlag)
	return Decimal{sign.apply(bias + magnitude), hi, lo}, data, nil
}

func readShort(data []byte) (hi uint64, rest []byte, err error) {
	digits, rest, err := readVarint(data)
	if digits >= limbBase || digits != 0 && digits%10 == 0 {
		return 0, nil, errNonCanonical
	}
	return digits * pow10[limbDigits-countDigits(digits)], rest, err
}

func readLong(data []byte) (hi, lo uint64, rest []byte, err error) {
	if len(data) < 16 {
		return 0, 0, nil, errTruncated
	}
	hi, lo = binary.LittleEndian.Uint64(data), binary.LittleEndian.Uint64(data[8:])
	if hi < limbLead || hi >= limbBase || lo == 0 || lo >= limbBase {
		return 0, 0, nil, errNonCanonical
	}
	return hi, lo, data[16:], nil
}

func readVarint(data []byte) (n uint64, rest []byte, err error) {
	n, size := binary.Uvarint(data)
	switch {
	case size == 0:
		return 0, nil, errTruncated
	case size < 0 || size > 1 && data[size-1] == 0:
		return 0, nil, errNonCanonical
	}
	return n, data[size:], nil
}
