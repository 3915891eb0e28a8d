package process

import (
	"net"
	"net/netip"
	"sync/atomic"
	"syscall"
	"unsafe"
)

type connectFunc = func(socket int, to syscall.Sockaddr) error

// This keeps a run's goroutines from connecting through any dialler, even one of a program's own.
// It runs before there are other goroutines, since package net reads the hook with no lock.
func init() {
	if hook := findConnectHook(); hook != nil {
		*hook = func(socket int, to syscall.Sockaddr) error {
			if err := refuseDial(addressOf(to)); err != nil {
				return err
			}
			return syscall.Connect(socket, to)
		}
	}
}

// findConnectHook finds the unexported variable through which package net connects, or gives nil.
// The linker forbids naming it, but lays a package's word-sized variables side by side, so it is
// the one near net.DefaultResolver that holds syscall.Connect.
//
//go:nocheckptr
//go:norace
func findConnectHook() *connectFunc {
	const reach, word = 128, int(unsafe.Sizeof(uintptr(0)))
	connect := connectFunc(syscall.Connect)
	for i := -reach; i <= reach; i++ {
		if at := unsafe.Add(unsafe.Pointer(&net.DefaultResolver), i*word); *(*uintptr)(at) == *(*uintptr)(unsafe.Pointer(&connect)) {
			return (*connectFunc)(at)
		}
	}
	return nil
}

func addressOf(to syscall.Sockaddr) string {
	switch to := to.(type) {
	case *syscall.SockaddrInet4:
		return netip.AddrPortFrom(netip.AddrFrom4(to.Addr), uint16(to.Port)).String()
	case *syscall.SockaddrInet6:
		return netip.AddrPortFrom(netip.AddrFrom16(to.Addr), uint16(to.Port)).String()
	case *syscall.SockaddrUnix:
		return to.Name
	}
	return "a socket"
}

// dialRefusal is set for a run that has no processes.
var dialRefusal atomic.Pointer[func(address string) error]

// RefuseDials has refuse answer each dial that is made in virtual time, until Restore.
func (g *Globals) RefuseDials(refuse func(address string) error) {
	dialRefusal.Store(&refuse)
	g.undo = append(g.undo, func() { dialRefusal.Store(nil) })
}

// refuseDial gives nil for a goroutine that is no part of a run.
func refuseDial(address string) error {
	if s := current(); s != nil {
		return s.instance.refuseNetwork("dials " + address + " through a transport of its own")
	}
	if refuse := dialRefusal.Load(); refuse != nil && inBubble() {
		return (*refuse)(address)
	}
	return refuseStray(address)
}
