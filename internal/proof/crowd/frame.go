package crowd

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
)

// The first bytes of the frames that a server sends, none of them a fragment (RFC 6455, section 5.2).
const (
	textFrame = 0x81
	pingFrame = 0x89
	pongFrame = 0x8a
)

const (
	masked = 0x80
	// The lengths that say how many bytes hold the true one.
	inTwoBytes, inEightBytes = 126, 127
)

// AppendText frames a client's message of up to 65,535 bytes.
func AppendText(out, message []byte) []byte { return appendFrame(out, textFrame, message) }

// appendFrame masks a payload of up to 65,535 bytes.
func appendFrame(out []byte, kind byte, payload []byte) []byte {
	if len(payload) < inTwoBytes {
		out = append(out, kind, masked|byte(len(payload)))
	} else {
		out = binary.BigEndian.AppendUint16(append(out, kind, masked|inTwoBytes), uint16(len(payload)))
	}
	key := rand.Uint32()
	out = binary.LittleEndian.AppendUint32(out, key)
	for ; len(payload) >= 4; payload = payload[4:] {
		out = binary.LittleEndian.AppendUint32(out, binary.LittleEndian.Uint32(payload)^key)
	}
	for i, b := range payload {
		out = append(out, b^byte(key>>(8*i)))
	}
	return out
}

// cutFrame splits off a server's first frame, if all of it is there.
func cutFrame(data []byte) (payload, rest []byte, whole bool) {
	head, length := 2, uint64(math.MaxUint64)
	switch {
	case len(data) < 2:
	case data[1] < inTwoBytes:
		length = uint64(data[1])
	case data[1] == inTwoBytes && len(data) >= 4:
		head, length = 4, uint64(binary.BigEndian.Uint16(data[2:]))
	case data[1] == inEightBytes && len(data) >= 10:
		head, length = 10, binary.BigEndian.Uint64(data[2:])
	}
	if length > uint64(max(len(data)-head, 0)) {
		return nil, data, false
	}
	return data[head:][:length], data[head:][length:], true
}

// unpack hands on each message that data completes, and appends the answers to pings to out.
func (c *conn) unpack(out, data []byte, handle func(message []byte) error) (_ []byte, err error) {
	if len(c.partial) > 0 {
		data = append(c.partial, data...)
	}
	for err == nil {
		payload, rest, whole := cutFrame(data)
		if !whole {
			c.partial = append(c.partial[:0], data...)
			break
		}
		switch data[0] {
		case textFrame:
			err = handle(payload)
		case pingFrame:
			out = appendFrame(out, pongFrame, payload)
		default:
			err = fmt.Errorf("the server sent a frame of kind %#x: %q", data[0], payload)
		}
		data = rest
	}
	return out, err
}
