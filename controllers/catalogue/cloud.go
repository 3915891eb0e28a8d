package catalogue

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"

	ctrl "sigs.k8s.io/controller-runtime"
)

// A Cloud is a client of the service that [CloudModel] stands in for.
type Cloud struct {
	HTTP *http.Client
	URL  string
}

// A CloudSetup adds controllers that use a cloud to a manager.
type CloudSetup = func(ctrl.Manager, Cloud) error

// The states of a cloud.
const (
	available   = "available"
	maintenance = "maintenance"
)

func (c Cloud) call(ctx context.Context, method, path string, reply any) error {
	request, err := http.NewRequestWithContext(ctx, method, c.URL+path, nil)
	if err != nil {
		return err
	}
	response, err := c.HTTP.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusBadRequest {
		text, _ := io.ReadAll(response.Body)
		return fmt.Errorf("%s %s: %s: %s", method, path, response.Status, bytes.TrimSpace(text))
	}
	if reply == nil {
		return nil
	}
	return json.NewDecoder(response.Body).Decode(reply)
}

func (c Cloud) state(ctx context.Context) (state string, err error) {
	err = c.call(ctx, http.MethodGet, "/state", &state)
	return state, err
}

func (c Cloud) createDisk(ctx context.Context, tag string) (id string, err error) {
	err = c.call(ctx, http.MethodPost, "/disks?tag="+url.QueryEscape(tag), &id)
	return id, err
}

// findDisk gives "" when no disk has the tag.
func (c Cloud) findDisk(ctx context.Context, tag string) (id string, err error) {
	err = c.call(ctx, http.MethodGet, "/disks?tag="+url.QueryEscape(tag), &id)
	return id, err
}

// deleteDisk succeeds when the disk is already gone.
func (c Cloud) deleteDisk(ctx context.Context, id string) error {
	return c.call(ctx, http.MethodDelete, "/disks/"+id, nil)
}

func (c Cloud) setRoute(ctx context.Context, name string) error {
	return c.call(ctx, http.MethodPut, "/routes/"+name, nil)
}
