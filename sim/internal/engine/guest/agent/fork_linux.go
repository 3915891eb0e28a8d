package agent

import (
	"runtime"
	"syscall"
	"unsafe"

	"github.com/reconsim/reconsim/sim/internal/engine/guest/wire"
)

//go:linkname fork
func fork(call, flags uintptr, watchHost func()) (pid int)

// ownFiles is how many files the process had open when it started.
var ownFiles int

func noteFiles() { ownFiles = countFiles() }

// countFiles leaves out the runtime's pollers, which have no type.
func countFiles() (count int) {
	const most = 128
	for fd := range most {
		var file syscall.Stat_t
		if syscall.Fstat(fd, &file) == nil && file.Mode&syscall.S_IFMT != 0 {
			count++
		}
	}
	return count
}

// forkAs returns twice: with the ID of a copy of this process, and with 0 in that copy.
// It gives -1 if there can be no copy, as when the two would share one of the program's open files.
func forkAs(m *wire.Fork) (pid int) {
	if countFiles() != ownFiles {
		return -1
	}
	if m.Collect {
		runtime.GC()
	}
	paths := [...]string{1: m.Printed, 2: m.Printed, wire.InputFD: m.Input, wire.OutputFD: m.Output, wire.LifelineFD: m.Lifeline}
	var opened [len(paths)]int
	for fd := 1; fd < len(paths); fd++ {
		mode := syscall.O_WRONLY | syscall.O_APPEND
		if fd == wire.InputFD || fd == wire.LifelineFD {
			mode = syscall.O_RDONLY
		}
		// syscall.Open would look for it in the image.
		path := []byte(paths[fd] + "\x00")
		file, _, failure := syscall.RawSyscall(syscall.SYS_OPENAT, 0, uintptr(unsafe.Pointer(&path[0])), uintptr(mode))
		if failure != 0 {
			return -1
		}
		opened[fd] = int(file)
		defer syscall.Close(opened[fd]) //nolint:errcheck // Nothing was written through it.
	}
	folder, _ := syscall.Getwd()
	// The copy becomes the host's child, so that the host can wait for it.
	if pid = fork(syscall.SYS_CLONE, syscall.CLONE_PARENT|uintptr(syscall.SIGCHLD), watchHost); pid != 0 {
		return pid
	}
	for fd := 1; fd < len(paths); fd++ {
		_ = syscall.Dup3(opened[fd], fd, 0)
	}
	root = m.Root
	_ = syscall.Chdir(folder)
	return 0
}
