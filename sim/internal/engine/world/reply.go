package world

import (
	"bytes"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"strconv"
	"syscall"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// A reply is a response in memory.
type reply struct {
	code   int
	header http.Header
	body   []byte
	delay  time.Duration
	// unchanged is set by a stub that keeps nothing of the request.
	unchanged bool
}

func newReply() *reply { return &reply{header: http.Header{}} }

func (r *reply) Header() http.Header { return r.header }
func (r *reply) Flush()              {}

func (r *reply) WriteHeader(code int) {
	if r.code == 0 {
		r.code = code
	}
}

func (r *reply) Write(data []byte) (int, error) {
	r.WriteHeader(http.StatusOK)
	r.body = append(r.body, data...)
	return len(data), nil
}

// serve has handler answer request, with the given body.
func (r *reply) serve(handler http.Handler, request *http.Request, body []byte) {
	handler.ServeHTTP(r, withBody(request, body))
	r.WriteHeader(http.StatusOK)
}

func withBody(request *http.Request, body []byte) *http.Request {
	copied := *request
	copied.Body, copied.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	if copied.Host == "" {
		copied.Host = copied.URL.Host
	}
	return &copied
}

func readBody(request *http.Request) ([]byte, error) {
	if request.Body == nil {
		return nil, nil
	}
	defer request.Body.Close()
	body := bytes.NewBuffer(make([]byte, 0, max(request.ContentLength, 0)+bytes.MinRead))
	_, err := body.ReadFrom(request.Body)
	return body.Bytes(), err
}

func (r *reply) response(request *http.Request) *http.Response {
	return &http.Response{
		Status: strconv.Itoa(r.code) + " " + http.StatusText(r.code), StatusCode: r.code,
		Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1, Header: r.header, Request: request,
		Body: io.NopCloser(bytes.NewReader(r.body)), ContentLength: int64(len(r.body)),
	}
}

// statusReply is the API server's form of an error.
func statusReply(status metav1.Status) *reply {
	status.Kind, status.APIVersion, status.Status = "Status", "v1", metav1.StatusFailure
	r := newReply()
	r.code = int(status.Code)
	r.body, _ = json.Marshal(status)
	r.header.Set("Content-Type", "application/json")
	if status.Details != nil && status.Details.RetryAfterSeconds > 0 {
		r.header.Set("Retry-After", strconv.Itoa(int(status.Details.RetryAfterSeconds)))
	}
	return r
}

// These are the errors of a real socket, which client-go tells apart.
var (
	errRefused  = &net.OpError{Op: "dial", Net: "tcp", Err: os.NewSyscallError("connect", syscall.ECONNREFUSED)}
	errReset    = &net.OpError{Op: "read", Net: "tcp", Err: os.NewSyscallError("read", syscall.ECONNRESET)}
	errTimedOut = &net.OpError{Op: "dial", Net: "tcp", Err: os.ErrDeadlineExceeded}
)
