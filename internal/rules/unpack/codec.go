package unpack

import (
	"encoding/binary"
	"hash/crc32"

	"example.com/tickless/engine/decimal"
)

// Codec writes or reads a structure, so that one function can list its fields for both.
type Codec struct {
	// In is nil while it writes to Out.
	In  *Reader
	Out []byte
}

// Int passes a whole number.
func Int[T ~int | ~int64 | ~uint8](c *Codec, n *T) {
	if c.In != nil {
		*n = T(c.In.Int())
	} else {
		c.Out = binary.AppendVarint(c.Out, int64(*n))
	}
}

// Ints passes several.
func (c *Codec) Ints(numbers ...*int64) {
	for _, n := range numbers {
		Int(c, n)
	}
}

// Flag passes a truth value.
func (c *Codec) Flag(flag *bool) {
	switch {
	case c.In != nil:
		*flag = c.In.Byte() != 0
	case *flag:
		c.Out = append(c.Out, 1)
	default:
		c.Out = append(c.Out, 0)
	}
}

// Text passes a string, or a copy of some bytes.
func Text[T ~string | ~[]byte](c *Codec, text *T) {
	if c.In != nil {
		*text = T(string(c.In.Sized()))
	} else {
		c.Out = append(binary.AppendUvarint(c.Out, uint64(len(*text))), *text...)
	}
}

// Fixed passes bytes whose number is known.
func (c *Codec) Fixed(bytes []byte) {
	if c.In != nil {
		c.In.Fill(bytes)
	} else {
		c.Out = append(c.Out, bytes...)
	}
}

// Decimal passes a number.
func (c *Codec) Decimal(n *decimal.Decimal) {
	if c.In != nil {
		*n = c.In.Decimal()
	} else {
		c.Out = n.AppendBytes(c.Out)
	}
}

// List passes a slice. Each item takes a byte at least.
func List[T any](c *Codec, list *[]T, fields func(*T, *Codec)) {
	if c.In == nil {
		c.Out = binary.AppendUvarint(c.Out, uint64(len(*list)))
	} else if n := c.In.Count(int64(len(c.In.Rest))); n > 0 {
		*list = make([]T, n)
	}
	for i := range *list {
		fields(&(*list)[i], c)
	}
}

// Optional passes what may be nil.
func Optional[T any](c *Codec, value **T, fields func(*T, *Codec)) {
	present := *value != nil
	c.Flag(&present)
	if present && c.In != nil {
		*value = new(T)
	}
	if present {
		fields(*value, c)
	}
}

// Seal appends a structure and its checksum to an empty buffer.
func Seal(buffer []byte, fields func(*Codec)) []byte {
	c := Codec{Out: buffer}
	fields(&c)
	return binary.LittleEndian.AppendUint32(c.Out, crc32.ChecksumIEEE(c.Out))
}

// Open reads what Seal wrote, and reports whether it is sound.
func Open(data []byte, fields func(*Codec)) bool {
	end := len(data) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return false
	}
	c := Codec{In: &Reader{Rest: data[:end]}}
	fields(&c)
	return c.In.Done()
}
