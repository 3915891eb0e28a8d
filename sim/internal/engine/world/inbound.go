package world

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strings"
	"time"
)

var errNotServed = errors.New("nothing listens there")

// ask sends a request to a process, and lets the world go on until it has answered. Port 0 is
// whichever serves a webhook at the request's path.
func (p *replica) ask(port int, request *http.Request, body []byte, timeout time.Duration) (*reply, error) {
	in := &inbound{reply: newReply()}
	if driver := p.Driver(); driver != nil {
		if !driver.Serve(port, request, body, in) {
			return nil, errNotServed
		}
	} else if handler := p.Webhook(request.URL.Path); handler != nil && port == 0 {
		p.Serve(handler, in.reply, withBody(request, body), in.served)
	} else {
		return nil, errNotServed
	}
	switch p.world.kernel.RunUntil(p.world.Now()+timeout, func() bool { return in.done || p.Dead() }); {
	case in.done && in.err == nil && port == 0 && in.code == http.StatusNotFound, !in.done && p.Dead():
		return nil, errNotServed
	case !in.done:
		return nil, context.DeadlineExceeded
	}
	return in.reply, in.err
}

// inbound takes a process's answer.
type inbound struct {
	*reply
	err  error
	done bool
}

func (in *inbound) Reply(code int, header http.Header, body []byte, _ bool) {
	in.reply, in.done = &reply{code: code, header: header, body: body}, true
}

func (in *inbound) Fail(err error) { in.err, in.done = err, true }
func (in *inbound) Chunk([]byte)   {}
func (in *inbound) End()           {}

func (in *inbound) served(ok bool) {
	in.WriteHeader(http.StatusOK)
	if in.done = true; !ok {
		in.err = errReset
	}
}

// Get reads a path from a port of a binary's leader, or else its oldest replica, as a probe or a
// scrape does. It sends the token of the process's own service account.
func (w *World) Get(name string, port int, path string) (code int, body string, err error) {
	const timeout = 10 * time.Second
	s, err := w.supervisor(name)
	if err != nil {
		return 0, "", err
	}
	request, err := http.NewRequest(http.MethodGet, "http://localhost/"+strings.TrimPrefix(path, "/"), nil)
	p := s.leader()
	switch {
	case err != nil:
		return 0, "", err
	case port < 1 || port > math.MaxUint16:
		return 0, "", fmt.Errorf("%d is not a port", port)
	case p == nil:
		return 0, name + " is not running", nil
	case p.Driver() == nil:
		return 0, "", fmt.Errorf("%s is a linked program, and only a binary has ports", name)
	}
	_, token := p.Account()
	request.Header.Set("Authorization", "Bearer "+token)
	answer, failure := p.ask(port, request, nil, timeout)
	if failure != nil {
		return 0, failure.Error(), nil
	}
	return answer.code, string(answer.body), nil
}
