package shipped

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const smallBlind, bigBlind, seats = 1, 2, 9

// gambler is one player in a hand, as the referee sees them.
type gambler struct {
	seat             int
	stack, bet, paid int64
	folded, shows    bool
	// answered is the bet that they last acted on in this street, or -1.
	answered int64
}

func (g *gambler) live() bool { return !g.folded && g.stack > 0 }

func (g *gambler) put(chips int64) {
	chips = min(chips, g.stack)
	g.stack, g.bet, g.paid = g.stack-chips, g.bet+chips, g.paid+chips
}

// referee runs a hand of no-limit hold'em by the rules of the game, and shares nothing with the engine or the content.
type referee struct {
	// ring begins left of the button, and ends with it.
	ring []*gambler
	// queue holds those who have yet to answer the bet, in order.
	queue          []*gambler
	street         int
	bet, lastRaise int64
	dead           int64
	// bettor made the last bet of the last street on which there could be one.
	bettor *gambler
}

// rota is what a dealer remembers between hands. Its lists are by seat.
type rota struct {
	bigBlindSeat       int
	owesBig, owesSmall [seats + 1]bool
}

// advance walks the big blind to the next player, and returns them and the seat of the small blind.
func (o *rota) advance(players []*gambler) (big *gambler, smallSeat int) {
	at := func(seat int) int { return slices.IndexFunc(players, func(g *gambler) bool { return g.seat == seat }) }
	if o.bigBlindSeat == 0 {
		o.bigBlindSeat = players[min(len(players)-2, 1)].seat
		for _, g := range players {
			o.owesBig[g.seat] = false
		}
	}
	smallSeat = o.bigBlindSeat
	o.owesSmall[smallSeat] = at(smallSeat) < 0
	for o.bigBlindSeat = smallSeat%seats + 1; at(o.bigBlindSeat) < 0; o.bigBlindSeat = o.bigBlindSeat%seats + 1 {
		o.owesBig[o.bigBlindSeat] = true
	}
	if len(players) == 2 {
		smallSeat = players[1-at(o.bigBlindSeat)].seat
	}
	return players[at(o.bigBlindSeat)], smallSeat
}

// newReferee seats players, given in the order of their seats, for the next hand of a rota.
func newReferee(players []*gambler, o *rota) *referee {
	big, smallSeat := o.advance(players)
	headsUp := len(players) == 2
	first := max(slices.IndexFunc(players, func(g *gambler) bool { return g.seat >= smallSeat }), 0)
	if headsUp {
		first = slices.Index(players, big)
	}
	r := &referee{ring: slices.Concat(players[first:], players[:first])}
	r.openStreet()
	for _, g := range players {
		switch {
		case g == big, o.owesBig[g.seat] && !headsUp:
			g.put(bigBlind)
		case g.seat == smallSeat:
			g.put(smallBlind)
		case o.owesSmall[g.seat]:
			g.stack, r.dead = g.stack-smallBlind, r.dead+smallBlind
		}
		o.owesBig[g.seat], o.owesSmall[g.seat] = false, false
	}
	r.bet, r.queue = bigBlind, append(r.after(big), big)
	r.moveOn()
	return r
}

// after lists everyone else, clockwise.
func (r *referee) after(g *gambler) []*gambler {
	i := slices.Index(r.ring, g)
	return slices.Concat(r.ring[i+1:], r.ring[:i])
}

func (r *referee) openStreet() {
	r.bet, r.lastRaise, r.queue = 0, bigBlind, slices.Clone(r.ring)
	for _, g := range r.ring {
		g.bet, g.answered = 0, -1
	}
}

func (r *referee) contenders() []*gambler {
	return slices.DeleteFunc(slices.Clone(r.ring), func(g *gambler) bool { return g.folded })
}

func (r *referee) over() bool { return r.street > 3 || len(r.contenders()) == 1 }

func (r *referee) opposed(g *gambler) bool { return slices.ContainsFunc(r.after(g), (*gambler).live) }

func (r *referee) toCall(g *gambler) int64 {
	if r.opposed(g) {
		return r.bet - g.bet
	}
	most := slices.MaxFunc(r.after(g), func(a, b *gambler) int { return cmp.Compare(a.bet, b.bet) })
	return max(most.bet-g.bet, 0)
}

// moveOn finds the next player who has a decision to make.
func (r *referee) moveOn() {
	for !r.over() {
		switch {
		case len(r.queue) == 0:
			if r.street++; !r.over() && slices.ContainsFunc(r.ring, func(g *gambler) bool { return g.live() && r.opposed(g) }) {
				r.bettor = nil
			}
			r.openStreet()
		case r.queue[0].live() && (r.opposed(r.queue[0]) || r.toCall(r.queue[0]) > 0):
			return
		default:
			r.queue = r.queue[1:]
		}
	}
}

type option struct {
	move        string
	least, most int64
}

func (r *referee) options() []option {
	g := r.queue[0]
	options := []option{{move: "fold"}, {move: "check"}}
	if r.toCall(g) > 0 {
		options[1].move = "call"
	}
	reopened := g.answered < 0 || r.bet-g.answered >= r.lastRaise
	if allIn := g.bet + g.stack; reopened && r.opposed(g) && allIn > r.bet {
		options = append(options, option{"raise", min(r.bet+r.lastRaise, allIn), allIn})
	}
	return options
}

func (r *referee) act(move string, to int64) {
	g := r.queue[0]
	r.queue = r.queue[1:]
	switch move {
	case "fold":
		g.folded = true
	case "call":
		g.put(r.toCall(g))
	case "raise":
		g.put(to - g.bet)
		r.bettor = g
		r.bet, r.lastRaise, r.queue = to, max(r.lastRaise, to-r.bet), r.after(g)
	}
	g.answered = r.bet
	r.moveOn()
}

// pay settles the hand, given each contender's strength. It returns how many pots there were, and how many had an odd chip.
func (r *referee) pay(strength func(*gambler) string) (pots, odd int) {
	for left := r.contenders(); len(left) > 0; pots++ {
		share := slices.MinFunc(left, func(a, b *gambler) int { return cmp.Compare(a.paid, b.paid) }).paid
		pot := r.dead
		r.dead = 0
		for _, g := range r.ring {
			pot, g.paid = pot+min(g.paid, share), max(g.paid-share, 0)
		}
		if pot > share || share == 0 { // More than an uncalled bet.
			r.showDown(left, strength)
		}
		best := strength(slices.MaxFunc(left, func(a, b *gambler) int { return cmp.Compare(strength(a), strength(b)) }))
		winners := slices.DeleteFunc(slices.Clone(left), func(g *gambler) bool { return strength(g) != best })
		for i, g := range winners {
			if g.stack += pot / int64(len(winners)); int64(i) < pot%int64(len(winners)) {
				g.stack++
				odd++
			}
		}
		left = slices.DeleteFunc(left, func(g *gambler) bool { return g.paid == 0 })
	}
	for _, g := range r.ring {
		g.stack += g.paid // No contender matched it.
	}
	return pots, odd
}

// showDown has those who play for a pot turn their cards over in order, unless they are beaten.
func (r *referee) showDown(rivals []*gambler, strength func(*gambler) string) {
	first, best := cmp.Or(r.bettor, r.ring[0]), ""
	for _, g := range append([]*gambler{first}, r.after(first)...) {
		if len(r.contenders()) > 1 && slices.Contains(rivals, g) && strength(g) >= best {
			g.shows, best = true, strength(g)
		}
	}
}

var (
	ranks = strings.Fields("2 3 4 5 6 7 8 9 10 J Q K A")
	suits = strings.Fields("♣ ♦ ♥ ♠")
)

// card is a rank times four, plus a suit.
type card int

func (c card) String() string { return ranks[c/4] + suits[c%4] }

// bestHand tries each five of seven cards. The greater text is the better hand.
func bestHand(seven []card) (best string) {
	for i := range seven {
		for j := range i {
			best = max(best, fiveCards(slices.Concat(seven[:j], seven[j+1:i], seven[i+1:])))
		}
	}
	return best
}

func fiveCards(cards []card) string {
	var count [13]int
	order, flush := make([]byte, 5), true
	for i, c := range cards {
		count[c/4]++
		order[i], flush = byte(c/4), flush && c%4 == cards[0]%4
	}
	slices.SortFunc(order, func(a, b byte) int { return cmp.Or(count[b]-count[a], int(b)-int(a)) })
	most, next := count[order[0]], count[order[3]]
	straight := most == 1 && order[0]-order[4] == 4
	if most == 1 && order[0] == 12 && order[1] == 3 {
		straight, order = true, order[1:]
	}
	kinds := []bool{straight && flush, most == 4, most == 3 && next == 2, flush, straight, most == 3, most == 2 && next == 2, most == 2, true}
	return fmt.Sprint(len(kinds)-slices.Index(kinds, true)) + string(order)
}
