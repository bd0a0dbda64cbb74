// Package dice is the source of all chance in a player's game.
//
// A stream is an endless list of numbers that the player's secret seed decides.
// Any of them can be had without those before it, so a draw that is stepped and
// one that is tallied with a million others come out the same.
package dice

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
)

// Sides is how many different numbers a stream has: they run from 0 to just below it.
const Sides = 1 << 63

// The first bits of a number, its head, nearly always decide a draw. They are
// made apart from its tail, so that a tally needs a quarter of the random bytes.
const (
	headBits  = 16
	tailBits  = 63 - headBits
	pageWords = 32
	// PageLength is how many heads are made at once.
	PageLength = pageWords * 64 / headBits
)

// Stream is the numbers of one kind of draw of one action.
type Stream struct {
	key       [32]byte
	generator rand.ChaCha8
	// heads holds the page numbered nextPage - 1, so that a zero Stream holds none.
	heads    [PageLength]uint16
	nextPage int64
}

// NewStream returns the stream for one of the draws that an action makes as it
// completes. Draw 0 picks the outcome. Test vectors freeze the result.
func NewStream(seed [32]byte, action int64, draw uint32) Stream {
	message := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint64(seed[:], uint64(action)), draw)
	return Stream{key: sha256.Sum256(message)}
}

// seek gives each page of heads and each tail a key of its own. ChaCha treats key and counter alike, so that is sound.
func (s *Stream) seek(place uint64) {
	key := s.key
	binary.LittleEndian.PutUint64(key[:], binary.LittleEndian.Uint64(key[:])^place)
	s.generator.Seed(key)
}

func (s *Stream) page(number int64) *[PageLength]uint16 {
	if s.nextPage != number+1 {
		s.seek(2 * uint64(number))
		for i := 0; i < PageLength; i += 4 {
			word, four := s.generator.Uint64(), (*[4]uint16)(s.heads[i:])
			four[0], four[1], four[2], four[3] = uint16(word), uint16(word>>16), uint16(word>>32), uint16(word>>48)
		}
		s.nextPage = number + 1
	}
	return &s.heads
}

func (s *Stream) head(n int64) uint64 {
	return uint64(s.page(n / PageLength)[uint64(n)%PageLength])
}

// Number returns the stream's number at a place, counted from 0.
func (s *Stream) Number(n int64) uint64 {
	head := s.head(n)
	s.seek(2*uint64(n) + 1)
	return head<<tailBits | s.generator.Uint64()>>(64-tailBits)
}

// Pick returns the choice in whose share the number at a place falls.
func (s *Stream) Pick(odds Odds, n int64) int {
	least := s.head(n) << tailBits
	choice := odds.choice(least)
	if odds[choice] >= least+1<<tailBits {
		return choice
	}
	return odds.choice(s.Number(n))
}
