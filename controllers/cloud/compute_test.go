package cloud

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func serve(t *testing.T) (*Compute, Client) {
	compute := NewCompute(Offer{
		Scheme: "test",
		Types:  map[string]MachineType{"x86": {Arch: "amd64"}, "graviton": {Arch: "arm64"}},
		Images: map[string]string{"os-amd64": "amd64", "os-arm64": "arm64"},
		Zones:  map[string]bool{"a": true},
	})
	server := httptest.NewServer(compute)
	t.Cleanup(server.Close)
	return compute, Client{HTTP: server.Client(), URL: server.URL}
}

func TestLaunchRefusals(t *testing.T) {
	_, api := serve(t)
	if vm, err := api.Launch(t.Context(), Spec{Name: "taken", Type: "graviton", Image: "os-arm64", Zone: "a"}); err != nil || vm.Arch != "arm64" {
		t.Fatalf("got %+v, %v; want an arm64 instance", vm, err)
	}
	for want, spec := range map[string]Spec{
		"needs a name (400)":   {Type: "x86", Image: "os-amd64", Zone: "a"},
		"already exists (409)": {Name: "taken", Type: "x86", Image: "os-amd64", Zone: "a"},
		`no machine type "z"`:  {Name: "n", Type: "z", Image: "os-amd64", Zone: "a"},
		`no image "z"`:         {Name: "n", Type: "x86", Image: "z", Zone: "a"},
		`no zone "z"`:          {Name: "n", Type: "x86", Image: "os-amd64", Zone: "z"},
		`is built for amd64`:   {Name: "n", Type: "graviton", Image: "os-amd64", Zone: "a"},
	} {
		if _, err := api.Launch(t.Context(), spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("launching %+v: got %v, want %q", spec, err, want)
		}
	}
}

func TestAddressesAreDistinct(t *testing.T) {
	compute, api := serve(t)
	const count = 600 // Enough for some names to hash to one address.
	for i := range count {
		if _, err := api.Launch(t.Context(), Spec{Name: fmt.Sprint(i), Type: "x86", Image: "os-amd64", Zone: "a"}); err != nil {
			t.Fatal(err)
		}
	}
	addresses := map[string]bool{}
	for _, instance := range compute.Instances() {
		addresses[instance.Address] = true
	}
	if len(addresses) != count {
		t.Errorf("%d instances have %d addresses", count, len(addresses))
	}
}

func TestOnlyGuestsNeedNoKey(t *testing.T) {
	compute, api := serve(t)
	ctx := t.Context()
	if _, err := api.Launch(ctx, Spec{Name: "vm", Type: "x86", Image: "os-amd64", Zone: "a"}); err != nil {
		t.Fatal(err)
	}
	compute.Lock()
	compute.Authorize = func(*http.Request) *Error { return Refuse(http.StatusUnauthorized, "no") }
	compute.Unlock()
	if _, err := api.Instance(ctx, "vm"); !Refused(err, http.StatusUnauthorized) {
		t.Errorf("look-up: got %v, want 401", err)
	}
	if err := api.Terminate(ctx, "vm"); !Refused(err, http.StatusUnauthorized) {
		t.Errorf("termination: got %v, want 401", err)
	}
	if vm, err := api.Guest(ctx, "vm"); vm == nil {
		t.Errorf("guest: got no instance, and %v", err)
	}
	if vm, err := api.Guest(ctx, "other"); vm != nil || err != nil {
		t.Errorf("absent guest: got %v, %v", vm, err)
	}
}
