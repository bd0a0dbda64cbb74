package core_test

import (
	"slices"

	"github.com/cockroachdb/apd/v3"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// loop is the rules as written: every tick, every entry, one unit at a time, at
// 60 digits, with nothing cached. It shares no code with the engine. It knows
// no faults and no chance, which have tests of their own.
type loop struct {
	game *registry.Game
	// All of these are by entry. Amount is what the entry's id reads.
	amount, bought, earned, lifetime, times, last, progress, ends, allowance []number
	// doneAt is the real time of an action's last completion, and upset says that a timed one has been started or stopped.
	worn, doneAt, upset []number
	jobs                []job
	off                 []bool

	// dated is the real time whose date formulas read.
	clock, due, now, dated int64
	// foeLeftAt is the clock at which a reaction last ended a foe's blows.
	foeLeftAt, reacting int64
	absent              bool
	away                number
}

func newLoop(game *registry.Game, now int64) *loop {
	l := &loop{game: game, now: now, dated: now, off: make([]bool, len(game.Entries))}
	for _, list := range l.lists() {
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
		if l.react(l.followRealClock()) {
			l.settle()
		}
	}
	l.absent = false
}

// moment divides every real time in the random games, so nothing happens between two.
const moment = 50

func (l *loop) lists() []*[]number {
	return []*[]number{&l.amount, &l.bought, &l.earned, &l.lifetime, &l.times, &l.last, &l.progress, &l.ends, &l.allowance, &l.worn, &l.doneAt, &l.upset}
}

func (l *loop) copy() *loop {
	twin := *l
	twin.jobs = slices.Clone(l.jobs)
	for _, list := range twin.lists() {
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
			if e.IsTimed() {
				l.work(i, e)
			}
		}
		before := slices.Clone(l.amount)
		for i, e := range l.each(registry.Buff) {
			if e.Duration != nil && !e.RealClock && !less(seconds(l.clock), l.ends[i]) {
				l.amount[i] = zero
			}
		}
		ended, _ := l.buffChanges(before)
		l.react(ended)
		for i, e := range l.each(registry.Automation) {
			if e.Every > 0 && l.clock%e.Every == 0 && is(l.amount[i]) && l.holds(e.When) {
				l.automate(e)
			}
		}
		l.advanceQueue()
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
	if !is(l.amount[i]) && l.isAuto(i, e) && l.runningIn(e.Group, i) < 0 {
		if !l.rests(i, e) && l.act(i, e, false) != core.Accepted {
			l.endJob(i)
		}
	}
	if !is(l.amount[i]) || e.IsFight() {
		return
	}
	if e.ID != registry.FoeStrike || l.foeLeftAt != l.clock {
		l.progress[i] = add(l.progress[i], l.tick())
	}
	for is(l.amount[i]) {
		left := sub(l.progress[i], most(l.modified(i, registry.Duration, l.eval(e.Duration)), seconds(1)))
		if less(left, zero) {
			return
		}
		l.goRound(i, e, l.complete(i, e, l.readResults(i, e)), left)
	}
}

func (l *loop) runningIn(group string, except int) int {
	for i, e := range l.each(registry.Action) {
		if group != "" && e.Group == group && i != except && is(l.amount[i]) {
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
	i := l.place(c.Target)
	if use := l.game.Entries[i].Use; c.Op == core.Act && use.ID != "" {
		i = use.Index
	}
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
	case c.Op == core.Sell && len(e.Sells) > 0:
		refusal = l.repeat(count, func() core.Refusal { return l.sellItem(i, e) })
	case c.Op == core.Queue:
		refusal = l.enqueue(i, e, count)
	case c.Op == core.Unqueue && count == 1:
		refusal = l.unqueue(i)
	case c.Op == core.Toggle && e.Slot != "":
		refusal = l.wear(i, e)
	case c.Op == core.Act && e.Kind == registry.Action && (count == 1 || !e.IsTimed() && e.Warp == nil):
		refusal = l.repeat(count, func() core.Refusal { return l.act(i, e, true) })
	case c.Op == core.Toggle && e.Kind == registry.Generator:
		l.off[i], refusal = !l.off[i], core.Accepted
	case c.Op == core.Toggle && e.Kind == registry.Action && is(l.amount[i]):
		l.stop(i)
		l.endJob(i)
		refusal = core.Accepted
	case c.Op == core.Choose && !e.Step.IsZero() && is(binaries[formula.Mod](sub(fromDecimal(c.Value), l.eval(e.Min)), fromDecimal(e.Step))):
		refusal = core.OutOfRange
	case c.Op == core.Toggle && e.Kind == registry.Automation:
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

func (l *loop) canPay(prices map[int]number) bool {
	for q, price := range prices {
		if less(l.amount[q], price) {
			return false
		}
	}
	return true
}

func (l *loop) pay(prices map[int]number) bool {
	if !l.canPay(prices) {
		return false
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
	if !l.fits(q) {
		return zero
	}
	if limit := l.cap(q); limit != nil {
		amount = least(amount, most(sub(limit, l.amount[q]), zero))
	}
	l.amount[q] = add(l.amount[q], amount)
	return amount
}

// check is all that can refuse an action, but that it is running.
func (l *loop) rests(i int, e *registry.Entry) bool {
	return e.Cooldown != nil && is(l.times[i]) && less(l.since(i), l.eval(e.Cooldown)) ||
		e.Once != registry.NoPeriod && is(l.doneAt[i]) && l.periodAt(e.Once, toInt(l.doneAt[i])) == l.periodAt(e.Once, l.dated)
}

func (l *loop) check(i int, e *registry.Entry, command bool) core.Refusal {
	switch {
	case l.isFirstJob(i) && l.jobs[0].left <= 0:
		return core.Busy
	case !l.holds(e.Requires):
		return core.Locked
	case l.rests(i, e):
		return core.CoolingDown
	case command && !e.PerSecond.IsZero() && less(l.allowance[i], one):
		return core.TooFast
	case !l.canPay(l.prices(i, e, l.times[i])):
		return core.CannotAfford
	case !e.IsFight() && l.wouldLose(i, e):
		return core.BagFull
	default:
		return core.Accepted
	}
}

func (l *loop) act(i int, e *registry.Entry, command bool) core.Refusal {
	switch refusal := l.check(i, e, command); {
	case refusal != core.Locked && is(l.amount[i]):
		return core.Busy
	case refusal != core.Accepted:
		return refusal
	}
	results := l.readResults(i, e)
	l.pay(l.prices(i, e, l.times[i]))
	if command && !e.PerSecond.IsZero() {
		l.allowance[i] = sub(l.allowance[i], one)
	}
	if e.Warp != nil {
		l.due += min(toInt(mul(l.eval(e.Warp), whole(1000))), l.game.OfflineLimit)
	}
	if e.IsTimed() {
		l.begin(i, e)
	} else {
		l.react(l.complete(i, e, results))
	}
	return core.Accepted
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
	for i, start := range inOrder(starts) {
		if l.game.Entries[i].IsTimed() {
			l.stop(i)
			l.endJob(i)
		}
		l.amount[i], l.bought[i], l.earned[i], l.times[i], l.last[i] = start, zero, zero, zero, l.timeFor(&l.game.Entries[i])
		l.worn[i], l.doneAt[i] = zero, zero
	}
}

func (l *loop) settle() {
	l.advanceQueue()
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
