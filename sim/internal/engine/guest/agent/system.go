package agent

import (
	"fmt"
	"os"
	"path"
	"strings"
	"syscall"
	_ "unsafe" // for go:linkname

	// It provides deliverSignal.
	_ "os/signal"
)

// root is the folder that the process sees as "/".
var root string

// lacks are the paths that only the real image has.
var lacks []string

// noteLack refuses a look at one of those, since what the process does without it says nothing of the operator.
func noteLack(name string) {
	if !path.IsAbs(name) {
		folder, _ := syscall.Getwd()
		name = folder + "/" + name
	}
	name = path.Clean(Inside(name))
	for _, lack := range lacks {
		if strings.HasPrefix(name+"/", lack+"/") {
			lacks = nil
			_ = Refuse("reads " + name) // The host ends the run.
		}
	}
}

// Path gives the real path for one that the process hands to the system. Its working directory
// lies within root, so a relative path can leave only by "..".
func Path(name string) string {
	if len(lacks) > 0 {
		noteLack(name)
	}
	if !path.IsAbs(name) {
		if !strings.Contains("/"+name+"/", "/../") {
			return name
		}
		folder, _ := syscall.Getwd()
		name = folder + "/" + name
	}
	return root + path.Clean(Inside(name))
}

// Inside undoes Path.
func Inside(real string) string {
	if rest, ok := strings.CutPrefix(real, root); ok && root != "" && (rest == "" || rest[0] == '/') {
		return path.Clean("/" + rest)
	}
	return real
}

// Socket refuses a real socket. Package net opens some only to learn what the machine has.
func Socket() error {
	if !calledBy("net.") {
		return Refuse("opens a socket")
	}
	return syscall.EAFNOSUPPORT
}

// NetSocket refuses a socket of package net's that no dialler or TCP listener makes.
func NetSocket(network string, local, remote any) error {
	if network == "unixgram" {
		// Libraries open one for the system's log as they load, and do without it in a container.
		return syscall.ENOENT
	}
	if remote == nil {
		return Refuse(fmt.Sprintf("listens at %v over %s", local, network))
	}
	return Refuse(fmt.Sprintf("dials %v over %s", remote, network))
}

// Hostname is the pod's name.
func Hostname() (string, error) { return os.Getenv("HOSTNAME"), nil }

// Executable is the program's path in its image.
func Executable() (string, error) { return path.Join("/", os.Args[0]), nil }

// Kill lets the process signal only itself. As in a container, its ID is 1.
func Kill(pid, signal int) error {
	if pid != 1 && pid != 0 {
		return syscall.ESRCH
	}
	if signal != 0 {
		raise(syscall.Signal(signal))
	}
	return nil
}

//go:linkname deliverSignal
func deliverSignal(syscall.Signal) (handled bool)

func raise(signal syscall.Signal) {
	if !deliverSignal(signal) {
		os.Exit(128 + int(signal))
	}
}
