package main

import (
	"fmt"
	"time"
)

// verdict holds a time to a target, which is at most so many times the usual one.
func verdict(took, usual, times time.Duration) string {
	if took > times*usual {
		return fmt.Sprintf("≤ %dx MISSED", times)
	}
	return fmt.Sprintf("≤ %dx met", times)
}
