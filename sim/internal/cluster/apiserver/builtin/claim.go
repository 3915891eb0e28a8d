package builtin

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

var persistentVolumeClaimKind = define(Kind{
	Resource: "persistentvolumeclaims", Namespaced: true,
	ShortNames: []string{"pvc"}, Subresources: []string{"status"}, ReturnsDeleted: true,
	Columns: []table.Column{
		table.Name, table.Phase, table.Text("Volume", "spec.volumeName", ""), table.Text("Capacity", "status.capacity.storage", ""), table.AccessModes("status"),
		table.Text("StorageClass", "spec.storageClassName", ""), table.Text("VolumeAttributesClass", "spec.volumeAttributesClassName", "<unset>"),
		table.Age, table.Wide(table.Text("VolumeMode", "spec.volumeMode", "<unset>")),
	},
}, rulesOf[*corev1.PersistentVolumeClaim]{
	defaults: defaultClaim,
	prepareCreate: func(c *corev1.PersistentVolumeClaim) {
		c.Status.Phase = corev1.ClaimPending
		mirrorDataSource(&c.Spec)
	},
	prepareUpdate: func(c, _ *corev1.PersistentVolumeClaim) { mirrorDataSource(&c.Spec) },
	validate: func(p place, c *corev1.PersistentVolumeClaim) {
		validateClaimSpec(p.at("spec"), &c.Spec)
	},
	validateUpdate: func(p place, c, old *corev1.PersistentVolumeClaim) {
		validateClaimSpec(p.at("spec"), &c.Spec)
		validateClaimChange(p, c, old)
	},
	warnings: claimWarnings,
	validateStatus: func(p place, c, _ *corev1.PersistentVolumeClaim) {
		for _, name := range sortedKeys(c.Status.Capacity) {
			if q := c.Status.Capacity[name]; q.Sign() < 0 {
				p.at("status", "capacity").key(string(name)).invalid(q.Value(), "must be a valid resource quantity")
			}
		}
		for _, name := range sortedKeys(c.Status.AllocatedResources) {
			validateResized(p.at("status", "allocatedResources"), name)
			if q := c.Status.AllocatedResources[name]; q.Sign() < 0 {
				p.at("status", "allocatedResources").key(string(name)).invalid(q.Value(), "must be a valid resource quantity")
			}
		}
		for _, name := range sortedKeys(c.Status.AllocatedResourceStatuses) {
			p := p.at("status", "allocatedResourceStatuses")
			validateResized(p, name)
			if status := c.Status.AllocatedResourceStatuses[name]; !slices.Contains(resizeStatuses, status) {
				p.add(field.NotSupported(p.path, name, resizeStatuses))
			}
		}
	},
})

var resizeStatuses = []corev1.ClaimResourceStatus{
	corev1.PersistentVolumeClaimControllerResizeInProgress, corev1.PersistentVolumeClaimControllerResizeInfeasible,
	corev1.PersistentVolumeClaimNodeResizeInProgress, corev1.PersistentVolumeClaimNodeResizeInfeasible, corev1.PersistentVolumeClaimNodeResizePending,
}

func validateResized(p place, name corev1.ResourceName) {
	before := p.count()
	if p.qualifiedName(string(name)); p.count() == before && isNative(name) {
		oneOf(p, name, corev1.ResourceStorage)
	}
}

func defaultClaim(c *corev1.PersistentVolumeClaim) {
	fill(&c.Status.Phase, corev1.ClaimPending)
	defaultClaimSpec(&c.Spec)
	roundUp(c.Status.Capacity, c.Status.AllocatedResources)
}

func defaultClaimSpec(s *corev1.PersistentVolumeClaimSpec) {
	fillPointer(&s.VolumeMode, corev1.PersistentVolumeFilesystem)
	roundUp(s.Resources.Limits, s.Resources.Requests)
}

// mirrorDataSource keeps dataSource and dataSourceRef equal. The older field takes only a claim or a snapshot.
func mirrorDataSource(s *corev1.PersistentVolumeClaimSpec) {
	if ref := s.DataSourceRef; ref != nil {
		if ptr.Deref(ref.Namespace, "") != "" {
			s.DataSourceRef = nil
		} else if s.DataSource == nil {
			s.DataSource = &corev1.TypedLocalObjectReference{APIGroup: ref.APIGroup, Kind: ref.Kind, Name: ref.Name}
		}
	}
	source := s.DataSource
	if source == nil || s.DataSourceRef != nil {
		return
	}
	switch ptr.Deref(source.APIGroup, "") + "/" + source.Kind {
	case "/PersistentVolumeClaim", "snapshot.storage.k8s.io/VolumeSnapshot":
		s.DataSourceRef = &corev1.TypedObjectReference{APIGroup: source.APIGroup, Kind: source.Kind, Name: source.Name}
	default:
		s.DataSource = nil
	}
}

func validateClaimSpec(p place, s *corev1.PersistentVolumeClaimSpec) {
	if len(s.AccessModes) == 0 {
		p.at("accessModes").required("at least 1 access mode is required")
	}
	p.at("selector").selector(s.Selector)
	validateAccessModes(p.at("accessModes"), s.AccessModes)
	if size, set := s.Resources.Requests[corev1.ResourceStorage]; !set {
		p.at("resources").key("storage").required("")
	} else if size.Sign() <= 0 {
		p.at("resources").key("storage").invalid(size.String(), "must be greater than zero")
	}
	if class := ptr.Deref(s.StorageClassName, ""); class != "" {
		p.at("storageClassName").subdomain(class)
	}
	optionalOneOf(p.at("volumeMode"), s.VolumeMode, corev1.PersistentVolumeBlock, corev1.PersistentVolumeFilesystem)
	source, ref := s.DataSource, s.DataSourceRef
	if source != nil {
		validateDataSource(p.at("dataSource"), source.APIGroup, source.Kind, source.Name)
	}
	if ref != nil {
		validateDataSource(p.at("dataSourceRef"), ref.APIGroup, ref.Kind, ref.Name)
	}
	if source != nil && ref != nil && (!same(source.APIGroup, ref.APIGroup) || source.Kind != ref.Kind || source.Name != ref.Name) {
		p.invalid(p.at("dataSource").path, "must match dataSourceRef")
	}
	if class := ptr.Deref(s.VolumeAttributesClassName, ""); class != "" {
		p.at("volumeAttributesClassName").subdomain(class)
	}
}

func validateDataSource(p place, group *string, kind, name string) {
	p.at("name").present(name)
	p.at("kind").present(kind)
	if group := ptr.Deref(group, ""); group != "" {
		p.at("apiGroup").subdomain(group)
	} else if kind != "PersistentVolumeClaim" {
		p.invalid(kind, "must be 'PersistentVolumeClaim' when referencing the default apiGroup")
	}
}

func validateClaimChange(p place, c, old *corev1.PersistentVolumeClaim) {
	// Put back all that may change. What still differs may not.
	rest, was := c.Spec.DeepCopy(), old.Spec
	fill(&was.VolumeName, rest.VolumeName)
	if was.StorageClassName == nil {
		rest.StorageClassName = nil
	}
	size, oldSize := c.Spec.Resources.Requests.Storage(), old.Spec.Resources.Requests.Storage()
	if c.Status.Phase == corev1.ClaimBound {
		rest.VolumeAttributesClassName = was.VolumeAttributesClassName
		if rest.Resources.Requests != nil {
			rest.Resources.Requests[corev1.ResourceStorage] = *oldSize
		}
	}
	if !same(rest, &was) {
		p.at("spec").forbidden("spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims\n" +
			quotedChange(asStored(&was), rest))
	}
	if size.Cmp(*oldSize) < 0 && size.Cmp(*old.Status.Capacity.Storage()) <= 0 {
		p.at("spec", "resources", "requests", "storage").forbidden("field can not be less than status.capacity")
	}
	immutable(p.at("volumeMode"), c.Spec.VolumeMode, old.Spec.VolumeMode)
}

func validateAccessModes(p place, modes []corev1.PersistentVolumeAccessMode) {
	shared := false
	for _, mode := range modes {
		known := oneOf(p, mode, corev1.ReadOnlyMany, corev1.ReadWriteMany, corev1.ReadWriteOnce, corev1.ReadWriteOncePod)
		shared = shared || known && mode != corev1.ReadWriteOncePod
	}
	if shared && slices.Contains(modes, corev1.ReadWriteOncePod) {
		p.forbidden("may not use ReadWriteOncePod with other access modes")
	}
}
