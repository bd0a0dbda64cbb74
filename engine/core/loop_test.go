package core_test

import (
	"slices"

	"github.com/cockroachdb/apd/v3"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
)

// loop is the rules as written: every tick, every entry, one unit at a time, at
// 60 digits, with nothing cached. It shares no code with the engine. It knows
// no faults and no outcomes, which have tests of their own.
type loop struct {
	game *registry.Game
	// All of these are by entry. Amount is what the entry's id reads.
	amount, bought, earned, lifetime, times, last, progress, ends, allowance []number
	off                                                                      []bool

	clock, due, now int64
	absent          bool
	away            number
}

func newLoop(game *registry.Game, now int64) *loop {
	l := &loop{game: game, now: now, off: make([]bool, len(game.Entries))}
	for _, list := range []*[]number{&l.amount, &l.bought, &l.earned, &l.lifetime, &l.times, &l.last, &l.progress, &l.ends, &l.allowance} {
		*list = slices.Repeat([]number{zero}, len(game.Entries))
	}
	for i, e := range l.each(registry.Setting) {
		l.amount[i] = l.eval(e.Start)
	}
	l.restart(func(*registry.Entry) bool { return true })
	for i, e := range l.each(registry.Automation) {
		l.amount[i] = truth(!e.StartsOff)
	}
	for i, e := range l.each(registry.Action) {
		l.allowance[i] = mul(fromDecimal(e.PerSecond), whole(5))
	}
	l.followRealClock()
	l.settle()
	return l
}

// pass lets real time go by, one moment after another.
func (l *loop) pass(length int64, absent bool) {
	left, since, base := l.copy(), l.now, l.due
	l.absent = absent
	for end := l.now + length; l.now < end; {
		l.now += moment
		if l.due += moment; absent {
			left.away = seconds(l.now - since)
			l.due = base + min(l.game.OfflineLimit, toInt(floor(mul(left.eval(l.game.OfflineCredit), whole(1000)))))
		}
		l.runTicks()
		l.followRealClock()
	}
	l.absent = false
}

// moment divides every real time in the random games, so nothing happens between two.
const moment = 50

func (l *loop) copy() *loop {
	twin := *l
	for _, list := range []*[]number{&twin.amount, &twin.bought, &twin.earned, &twin.lifetime, &twin.times, &twin.last} {
		*list = slices.Clone(*list)
	}
	return &twin
}

func (l *loop) runTicks() {
	for l.clock+l.game.Tick <= l.due {
		l.flow()
		l.clock += l.game.Tick
		for i, e := range l.each(registry.Action) {
			perSecond := fromDecimal(e.PerSecond)
			l.allowance[i] = least(add(l.allowance[i], mul(perSecond, l.tick())), mul(perSecond, whole(5)))
			if e.Duration != nil {
				l.work(i, e)
			}
		}
		for i, e := range l.each(registry.Buff) {
			if e.Duration != nil && !e.RealClock && !less(seconds(l.clock), l.ends[i]) {
				l.amount[i] = zero
			}
		}
		for i, e := range l.each(registry.Automation) {
			if l.clock%e.Every == 0 && is(l.amount[i]) && l.holds(e.When) {
				l.automate(e)
			}
		}
		l.refresh(l.clock)
		l.latch()
	}
}

func (l *loop) tick() number { return seconds(l.game.Tick) }

func (l *loop) flow() {
	start, caps, made := slices.Clone(l.amount), make([]*apd.Decimal, len(l.amount)), slices.Repeat([]number{zero}, len(l.amount))
	for i := range l.each(registry.Resource) {
		caps[i] = l.cap(i)
	}
	type legs struct {
		takes, gives map[int]number
		pauses       bool
	}
	var free, converters []legs
	for i, e := range l.each(registry.Generator) {
		if is(l.strength(i)) {
			scale := mul(l.strength(i), l.tick())
			g := legs{l.amounts(i, registry.Consumes, e.Consumes, scale), l.amounts(i, registry.Output, e.Produces, scale), e.Pauses}
			if len(e.Consumes) == 0 {
				free = append(free, legs{gives: g.gives})
			} else {
				converters = append(converters, g)
			}
		}
	}
	for _, g := range append(free, converters...) {
		has, wants := one, one
		holdTo := func(available, needed number) {
			if less(mul(available, wants), mul(has, needed)) {
				has, wants = available, needed
			}
		}
		for q, needed := range g.takes {
			holdTo(l.amount[q], needed)
		}
		for q, given := range g.gives {
			if g.pauses && caps[q] != nil {
				holdTo(most(sub(caps[q], l.amount[q]), zero), given)
			}
		}
		for q, needed := range g.takes {
			l.amount[q] = dropDust(sub(l.amount[q], div(mul(needed, has), wants)))
		}
		for q, given := range g.gives {
			l.amount[q], made[q] = add(l.amount[q], div(mul(given, has), wants)), add(made[q], div(mul(given, has), wants))
		}
	}
	for q := range l.amount {
		if caps[q] != nil && less(most(caps[q], start[q]), l.amount[q]) {
			made[q] = sub(made[q], sub(l.amount[q], most(caps[q], start[q])))
			l.amount[q] = most(caps[q], start[q])
		}
		l.earn(q, made[q])
	}
}

func (l *loop) earn(q int, amount number) {
	if is(amount) {
		l.earned[q], l.lifetime[q] = add(l.earned[q], amount), add(l.lifetime[q], amount)
	}
}

func (l *loop) work(i int, e *registry.Entry) {
	auto := func() bool { return e.Auto != nil && l.holds(e.Auto) }
	if !is(l.amount[i]) && auto() && l.runningIn(e.Group) < 0 {
		l.act(i, e, false)
	}
	if !is(l.amount[i]) {
		return
	}
	l.progress[i] = add(l.progress[i], l.tick())
	for is(l.amount[i]) {
		left := sub(l.progress[i], most(l.modified(i, registry.Duration, l.eval(e.Duration)), seconds(1)))
		if less(left, zero) {
			return
		}
		l.complete(i, e, l.amounts(i, registry.Output, e.Gain, one), l.amounts(-1, registry.Output, e.Sets, one))
		l.amount[i] = zero
		if (e.Repeat || auto()) && l.act(i, e, false) == core.Accepted {
			l.progress[i] = left
		}
	}
}

func (l *loop) runningIn(group string) int {
	for i, e := range l.each(registry.Action) {
		if group != "" && e.Group == group && is(l.amount[i]) {
			return i
		}
	}
	return -1
}

func (l *loop) automate(e *registry.Entry) {
	count := toInt(fromDecimal(e.Count))
	if e.Buy.ID != "" {
		l.repeat(count, func() core.Refusal { return l.buy(e.Buy.Index, &l.game.Entries[e.Buy.Index]) })
	} else {
		l.repeat(count, func() core.Refusal { return l.act(e.Act.Index, &l.game.Entries[e.Act.Index], false) })
	}
}

// repeat does count singles, all or none. A count of 0 is "max".
func (l *loop) repeat(count int64, single func() core.Refusal) core.Refusal {
	before := l.copy()
	before.progress, before.ends, before.allowance = slices.Clone(l.progress), slices.Clone(l.ends), slices.Clone(l.allowance)
	for done := int64(0); count == 0 || done < count; done++ {
		if done > 5000 {
			panic(core.ErrTooLong)
		}
		if refusal := single(); refusal != core.Accepted {
			if count == 0 && done > 0 {
				break
			}
			*l = *before
			return refusal
		}
	}
	return core.Accepted
}

func (l *loop) apply(c core.Command) core.Refusal {
	i, _ := l.game.Find(c.Target)
	e, count := &l.game.Entries[i], max(toInt(fromDecimal(c.Count)), 1)
	if c.Max {
		count = 0
	}
	refusal := core.NotAllowed
	switch {
	case e.NotManual:
	case c.Op == core.Buy && e.ForSale:
		refusal = l.repeat(count, func() core.Refusal { return l.buy(i, e) })
	case c.Op == core.Sell && e.Refund != nil:
		refusal = l.repeat(count, func() core.Refusal { return l.sell(i, e) })
	case c.Op == core.Act && e.Kind == registry.Action && (count == 1 || e.Duration == nil && e.Warp == nil):
		refusal = l.repeat(count, func() core.Refusal { return l.act(i, e, true) })
	case c.Op == core.Toggle && e.Kind == registry.Generator:
		l.off[i], refusal = !l.off[i], core.Accepted
	case c.Op == core.Toggle && (e.Kind == registry.Automation || e.Kind == registry.Action && is(l.amount[i])):
		l.amount[i], refusal = truth(!is(l.amount[i])), core.Accepted
	case c.Op == core.Choose && (less(fromDecimal(c.Value), l.eval(e.Min)) || less(l.eval(e.Max), fromDecimal(c.Value))):
		refusal = core.OutOfRange
	case c.Op == core.Choose:
		l.amount[i], refusal = fromDecimal(c.Value), core.Accepted
	}
	if refusal == core.Accepted {
		l.settle()
		l.runTicks()
	}
	return refusal
}

func (l *loop) prices(i int, e *registry.Entry, n number) map[int]number {
	prices := map[int]number{}
	for _, p := range e.Cost {
		price := l.eval(p.Base)
		if p.Growth != nil {
			price = mul(price, pow(l.eval(p.Growth), floor(div(n, whole(p.Every)))))
		}
		price = most(l.modified(i, registry.Cost, price), zero)
		prices[p.Of.Index] = map[registry.Rounding]number{registry.RoundNone: price, registry.RoundUp: ceil(price), registry.RoundDown: floor(price)}[p.Round]
	}
	return prices
}

func (l *loop) pay(prices map[int]number) bool {
	for q, price := range prices {
		if less(l.amount[q], price) {
			return false
		}
	}
	for q, price := range prices {
		l.amount[q] = sub(l.amount[q], price)
	}
	return true
}

func (l *loop) buy(i int, e *registry.Entry) core.Refusal {
	switch {
	case !l.holds(e.Requires):
		return core.Locked
	case e.Max != nil && less(l.eval(e.Max), add(l.bought[i], one)):
		return core.AtMax
	case !l.pay(l.prices(i, e, l.bought[i])):
		return core.CannotAfford
	}
	l.amount[i], l.bought[i] = add(l.amount[i], one), add(l.bought[i], one)
	return core.Accepted
}

func (l *loop) sell(i int, e *registry.Entry) core.Refusal {
	if less(l.bought[i], one) || less(l.amount[i], one) {
		return core.NotOwned
	}
	l.amount[i], l.bought[i] = sub(l.amount[i], one), sub(l.bought[i], one)
	share := l.eval(e.Refund)
	for q, price := range inOrder(l.prices(i, e, l.bought[i])) {
		l.give(q, mul(price, share))
	}
	return core.Accepted
}

func (l *loop) give(q int, amount number) number {
	if limit := l.cap(q); limit != nil {
		amount = least(amount, most(sub(limit, l.amount[q]), zero))
	}
	l.amount[q] = add(l.amount[q], amount)
	return amount
}

func (l *loop) act(i int, e *registry.Entry, command bool) core.Refusal {
	limited := command && !e.PerSecond.IsZero()
	gains, sets := l.amounts(i, registry.Output, e.Gain, one), l.amounts(-1, registry.Output, e.Sets, one)
	switch {
	case !l.holds(e.Requires):
		return core.Locked
	case is(l.amount[i]):
		return core.Busy
	case e.Cooldown != nil && is(l.times[i]) && less(l.since(i), l.eval(e.Cooldown)):
		return core.CoolingDown
	case limited && less(l.allowance[i], one):
		return core.TooFast
	case !l.pay(l.prices(i, e, l.times[i])):
		return core.CannotAfford
	case limited:
		l.allowance[i] = sub(l.allowance[i], one)
	}
	if e.Warp != nil {
		l.due += min(toInt(mul(l.eval(e.Warp), whole(1000))), l.game.OfflineLimit)
	}
	if e.Duration == nil {
		l.complete(i, e, gains, sets)
		return core.Accepted
	}
	if other := l.runningIn(e.Group); other >= 0 {
		l.amount[other] = zero
	}
	l.amount[i], l.progress[i] = one, zero
	return core.Accepted
}

func (l *loop) complete(i int, e *registry.Entry, gains, sets map[int]number) {
	if e.Resets.ID != "" {
		l.restart(func(other *registry.Entry) bool {
			return other.Layer.ID != "" && other.Layer.Index <= e.Resets.Index && other.Schedule == nil && (other.Keep == nil || !l.holds(other.Keep))
		})
	}
	for q, amount := range sets {
		l.amount[q] = amount
	}
	for q, amount := range inOrder(gains) {
		l.earn(q, l.give(q, amount))
	}
	for _, buff := range e.Stops {
		l.amount[buff.Index] = zero
	}
	for _, ref := range e.Starts {
		if buff := &l.game.Entries[ref.Index]; buff.Duration != nil {
			if !buff.Extends || !is(l.amount[ref.Index]) {
				l.ends[ref.Index] = l.timeFor(buff)
			}
			l.ends[ref.Index] = add(l.ends[ref.Index], l.modified(ref.Index, registry.Duration, l.eval(buff.Duration)))
		}
		l.amount[ref.Index] = one
	}
	l.times[i], l.last[i] = add(l.times[i], one), l.timeFor(e)
	if e.Resets.ID != "" {
		l.refresh(0)
	}
}

func (l *loop) restart(chosen func(*registry.Entry) bool) {
	starts := map[int]number{}
	for i := range l.game.Entries {
		if e := &l.game.Entries[i]; e.Kind != registry.Setting && chosen(e) {
			if starts[i] = zero; e.Start != nil {
				starts[i] = most(l.eval(e.Start), zero)
			}
		}
	}
	for i, start := range starts {
		l.amount[i], l.bought[i], l.earned[i], l.times[i], l.last[i] = start, zero, zero, zero, l.timeFor(&l.game.Entries[i])
	}
}

func (l *loop) followRealClock() {
	for i, e := range l.each(registry.Buff) {
		if s := e.Schedule; s != nil {
			l.amount[i] = truth(l.now >= s.From && (l.now-s.From)%s.Every < s.Until-s.From)
		} else if e.RealClock && !less(seconds(l.now), l.ends[i]) {
			l.amount[i] = zero
		}
	}
}

func (l *loop) settle() {
	l.refresh(0)
	l.latch()
}

// refresh relies on the random games to declare a value after those that it reads.
func (l *loop) refresh(clock int64) {
	for i, e := range l.each(registry.Value) {
		if e.Refresh > 0 && clock%e.Refresh == 0 {
			l.amount[i] = l.value(i)
		}
	}
}

func (l *loop) latch() {
	for again := true; again; {
		again = false
		for i, e := range l.each(registry.Achievement) {
			if !is(l.amount[i]) && l.holds(e.When) {
				l.amount[i], again = one, true
				for q, amount := range inOrder(l.amounts(-1, registry.Output, e.Gain, one)) {
					l.earn(q, l.give(q, amount))
				}
			}
		}
	}
}
