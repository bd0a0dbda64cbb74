// Package unpack reads the binary forms that the engine stores, such as saves and journal events. A Codec also writes them.
package unpack

import (
	"encoding/binary"

	"example.com/tickless/engine/decimal"
)

// Reader takes values from the front of some bytes. After a failure it gives
// only zeros, so that a caller can read a whole structure and check once.
type Reader struct {
	// Rest is what is left to read.
	Rest []byte
	// Failure says what was wrong first. It is empty while all is well.
	Failure string
}

// Require fails the reader unless ok, and returns ok.
func (r *Reader) Require(ok bool, failure string) bool {
	if !ok && r.Failure == "" {
		r.Rest, r.Failure = nil, failure
	}
	return ok
}

// Failed reports whether anything was unreadable.
func (r *Reader) Failed() bool { return r.Failure != "" }

// Done reports whether all the bytes were read, and without a failure.
func (r *Reader) Done() bool { return len(r.Rest) == 0 && !r.Failed() }

// Take returns the next n bytes without copying them, or nil if there are fewer.
func (r *Reader) Take(n int64) (taken []byte) {
	if r.Require(0 <= n && n <= int64(len(r.Rest)), "it is cut short") {
		taken, r.Rest = r.Rest[:n], r.Rest[n:]
	}
	return taken
}

// Fill copies the next len(into) bytes.
func (r *Reader) Fill(into []byte) { copy(into, r.Take(int64(len(into)))) }

// Byte reads one byte.
func (r *Reader) Byte() byte {
	if taken := r.Take(1); len(taken) > 0 {
		return taken[0]
	}
	return 0
}

const badCount = "a time or a count is unreadable"

// Int reads a signed varint.
func (r *Reader) Int() int64 {
	n, size := binary.Varint(r.Rest)
	if !r.Require(size > 0, badCount) {
		return 0
	}
	r.Rest = r.Rest[size:]
	return n
}

// Between reads a signed varint, which must lie from least to most.
func (r *Reader) Between(least, most int64) int64 {
	if n := r.Int(); r.Require(least <= n && n <= most, badCount) {
		return n
	}
	return 0
}

// Count reads an unsigned varint, which must not exceed most.
func (r *Reader) Count(most int64) int64 {
	n, size := binary.Uvarint(r.Rest)
	if !r.Require(size > 0 && most >= 0 && n <= uint64(most), badCount) {
		return 0
	}
	r.Rest = r.Rest[size:]
	return int64(n)
}

// Sized reads an unsigned varint, and returns that many bytes.
func (r *Reader) Sized() []byte { return r.Take(r.Count(1 << 62)) }

// Decimal reads what Decimal.AppendBytes wrote.
func (r *Reader) Decimal() decimal.Decimal {
	value, rest, err := decimal.ReadBytes(r.Rest)
	r.Rest = rest
	r.Require(err == nil, "a number is unreadable")
	return value
}
