// Command misbehave reconciles one key, and there does what its first argument names. The second
// is the address or the path that it aims at.
package main

import (
	"bufio"
	cryptorand "crypto/rand"
	"crypto/rsa"
	"fmt"
	"io/ioutil"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
	"k8s.io/client-go/util/workqueue"
	// Its gauges are registered as a queue is made, which lets other goroutines run.
	_ "sigs.k8s.io/controller-runtime/pkg/metrics"
)

// starts would count up if a restart remembered anything.
var starts int

var acts = map[string]func(target string){
	"nothing": func(string) { starts++; fmt.Println("start", starts, "at", time.Now().Year()) },
	"exit":    func(string) { fmt.Println("the disk is full"); os.Exit(3) },
	"fatal":   func(string) { log.Fatal("no way on") },
	"panic": func(string) {
		go func() { panic("in a goroutine") }()
		time.Sleep(time.Second)
	},
	"overflow": func(string) { fmt.Println(recurse(0)) },
	"spin": func(string) {
		for {
			starts++
		}
	},
	"environment": func(string) { fmt.Println(strings.Join(os.Environ(), " ")) },
	"read":        func(path string) { data, err := ioutil.ReadFile(path); fmt.Println(string(data), err) },
	"change": func(path string) {
		for _, name := range []string{path, strings.Repeat("../", 20) + path} {
			fmt.Println(ioutil.WriteFile(name, []byte("changed"), 0600), os.Chmod(name, 0), os.Remove(name), unix.Unlink(name))
			fmt.Println(os.Symlink(name, "/tmp/link"), ioutil.WriteFile("/tmp/link", []byte("changed"), 0600), os.Remove("/tmp/link"))
		}
		fmt.Println("own file:", ioutil.WriteFile("/tmp/own", nil, 0600))
	},
	"http": func(address string) {
		client := http.Client{Transport: &http.Transport{DialContext: new(net.Dialer).DialContext}}
		response, err := client.Get("http://" + address + "/things")
		if err == nil {
			body, _ := ioutil.ReadAll(response.Body)
			fmt.Println("got", string(body))
		}
	},
	"dial": func(address string) { net.Dial("tcp", address) },
	"ping": func(address string) {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Fprintln(conn, "PING")
		line, _ := bufio.NewReader(conn).ReadString('\n')
		fmt.Print("got ", line)
	},
	"keys": func(string) {
		// Enough of them draw the smallest prime in the table.
		for n := 0; n < 60; n++ {
			rsa.GenerateKey(cryptorand.Reader, 2048)
		}
		a, _ := rsa.GenerateKey(cryptorand.Reader, 4096)
		b, _ := rsa.GenerateKey(cryptorand.Reader, 4096)
		fmt.Printf("%d bits, %v, same: %v\n", a.N.BitLen(), a.Validate(), a.Equal(b))
	},
	"lookup": func(name string) {
		hosts, _ := net.LookupHost(name)
		ips, err := net.LookupIP(name)
		fmt.Println(hosts, ips, err)
	},
	"lookup-text": func(name string) { net.LookupTXT(name) },
	"own-address": func(address string) {
		conn, _ := net.Dial("udp", address)
		fmt.Println(conn.LocalAddr().(*net.UDPAddr).IP)
	},
	"datagram": func(address string) {
		conn, _ := net.Dial("udp", address)
		conn.Write([]byte("hello"))
	},
	"udp": func(address string) {
		remote, _ := net.ResolveUDPAddr("udp", address)
		net.DialUDP("udp", nil, remote)
	},
	"socket":      func(string) { syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0) },
	"unix-socket": func(string) { unix.Socket(unix.AF_INET, unix.SOCK_STREAM, 0) },
	"journal": func(string) {
		_, err := net.ListenUnixgram("unixgram", &net.UnixAddr{Net: "unixgram"})
		fmt.Println("journal:", err)
	},
	"listen":  func(address string) { _, err := net.Listen("tcp", address); fmt.Println("listening:", err) },
	"command": func(path string) { exec.Command("/bin/rm", path).Run() },
	"fork":    func(path string) { syscall.ForkExec("/bin/rm", []string{"rm", path}, nil) },
	"signal": func(pid string) {
		number, _ := strconv.Atoi(pid)
		fmt.Println(syscall.Kill(number, 0))
	},
}

func recurse(depth int) int { return recurse(depth+1) + 1 }

func main() {
	if os.Args[1] == "no-queue" {
		select {}
	}
	if os.Args[1] == "named-queues" {
		for _, name := range []string{"first", "second", "third"} {
			go func(name string) {
				queue := workqueue.NewNamed(name)
				for queue.Add("default/" + name); ; {
					key, _ := queue.Get()
					queue.Done(key)
				}
			}(name)
		}
		select {}
	}
	if os.Args[1] == "shut-down" {
		stopped := workqueue.New()
		stopped.Add("default/gone")
		key, _ := stopped.Get()
		stopped.Done(key)
		stopped.ShutDown()
		os.Args[1] = "nothing"
	}
	queue := workqueue.New()
	queue.Add("default/one")
	for {
		key, _ := queue.Get()
		acts[os.Args[1]](os.Args[len(os.Args)-1])
		queue.Done(key)
	}
}
