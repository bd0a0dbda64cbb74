package drill

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/witness"
)

const (
	tabsEach = 2
	// career is how many commands a tab sends before its player retires. Porcupine's memory grows with the square of it.
	career = 2000
	// burst is the most new commands that a tab sends without waiting.
	burst = 3
)

// errWrong is a reply that no fault explains.
var errWrong = errors.New("unexpected reply")

type player struct {
	witness.History
	token string
}

// seat plays one new guest after another, each in several tabs at once.
func (d *drill) seat(ctx context.Context) error {
	for !d.ending.Load() {
		p, err := d.newPlayer(ctx)
		if err != nil {
			return err
		}
		group, ctx := errgroup.WithContext(ctx)
		for number := range tabsEach {
			t := &tab{drill: d, player: p, number: number}
			group.Go(func() error { return t.play(ctx) })
		}
		if err := group.Wait(); err != nil {
			return fmt.Errorf("player %s: %w", p.Player, err)
		}
	}
	return nil
}

func (d *drill) newGuest(ctx context.Context) (guest client.Guest, err error) {
	err = persist(ctx, func(ctx context.Context) (err error) {
		guest, err = client.NewGuest(ctx, d.address())
		return err
	})
	return guest, err
}

func (d *drill) newPlayer(ctx context.Context) (*player, error) {
	guest, err := d.newGuest(ctx)
	p := &player{token: guest.Token}
	p.Player = guest.Player
	d.mu.Lock()
	defer d.mu.Unlock()
	d.players = append(d.players, p)
	return p, err
}

// persist tries until it succeeds, gets a wrong reply, or runs out of patience.
func persist(ctx context.Context, try func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		err := try(ctx)
		if err == nil || errors.Is(err, errWrong) {
			return err
		}
		if ended := pause(ctx, rand.N(40*time.Millisecond)); ended != nil {
			return errors.Join(ended, err)
		}
	}
}

// tab is a stubborn client: it resends each command until it has an answer.
type tab struct {
	drill   *drill
	player  *player
	number  int
	conn    client.Conn
	pending []*witness.Command
	// settled is the last command that was answered.
	settled *witness.Command
}

func (t *tab) play(ctx context.Context) error {
	defer t.hangUp()
	for sent := 0; sent < career && !t.drill.ending.Load(); {
		for range 1 + rand.IntN(burst) {
			move := []witness.Move{witness.Earn, witness.Earn, witness.Spend}[rand.IntN(3)]
			t.pending = append(t.pending, t.player.Issue(t.number, client.NewID(time.Now().UnixMilli()), move))
			sent++
		}
		if err := persist(ctx, t.exchange); err != nil {
			return err
		}
		if rand.IntN(100) == 0 {
			t.hangUp()
		}
	}
	return nil
}

func (t *tab) glance(ctx context.Context) error {
	defer t.hangUp()
	return persist(ctx, t.connect)
}

func (t *tab) hangUp() {
	if t.conn.Conn != nil {
		_ = t.conn.CloseNow() // it may be broken already
		t.conn.Conn = nil
	}
}

func (t *tab) connect(ctx context.Context) error {
	asked := t.player.Stamp()
	conn, welcome, err := client.Connect(ctx, t.drill.address(), t.player.token)
	if welcome.Type == "error" && !welcome.Retryable {
		return fmt.Errorf("%w: %+v", errWrong, welcome)
	} else if err != nil {
		return err
	}
	t.conn = conn
	t.see(welcome, asked)
	// An answer from before the break must come again, unchanged.
	if t.settled != nil {
		t.pending, t.settled = slices.Insert(t.pending, 0, t.settled), nil
	}
	return nil
}

// exchange sends all that is pending, perhaps with a sync, and reads as many replies.
func (t *tab) exchange(ctx context.Context) (err error) {
	if t.conn.Conn == nil {
		if err := t.connect(ctx); err != nil {
			return err
		}
	}
	asked := t.player.Stamp()
	var messages []string
	for _, c := range t.pending {
		messages = append(messages, client.Command(c.ID, "act", string(c.Move)))
	}
	if rand.IntN(3) == 0 {
		messages = append(messages, `{"type":"sync","id":"s"}`)
	}
	for _, text := range messages {
		err = errors.Join(err, t.conn.Send(ctx, text))
	}
	for left := len(messages); left > 0 && err == nil; left-- {
		err = t.read(ctx, asked)
	}
	if err != nil {
		t.hangUp()
	} else if len(t.pending) > 0 {
		err = errors.New("the server is unavailable")
	}
	return err
}

func (t *tab) read(ctx context.Context, asked witness.Stamp) error {
	m, err := t.conn.Next(ctx)
	i := slices.IndexFunc(t.pending, func(c *witness.Command) bool { return uuid.UUID(c.ID).String() == m.ID })
	switch {
	case err != nil:
		return err
	case m.Type == "progress":
		return t.read(ctx, asked)
	case m.Type == "state":
		t.see(m, asked)
	case m.Retryable:
		t.drill.unavailable.Add(1)
	case i < 0 || m.Revision == 0:
		return fmt.Errorf("%w: %+v", errWrong, m)
	default:
		t.player.Hear(t.pending[i], witness.Answer{Revision: m.Revision, Refusal: m.Code, Replayed: m.Replayed})
		t.settled, t.pending = t.pending[i], slices.Concat(t.pending[:i], t.pending[i+1:])
		t.drill.answers.Add(1)
	}
	return nil
}

func (t *tab) see(m client.Message, since witness.Stamp) {
	t.player.See(witness.Sight{Tab: t.number, Since: since, Revision: m.Revision, Now: m.Now, Amounts: m.View.Amounts})
}
