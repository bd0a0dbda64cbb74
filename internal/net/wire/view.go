package wire

import "example.com/tickless/engine/core"

// View is all that a client sees of a player.
func View(p *core.Player) []byte {
	o := open(open(make([]byte, 0, 128)).key("amounts"))
	for id, amount := range p.Amounts() {
		o = o.id(id).quotedAmount(amount)
	}
	return o.close().close()
}
