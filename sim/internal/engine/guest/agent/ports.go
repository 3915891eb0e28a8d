package agent

import (
	"bytes"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/reconsim/reconsim/sim/internal/engine/guest/wire"
)

// A listener is a port in memory. The program holds it as an empty *net.TCPListener, since
// servers assert that type.
type listener struct {
	handle   *net.TCPListener
	address  *net.TCPAddr
	usesTLS  bool
	incoming chan net.Conn
	closed   chan struct{}
	isClosed bool
}

var listeners []*listener

func listenerFor(handle *net.TCPListener) *listener {
	return listeners[slices.IndexFunc(listeners, func(l *listener) bool { return l.handle == handle })]
}

func listenerAt(port int) *listener {
	for _, l := range listeners {
		if l.address.Port == port && !l.isClosed {
			return l
		}
	}
	return nil
}

// ownListener finds the listener at host:port, if host is this process.
func ownListener(address string) *listener {
	host, port, _ := net.SplitHostPort(address)
	number, _ := strconv.Atoi(port)
	if !isThisHost(host) {
		return nil
	}
	return listenerAt(number)
}

func isThisHost(host string) bool {
	ip := net.ParseIP(host)
	return host == "" || host == "localhost" || ip.IsLoopback() || ip.IsUnspecified()
}

// Listen opens a port.
func Listen(address string) (*net.TCPListener, error) {
	const firstEphemeral = 40000
	_, name, _ := net.SplitHostPort(address)
	port, _ := strconv.Atoi(name)
	if port == 0 {
		port = firstEphemeral + len(listeners)
	}
	l := &listener{handle: new(net.TCPListener), address: &net.TCPAddr{IP: net.IPv6zero, Port: port}, incoming: make(chan net.Conn, 128), closed: make(chan struct{})}
	if listenerAt(port) != nil {
		return nil, &net.OpError{Op: "listen", Net: "tcp", Addr: l.address, Err: os.NewSyscallError("bind", syscall.EADDRINUSE)}
	}
	listeners = append(listeners, l)
	send(&wire.Listening{Port: port})
	return l.handle, nil
}

// ListenTLS notes that a port is served with TLS.
func ListenTLS(inner net.Listener) {
	if address, ok := inner.Addr().(*net.TCPAddr); ok && listenerAt(address.Port) != nil {
		listenerAt(address.Port).usesTLS = true
		send(&wire.Listening{Port: address.Port, TLS: true})
	}
}

// ListenerAddr, Accept and CloseListener stand in for the listener's methods.
func ListenerAddr(handle *net.TCPListener) net.Addr { return listenerFor(handle).address }

// Accept gives the next connection.
func Accept(handle *net.TCPListener) (net.Conn, error) {
	l := listenerFor(handle)
	select {
	case conn := <-l.incoming:
		return conn, nil
	case <-l.closed:
		return nil, &net.OpError{Op: "accept", Net: "tcp", Addr: l.address, Err: net.ErrClosed}
	}
}

// AcceptTCP waits until the port is closed, since no real connection can be made.
func AcceptTCP(handle *net.TCPListener) (*net.TCPConn, error) {
	<-listenerFor(handle).closed
	return nil, net.ErrClosed
}

// CloseListener closes a port.
func CloseListener(handle *net.TCPListener) error {
	l := listenerFor(handle)
	if l.isClosed {
		return net.ErrClosed
	}
	l.isClosed = true
	close(l.closed)
	return nil
}

// Dial connects to one of the process's own ports, or to a service.
func Dial(ctx context.Context, network, address string) (net.Conn, error) {
	if strings.HasPrefix(network, "udp") {
		conn, _ := net.Pipe()
		return datagrams{conn, address}, nil
	}
	l := ownListener(address)
	switch {
	case !strings.HasPrefix(network, "tcp"):
		return nil, Refuse(fmt.Sprintf("dials %s over %s", address, network))
	case l == nil:
		return dialService(ctx, address)
	}
	client, server := bufferedPipe()
	l.incoming <- addressed{server, l.address}
	return addressed{client, l.address}, nil
}

// bufferedPipe copies between two pipes, which gives it a buffer. Without one, TLS can deadlock.
func bufferedPipe() (client, server net.Conn) {
	client, near := net.Pipe()
	far, server := net.Pipe()
	go relay(near, far)
	go relay(far, near)
	return client, server
}

// datagrams is a UDP socket. Dialling one sends nothing, and is how programs learn their own address.
type datagrams struct {
	net.Conn
	remote string
}

func (datagrams) LocalAddr() net.Addr { return &net.UDPAddr{IP: net.IPv4(10, 255, 0, 1), Port: 40000} }

func (d datagrams) Write([]byte) (int, error) { return 0, Refuse("sends to " + d.remote + " over udp") }

func relay(from, to net.Conn) {
	_, _ = io.Copy(to, from)
	_ = to.Close()
}

type addressed struct {
	net.Conn
	port *net.TCPAddr
}

func (c addressed) LocalAddr() net.Addr {
	return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: c.port.Port}
}
func (c addressed) RemoteAddr() net.Addr { return c.LocalAddr() }

var toOwnPorts *http.Transport

// serve passes the host's request to a port, through the program's own server.
func serve(m *wire.Serve) {
	if toOwnPorts == nil {
		// The connection never leaves the process.
		toOwnPorts = &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}
	}
	response := &wire.Response{Failure: wire.ConnectionRefused}
	for _, l := range listeners {
		if l.isClosed || l.address.Port != m.Port && (m.Port != 0 || !l.usesTLS) {
			continue
		}
		// A server of metrics refuses a stranger before it looks at the path.
		if answer := l.ask(&m.Request); m.Port != 0 || !slices.Contains([]int{http.StatusNotFound, http.StatusUnauthorized, http.StatusForbidden}, answer.Code) {
			if response = answer; answer.Failure == "" {
				break
			}
		}
	}
	response.ID = m.Request.ID
	send(response)
}

func (l *listener) ask(m *wire.Request) *wire.Response {
	request, err := http.NewRequest(m.Method, m.URL, bytes.NewReader(m.Body))
	if err != nil {
		return &wire.Response{Failure: err.Error()}
	}
	request.Header, request.URL.Scheme, request.URL.Host = wire.Header(m.Header), "http", "127.0.0.1:"+strconv.Itoa(l.address.Port)
	if l.usesTLS {
		request.URL.Scheme = "https"
	}
	response, err := toOwnPorts.RoundTrip(request)
	if err != nil {
		return &wire.Response{Failure: err.Error()}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return &wire.Response{Failure: err.Error()}
	}
	return &wire.Response{Code: response.StatusCode, Header: wire.Fields(response.Header), Body: body}
}
