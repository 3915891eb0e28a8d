// Package cloud is what the models of oVirt, AWS and GCP share: a small JSON API for virtual
// machines, and its client. It follows no vendor's wire format.
package cloud

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
)

// A Client calls one service.
type Client struct {
	HTTP *http.Client
	URL  string
	// Key, if set, is sent as a bearer token.
	Key string
}

// An Error is a service's refusal.
type Error struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return fmt.Sprintf("%s (%d)", e.Message, e.Code) }

// Refused reports whether err is a refusal with that HTTP status.
func Refused(err error, code int) bool {
	var refusal *Error
	return errors.As(err, &refusal) && refusal.Code == code
}

// Do sends in as JSON and decodes the answer into out. Either may be nil.
func (c Client) Do(ctx context.Context, method, path string, in, out any) error {
	var body bytes.Buffer
	if in != nil {
		if err := json.NewEncoder(&body).Encode(in); err != nil {
			return err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, c.URL+path, &body)
	if err != nil {
		return err
	}
	if c.Key != "" {
		req.Header.Set("Authorization", "Bearer "+c.Key)
	}
	resp, err := c.HTTP.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(resp.Body)
	if err != nil {
		return err
	}
	if resp.StatusCode >= http.StatusBadRequest {
		refusal := &Error{}
		if json.Unmarshal(answer, refusal) != nil || refusal.Message == "" {
			refusal.Message = http.StatusText(resp.StatusCode)
		}
		refusal.Code = resp.StatusCode
		return refusal
	}
	if out == nil {
		return nil
	}
	return json.Unmarshal(answer, out)
}

// Instance looks an instance up. It returns nil if there is none.
func (c Client) Instance(ctx context.Context, name string) (*Instance, error) {
	return c.find(ctx, "/instances/"+url.PathEscape(name))
}

// Guest returns what an instance knows about itself, which takes no key; nil if there is none.
func (c Client) Guest(ctx context.Context, name string) (*Instance, error) {
	return c.find(ctx, "/guests/"+url.PathEscape(name))
}

func (c Client) find(ctx context.Context, path string) (*Instance, error) {
	var instance Instance
	err := c.Do(ctx, http.MethodGet, path, nil, &instance)
	if Refused(err, http.StatusNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return &instance, nil
}

// Launch starts an instance.
func (c Client) Launch(ctx context.Context, spec Spec) (*Instance, error) {
	var instance Instance
	if err := c.Do(ctx, http.MethodPost, "/instances", spec, &instance); err != nil {
		return nil, err
	}
	return &instance, nil
}

// Terminate removes an instance, if it exists.
func (c Client) Terminate(ctx context.Context, name string) error {
	err := c.Do(ctx, http.MethodDelete, "/instances/"+url.PathEscape(name), nil, nil)
	if Refused(err, http.StatusNotFound) {
		return nil
	}
	return err
}

// MachineType looks a machine type up.
func (c Client) MachineType(ctx context.Context, name string) (MachineType, error) {
	var t MachineType
	err := c.Do(ctx, http.MethodGet, "/machine-types/"+url.PathEscape(name), nil, &t)
	return t, err
}
