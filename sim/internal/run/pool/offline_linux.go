//go:build amd64 || arm64

package pool

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// forbidConnections has Linux end this process at any attempt to connect or send to an IP address.
// That also stops what does not go through package net, such as C code or a child process.
func forbidConnections() {
	const (
		load, equals, answer = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, unix.BPF_RET | unix.BPF_K
		number, arguments    = 0, 16 // offsets in what the filter is given
	)
	// A filter cannot read the address, but its length tells an IP address from a local one.
	filter := []unix.SockFilter{
		{Code: load, K: number},
		{Code: equals, K: unix.SYS_CONNECT, Jf: 2},
		{Code: load, K: arguments + 2*8},
		{Code: unix.BPF_JMP | unix.BPF_JA, K: 2},
		{Code: equals, K: unix.SYS_SENDTO, Jf: 4},
		{Code: load, K: arguments + 5*8},
		{Code: equals, K: unix.SizeofSockaddrInet4, Jt: 1},
		{Code: equals, K: unix.SizeofSockaddrInet6, Jf: 1},
		{Code: answer, K: unix.SECCOMP_RET_TRAP},
		{Code: answer, K: unix.SECCOMP_RET_ALLOW},
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == nil {
		program := &unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
		_, _, _ = unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC|unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW, uintptr(unsafe.Pointer(program)))
	}
}
