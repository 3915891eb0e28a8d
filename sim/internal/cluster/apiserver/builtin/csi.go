package builtin

import (
	"strings"

	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/util/validation"
)

var csiDriverKind = define(Kind{
	Resource: "csidrivers", NeedsVersion: true, ReturnsDeleted: true, generation: onSpec,
}, rulesOf[*storagev1.CSIDriver]{
	defaults: func(d *storagev1.CSIDriver) {
		s := &d.Spec
		fillPointer(&s.AttachRequired, true)
		fillPointer(&s.PodInfoOnMount, false)
		fillPointer(&s.StorageCapacity, false)
		fillPointer(&s.RequiresRepublish, false)
		fillPointer(&s.SELinuxMount, false)
		fillPointer(&s.FSGroupPolicy, storagev1.ReadWriteOnceWithFSTypeFSGroupPolicy)
		if len(s.VolumeLifecycleModes) == 0 {
			s.VolumeLifecycleModes = []storagev1.VolumeLifecycleMode{storagev1.VolumeLifecyclePersistent}
		}
	},
	// It has a generation only once it has changed. The feature gate of the period is off.
	prepareCreate: func(d *storagev1.CSIDriver) { d.Generation, d.Spec.NodeAllocatableUpdatePeriodSeconds = 0, nil },
	prepareUpdate: func(d, _ *storagev1.CSIDriver) { d.Spec.NodeAllocatableUpdatePeriodSeconds = nil },
	validate:      validateCSIDriver,
	validateUpdate: func(p place, d, old *storagev1.CSIDriver) {
		validateCSIDriver(p, d)
		immutable(p.at("spec", "attachedRequired"), d.Spec.AttachRequired, old.Spec.AttachRequired)
		immutable(p.at("spec", "volumeLifecycleModes"), d.Spec.VolumeLifecycleModes, old.Spec.VolumeLifecycleModes)
	},
})

func validateCSIDriver(p place, d *storagev1.CSIDriver) {
	p, s := p.at("spec"), &d.Spec
	optionalOneOf(p.at("fsGroupPolicy"), s.FSGroupPolicy, storagev1.FileFSGroupPolicy, storagev1.NoneFSGroupPolicy, storagev1.ReadWriteOnceWithFSTypeFSGroupPolicy)
	audiences := seen[string]{}
	for i, r := range s.TokenRequests {
		switch p := p.at("tokenRequests").index(i); {
		case audiences.again(r.Audience):
			p.at("audience").duplicate(r.Audience)
		case r.ExpirationSeconds == nil:
		case *r.ExpirationSeconds < 600:
			p.at("expirationSeconds").invalid(*r.ExpirationSeconds, "may not specify a duration less than 10 minutes")
		case *r.ExpirationSeconds > 1<<32:
			p.at("expirationSeconds").invalid(*r.ExpirationSeconds, "may not specify a duration larger than 2^32 seconds")
		}
	}
	for _, mode := range s.VolumeLifecycleModes {
		oneOf(p.at("volumeLifecycleModes"), mode, storagev1.VolumeLifecyclePersistent, storagev1.VolumeLifecycleEphemeral)
	}
}

func validateDriverName(p place, name string) {
	if p.present(name) && len(name) > 63 {
		p.tooLong(63)
	}
	p.each(name, validation.IsDNS1123Subdomain(strings.ToLower(name)))
}

var csiNodeKind = define(Kind{Resource: "csinodes", NeedsVersion: true, ReturnsDeleted: true}, rulesOf[*storagev1.CSINode]{
	validate: validateCSINode,
	validateUpdate: func(p place, n, old *storagev1.CSINode) {
		validateCSINode(p, n)
		for _, was := range old.Spec.Drivers {
			for _, d := range n.Spec.Drivers {
				if d.Name == was.Name && !same(d, was) {
					p.at("spec", "drivers").invalid(d, immutableText)
				}
			}
		}
	},
})

func validateCSINode(p place, n *storagev1.CSINode) {
	names := seen[string]{}
	for i, d := range n.Spec.Drivers {
		p := p.at("spec", "drivers").index(i)
		validateDriverName(p.at("name"), d.Name)
		if p.at("nodeID").present(d.NodeID) && len(d.NodeID) > 256 {
			p.at("nodeID").invalid(d.NodeID, "must be 256 characters or less")
		}
		if d.Allocatable != nil {
			nonNegative(p.at("allocatable", "count"), d.Allocatable.Count)
		}
		if names.again(d.Name) {
			p.at("name").duplicate(d.Name)
		}
		keys := seen[string]{}
		for _, key := range d.TopologyKeys {
			if p.present(key); keys.again(key) {
				p.duplicate(key)
			}
			p.qualifiedName(key)
		}
	}
}

var storageCapacityKind = define(Kind{Resource: "csistoragecapacities", Namespaced: true, NeedsVersion: true}, rulesOf[*storagev1.CSIStorageCapacity]{
	validate: validateStorageCapacity,
	validateUpdate: func(p place, c, old *storagev1.CSIStorageCapacity) {
		validateStorageCapacity(p, c)
		immutable(p.at("nodeTopology"), c.NodeTopology, old.NodeTopology)
		immutable(p.at("storageClassName"), c.StorageClassName, old.StorageClassName)
	},
})

func validateStorageCapacity(p place, c *storagev1.CSIStorageCapacity) {
	p.at("nodeTopology").selector(c.NodeTopology)
	p.at("storageClassName").subdomain(c.StorageClassName)
	if c.Capacity != nil && c.Capacity.Sign() < 0 {
		p.at("capacity").invalid(c.Capacity.String(), nonNegativeText)
	}
}

var volumeAttachmentKind = define(Kind{
	Resource: "volumeattachments", Subresources: []string{"status"}, NeedsVersion: true, ReturnsDeleted: true,
}, rulesOf[*storagev1.VolumeAttachment]{
	validate: func(p place, a *storagev1.VolumeAttachment) {
		validateAttachment(p.at("spec"), &a.Spec)
		validateDriverName(p.at("spec.attacher"), a.Spec.Attacher)
		if name := a.Spec.Source.PersistentVolumeName; name != nil {
			p.at("spec.source.persistentVolumeName").subdomain(*name)
		}
	},
	validateUpdate: func(p place, a, old *storagev1.VolumeAttachment) {
		validateAttachment(p.at("spec"), &a.Spec)
		immutable(p.at("spec"), a.Spec, old.Spec)
	},
})

func validateAttachment(p place, s *storagev1.VolumeAttachmentSpec) {
	p.at("attacher").present(s.Attacher)
	switch name, inline := s.Source.PersistentVolumeName, s.Source.InlineVolumeSpec; {
	case name == nil && inline == nil:
		p.at("source").required("must specify exactly one of inlineVolumeSpec and persistentVolumeName")
	case name != nil && inline != nil:
		p.at("source").forbidden("must specify exactly one of inlineVolumeSpec and persistentVolumeName")
	case name != nil && *name == "":
		p.at("source", "persistentVolumeName").required("must specify non empty persistentVolumeName")
	}
	p.at("nodeName").subdomain(s.NodeName)
}

var attributesClassKind = define(Kind{
	Resource: "volumeattributesclasses", ShortNames: []string{"vac"}, ReturnsDeleted: true,
}, rulesOf[*storagev1.VolumeAttributesClass]{
	validate: validateAttributesClass,
	validateUpdate: func(p place, c, old *storagev1.VolumeAttributesClass) {
		if validateAttributesClass(p, c); c.DriverName != old.DriverName {
			p.at("driverName").forbidden("updates to driverName are forbidden.")
		}
		if !same(c.Parameters, old.Parameters) {
			p.at("parameters").forbidden("updates to parameters are forbidden.")
		}
	},
})

func validateAttributesClass(p place, c *storagev1.VolumeAttributesClass) {
	if p.at("driverName").present(c.DriverName) {
		p.at("driverName").qualifiedName(strings.ToLower(c.DriverName))
	}
	if _, blank := c.Parameters[""]; blank {
		p.at("parameters").invalid("", "field can not be empty.")
	}
	if len(c.Parameters) == 0 {
		p.at("parameters").required("must contain at least one key/value pair")
	}
}
