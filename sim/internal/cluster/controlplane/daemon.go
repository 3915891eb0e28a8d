package controlplane

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// daemon is one running program, with its output in a file.
type daemon struct {
	name string
	log  string
	cmd  *exec.Cmd
	done chan struct{}
}

// startDaemon gives the program only env, so that it finds no kubeconfig, proxy or cloud credentials.
func startDaemon(program string, args, env []string, log string) (*daemon, error) {
	out, err := os.Create(log)
	if err != nil {
		return nil, err
	}
	defer out.Close()
	d := &daemon{name: filepath.Base(program), log: log, cmd: exec.Command(program, args...), done: make(chan struct{})}
	d.cmd.Stdout, d.cmd.Stderr, d.cmd.Env = out, out, append([]string{"HOME=" + filepath.Dir(log)}, env...)
	dieWithParent(d.cmd)
	if err := d.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = d.cmd.Wait() // It is always killed, so the status says nothing.
		close(d.done)
	}()
	return d, nil
}

// stop kills the program: its data is thrown away, and a graceful stop takes seconds.
func (d *daemon) stop() {
	_ = d.cmd.Process.Kill() // It fails only if the program has ended.
	<-d.done
}

func (d *daemon) exited() bool {
	select {
	case <-d.done:
		return true
	default:
		return false
	}
}

func (d *daemon) lastLines() string {
	data, err := os.ReadFile(d.log)
	if err != nil {
		return err.Error()
	}
	lines := strings.Split(string(data), "\n")
	return strings.Join(lines[max(0, len(lines)-20):], "\n")
}
