package journal

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/unpack"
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

	// The format is plainFormat plus the parts that come before the patch.
	plainFormat   = 1
	withPeaks     = 1
	withOthers    = 2
	withSpent     = 4
	withFollowing = 8
	withActivity  = 16

	// leastSpent is how far ahead SpentUntil must be to be stored. A player stays in memory for about that long.
	leastSpent = 60_000
)

const crcSize = 4

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(sum uint32, data []byte) uint32 { return crc32.Update(sum, castagnoli, data) }

// Checksum also covers the id and the revision, so that parts which are
// each sound but do not belong together are caught. It continues from base.
func Checksum(base uint32, id, revision int64, data []byte) uint32 {
	owner := uint64(id)*0x9e3779b97f4a7c15 + uint64(revision)
	return checksum(base^uint32(owner)^uint32(owner>>32), data)
}

func (p *Player) stateSum(state []byte) uint32 {
	return Checksum(p.baseSum, int64(p.ID), p.Revision, state[formatAt:])
}

func (p *Player) state() []byte {
	state := make([]byte, patchAt, freePatch+len(p.activity.Carried()))
	state[formatAt] = plainFormat
	binary.LittleEndian.PutUint16(state[arithmeticAt:], core.Arithmetic)
	binary.LittleEndian.PutUint32(state[eraAt:], uint32(p.Era))
	binary.LittleEndian.PutUint32(state[passedAt:], uint32(p.Passed))
	copy(state[newestAt:], p.used.newest[:])
	if peaks := p.Tally.AppendPeaks(nil); peaks != nil {
		state[formatAt] += withPeaks
		state = append(binary.AppendUvarint(state, uint64(len(peaks))), peaks...)
	}
	if len(p.Others) > 0 {
		state[formatAt] += withOthers
		state = binary.AppendVarint(state, int64(len(p.Others)))
		for _, server := range p.Others {
			state = binary.AppendVarint(state, int64(server))
		}
	}
	if p.SpentUntil > p.Now()+leastSpent {
		state[formatAt] += withSpent
		state = binary.AppendVarint(state, p.SpentUntil)
	}
	if !p.Following.IsZero() {
		state[formatAt] += withFollowing
		c := unpack.Codec{Out: state}
		p.Following.Fields(&c)
		state = c.Out
	}
	if carried := p.activity.Carried(); len(carried) > 0 {
		state[formatAt] += withActivity
		state = append(binary.AppendUvarint(state, uint64(len(carried))), carried...)
	}
	state = p.AppendPatch(state)
	binary.LittleEndian.PutUint32(state[sumAt:], p.stateSum(state))
	return state
}

func (p *Player) readState(state []byte) (patch []byte, err error) {
	if len(state) < patchAt || binary.LittleEndian.Uint32(state[sumAt:]) != p.stateSum(state) {
		return nil, fmt.Errorf("%w: its checksum is wrong", ErrDamaged)
	}
	parts := state[formatAt] - plainFormat
	if parts > withPeaks|withOthers|withSpent|withFollowing|withActivity {
		return nil, fmt.Errorf("%w: its format %d is unknown", ErrDamaged, state[formatAt])
	}
	p.arithmetic = int(binary.LittleEndian.Uint16(state[arithmeticAt:]))
	p.Era, p.Passed = int(binary.LittleEndian.Uint32(state[eraAt:])), int(binary.LittleEndian.Uint32(state[passedAt:]))
	p.UsedUpTo(record.ID(state[newestAt:patchAt]))
	r := read(state[patchAt:])
	if parts&withPeaks != 0 && p.Tally.Carry(r.Sized()) != nil {
		return nil, fmt.Errorf("%w: its best scores cannot be read", ErrDamaged)
	}
	if parts&withOthers != 0 {
		for n := r.Int(); n > 0 && !r.Failed(); n-- {
			p.Others = append(p.Others, record.ServerID(r.Int()))
		}
	}
	if parts&withSpent != 0 {
		p.SpentUntil = r.Int()
	}
	if parts&withFollowing != 0 {
		p.Following.Fields(&unpack.Codec{In: &r.Reader})
	}
	if parts&withActivity != 0 {
		p.activity.Resume(r.Sized())
	}
	if r.Failed() {
		return nil, fmt.Errorf("%w: %s", ErrDamaged, r.Failure)
	}
	return r.Rest, nil
}
