package world

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/reconsim/reconsim/sim/internal/base/spelling"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/cluster/apply"
	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/trace"
)

// remembered is how many of a cluster's latest changes can be named as causes.
const remembered = 1 << 16

type cluster struct {
	world  *World
	name   string
	server *apiserver.Server
	actors *kube.Cluster

	// origins is a ring of the latest changes, by version.
	origins []*origin
	applier *apply.Applier
	deleted map[trace.Ref]bool
	// locks gives the Lease that stands for each older kind of lock.
	locks   map[trace.Ref]trace.Ref
	outages int
}

// An origin is what follows a change as it becomes deliveries and reconciles.
type origin struct {
	version uint64
	record  trace.ID
	lineage process.Lineage
	writer  trace.Ref
	owners  []trace.Owner
	// byScenario is set for the script's own changes.
	byScenario bool
}

// An author is who makes a request, and why.
type author struct {
	trace.Source
	reconciling trace.ID
	lineage     process.Lineage
	subject     trace.Ref
	replica     *replica
}

var (
	byScenario = author{Source: trace.Source{Process: "scenario", Role: trace.RoleScenario}}
	byFault    = author{Source: trace.Source{Process: "fault", Role: trace.RoleFault}}
	bySetUp    = author{Source: trace.Source{Process: "cluster", Role: trace.RoleActor}}
)

func (w *World) addCluster(spec Cluster) error {
	if len(validation.IsDNS1123Label(spec.Name)) > 0 {
		return errors.New("a cluster's name is made of lower-case letters, digits and hyphens")
	}
	if slices.ContainsFunc(w.clusters, func(c *cluster) bool { return c.name == spec.Name }) {
		return errors.New("declared twice")
	}
	c := &cluster{world: w, name: spec.Name, deleted: map[trace.Ref]bool{}, locks: map[trace.Ref]trace.Ref{}}
	spec.Seed = w.kernel.Seeded(kernel.Key("cluster", spec.Name))
	spec.Unsupported = func(what string) { w.Note("not simulated: "+what, true) }
	spec.Probe = c.probe
	options := apiserver.Options{
		Seed:        spec.Seed,
		APIsOf:      spec.APIsOf,
		Webhook:     c.callWebhook,
		Pods:        http.HandlerFunc(w.serveOperand),
		Unsupported: spec.Unsupported,

		ExtraGenerations: w.extraGenerations,
	}
	if len(w.upstreams) == 0 {
		c.server = apiserver.New(options)
	} else {
		w.upstreams[len(w.clusters)].takeOver(c, options, &spec.Options)
	}
	for _, namespace := range c.server.List(schema.GroupKind{Kind: "Namespace"}, "") {
		w.trace.secrets.Publish(namespace.Name)
	}
	c.server.Observe(c.observe)
	w.clusters = append(w.clusters, c)
	var err error
	c.actors, err = kube.Start(c.server, actorHost{c}, spec.Options)
	c.applier = c.newApplier()
	return err
}

// cluster finds one by name; "" is the first.
func (w *World) cluster(name string) (*cluster, error) {
	var names []string
	for _, c := range w.clusters {
		if name == "" || c.name == name {
			return c, nil
		}
		names = append(names, c.name)
	}
	return nil, spelling.Unknown("cluster", name, names)
}

func (c *cluster) ref(o *store.Object) trace.Ref { return c.shown(c.realRef(o)) }

func (c *cluster) realRef(o *store.Object) trace.Ref {
	return trace.Ref{Cluster: c.name, Group: o.Group, Kind: o.Kind, Namespace: o.Namespace, Name: o.Name}
}

func groupKind(r trace.Ref) schema.GroupKind { return schema.GroupKind{Group: r.Group, Kind: r.Kind} }

// An operation gathers a request's changes, which the trace shows after the request.
type operation struct {
	by      author
	changes []commit
	outcome apiserver.Outcome
}

type commit struct {
	apiserver.Change
	origin *origin
}

type operationKey struct{}

// perform calls do, which makes one request and fills in the code of its record.
func (c *cluster) perform(ctx context.Context, by author, request *trace.Request, do func(context.Context, *operation)) {
	op := &operation{by: by}
	do(apiserver.WithOutcome(context.WithValue(ctx, operationKey{}, op), &op.outcome), op)
	request.Source, request.Pass = by.Source, by.reconciling
	if op.outcome.Name != "" {
		request.Object.Name = cmp.Or(request.Object.Name, op.outcome.Name)
	}
	if request.Code >= 400 && request.Reason == "" {
		request.Reason, request.Message = op.outcome.Reason, op.outcome.Message
	}
	request.Version, request.Guarded = op.outcome.Version, op.outcome.Guarded
	if request.Mutating() {
		request.Noop = op.outcome.Noop && !request.DryRun
		stored := op.outcome.Object
		if stored == nil && request.Object.Name != "" {
			stored = c.server.Get(groupKind(request.Object), request.Object.Namespace, request.Object.Name)
		}
		request.Child = stored != nil && len(stored.Meta().OwnerReferences) > 0
	}
	request.Object = c.shown(request.Object)
	id := c.world.emit(&trace.Record{Request: request})
	for _, change := range op.changes {
		c.record(by, id, change)
	}
	if len(op.changes) > 0 {
		c.world.CheckAlways()
	}
}

// direct performs one of the server's Go calls, which takes no time.
func (c *cluster) direct(ctx context.Context, by author, verb string, object trace.Ref, subresource string, do func(context.Context) error) (err error) {
	request := &trace.Request{Verb: verb, Object: object, Subresource: subresource, Code: http.StatusOK, Sent: c.world.Now()}
	if verb == "create" {
		request.Code = http.StatusCreated
	}
	c.perform(ctx, by, request, func(ctx context.Context, _ *operation) {
		if err = do(ctx); err == nil {
			return
		}
		request.Code, request.Reason, request.Message = http.StatusInternalServerError, "InternalError", err.Error()
		if status := apierrors.APIStatus(nil); errors.As(err, &status) {
			request.Code, request.Reason = int(status.Status().Code), string(status.Status().Reason)
		}
	})
	return err
}

func (c *cluster) observe(change apiserver.Change) {
	o := change.New
	if o.Standard && change.Type == watch.Added {
		return
	}
	if isSecret(o) {
		c.world.trace.secrets.LearnSecret(o.Content)
	}
	c.noticeLock(o)
	made := commit{change, &origin{version: o.ResourceVersion}}
	slot := int(o.ResourceVersion % remembered)
	if slot >= len(c.origins) {
		c.origins = append(c.origins, make([]*origin, slot+1-len(c.origins))...)
	}
	c.origins[slot] = made.origin
	if change.Context != nil {
		if op, ok := change.Context.Value(operationKey{}).(*operation); ok {
			made.origin.lineage, made.origin.writer = op.by.lineage.Next(), op.by.subject
			op.changes = append(op.changes, made)
			return
		}
	}
	c.record(bySetUp, 0, made)
}

var forgotten = new(origin)

func (c *cluster) origin(version uint64) *origin {
	if slot := int(version % remembered); slot < len(c.origins) && c.origins[slot] != nil && c.origins[slot].version == version {
		return c.origins[slot]
	}
	return forgotten
}

func (c *cluster) record(by author, request trace.ID, made commit) {
	w, o, meta := c.world, made.New, made.New.Meta()
	change := &trace.Change{
		Source: by.Source, Pass: by.reconciling, Request: request, Type: trace.ChangeType(made.Type),
		Object: c.ref(o), UID: o.UID, Version: o.ResourceVersion,
		Generation: meta.Generation, Finalizers: meta.Finalizers, Deleting: meta.DeletionTimestamp != nil,
	}
	for _, owner := range meta.OwnerReferences {
		group := schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).Group
		change.Owners = append(change.Owners, trace.Owner{Group: group, Kind: owner.Kind, Name: owner.Name, UID: string(owner.UID), Controller: owner.Controller != nil && *owner.Controller})
	}
	whole := made.Type == watch.Added || o.Kind == "Node" || o.Kind == "Namespace" || change.Object.Kind == "Lease"
	switch made.Type {
	case watch.Added:
		w.trace.publish(by.Source, o)
	case watch.Modified:
		change.Fields = w.trace.changedFields(made.Old, o)
		whole = whole || made.Old.Meta().Generation != meta.Generation || by.Role == trace.RoleController && slices.ContainsFunc(change.Fields, cutCondition)
	case watch.Deleted:
		if len(c.deleted) == remembered {
			clear(c.deleted)
		}
		c.deleted[change.Object] = true
	}
	if whole {
		change.Content = w.trace.content(c.asShown(o))
	}
	made.origin.owners, made.origin.byScenario = change.Owners, by.Role == trace.RoleScenario
	if bearsOnLeases(change.Object) && (change.Object.Group != leaseKind.Group || by.replica == nil) {
		w.resumeRenewals()
	}
	made.origin.record = w.emit(&trace.Record{Change: change})
	switch {
	case w.loops.Turn(change):
		made.origin.lineage = process.Lineage{Timed: true, Looping: true}
	case !change.Object.Chatter():
		if w.rest.change(w.Now(), made.origin.lineage); w.circle != nil {
			w.circle.follow(change, made.origin.lineage)
		}
	case change.Object.Kind == "Lease" && by.replica != nil:
		by.replica.noteLease(change.Object, c.asShown(o))
	}
}

// everything is the cluster's objects, by kind, namespace and name, without the older kinds of lock.
func (c *cluster) everything() []map[string]any {
	var objects []map[string]any
	seen := map[*store.Object]bool{}
	for _, kind := range c.server.Kinds() {
		if kind.GVK.Group == "events.k8s.io" {
			continue // another view of the core group's Events
		}
		for _, o := range c.server.List(kind.GVK.GroupKind(), "") {
			if !seen[o] && c.ref(o).Kind == o.Kind {
				seen[o] = true
				objects = append(objects, o.Content)
			}
		}
	}
	return objects
}
