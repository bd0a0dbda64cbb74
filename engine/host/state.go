package host

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"example.com/tickless/engine/record"
)

// The parts of a stored state, which the core's patch follows.
const (
	sumAt    = 0
	formatAt = 4
	eraAt    = 5
	newestAt = 9
	patchAt  = 25

	stateFormat = 1
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(sum uint32, data []byte) uint32 { return crc32.Update(sum, castagnoli, data) }

// stateSum also covers the save, the player and the revision, so that parts
// which are each sound but do not belong together are caught.
func (p *player) stateSum(state []byte) uint32 {
	owner := uint64(p.id)*0x9e3779b97f4a7c15 + uint64(p.revision)
	return checksum(p.baseSum^uint32(owner)^uint32(owner>>32), state[formatAt:])
}

func (p *player) state() []byte {
	state := make([]byte, patchAt, freePatch)
	state[formatAt] = stateFormat
	binary.LittleEndian.PutUint32(state[eraAt:], uint32(p.era))
	copy(state[newestAt:], p.used.newest[:])
	state = p.AppendPatch(state)
	binary.LittleEndian.PutUint32(state[sumAt:], p.stateSum(state))
	return state
}

func (p *player) readState(state []byte) (patch []byte, err error) {
	if len(state) < patchAt || binary.LittleEndian.Uint32(state[sumAt:]) != p.stateSum(state) {
		return nil, fmt.Errorf("%w: its checksum is wrong", errDamaged)
	}
	if state[formatAt] != stateFormat {
		return nil, fmt.Errorf("%w: its format %d is unknown", errDamaged, state[formatAt])
	}
	p.era = int(binary.LittleEndian.Uint32(state[eraAt:]))
	newest := record.ID(state[newestAt:patchAt])
	p.used = usedIDs{newest: newest, floor: newest}
	return state[patchAt:], nil
}
