package api

import (
	"context"
	"errors"
	"net/http"
	"strconv"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	policyv1 "k8s.io/api/policy/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/watch"
	clientscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
)

// fakeServer is controller-runtime's fake client, set up as favourably as its builder allows.
type fakeServer struct {
	client  client.WithWatch
	watches []fakeWatch
}

type fakeWatch struct {
	watch.Interface
	events chan any
}

func fakeSession(namespace string) (*session, error) {
	scheme := runtime.NewScheme()
	if err := errors.Join(clientscheme.AddToScheme(scheme), apiextensionsv1.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	widget := &unstructured.Unstructured{Object: object{"apiVersion": namespace + ".example.com/v1", "kind": "Widget"}}
	c := fake.NewClientBuilder().WithScheme(scheme).WithStatusSubresource(widget).WithReturnManagedFields().Build()
	return &session{server: &fakeServer{client: c}, namespace: namespace, hook: "https://hooks.test", ca: anyCertificate()}, nil
}

// do returns the code that the real server gives on success, since a Go client shows none.
func (f *fakeServer) do(ctx context.Context, r request) (answer, <-chan any, error) {
	for key := range r.query {
		if key[0] == '@' {
			return answer{}, nil, errCannotAsk
		}
	}
	if _, raw := r.body.(string); raw || r.path != "" {
		return answer{}, nil, errCannotAsk
	}
	if r.clusterScoped {
		r.namespace = ""
	}
	obj := r.unstructured()
	code := http.StatusOK
	if r.verb == "create" || r.verb == "post" ||
		(r.verb == "put" || r.verb == "apply") && f.client.Get(ctx, client.ObjectKeyFromObject(obj), obj.DeepCopy()) != nil {
		code = http.StatusCreated
	}
	result, err := f.call(ctx, r, obj)
	f.forwardEvents()
	var status apierrors.APIStatus
	switch {
	case errors.Is(err, errCannotAsk):
		return answer{}, nil, err
	case errors.As(err, &status):
		return answer{Code: int(status.Status().Code), Body: asJSON(status.Status())}, nil, nil
	case err != nil:
		return answer{Code: http.StatusInternalServerError, Body: object{"message": err.Error()}}, nil, nil
	case r.verb == "watch":
		return answer{Code: code}, f.watches[len(f.watches)-1].events, nil
	}
	return answer{Code: code, Body: asJSON(result)}, nil, nil
}

func (r request) unstructured() *unstructured.Unstructured {
	obj := &unstructured.Unstructured{Object: object{}}
	if r.subresource != "scale" && (r.verb == "create" || r.verb == "put" || r.verb == "apply") {
		obj.Object = clone(r.body).(object)
	} else {
		obj.SetGroupVersionKind(schema.FromAPIVersionAndKind(r.apiVersion(), r.kind()))
		obj.SetName(r.name)
	}
	if obj.GetNamespace() == "" {
		obj.SetNamespace(r.namespace)
	}
	return obj
}

func (f *fakeServer) call(ctx context.Context, r request, obj *unstructured.Unstructured) (any, error) {
	c, dryRun, manager := f.client, r.query["dryRun"], r.query.Get("fieldManager")
	if manager == "" && r.verb != "apply" {
		manager = "suite"
	}
	update := client.UpdateOptions{DryRun: dryRun, FieldManager: manager, FieldValidation: r.query.Get("fieldValidation")}
	switch {
	case r.subresource == "scale" || r.verb == "post":
		return f.callSubresource(ctx, r, obj)
	case r.name == "" && r.verb != "create":
		return f.callCollection(ctx, r)
	case r.verb == "get":
		return obj, c.Get(ctx, client.ObjectKeyFromObject(obj), obj)
	case r.verb == "create":
		return obj, c.Create(ctx, obj, &client.CreateOptions{DryRun: dryRun, FieldManager: manager, FieldValidation: update.FieldValidation})
	case r.verb == "put" && r.subresource != "":
		return obj, c.SubResource(r.subresource).Update(ctx, obj, &client.SubResourceUpdateOptions{UpdateOptions: update})
	case r.verb == "put":
		return obj, c.Update(ctx, obj, &update)
	case r.verb == "delete":
		var o metav1.DeleteOptions
		if err := json.Unmarshal([]byte(encode(r.body)), &o); err != nil {
			return nil, err
		}
		err := c.Delete(ctx, obj, &client.DeleteOptions{
			DryRun: append(dryRun, o.DryRun...), Preconditions: o.Preconditions, PropagationPolicy: o.PropagationPolicy, GracePeriodSeconds: o.GracePeriodSeconds,
		})
		// Delete returns nothing, so stand in what is left of the object.
		_ = c.Get(ctx, client.ObjectKeyFromObject(obj), obj)
		return obj, err
	}
	patch := client.RawPatch(types.PatchType(patchTypes[r.verb]), []byte(encode(r.body)))
	options := client.PatchOptions{DryRun: dryRun, FieldManager: manager}
	if r.query.Has("force") {
		options.Force = new(true)
	}
	if r.subresource != "" {
		return obj, c.SubResource(r.subresource).Patch(ctx, obj, patch, &client.SubResourcePatchOptions{PatchOptions: options})
	}
	return obj, c.Patch(ctx, obj, patch, &options)
}

// callSubresource uses typed objects, which the fake's scale and eviction need.
func (f *fakeServer) callSubresource(ctx context.Context, r request, parent *unstructured.Unstructured) (any, error) {
	typed, err := f.client.Scheme().New(parent.GroupVersionKind())
	if err != nil {
		return nil, errCannotAsk
	}
	obj, sub := typed.(client.Object), f.client.SubResource(r.subresource)
	obj.SetNamespace(r.namespace)
	obj.SetName(r.name)
	scale := &autoscalingv1.Scale{}
	switch {
	case r.subresource == "eviction":
		return nil, sub.Create(ctx, obj, &policyv1.Eviction{})
	case r.subresource == "scale" && r.verb == "get":
		return scale, sub.Get(ctx, obj, scale)
	case r.subresource == "scale" && r.verb == "put":
		if err := json.Unmarshal([]byte(encode(r.body)), scale); err != nil {
			return nil, err
		}
		return scale, sub.Update(ctx, obj, client.WithSubResourceBody(scale))
	}
	return nil, errCannotAsk
}

func (f *fakeServer) callCollection(ctx context.Context, r request) (any, error) {
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(schema.FromAPIVersionAndKind(r.apiVersion(), r.kind()+"List"))
	o := client.ListOptions{Namespace: r.namespace, Continue: r.query.Get("continue")}
	o.Limit, _ = strconv.ParseInt(r.query.Get("limit"), 10, 64) // None is no limit.
	var err error
	if o.LabelSelector, err = labels.Parse(r.query.Get("labelSelector")); err != nil {
		return nil, errCannotAsk
	}
	if r.query.Has("fieldSelector") {
		if o.FieldSelector, err = fields.ParseSelector(r.query.Get("fieldSelector")); err != nil {
			return nil, errCannotAsk
		}
	}
	switch r.verb {
	case "delete":
		return nil, f.client.DeleteAllOf(ctx, r.unstructured(), &client.DeleteAllOfOptions{ListOptions: o, DeleteOptions: client.DeleteOptions{DryRun: r.query["dryRun"]}})
	case "watch":
		w, err := f.client.Watch(ctx, list, &o)
		f.watches = append(f.watches, fakeWatch{w, make(chan any, 100)})
		return nil, err
	}
	return list, f.client.List(ctx, list, &o)
}

// forwardEvents needs no goroutine, because the fake queues its events before a write returns.
func (f *fakeServer) forwardEvents() {
	for _, w := range f.watches {
		for w.Interface != nil && len(w.ResultChan()) > 0 {
			event := <-w.ResultChan()
			w.events <- object{"type": string(event.Type), "object": asJSON(event.Object)}
		}
	}
}

func asJSON(value any) any {
	var decoded any
	if err := json.Unmarshal([]byte(encode(value)), &decoded); err != nil {
		panic(err) // It was just encoded.
	}
	return decoded
}
