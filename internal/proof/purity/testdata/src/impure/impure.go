// Package impure breaks each rule once.
package impure

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"sync"
	"time"
)

const whole = 1e18

var lock sync.Mutex // want "concurrency"

func io() {
	fmt.Println(int64(whole)) // want "I/O"
	println()                 // want "I/O"
	_ = os.Args               // want "I/O"
	_ = fmt.Sprint(1)
}

func clock() { _ = time.Now() } // want "a clock"

func floats() {
	var _ float64   // want "a float"
	_ = math.Inf(1) // want "a float"
	_ = 0.5         // want "a float"
}

func goroutines() {
	go io()        // want "concurrency"
	var _ chan int // want "concurrency"
	select {}      // want "concurrency"
}

func chance() { _ = rand.Int() } // want "global randomness"

func order(m map[string]int) {
	for range m { // want "map order"
	}
	_ = maps.Keys(m) // want "map order"
	_ = m["a"]
}
