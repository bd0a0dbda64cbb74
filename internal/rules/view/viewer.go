package view

import (
	"hash/maphash"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

const (
	// Time alone causes at most one view in shortestPause. While estimates hold up, the pause doubles.
	shortestPause, longestPause core.Millis = 1000, 64_000
	// In a fight that pause is fightPause, so that blows are seen as they fall.
	fightPause core.Millis = 250
	// horizon is how far ahead the next event is looked for.
	horizon core.Millis = 24 * 3600 * 1000
	// An estimate is exact to this many digits, and good enough to these.
	exactDigits, fairDigits = 28, 3
)

// Viewer remembers what a player's clients have been told. The zero Viewer has told them nothing.
type Viewer struct {
	player *core.Player
	// states holds a hash of the state as sent of each entry in view, and lines the amount of each but the items.
	states map[int]sent
	lines  map[int]line
	// rates are those last read, and offset is real time minus game time.
	rates  []core.Amount
	offset core.Millis
	pause  core.Millis
	// layout is nil for a game without a look.
	layout *layout

	bag       Bag
	jobs      []core.Job
	queueSize int
	linesSaid decimal.Decimal
	// fight is nil between fights.
	fight *sentFight
	// answered holds what commands have drawn since the last view.
	answered []*core.Drawn

	hash    maphash.Hash
	scratch []core.Amount
	spans   []core.Span
	// news says that the view being made holds more than fair estimates made exact.
	news bool
}

// sent holds hashes of what clients have been told of an entry. An item has no rate, so a hash does for its amount too.
type sent struct{ state, itemAmount uint64 }

// line is an amount as clients extrapolate it.
type line struct {
	amount, rate decimal.Decimal
	since        core.Millis
}

// Update returns what clients must be told now, or nil, and the real time at
// which to ask again. With byItself, only time has passed since the last call.
func (v *Viewer) Update(p *core.Player, byItself bool) (view *View, next core.Millis) {
	game := p.Game().Registry()
	if p.TickAt()+game.Tick <= p.Now() {
		return nil, p.Now() // A warp has yet to pass.
	}
	view, v.news = &View{At: p.TickAt()}, !byItself
	if v.player != p {
		*v = Viewer{player: p, states: map[int]sent{}, lines: map[int]line{}, offset: -1, news: true, layout: newLayout(game.Look), answered: v.answered}
		view.Game = describeGame(game)
	}
	v.lookAround(view)
	v.tellDraws(view)
	v.tellBag(view)
	v.tellQueue(view)
	v.tellFight(view)
	v.tellLog(view)
	v.tellLook(view)
	if view.isEmpty() {
		view = nil
	}
	return view, v.schedule(byItself)
}

func (v *View) isEmpty() bool {
	return v.Game == nil && v.Look == nil && v.Bag == nil && v.Queue == nil && v.Fight == nil && v.Blows == nil &&
		len(v.Amounts)+len(v.Entries)+len(v.Gone)+len(v.Drawn)+len(v.Names)+len(v.Log) == 0
}

func (v *Viewer) lookAround(view *View) {
	p, before := v.player, v.rates
	v.rates = p.NetRates(nil)
	for entry := range p.Changed() {
		v.look(view, entry)
	}
	for _, rates := range [...][]core.Amount{before, v.rates} {
		for _, rate := range rates {
			if line, shown := v.lines[rate.Entry]; shown && line.rate != v.rateOf(rate.Entry) {
				v.look(view, rate.Entry)
			}
		}
	}
	// A new viewer knows nothing, and a warp moves every moment.
	if offset := p.TickAt() - p.Clock(); offset != v.offset || view.Game != nil {
		v.offset = offset
		for entry := range p.Game().Registry().Entries {
			v.look(view, entry)
		}
	}
}

func (v *Viewer) schedule(byItself bool) core.Millis {
	p := v.player
	v.pause = min(2*v.pause, longestPause)
	if v.news {
		v.pause = shortestPause
	}
	until := p.Now() + v.pause
	if !v.news && !p.Game().Restless() {
		until = p.Now() + horizon
	}
	shortest := shortestPause
	if f := v.fight; f != nil {
		shortest, until = fightPause, min(until, max(min(f.Player.StrikesAt, f.Enemy.StrikesAt), p.Now()+fightPause))
	}
	if byItself {
		return max(p.NextSight(until), p.Now()+shortest)
	}
	return p.NextSight(until)
}

func (v *Viewer) look(view *View, entry int) {
	game := v.player.Game().Registry()
	e, standing := &game.Entries[entry], v.player.Standing(entry)
	was, known := v.states[entry]
	if !standing.Shown {
		if known {
			v.news, view.Gone = true, append(view.Gone, e.ID)
			delete(v.states, entry)
			delete(v.lines, entry)
		}
		return
	}
	if !known {
		put(&view.About, e.ID, describe(v.player.Game(), entry))
	}
	now := sent{state: v.fingerprint(entry, standing)}
	restated := !known || now.state != was.state
	if restated {
		v.news = true
		put(&view.Entries, e.ID, stateOf(v.player, entry, standing))
		v.tellEntryLook(view, entry)
	}
	if e.Form == registry.Item {
		now.itemAmount = maphash.Comparable(v.hash.Seed(), standing.Own)
		if !known || now.itemAmount != was.itemAmount {
			v.news = true
			put(&view.Amounts, e.ID, standing.Own)
		}
	} else if hasAmount.Has(e.Kind) {
		v.lookAtAmount(view, entry, standing, restated && standing.HasCap)
	}
	if now != was {
		v.states[entry] = now
	}
}

const hasAmount = registry.Quantities | registry.Buyable

// fingerprint stands for all that stateOf reads, without the cost of building it.
func (v *Viewer) fingerprint(entry int, standing core.Standing) uint64 {
	p := v.player
	e := &p.Game().Registry().Entries[entry]
	if e.Form == registry.Item {
		standing.Sellable = standing.Own.Sub(standing.Sellable) // Only what is kept back is told.
	}
	if hasAmount.Has(e.Kind) {
		standing.Own = decimal.Zero
	}
	v.hash.Reset()
	maphash.WriteComparable(&v.hash, standing)
	v.scratch, v.spans = p.AppendSale(p.AppendPrice(v.scratch[:0], entry), entry), v.spans[:0]
	if e.Kind == registry.Action {
		var gainsMore bool
		v.spans, gainsMore = appendGains(v.spans, p, entry)
		maphash.WriteComparable(&v.hash, gainsMore)
		maphash.WriteComparable(&v.hash, len(v.spans))
		maphash.WriteComparable(&v.hash, wins(p, entry))
		v.spans = appendTakes(v.spans, p, entry)
	} else {
		v.scratch = p.AppendNeeds(appendProducts(v.scratch, p, entry), entry)
	}
	for _, span := range v.spans {
		maphash.WriteComparable(&v.hash, span)
		maphash.WriteComparable(&v.hash, p.Shows(span.Entry))
	}
	for _, amount := range v.scratch {
		maphash.WriteComparable(&v.hash, amount)
		maphash.WriteComparable(&v.hash, p.Shows(amount.Entry))
	}
	for _, number := range describedNumbers(p, entry) {
		maphash.WriteComparable(&v.hash, number)
	}
	return v.hash.Sum64()
}

func (v *Viewer) rateOf(entry int) decimal.Decimal {
	for _, rate := range v.rates {
		if rate.Entry == entry {
			return rate.Amount
		}
	}
	return decimal.Zero
}

// lookAtAmount sends an amount unless clients have come to it by themselves.
func (v *Viewer) lookAtAmount(view *View, entry int, standing core.Standing, always bool) {
	now := line{standing.Own, v.rateOf(entry), view.At}
	old, shown := v.lines[entry]
	estimate := old.at(view.At, standing)
	// A client holds its estimate of a curved amount short of each price, however right it is.
	trusted := old.amount == now.amount || !standing.Curved
	if shown && !always && trusted && old.rate == now.rate && agree(estimate, now.amount, exactDigits) {
		return
	}
	v.news = v.news || !standing.Curved || !agree(estimate, now.amount, fairDigits)
	v.lines[entry] = now
	id := v.player.Game().Registry().Entries[entry].ID
	put(&view.Amounts, id, now.amount)
	if old.rate != now.rate {
		put(&view.Rates, id, now.rate)
	}
}

// at is what a client makes of a line by a later tick.
func (l line) at(tick core.Millis, standing core.Standing) decimal.Decimal {
	estimate := decimal.Max(l.amount.Add(l.rate.Mul(decimal.New(tick-l.since, -3))), decimal.Zero)
	if standing.HasCap {
		return decimal.Min(estimate, decimal.Max(standing.Cap, l.amount))
	}
	return estimate
}

func agree(a, b decimal.Decimal, digits int64) bool {
	return !b.Shift(-digits).Less(a.Sub(b).Abs())
}

func put[M ~map[string]V, V any](m *M, id string, value V) {
	if *m == nil {
		*m = M{}
	}
	(*m)[id] = value
}
