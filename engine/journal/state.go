package journal

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
)

// The parts of a stored state, which the core's patch follows.
const (
	sumAt        = 0
	formatAt     = 4
	arithmeticAt = 5
	eraAt        = 7
	passedAt     = 11
	newestAt     = 15
	patchAt      = 31

	stateFormat = 1
	// peaksFormat has best scores before the patch, after their length.
	peaksFormat = 2
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(sum uint32, data []byte) uint32 { return crc32.Update(sum, castagnoli, data) }

// Checksum also covers the player and the revision, so that parts which are
// each sound but do not belong together are caught. It continues from base.
func Checksum(base uint32, player record.PlayerID, revision int64, data []byte) uint32 {
	owner := uint64(player)*0x9e3779b97f4a7c15 + uint64(revision)
	return checksum(base^uint32(owner)^uint32(owner>>32), data)
}

func (p *Player) stateSum(state []byte) uint32 {
	return Checksum(p.baseSum, p.ID, p.Revision, state[formatAt:])
}

func (p *Player) state() []byte {
	state := make([]byte, patchAt, freePatch)
	state[formatAt] = stateFormat
	binary.LittleEndian.PutUint16(state[arithmeticAt:], core.Arithmetic)
	binary.LittleEndian.PutUint32(state[eraAt:], uint32(p.Era))
	binary.LittleEndian.PutUint32(state[passedAt:], uint32(p.Passed))
	copy(state[newestAt:], p.used.newest[:])
	if peaks := p.Tally.AppendPeaks(nil); peaks != nil {
		state[formatAt] = peaksFormat
		state = append(binary.AppendUvarint(state, uint64(len(peaks))), peaks...)
	}
	state = p.AppendPatch(state)
	binary.LittleEndian.PutUint32(state[sumAt:], p.stateSum(state))
	return state
}

func (p *Player) readState(state []byte) (patch []byte, err error) {
	if len(state) < patchAt || binary.LittleEndian.Uint32(state[sumAt:]) != p.stateSum(state) {
		return nil, fmt.Errorf("%w: its checksum is wrong", ErrDamaged)
	}
	if state[formatAt] != stateFormat && state[formatAt] != peaksFormat {
		return nil, fmt.Errorf("%w: its format %d is unknown", ErrDamaged, state[formatAt])
	}
	p.arithmetic = int(binary.LittleEndian.Uint16(state[arithmeticAt:]))
	p.Era, p.Passed = int(binary.LittleEndian.Uint32(state[eraAt:])), int(binary.LittleEndian.Uint32(state[passedAt:]))
	p.UsedUpTo(record.ID(state[newestAt:patchAt]))
	if state[formatAt] == peaksFormat {
		return p.readPeaks(state[patchAt:])
	}
	return state[patchAt:], nil
}

func (p *Player) readPeaks(data []byte) (rest []byte, err error) {
	length, size := binary.Uvarint(data)
	if size <= 0 || length > uint64(len(data)-size) || p.Tally.Carry(data[size:][:length]) != nil {
		return nil, fmt.Errorf("%w: its best scores cannot be read", ErrDamaged)
	}
	return data[size:][length:], nil
}
