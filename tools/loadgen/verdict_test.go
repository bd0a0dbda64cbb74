package main

import "testing"

func TestATargetIsMissedOnlyPastItsBound(t *testing.T) {
	if at, past := verdict(30, 10, 3), verdict(31, 10, 3); at != "≤ 3x met" || past != "≤ 3x MISSED" {
		t.Errorf("got %q and %q", at, past)
	}
}
