package memory_test

import (
	"testing"

	"example.com/tickless/engine/store"
	"example.com/tickless/engine/store/memory"
	"example.com/tickless/engine/store/storetest"
)

func TestMemoryKeepsTheContract(t *testing.T) {
	storetest.Run(t, func(*testing.T) store.Store { return memory.New() })
}
