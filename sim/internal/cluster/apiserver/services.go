package apiserver

import (
	"encoding/binary"
	"fmt"
	"net/netip"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/builtin"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// The cluster is IPv4 only. As on the real server, the low end of each range is left for those who ask by number.
var serviceRange = netip.MustParsePrefix("10.96.0.0/16")

const (
	firstDynamicAddress, lastAddress = 257, 1<<16 - 2
	firstNodePort, lastNodePort      = 30000, 32767
	firstDynamicNodePort             = firstNodePort + 86
)

func addressAt(offset int) string {
	b := serviceRange.Addr().As4()
	b[2], b[3] = byte(offset>>8), byte(offset)
	return netip.AddrFrom4(b).String()
}

// addressesOf returns a Service's cluster IPs and node ports.
func addressesOf(service *corev1.Service) (held []string) {
	for _, ip := range append([]string{service.Spec.ClusterIP}, service.Spec.ClusterIPs...) {
		if ip != "" && ip != corev1.ClusterIPNone {
			held = append(held, ip)
		}
	}
	for _, port := range append([]corev1.ServicePort{{NodePort: service.Spec.HealthCheckNodePort}}, service.Spec.Ports...) {
		if port.NodePort != 0 {
			held = append(held, strconv.Itoa(int(port.NodePort)))
		}
	}
	return held
}

// holdAddresses records who holds what after an event. mu must be held for writing.
func (s *Server) holdAddresses(e store.Event, regardless bool) error {
	var wanted []string
	if e.Type != watch.Deleted {
		wanted = addressesOf(e.New.Typed().(*corev1.Service))
	}
	var had []string
	if e.Old != nil {
		had = addressesOf(e.Old.Typed().(*corev1.Service))
	}
	for _, address := range wanted {
		if s.addresses[address] != "" && !slices.Contains(had, address) && !regardless {
			return apierrors.NewConflict(corev1.Resource("services"), e.New.Name, fmt.Errorf("%s was allocated meanwhile", address))
		}
	}
	for _, address := range had {
		delete(s.addresses, address)
	}
	for _, address := range wanted {
		s.addresses[address] = e.New.UID
	}
	return nil
}

// An allocation finds addresses for one Service.
type allocation struct {
	server  *Server
	service *corev1.Service
	// own is what the Service held before, which it may keep.
	own []string
}

func (a allocation) taken(address string) bool {
	a.server.mu.RLock()
	defer a.server.mu.RUnlock()
	return a.server.addresses[address] != "" && !slices.Contains(a.own, address)
}

// pick returns a free number between first and last, or 0 if there is none.
func (a allocation) pick(purpose string, first, last int, name func(int) string) int {
	subject := a.service.Namespace + "/" + a.service.Name
	drawn := a.server.names.draw(purpose+" "+subject, a.server.names.count("/Service/"+subject))
	size, chosen := last-first+1, addressesOf(a.service)
	start := int(binary.BigEndian.Uint32(drawn[:]) % uint32(size))
	for i := range size {
		if n := first + (start+i)%size; !a.taken(name(n)) && !slices.Contains(chosen, name(n)) {
			return n
		}
	}
	return 0
}

func (a allocation) invalid(at *field.Path, value any, detail string) error {
	return apierrors.NewInvalid(serviceKind, a.service.Name, field.ErrorList{field.Invalid(at, value, detail)})
}

func needsNodePorts(spec *corev1.ServiceSpec) bool {
	return spec.Type == corev1.ServiceTypeNodePort || spec.Type == corev1.ServiceTypeLoadBalancer
}

func needsHealthCheck(spec *corev1.ServiceSpec) bool {
	return spec.Type == corev1.ServiceTypeLoadBalancer && spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal
}

// allocate gives a Service the addresses that it lacks. old is nil on a create.
func (s *Server) allocate(service, old *corev1.Service) error {
	a, spec := allocation{server: s, service: service}, &service.Spec
	if old != nil {
		a.own = addressesOf(old)
		inherit(spec, &old.Spec)
	}
	if spec.ClusterIP != "" && len(spec.ClusterIPs) == 0 {
		spec.ClusterIPs = []string{spec.ClusterIP}
	}
	if spec.Type == corev1.ServiceTypeExternalName {
		return nil
	}
	if err := a.families(old); err != nil {
		return err
	}
	if old == nil || old.Spec.Type == corev1.ServiceTypeExternalName {
		if err := a.clusterIP(); err != nil {
			return err
		}
	}
	if err := a.nodePorts(old); err != nil || old == nil {
		return err
	}
	return refuseSharedNodePorts(spec)
}

// refuseSharedNodePorts gives the real server's answer to an update, which comes before validation and has no reason.
func refuseSharedNodePorts(spec *corev1.ServiceSpec) error {
	for i, port := range spec.Ports {
		same := func(p corev1.ServicePort) bool { return p.NodePort == port.NodePort && p.Protocol == port.Protocol }
		if needsNodePorts(spec) && port.NodePort != 0 && slices.ContainsFunc(spec.Ports[:i], same) {
			return fmt.Errorf("duplicate nodePort: {%s %d}", port.Protocol, port.NodePort)
		}
	}
	return nil
}

// inherit keeps what was allocated before, where an update leaves it out.
func inherit(spec, old *corev1.ServiceSpec) {
	if spec.ClusterIP != old.ClusterIP && slices.Equal(spec.ClusterIPs, old.ClusterIPs) {
		spec.ClusterIPs = nil // a client that knows only clusterIP has changed it
	}
	if spec.Type != corev1.ServiceTypeExternalName && old.Type != corev1.ServiceTypeExternalName {
		if spec.ClusterIP == "" {
			spec.ClusterIP = old.ClusterIP
		}
		if len(spec.ClusterIPs) == 0 && spec.ClusterIP == old.ClusterIP {
			spec.ClusterIPs = old.ClusterIPs
		}
	}
	if needsHealthCheck(spec) && needsHealthCheck(old) && spec.HealthCheckNodePort == 0 {
		spec.HealthCheckNodePort = old.HealthCheckNodePort
	}
	if !needsNodePorts(spec) || !needsNodePorts(old) || !ptr.Deref(spec.AllocateLoadBalancerNodePorts, true) {
		return
	}
	asked := slices.Clone(spec.Ports)
	for i := range spec.Ports {
		j := slices.IndexFunc(old.Ports, func(p corev1.ServicePort) bool { return p.Name == spec.Ports[i].Name })
		if spec.Ports[i].NodePort == 0 && j >= 0 && !slices.ContainsFunc(asked, func(p corev1.ServicePort) bool { return p.NodePort == old.Ports[j].NodePort }) {
			spec.Ports[i].NodePort = old.Ports[j].NodePort
		}
	}
}

func (a allocation) families(old *corev1.Service) error {
	spec, at := &a.service.Spec, field.NewPath("spec")
	// A headless Service with no selector has no addresses of the cluster's, so any family will do.
	free := spec.ClusterIP == corev1.ClusterIPNone && len(spec.Selector) == 0
	switch {
	case spec.IPFamilyPolicy != nil:
	case old != nil && old.Spec.IPFamilyPolicy != nil:
		spec.IPFamilyPolicy = old.Spec.IPFamilyPolicy
	case free:
		spec.IPFamilyPolicy = new(corev1.IPFamilyPolicyRequireDualStack)
	default:
		spec.IPFamilyPolicy = new(corev1.IPFamilyPolicySingleStack)
	}
	if errs := builtin.ValidateClusterIPs(a.service); len(errs) > 0 {
		return apierrors.NewInvalid(serviceKind, a.service.Name, errs)
	}
	policy := *spec.IPFamilyPolicy
	if policy == corev1.IPFamilyPolicySingleStack && len(spec.IPFamilies) == 2 {
		return a.invalid(at.Child("ipFamilyPolicy"), spec.IPFamilyPolicy, "must be 'RequireDualStack' or 'PreferDualStack' when multiple IP families are specified")
	}
	if len(spec.IPFamilies) == 0 {
		spec.IPFamilies = []corev1.IPFamily{corev1.IPv4Protocol}
	}
	if free {
		for _, family := range []corev1.IPFamily{corev1.IPv4Protocol, corev1.IPv6Protocol} {
			if policy != corev1.IPFamilyPolicySingleStack && len(spec.IPFamilies) == 1 && spec.IPFamilies[0] != family {
				spec.IPFamilies = append(spec.IPFamilies, family)
			}
		}
		return nil
	}
	if policy == corev1.IPFamilyPolicyRequireDualStack {
		return a.invalid(at.Child("ipFamilyPolicy"), spec.IPFamilyPolicy, "this cluster is not configured for dual-stack services")
	}
	if i := slices.Index(spec.IPFamilies, corev1.IPv6Protocol); i >= 0 {
		return a.invalid(at.Child("ipFamilies").Index(i), corev1.IPv6Protocol, "not configured on this cluster")
	}
	return nil
}

func (a allocation) clusterIP() error {
	spec := &a.service.Spec
	if spec.ClusterIP == "" && len(spec.ClusterIPs) == 0 {
		offset := a.pick("address", firstDynamicAddress, lastAddress, addressAt)
		if offset == 0 {
			return apierrors.NewInternalError(fmt.Errorf("failed to allocate a serviceIP: range is full"))
		}
		spec.ClusterIP, spec.ClusterIPs = addressAt(offset), []string{addressAt(offset)}
		return nil
	}
	problem := ""
	switch ip, err := netip.ParseAddr(spec.ClusterIP); {
	case err != nil: // None, or a fault for validation to name
		return nil
	case !serviceRange.Contains(ip):
		problem = "the provided network does not match the current range"
	case a.taken(spec.ClusterIP):
		problem = "provided IP is already allocated"
	default:
		return nil
	}
	return a.invalid(field.NewPath("spec", "clusterIPs"), spec.ClusterIPs, fmt.Sprintf("failed to allocate IP %s: %s", spec.ClusterIP, problem))
}

func (a allocation) nodePorts(old *corev1.Service) error {
	spec := &a.service.Spec
	if !needsNodePorts(spec) {
		return nil
	}
	asked := slices.Clone(spec.Ports)
	for i := range spec.Ports {
		port := &spec.Ports[i]
		if port.NodePort == 0 && !ptr.Deref(spec.AllocateLoadBalancerNodePorts, true) {
			continue
		}
		// In a new Service one port number has one node port, whatever its protocols.
		for _, other := range slices.Concat(spec.Ports[:i], asked) {
			if old == nil && port.NodePort == 0 && other.Port == port.Port {
				port.NodePort = other.NodePort
			}
		}
		if err := a.nodePort(&port.NodePort, field.NewPath("spec", "ports").Index(i).Child("nodePort")); err != nil {
			return err
		}
	}
	if needsHealthCheck(spec) && (old == nil || !needsHealthCheck(&old.Spec)) {
		return a.nodePort(&spec.HealthCheckNodePort, field.NewPath("spec", "healthCheckNodePort"))
	}
	return nil
}

func (a allocation) nodePort(port *int32, at *field.Path) error {
	switch {
	case *port == 0:
		if *port = int32(a.pick(at.String(), firstDynamicNodePort, lastNodePort, strconv.Itoa)); *port == 0 {
			return apierrors.NewInternalError(fmt.Errorf("failed to allocate a nodePort: range is full"))
		}
	case slices.Contains(a.own, strconv.Itoa(int(*port))):
	case *port < firstNodePort || *port > lastNodePort:
		return a.invalid(at, *port, fmt.Sprintf("provided port is not in the valid range. The range of valid ports is %d-%d", firstNodePort, lastNodePort))
	case a.taken(strconv.Itoa(int(*port))):
		return a.invalid(at, *port, "provided port is already allocated")
	}
	return nil
}
