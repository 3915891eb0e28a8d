package direct

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	admissionv1 "k8s.io/api/admission/v1"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// webhooks is a webhook server that only remembers the admission webhooks.
type webhooks struct {
	mux   http.ServeMux
	hooks map[string]*admission.Webhook
}

func (w *webhooks) NeedLeaderElection() bool        { return false }
func (w *webhooks) Start(context.Context) error     { return nil }
func (w *webhooks) StartedChecker() healthz.Checker { return healthz.Ping }
func (w *webhooks) WebhookMux() *http.ServeMux      { return &w.mux }

func (w *webhooks) Register(path string, handler http.Handler) {
	if hook, ok := handler.(*admission.Webhook); ok {
		if w.hooks == nil {
			w.hooks = map[string]*admission.Webhook{}
		}
		w.hooks[path] = hook
	}
}

// A route says which writes go to the webhook at a path.
type route struct {
	path     string
	mutating bool
	kind     schema.GroupVersionKind
	resource string
	// operations is nil for all of them.
	operations []registrationv1.OperationType
}

// routesOf follows the webhook configurations among objects, and for a path that none of
// them names, controller-runtime's naming. The mutating routes come first.
func routesOf(paths []string, objects []manifest.Object, scheme *runtime.Scheme, server *apiserver.Server) ([]route, error) {
	configured := map[string][]route{}
	for _, o := range objects {
		if !strings.HasSuffix(o.GetKind(), "WebhookConfiguration") {
			continue
		}
		var configuration registrationv1.MutatingWebhookConfiguration
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(o.Object, &configuration); err != nil {
			return nil, fmt.Errorf("%s: %w", o.Place(), err)
		}
		for _, hook := range configuration.Webhooks {
			if service := hook.ClientConfig.Service; service != nil && service.Path != nil {
				configured[*service.Path] = append(configured[*service.Path], matching(hook.Rules, server, o.GetKind() == "MutatingWebhookConfiguration")...)
			}
		}
	}
	var routes []route
	for _, path := range paths {
		found := configured[path]
		for gvk := range scheme.AllKnownTypes() {
			ending := "-" + strings.ReplaceAll(gvk.Group, ".", "-") + "-" + gvk.Version + "-" + strings.ToLower(gvk.Kind)
			if found == nil && (path == "/mutate"+ending || path == "/validate"+ending) {
				info, _ := server.Resolve(gvk.GroupKind().String())
				found = []route{{mutating: path == "/mutate"+ending, kind: gvk, resource: info.Resource}}
			}
		}
		if found == nil {
			return nil, fmt.Errorf("nothing says which kind the webhook at %s is for: add its webhook configuration to the files", path)
		}
		for _, r := range found {
			r.path = path
			if r.mutating {
				routes = slices.Insert(routes, 0, r)
			} else {
				routes = append(routes, r)
			}
		}
	}
	return routes, nil
}

func matching(rules []registrationv1.RuleWithOperations, server *apiserver.Server, mutating bool) (routes []route) {
	has := func(list []string, item string) bool {
		return slices.Contains(list, "*") || slices.Contains(list, item)
	}
	for _, rule := range rules {
		for _, k := range server.Kinds() {
			if !has(rule.APIGroups, k.GVK.Group) || !has(rule.Resources, k.Resource) {
				continue
			}
			for _, version := range rule.APIVersions {
				r := route{mutating: mutating, kind: k.GVK, resource: k.Resource, operations: rule.Operations}
				if version != "*" {
					r.kind.Version = version
				}
				if slices.Contains(rule.Operations, registrationv1.OperationAll) {
					r.operations = nil
				}
				routes = append(routes, r)
			}
		}
	}
	return routes
}

var errDenied = errors.New("a webhook denies it")

// admit sends a write to the webhooks, and gives the object as they leave it. object is nil
// for a deletion, and old for a create. vet is the server's part, between the two sorts of webhook.
func (r *run) admit(k *kind, object, old map[string]any, vet func(map[string]any) (map[string]any, error)) (map[string]any, error) {
	operation, either := admissionv1.Update, object
	if old == nil {
		operation = admissionv1.Create
	} else if object == nil {
		operation, either = admissionv1.Delete, old
	}
	for _, route := range r.routes {
		if route.kind != k.gvk || route.operations != nil && !slices.Contains(route.operations, registrationv1.OperationType(operation)) {
			continue
		}
		request := admission.Request{AdmissionRequest: admissionv1.AdmissionRequest{
			UID: "fuzz", Operation: operation, Kind: metav1.GroupVersionKind(k.gvk), DryRun: new(false),
			Resource: metav1.GroupVersionResource(k.gvk.GroupVersion().WithResource(route.resource)),
			Name:     content.String(either, "metadata", "name"), Namespace: content.String(either, "metadata", "namespace"),
			Object: raw(object), OldObject: raw(old),
		}}
		request.RequestKind, request.RequestResource = &request.Kind, &request.Resource
		var response admission.Response
		// The webhook's own Handle would recover a panic.
		r.callSafely("the webhook "+route.path, refOf(k, either), func() {
			response = r.manager.webhooks.hooks[route.path].Handler.Handle(admission.NewContextWithRequest(r.ctx, request), request)
		})
		if !response.Allowed {
			return nil, errDenied
		}
		if !route.mutating || object == nil || len(response.Patches)+len(response.Patch) == 0 {
			continue
		}
		var err error
		if object, err = patched(request, response); err == nil {
			object, err = vet(object)
		}
		if err != nil {
			return nil, err
		}
	}
	return object, nil
}

func raw(object map[string]any) (extension runtime.RawExtension) {
	if object != nil {
		extension.Raw = content.Marshal(object)
	}
	return extension
}

func patched(request admission.Request, response admission.Response) (map[string]any, error) {
	if err := response.Complete(request); err != nil {
		return nil, err
	}
	patch, err := jsonpatch.DecodePatch(response.Patch)
	if err != nil {
		return nil, err
	}
	encoded, err := patch.Apply(request.Object.Raw)
	object, _ := content.ParseMap(encoded)
	return object, err
}
