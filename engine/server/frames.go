package server

import (
	"bufio"
	"encoding/binary"
	"math"
)

// Nearly every message is one short text frame (RFC 6455, section 5.2), and the WebSocket library's locks
// would cost more for it than the game's rules do. So this file has that case, and the library all else.

const (
	// The first bytes of frames that are no fragments.
	textFrame, closeFrame, pingFrame = 0x81, 0x88, 0x89
	masked                           = 0x80
	// The lengths that say how many bytes hold the true one.
	inTwoBytes, inEightBytes = 126, 127
	keySize                  = 4
)

func appendTextHead(b []byte, size int) []byte {
	switch {
	case size < inTwoBytes:
		return append(b, textFrame, byte(size))
	case size <= math.MaxUint16:
		return binary.BigEndian.AppendUint16(append(b, textFrame, inTwoBytes), uint16(size))
	default:
		return binary.BigEndian.AppendUint64(append(b, textFrame, inEightBytes), uint64(size))
	}
}

// takeText waits for a frame, and takes it if it is a text message that has come whole.
// The message is good until the next read. Without one, the library finds what is there.
func takeText(in *bufio.Reader) (message []byte, taken bool, err error) {
	if _, err := in.Peek(1); err != nil {
		return nil, false, err
	}
	frame, _ := in.Peek(in.Buffered())
	if len(frame) < 2+keySize || frame[0] != textFrame || frame[1] < masked || frame[1] == masked|inEightBytes {
		return nil, false, nil
	}
	keyAt, size := 2, int(frame[1]-masked)
	if size == inTwoBytes {
		keyAt, size = 4, int(binary.BigEndian.Uint16(frame[2:]))
	}
	end := keyAt + keySize + size
	if end > len(frame) {
		return nil, false, nil
	}
	message = frame[keyAt+keySize : end]
	unmask(message, [keySize]byte(frame[keyAt:]))
	_, err = in.Discard(end)
	return message, true, err
}

func unmask(payload []byte, key [keySize]byte) {
	for word := binary.LittleEndian.Uint32(key[:]); len(payload) >= keySize; payload = payload[keySize:] {
		binary.LittleEndian.PutUint32(payload, binary.LittleEndian.Uint32(payload)^word)
	}
	for i := range payload {
		payload[i] ^= key[i]
	}
}
