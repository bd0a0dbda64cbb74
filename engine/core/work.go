package core

// deedsPerPause is about a millisecond of work.
const deedsPerPause = 1024

// PauseWith has pause called now and then during work that no budget divides, such as a count
// that is worked out one by one. It may block, but nothing may touch the player until it returns.
func (p *Player) PauseWith(pause func()) { p.pause = pause }

// countDeed follows each unit that is worked out by itself.
func (p *Player) countDeed() {
	p.deeds++
	if p.deeds%deedsPerPause == 0 && p.pause != nil {
		p.pause()
	}
}

// Owed returns the game time that has yet to pass before the player is at real time now.
func (p *Player) Owed(now Millis) Millis { return max(0, p.lastTickBy(max(now, p.now))-p.clock) }
