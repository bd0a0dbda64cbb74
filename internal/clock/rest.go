package clock

import (
	"context"
	"time"
)

// Sleep waits for so long, and reports whether ctx has lasted.
func Sleep(ctx context.Context, length time.Duration) bool {
	select {
	case <-time.After(length):
		return true
	case <-ctx.Done():
		return false
	}
}

// Pacer returns a rest for a chore to call often. It lasts ratio times the work
// since the last one, up to a second, and so leaves the machine to players.
func Pacer(ctx context.Context, ratio int) (rest func()) {
	woke := time.Now()
	return func() {
		if worked := time.Since(woke); worked >= time.Millisecond {
			Sleep(ctx, min(time.Duration(ratio)*worked, time.Second))
			woke = time.Now()
		}
	}
}
