package core_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"testing"
	"time"

	"example.com/tickless/engine/core"
)

// CI also runs this as a 32-bit program. When a change of arithmetic moves the hash, raise core.Arithmetic.
func TestPlayThroughsGiveTheSameBytesOnEveryMachine(t *testing.T) {
	const want = "95e05e6ccfbb2081bf042a5d5d84509198a7da3516f5e3f27d879046a84c105a"
	hash := sha256.New()
	for seed := range uint64(25) {
		trial := newTrial(t, seed, lean{draws: seed%4 == 1, curves: seed%4 == 2, runs: seed%4 == 3})
		p := trial.player()
		for _, m := range trial.script(trial.game.Registry(), 20_000) {
			perform(p, m, advance)
			hash.Write(p.Save())
		}
	}
	if got := fmt.Sprintf("%x", hash.Sum(nil)); got != want {
		t.Errorf("the saves hash to %s", got)
	}
}

func TestBadSavesAreRefused(t *testing.T) {
	p := start(t, quarry)
	p.wait(time.Minute)
	save := p.Save()
	for cut := range save {
		if _, err := p.Game().Load(save[:cut], nil); !errors.Is(err, core.ErrDamagedSave) {
			t.Errorf("cut at %d: %v", cut, err)
		}
	}
	if _, err := gameOf(t, coinToss).Load(save, nil); !errors.Is(err, core.ErrOtherContent) {
		t.Errorf("under other content: %v", err)
	}
	save[0]++
	if _, err := p.Game().Load(save, nil); !errors.Is(err, core.ErrNewerSave) {
		t.Errorf("from a newer version: %v", err)
	}
}

func TestClickPatchIsSmallInALargeGame(t *testing.T) {
	p := start(t, emporium)
	p.set("coin", "1e30", "foreman", "1")
	p.away(day)
	save := p.Checkpoint()
	p.wait(time.Second)
	p.do(core.Act, "tap", "1", core.Accepted)
	if patch := p.AppendPatch(nil); len(patch) > 150 || len(save) < 2000 {
		t.Errorf("the patch has %d bytes, and the save %d", len(patch), len(save))
	}
}

func FuzzLoad(f *testing.F) {
	p := start(f, jumpers["automations that repeat"]+"\n"+`actions: again: resets: "run"
automations: looper: {act: "again", on: true, every: "1m"}`)
	save := p.Checkpoint()
	p.Leave()
	// The first holds a recording, and the second an orbit.
	for _, length := range []time.Duration{90 * time.Second, time.Hour} {
		p.wait(length)
		f.Add(save, p.AppendPatch(nil))
		f.Add(p.Save(), []byte(nil))
	}
	f.Fuzz(func(t *testing.T, save, patch []byte) {
		loaded, err := p.Game().Load(save, patch)
		if err != nil {
			return
		}
		loaded.Advance(loaded.Now()+300_000, 300)
		if _, err := p.Game().Load(loaded.Save(), nil); err != nil {
			t.Error(err)
		}
	})
}
