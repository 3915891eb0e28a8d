// Package kube gives a simulated API server the actors of a real cluster: the
// garbage collector, the workload controllers, a scheduler and kubelets.
//
// An actor is a function from a key to the writes that the key needs. Actors have no
// goroutines and never sleep. They learn of changes from the server's observer, read
// from one shared index, and ask their [Host] to call them back. A reconcile keeps nothing
// for the next: all that it needs is in the objects, so it works on restored ones too.
//
// Nothing here is safe for concurrent use. The host must keep its callbacks, the
// methods of [Cluster] and all writes to the server from overlapping. They may nest,
// as when a webhook runs the event loop during an actor's write.
package kube

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
)

// A Host lends the actors its clock, and learns what they do.
type Host interface {
	// After calls fn once d has passed, unless cancel is called first. It never calls fn itself.
	After(d time.Duration, fn func()) (cancel func())
	// Begin is called before the first write of a reconcile, and end after its last. causes
	// are the resourceVersions of the changes that queued the key. timer is set when the
	// reconcile waited for a schedule, a deadline or a back-off.
	Begin(actor string, key Key, causes []uint64, timer bool) (ctx context.Context, end func())
	// Write calls do, which makes one request, and returns its error.
	Write(ctx context.Context, verb string, key Key, subresource string, do func(context.Context) error) error
}

// A Key names an object.
type Key struct{ Group, Kind, Namespace, Name string }

// String gives "Kind namespace/name".
func (k Key) String() string {
	if k.Namespace == "" {
		return k.Kind + " " + k.Name
	}
	return k.Kind + " " + k.Namespace + "/" + k.Name
}

func (k Key) groupKind() schema.GroupKind { return schema.GroupKind{Group: k.Group, Kind: k.Kind} }

// A Cluster is the actors of one API server.
type Cluster struct {
	server  *apiserver.Server
	host    Host
	options Options
	images  map[string]Image
	index
	actors []*actor

	// restoring is set while objects load that no actor should react to.
	restoring bool
	restored  []Key
	// assumedOwners holds the UIDs of the owners, and assumed the nodes and volumes, that
	// restored objects refer to and that were not restored with them. They count as present.
	assumedOwners map[string]bool
	assumed       map[Key]bool
	// goneOwners holds, by UID, the kinds of deleted owners that still have dependents.
	goneOwners map[string]schema.GroupKind
	// failures holds each Job's run of failed pods, which outlives the pods.
	failures map[Key]failureRun
	// nodeStates holds, by node, since when it has had each taint or has been missing.
	nodeStates map[string]map[string]time.Time
}

// Start makes the nodes and the default ServiceAccounts, and sets the actors watching s.
func Start(s *apiserver.Server, h Host, o Options) (*Cluster, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	if o.Nodes == nil {
		o.Nodes = []Node{{Name: "node-1"}, {Name: "node-2"}, {Name: "node-3"}}
	}
	if o.JobDuration == 0 {
		o.JobDuration = defaultJobDuration
	}
	c := &Cluster{
		server: s, host: h, options: o, index: newIndex(),
		images:        map[string]Image{},
		assumedOwners: map[string]bool{}, assumed: map[Key]bool{},
		goneOwners: map[string]schema.GroupKind{}, failures: map[Key]failureRun{}, nodeStates: map[string]map[string]time.Time{},
	}
	for _, image := range o.Images {
		c.images[image.Name] = image
	}
	for _, r := range roles {
		if !slices.Contains(o.Off, r.name) {
			c.actors = append(c.actors, newActor(c, r))
		}
	}
	for _, info := range s.Kinds() {
		for _, stored := range s.List(info.GVK.GroupKind(), "") {
			c.put(newObject(stored))
		}
	}
	s.Observe(c.observe)

	c.restoring = true
	defer func() { c.restoring, c.restored = false, nil }()
	for _, node := range o.Nodes {
		if err := c.addNode(node); err != nil {
			return nil, fmt.Errorf("node %q: %w", node.Name, err)
		}
	}
	for _, ns := range namespaces.all(c) {
		if err := c.PrepareNamespace(ns.Name); err != nil {
			return nil, fmt.Errorf("namespace %q: %w", ns.Name, err)
		}
	}
	return c, nil
}

// PrepareNamespace makes a namespace's default ServiceAccount now, without which no pod is
// admitted. It is for manifests that bring a namespace and a pod in one instant.
func (c *Cluster) PrepareNamespace(name string) error {
	if slices.Contains(c.options.Off, serviceAccountRole.name) {
		return nil
	}
	return syncServiceAccount(c.setupReconcile(controllerManager), namespaces.key("", name))
}

// A change is a new version of an object. old is nil for a creation, and new for a deletion.
type change struct {
	old, new *object
	// object is new, or the last state of what was deleted.
	*object
	// author is nil unless an actor made the change.
	author *actor
}

func (c *Cluster) observe(event apiserver.Change) {
	ch := change{object: newObject(event.New)}
	ch.old = c.objects[ch.key]
	if event.Type == watch.Deleted {
		c.remove(ch.key)
	} else {
		ch.new = ch.object
		c.put(ch.new)
		delete(c.assumedOwners, ch.UID)
		delete(c.assumed, ch.key)
	}
	if c.restoring {
		c.restored = append(c.restored, ch.key)
		return
	}
	if event.Context != nil {
		ch.author, _ = event.Context.Value(byActor{}).(*actor)
	}
	chatter := ch.Kind == "Event" || ch.Kind == "Lease"
	for _, a := range c.actors {
		a.watch(waker{c, a, ch.ResourceVersion}, ch)
		if ch.author == nil && !chatter {
			a.expectRecovery()
		}
	}
}

// Busy names work that is still pending: queued work, a starting pod, a running Job. It is
// empty at rest. Schedules, deadlines and the back-off of what keeps failing do not count.
func (c *Cluster) Busy() string {
	for _, a := range c.actors {
		if what := a.busy(); what != "" {
			return what
		}
	}
	return ""
}

// Restored calls load, and leaves the objects that it writes as they are until something
// changes them. A dump is partial, so the owners, nodes and volumes that it lacks count as present.
func (c *Cluster) Restored(load func()) {
	c.restoring = true
	defer func() { c.restoring, c.restored = false, nil }()
	load()
	for _, key := range c.restored {
		o := c.objects[key]
		if o == nil {
			continue
		}
		for _, ref := range o.owners {
			if c.owner(key.Namespace, ref) == nil {
				c.assumedOwners[string(ref.UID)] = true
			}
		}
		var place Key
		if pod := pods.of(o); pod != nil {
			place = nodes.key("", pod.Spec.NodeName)
		} else if claim := claims.of(o); claim != nil {
			place = volumes.key("", claim.Spec.VolumeName)
		}
		if place.Name != "" && c.objects[place] == nil {
			c.assumed[place] = true
		}
		for _, a := range c.actors {
			if a.resume != nil {
				a.resume(waker{c, a, o.ResourceVersion}, o)
			}
		}
	}
}
