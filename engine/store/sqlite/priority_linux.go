package sqlite

import (
	"runtime"
	"syscall"
)

// giveWay has the rest of this goroutine's work yield the processor to a server. Its thread ends with it.
func giveWay() {
	runtime.LockOSThread()
	_ = syscall.Setpriority(syscall.PRIO_PROCESS, syscall.Gettid(), 15) // without it, the work is only less polite
}
