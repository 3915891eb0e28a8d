package cloud

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"net/http"
	"net/netip"
	"time"
)

// A Spec says what to launch.
type Spec struct {
	Name  string `json:"name"`
	Type  string `json:"type"`
	Image string `json:"image"`
	Zone  string `json:"zone,omitempty"`
	// Role is the node role in the instance's boot configuration: master or worker.
	Role string `json:"role"`
}

// An Instance is a virtual machine.
type Instance struct {
	Spec
	MachineType
	ProviderID string    `json:"providerID"`
	Address    string    `json:"address"`
	Launched   time.Time `json:"launched,omitzero"`
}

// A MachineType is the hardware of an instance.
type MachineType struct {
	Arch      string `json:"arch"`
	CPUs      int    `json:"cpus"`
	MemoryMiB int    `json:"memoryMiB"`
}

// An Offer is what a cloud has for rent.
type Offer struct {
	// Scheme starts each provider ID.
	Scheme string
	Types  map[string]MachineType
	// Images gives each image's architecture.
	Images map[string]string
	// Zones is empty for a cloud that has none.
	Zones map[string]bool
}

// Compute is a model of a cloud's virtual machines:
//
//	POST   /instances             launch a [Spec]
//	GET    /instances/NAME
//	PATCH  /instances/NAME        {"address": …}: the network hands out another address
//	DELETE /instances/NAME
//	GET    /guests/NAME           the instance, as it sees itself
//	GET    /machine-types/NAME
//	POST   /console/instances     launch a [Spec] as the account's owner
type Compute struct {
	API
	// Authorize, if set, may refuse any request but a guest's or the owner's.
	Authorize func(*http.Request) *Error

	offer     Offer
	instances map[string]*Instance
}

// NewCompute returns a cloud with no instances.
func NewCompute(offer Offer) *Compute {
	c := &Compute{offer: offer, instances: map[string]*Instance{}}
	c.Handle("POST /instances", c.authorized(c.launch))
	c.Handle("GET /instances/{name}", c.authorized(c.get))
	c.Handle("PATCH /instances/{name}", c.authorized(c.readdress))
	c.Handle("DELETE /instances/{name}", c.authorized(c.terminate))
	c.Handle("GET /machine-types/{name}", c.authorized(c.machineType))
	c.Handle("GET /guests/{name}", c.get)
	c.Handle("POST /console/instances", c.launch)
	return c
}

// Instances returns the instances by name, without their launch times.
func (c *Compute) Instances() map[string]Instance {
	c.Lock()
	defer c.Unlock()
	instances := make(map[string]Instance, len(c.instances))
	for name, instance := range c.instances {
		timeless := *instance
		timeless.Launched = time.Time{}
		instances[name] = timeless
	}
	return instances
}

// State returns {"instances": [Compute.Instances]}.
func (c *Compute) State() any {
	return struct {
		Instances map[string]Instance `json:"instances"`
	}{c.Instances()}
}

func (c *Compute) authorized(op Operation) Operation {
	return func(r *http.Request) (any, *Error) {
		if c.Authorize != nil {
			if refusal := c.Authorize(r); refusal != nil {
				return nil, refusal
			}
		}
		return op(r)
	}
}

func (c *Compute) launch(r *http.Request) (any, *Error) {
	var spec Spec
	if refusal := Decode(r, &spec); refusal != nil {
		return nil, refusal
	}
	hardware, knownType := c.offer.Types[spec.Type]
	imageArch, knownImage := c.offer.Images[spec.Image]
	switch {
	case spec.Name == "":
		return nil, Refuse(http.StatusBadRequest, "an instance needs a name")
	case c.instances[spec.Name] != nil:
		return nil, Refuse(http.StatusConflict, "instance %q already exists", spec.Name)
	case !knownType:
		return nil, Refuse(http.StatusBadRequest, "there is no machine type %q", spec.Type)
	case !knownImage:
		return nil, Refuse(http.StatusBadRequest, "there is no image %q", spec.Image)
	case imageArch != hardware.Arch:
		return nil, Refuse(http.StatusBadRequest, "image %q is built for %s, but machine type %q is %s", spec.Image, imageArch, spec.Type, hardware.Arch)
	case len(c.offer.Zones) > 0 && !c.offer.Zones[spec.Zone]:
		return nil, Refuse(http.StatusBadRequest, "there is no zone %q", spec.Zone)
	}
	// Deriving these from the name keeps them independent of the order of launches.
	digest := sha256.Sum256([]byte(spec.Name))
	instance := &Instance{
		Spec:        spec,
		MachineType: hardware,
		ProviderID:  fmt.Sprintf("%s://%x", c.offer.Scheme, digest[:8]),
		Address:     c.freeAddress(binary.BigEndian.Uint16(digest[8:])),
		Launched:    time.Now(),
	}
	c.instances[spec.Name] = instance
	return instance, nil
}

// freeAddress returns the first unused address from 10.0.0.0 plus offset on.
func (c *Compute) freeAddress(offset uint16) string {
	address := netip.AddrFrom4([4]byte{10, 0, byte(offset >> 8), byte(offset)})
	for c.inUse(address.String()) {
		address = address.Next()
	}
	return address.String()
}

func (c *Compute) inUse(address string) bool {
	for _, instance := range c.instances {
		if instance.Address == address {
			return true
		}
	}
	return false
}

func (c *Compute) named(r *http.Request) (*Instance, *Error) {
	instance := c.instances[r.PathValue("name")]
	if instance == nil {
		return nil, Refuse(http.StatusNotFound, "there is no instance %q", r.PathValue("name"))
	}
	return instance, nil
}

func (c *Compute) get(r *http.Request) (any, *Error) { return c.named(r) }

func (c *Compute) readdress(r *http.Request) (any, *Error) {
	instance, refusal := c.named(r)
	if refusal != nil {
		return nil, refusal
	}
	var change struct {
		Address netip.Addr `json:"address"`
	}
	if refusal := Decode(r, &change); refusal != nil {
		return nil, refusal
	}
	if !change.Address.IsValid() {
		return nil, Refuse(http.StatusBadRequest, "the change needs an address")
	}
	instance.Address = change.Address.String()
	return instance, nil
}

func (c *Compute) terminate(r *http.Request) (any, *Error) {
	instance, refusal := c.named(r)
	delete(c.instances, r.PathValue("name"))
	return instance, refusal
}

func (c *Compute) machineType(r *http.Request) (any, *Error) {
	hardware, known := c.offer.Types[r.PathValue("name")]
	if !known {
		return nil, Refuse(http.StatusNotFound, "there is no machine type %q", r.PathValue("name"))
	}
	return hardware, nil
}
