package simulation

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/password"
	"example.com/tickless/internal/operate/store"
	"example.com/tickless/internal/proof/books"
)

// operatorScene is the scene in which an operator does all that one can, in any order, while players play. The books judge it.
type operatorScene struct {
	*world
	books   *books.Books
	backups []*backedUp
	// serial makes names, keys and passwords.
	serial int
}

const byOperator = "simulation"

func (*operatorScene) size() (steps int, tabs []int) { return 1500, nil }

func (o *operatorScene) events() []event {
	anyMachine, anyone := o.anyMachine, o.anyone
	anyTab := func(do func(*tab)) func() {
		return func() {
			if len(o.tabs) > 0 {
				o.anyTab(do)()
			}
		}
	}
	return []event{
		{func() { o.work() }, 300, false},
		{func() { o.carry() }, 300, false},
		{func() { o.wait(time.Duration(o.random.IntN(700)) * time.Millisecond) }, 30, false},
		{anyMachine((*machine).tick), 20, false},
		{anyMachine((*machine).start), 40, false},
		{anyTab(o.tap), 40, false},
		{anyTab((*tab).recover), 60, false},
		{o.land, 20, false},
		{anyMachine((*machine).crash), 2, true},
		// A command whose clock goes back to before the newest content would rightly be refused.
		{o.alone(anyMachine((*machine).jump)), 2, true},
		{anyMachine((*machine).prune), 1, true},

		{o.alone(o.addGuest), 6, false},
		{o.alone(o.backUp), 5, false},
		{o.alone(o.restore), 5, false},
		{o.alone(o.push), 10, false},
		{o.alone(o.revert), 3, true},
		{o.alone(o.changeKey), 3, true},
		{anyone(o.grant), 15, false},
		{anyone(o.resendGrant), 3, true},
		{anyone(o.changePassword), 6, true},
		{anyone(o.changeTokens), 3, true},
		{anyone(o.changeBan), 4, true},
		{anyone(o.erase), 2, true},
	}
}

func (w *world) alone(do func()) func() {
	return func() {
		if !w.busy && w.depth == 0 && w.wrong == nil {
			w.busy = true
			do()
			w.busy = false
		}
	}
}

// insist runs a command until it gets an answer. Each run may fail, or be killed, at any of its writes.
func (w *world) insist(kind string, do func(*admin.Operator) error) (refusal error) {
	for {
		m := choose(w, w.machines...)
		command := &process{held: map[record.Millis]bool{}}
		store := &shakyStore{Store: w.Store, machine: m, process: command}
		err := do(admin.New(admin.Config{Store: w.planted(store), Clock: m.clock, Sleep: m.wait, Seeds: m.seeds}))
		if errors.Is(err, errInjected) {
			w.fault(kind+" cut short", m)
			w.wait(100 * time.Millisecond)
			continue
		}
		if err != nil {
			kind += " refused"
		}
		w.fault(kind, m)
		return err
	}
}

func (w *world) operator() *admin.Operator {
	return admin.New(admin.Config{Store: w.planted(w.Store), Clock: func() time.Time { return w.now }, Seeds: w.seeds})
}

func (w *world) planted(s store.Store) store.Store {
	if w.Site == nil || w.Site.Plant == nil {
		return s
	}
	return w.Site.Plant(s)
}

func (o *operatorScene) anyone(do func(*books.Player)) func() {
	return o.alone(func() {
		present := slices.DeleteFunc(slices.Clone(o.books.Players), func(p *books.Player) bool { return p.Standing != books.Present })
		if len(present) > 0 {
			do(choose(o.world, present...))
		}
	})
}

func (o *operatorScene) next(kind string) string {
	o.serial++
	return fmt.Sprint(kind, o.serial)
}

var cheapHasher = password.NewHasher(password.Cost{KiB: 8, Passes: 1}, 1)

// accounts knows of no wrong password that has been tried before.
func (o *operatorScene) accounts(store account.Store) *account.Accounts {
	return account.New(account.Config{Store: store, Clock: func() time.Time { return o.now }, Policy: account.Policy{Hasher: cheapHasher, Pause: 1}})
}

func (*operatorScene) receive(_ *tab, r host.Reply) bool { return r.Kind == host.Update }

func (o *operatorScene) tap(t *tab) {
	if len(t.pending) >= window {
		return
	}
	id, number := t.newID(), int64(t.player.id)
	o.books.Find(number).Sent++
	answered := false
	t.issue(&order{
		Stringer: core.Act, id: id,
		submit: func(s *host.Session, tag string) { s.Command(tag, id, core.Command{Op: core.Act, Target: "tap"}) },
		hear: func(host.Reply) {
			if !answered {
				answered = true
				o.books.Find(number).Acked++
			}
		},
	})
}

func (o *operatorScene) addGuest() {
	id, token, err := account.NewGuest(o.ctx, o.Store, o.now.UnixMilli())
	if err == nil {
		_, err = o.books.Add(int64(id), token)
	}
	o.object(err)
	o.trace("player %s is new", id)
	o.seatPlayers()
}

// seatPlayers gives a tab to each player who exists, and to no other.
func (o *operatorScene) seatPlayers() {
	o.tabs = slices.DeleteFunc(o.tabs, func(t *tab) bool {
		p := o.books.Find(int64(t.player.id))
		gone := p == nil || p.Standing != books.Present
		if gone && t.link != nil {
			t.leave()
		}
		return gone
	})
	for _, p := range o.books.Players {
		id := record.PlayerID(p.Number)
		if p.Standing == books.Present && !slices.ContainsFunc(o.tabs, func(t *tab) bool { return t.player.id == id }) {
			o.tabs = append(o.tabs, &tab{world: o.world, player: &player{id: id}})
		}
	}
}

func (o *operatorScene) send(p *books.Player, gift books.Gift) (granted admin.Granted) {
	grant := admin.Grant{Key: gift.Key, Amounts: map[string]admin.Amount{}}
	for id, amount := range gift.Amounts {
		grant.Amounts[id] = admin.Amount(decimal.FromInt(amount))
	}
	o.trace("player %d is sent %v", p.Number, gift)
	o.object(o.insist("grant", func(operator *admin.Operator) (err error) {
		granted, err = operator.Grant(o.ctx, byOperator, record.PlayerID(p.Number), grant)
		return err
	}))
	return granted
}

func (o *operatorScene) grant(p *books.Player) {
	o.setClocksRight() // A shop goes by the content that has begun.
	v, amount := books.Versions[o.version], 1+o.random.Int64N(1000)
	gift := books.Gift{Key: o.next("order "), Amounts: map[string]int64{v.Money: amount * v.Rate}}
	if v.Tickets && choose(o.world, true, false) {
		gift.Amounts = map[string]int64{"tickets": amount}
		p.Tickets += amount
	} else {
		p.Ducats += amount
	}
	p.Gifts = append(p.Gifts, gift)
	o.send(p, gift)
}

func (o *operatorScene) resendGrant(p *books.Player) {
	if len(p.Gifts) > 0 && !o.send(p, choose(o.world, p.Gifts...)).Replayed {
		o.object(fmt.Errorf("player %d: %w: a grant was taken for a new one", p.Number, books.ErrWealth))
	}
}

// changePassword is the player's doing. The first registers them.
func (o *operatorScene) changePassword(p *books.Player) {
	token, hasToken := books.Last(p.Tokens)
	old, hasPassword := books.Last(p.Passwords)
	if p.Banned || !hasToken || !hasPassword && p.Name != "" {
		return
	}
	accounts, chosen := o.accounts(o.Store), o.next("a long phrase ")
	caller, err := accounts.Identify(o.ctx, token)
	var in account.Admission
	if err == nil && p.Name == "" {
		p.Name = o.next("player")
		in, err = accounts.Register(o.ctx, caller, account.Credentials{Name: p.Name, Password: chosen}, "")
	} else if err == nil {
		in, err = accounts.ChangePassword(o.ctx, caller, account.PasswordChange{Password: old, NewPassword: chosen}, "")
		books.Revoke(p.Tokens)
		p.Tokens = append(p.Tokens, books.Secret{Text: in.Token})
	}
	o.object(err)
	books.Revoke(p.Passwords)
	p.Passwords, p.Touched = append(p.Passwords, books.Secret{Text: chosen}), true
	o.fault("password", choose(o.world, o.machines...))
	o.trace("player %d has a new password", p.Number)
}

func (o *operatorScene) changeTokens(p *books.Player) {
	o.trace("player %d is signed out, and gets a token", p.Number)
	var token string
	o.object(o.insist("sign-out", func(operator *admin.Operator) (err error) {
		err = operator.SignOut(o.ctx, byOperator, record.PlayerID(p.Number))
		if err == nil {
			token, err = operator.NewToken(o.ctx, byOperator, record.PlayerID(p.Number))
		}
		return err
	}))
	books.Revoke(p.Tokens)
	p.Tokens, p.Touched = append(p.Tokens, books.Secret{Text: token}), true
}

func (o *operatorScene) changeBan(p *books.Player) {
	p.Banned, p.Touched = !p.Banned, true
	o.trace("player %d is banned: %v", p.Number, p.Banned)
	o.object(o.insist("ban", func(operator *admin.Operator) error {
		if p.Banned {
			return operator.Ban(o.ctx, byOperator, record.PlayerID(p.Number), "cheat")
		}
		return operator.Unban(o.ctx, byOperator, record.PlayerID(p.Number))
	}))
}

func (o *operatorScene) erase(p *books.Player) {
	by := choose(o.world, byOperator, byOperator, admin.ThePlayer)
	if !p.Banned && choose(o.world, true, false, false) {
		o.changeBan(p)
	}
	p.Standing = books.ErasedByOperator
	if by == admin.ThePlayer {
		p.Standing = books.ErasedByThemselves
	}
	o.seatPlayers()
	o.trace("player %d is erased by %s", p.Number, by)
	o.object(o.insist("erasure", func(operator *admin.Operator) error {
		if err := operator.Erase(o.ctx, by, record.PlayerID(p.Number)); !errors.Is(err, record.ErrNotFound) {
			return err
		}
		return nil // A run that was cut short did it.
	}))
}

func (o *operatorScene) changeKey() {
	name, adding := choose(o.world, "shop", "ann"), choose(o.world, true, false)
	o.trace("the key %s is removed, and added: %v", name, adding)
	var secret string
	o.object(o.insist("key", func(operator *admin.Operator) error {
		err := operator.RemoveKey(o.ctx, byOperator, name)
		if admin.IsRefusal(err) {
			err = nil // There is no such key.
		}
		if err == nil && adding {
			secret, err = operator.AddKey(o.ctx, byOperator, name, admin.Everything)
		}
		return err
	}))
	books.Revoke(o.books.Keys[name])
	if adding {
		o.books.Keys[name] = append(o.books.Keys[name], books.Secret{Text: secret})
	}
}

// push mostly takes the next version, which must go through. Any other may be refused, and must then change nothing.
func (o *operatorScene) push() {
	next := min(o.version+1, len(o.Games)-1)
	version := choose(o.world, next, next, next, o.random.IntN(len(o.Games)))
	err := o.insist("push", func(operator *admin.Operator) error {
		_, err := operator.Push(o.ctx, byOperator, o.Games[version])
		return err
	})
	if !admin.IsRefusal(err) || version == next {
		o.changed(version, err)
	}
}

// revert must go through, since these versions lose nothing of one another.
func (o *operatorScene) revert() {
	eras, err := o.Store.Eras(o.ctx, 0)
	if err != nil {
		o.object(err)
		return
	}
	era := choose(o.world, eras...)
	err = o.insist("revert", func(operator *admin.Operator) error {
		_, err := operator.Revert(o.ctx, byOperator, era.Number, false)
		return err
	})
	for version, game := range o.Games {
		if game.Hash == era.Hash {
			o.changed(version, err)
		}
	}
}

func (o *operatorScene) changed(version int, err error) {
	o.trace("version %d serves: %v", version, err)
	o.object(err)
	o.version, o.books.Version = version, version
	o.audit()
}

// audit first does what a server does under new content.
func (o *operatorScene) audit() {
	o.setClocksRight()
	_, _, err := o.operator().GiveOwed(o.ctx)
	o.object(err)
	o.object(o.books.Audit(inspector{o, o.operator()}))
}

func (o *operatorScene) finish() error {
	o.setClocksRight()
	o.heal()
	o.audit()
	return o.verify()
}

// inspector implements books.Inspector.
type inspector struct {
	*operatorScene
	operator *admin.Operator
}

func (i inspector) Holdings(player int64) (map[string]string, bool) {
	standing, err := i.operator.Show(i.ctx, record.PlayerID(player))
	if errors.Is(err, record.ErrNotFound) {
		return nil, false
	}
	i.object(err)
	amounts := map[string]string{}
	for _, holding := range standing.Holdings {
		amounts[holding.ID] = holding.Amount.String()
	}
	return amounts, true
}

func (i inspector) Banned(player int64) bool {
	profile, err := i.operator.Account(i.ctx, record.PlayerID(player))
	i.object(err)
	return profile.Banned
}

func (i inspector) TokenOf(token string) int64 {
	caller, _ := i.accounts(&untouched{Store: i.Store}).Identify(i.ctx, token) // It names a banned player too.
	return int64(caller.Player)
}

func (i inspector) PasswordOf(name, password string) int64 {
	store := &untouched{Store: i.Store}
	if _, err := i.accounts(store).SignIn(i.ctx, account.Credentials{Name: name, Password: password}, ""); err != nil && !errors.Is(err, account.ErrBanned) {
		return 0
	}
	return int64(store.found)
}

func (i inspector) KeyOf(secret string) string {
	key, _ := i.operator.Identify(i.ctx, secret) // No key has no name.
	return key.Name
}
