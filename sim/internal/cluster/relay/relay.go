// Package relay is the line between a run and the proxy in front of a real control plane.
//
// A run may open no network connection, and no goroutine of it may wait on a socket while its clock
// moves. So the line is a Unix socket, and the two ends take turns: the run sends an [Ask], and blocks
// until [News] comes back. If that is a webhook's call, the run may ask for other things before it
// sends the answer, and then gets the news that it was waiting for.
package relay

import (
	"encoding/gob"
	"net"
	"net/http"
	"time"
)

// An Ask has a Request or an Answer. With neither, it asks for a moment of real time to pass.
type Ask struct {
	Request *Request
	// Answer is to the latest Call that has none.
	Answer *Reply
}

// News answers an [Ask]. The first comes unasked, once the control plane is ready.
type News struct {
	// Failure, if set, says why the run cannot go on.
	Failure string
	// Call is the API server's call of a webhook. Nothing else is then set.
	Call *Request
	// Changes are all that the store has committed since the last news, in order.
	Changes []Change
	Reply   Reply
	// Next is how far the run's clock may move before it must ask for time again.
	Next time.Duration
	// Managed is set when the control plane has a controller manager.
	Managed bool
}

// A Request is one by HTTP.
type Request struct {
	Method, URL string
	Header      http.Header
	Body        []byte
}

// A Reply is the answer to a [Request].
type Reply struct {
	Code   int
	Header http.Header
	Body   []byte
	// Name and Version are those in the body's metadata, and Reason and Message those of a failure.
	Name, Reason, Message string
	Version               uint64
}

// A Change is a new version of an object, or its end.
type Change struct {
	Version uint64
	Deleted bool
	// Object is JSON. For a deletion it is the last state.
	Object []byte
}

// A Line is either end. It is not safe for concurrent use.
type Line struct {
	net.Conn
	*gob.Encoder
	*gob.Decoder
}

// NewLine takes over a connection.
func NewLine(conn net.Conn) *Line { return &Line{conn, gob.NewEncoder(conn), gob.NewDecoder(conn)} }

// Dial has the proxy at socket start a control plane, which lasts until the line is closed.
func Dial(socket string) (*Line, error) {
	conn, err := net.Dial("unix", socket)
	if err != nil {
		return nil, err
	}
	return NewLine(conn), nil
}

// Listen waits for the next news. A broken line is a Failure.
func (l *Line) Listen() (news News) {
	if err := l.Decode(&news); err != nil {
		return News{Failure: "the control plane has gone: " + err.Error()}
	}
	return news
}

// Exchange sends an ask, and waits for the news.
func (l *Line) Exchange(ask Ask) News {
	// If the line is broken, the read says so.
	_ = l.Encode(ask)
	return l.Listen()
}
