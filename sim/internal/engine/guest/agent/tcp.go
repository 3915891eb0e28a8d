package agent

import (
	"context"
	"io"
	"net"
	"net/http"

	"github.com/reconsim/reconsim/sim/internal/engine/guest/wire"
)

// dialService has a service answer for a TCP connection as it does for HTTP: the dial is a request
// with the method CONNECT, and each write is one with the method SEND, whose reply is then read.
func dialService(ctx context.Context, address string) (net.Conn, error) {
	if _, err := overTCP(ctx, http.MethodConnect, address, nil); err != nil {
		return nil, err
	}
	client, server := bufferedPipe()
	go func() {
		defer server.Close()
		for written := make([]byte, 32<<10); ; {
			n, err := server.Read(written)
			if err != nil {
				return
			}
			reply, err := overTCP(context.Background(), wire.Send, address, written[:n])
			if err != nil {
				return
			}
			_, _ = io.Copy(server, reply) // the next read fails too
		}
	}()
	return addressed{client, &net.TCPAddr{Port: 40000}}, nil
}

func overTCP(ctx context.Context, method, address string, body []byte) (io.Reader, error) {
	response, err := askService(ctx, method, "tcp://"+address, body)
	if err != nil {
		return nil, err
	}
	if response.StatusCode >= http.StatusBadRequest {
		return nil, failure(wire.ConnectionRefused)
	}
	return response.Body, nil
}

// askService makes a request that stands for something other than HTTP.
func askService(ctx context.Context, method, url string, body []byte) (*http.Response, error) {
	m := &wire.Request{ID: newID(), Reconcile: currentID(), Method: method, URL: url, Body: body, Stack: firstStackTo(url)}
	return await(new(http.Request).WithContext(ctx), m)
}
