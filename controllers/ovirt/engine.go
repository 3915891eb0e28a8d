package ovirt

import (
	"net/http"
	"net/netip"
	"strings"

	"github.com/reconsim/reconsim/controllers/cloud"
)

// NewEngine returns a model of an oVirt engine with one template, "rhcos".
func NewEngine() *cloud.Compute {
	return cloud.NewCompute(cloud.Offer{
		Scheme: "ovirt",
		Types:  map[string]cloud.MachineType{vmType: {Arch: "amd64", CPUs: 4, MemoryMiB: 16384}},
		Images: map[string]string{"rhcos": "amd64"},
	})
}

// vmType is the size of every VM: the model does not honour a provider spec's CPU, memory or disk.
const vmType = "server"

// NewDNS returns a model of a name server. GET /names/ADDRESS gives that address's host name.
func NewDNS() http.Handler {
	api := &cloud.API{}
	api.Handle("GET /names/{address}", func(r *http.Request) (any, *cloud.Error) {
		address, err := netip.ParseAddr(r.PathValue("address"))
		if err != nil {
			return nil, cloud.Refuse(http.StatusBadRequest, "%v", err)
		}
		return "vm-" + strings.NewReplacer(".", "-", ":", "-").Replace(address.String()) + ".ovirt.example", nil
	})
	return api
}
