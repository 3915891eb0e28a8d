package binary

import (
	"os"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// awaitBriefly waits a moment for a guest's answer, unknown to Go's scheduler. A wait that
// the scheduler sees has it wake two threads, which costs more than most turns do.
func awaitBriefly(output *os.File) {
	file, patience := unix.PollFd{Fd: int32(output.Fd()), Events: unix.POLLIN}, unix.NsecToTimespec(int64(5*time.Millisecond))
	_, _, _ = syscall.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&file)), 1, uintptr(unsafe.Pointer(&patience)), 0, 0, 0) // The read that follows tells of any failure.
}
