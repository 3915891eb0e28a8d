package direct

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	clientscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
)

// serveCluster answers a clientset, or any other client made from the manager's config. It
// turns each request into a call of the manager's client, so both see the same objects and faults.
func (r *Runner) serveCluster(request *http.Request) (*http.Response, error) {
	info, reply := r.kinds.server.Describe(request), httptest.NewRecorder()
	switch {
	case info.Discovery || info.Kind == "" || strings.HasSuffix(info.Kind, "Review"):
		// These need none of the run's objects.
		r.kinds.server.ServeHTTP(reply, request)
		return reply.Result(), nil
	case !slices.Contains([]string{"", "status", "scale"}, info.Subresource):
		return nil, r.refuse("the code under test uses " + info.Resource + "/" + info.Subresource + ", which only Fuzz serves")
	case info.Verb == "watch" && !request.URL.Query().Has("sendInitialEvents"):
		response := reply.Result()
		response.Body = quietWatch(request.Context())
		return response, nil
	}
	answer, err := r.translate(request, info)
	reply.Header().Set("Content-Type", runtime.ContentTypeJSON)
	if err != nil {
		var refusal apierrors.APIStatus
		if !errors.As(err, &refusal) {
			if errors.Is(err, io.ErrUnexpectedEOF) {
				return nil, err
			}
			refusal = apierrors.NewBadRequest(err.Error())
		}
		status := refusal.Status()
		status.Kind, status.APIVersion = "Status", "v1"
		reply.WriteHeader(int(status.Code))
		answer = status
	}
	err = json.NewEncoder(reply).Encode(answer)
	return reply.Result(), err
}

// quietWatch is the body of a watch that delivers nothing.
func quietWatch(ctx context.Context) io.ReadCloser {
	body, server := io.Pipe()
	context.AfterFunc(ctx, func() { _ = server.Close() })
	return body
}

// translate makes the client call that a request stands for, and gives the body of the reply.
func (r *Runner) translate(request *http.Request, info apiserver.Info) (any, error) {
	ctx, query := request.Context(), request.URL.Query()
	gvk := schema.GroupVersionKind{Group: info.Group, Version: info.Version, Kind: info.Kind}
	var body []byte
	var err error
	if request.Body != nil {
		body, err = io.ReadAll(request.Body)
	}
	sent := map[string]any{}
	if err == nil && (info.Verb == "create" || info.Verb == "update") {
		sent, err = decodeBody(request, body)
	}
	if err != nil {
		return nil, err
	}
	o := &unstructured.Unstructured{Object: sent}
	o.SetGroupVersionKind(gvk)
	if o.SetNamespace(info.Namespace); info.Name != "" {
		o.SetName(info.Name)
	}
	c := r.client
	if info.DryRun {
		c = client.NewDryRunClient(c)
	}
	patch, owner := client.RawPatch(types.PatchType(request.Header.Get("Content-Type")), body), client.FieldOwner(query.Get("fieldManager"))
	done := metav1.Status{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}, Status: metav1.StatusSuccess}
	switch {
	case info.Subresource == "scale":
		return scale(ctx, c, o, info.Verb)
	case info.Verb == "get":
		return o, c.Get(ctx, client.ObjectKeyFromObject(o), o)
	case info.Verb == "create":
		return o, c.Create(ctx, o)
	case info.Verb == "update" && info.Subresource == "status":
		return o, c.Status().Update(ctx, o)
	case info.Verb == "update":
		return o, c.Update(ctx, o)
	case (info.Verb == "patch" || info.Verb == "apply") && info.Subresource == "status":
		return o, c.Status().Patch(ctx, o, patch, owner)
	case info.Verb == "patch" || info.Verb == "apply":
		return o, c.Patch(ctx, o, patch, owner)
	case info.Verb == "delete":
		return done, c.Delete(ctx, o)
	case info.Verb == "watch":
		return nil, errors.New("a watch cannot send the initial events here; list them")
	}
	byLabel, badLabels := labels.Parse(query.Get("labelSelector"))
	byField, badFields := fields.ParseSelector(query.Get("fieldSelector"))
	if err := errors.Join(badLabels, badFields); err != nil {
		return nil, err
	}
	if info.Verb == "deletecollection" {
		return done, c.DeleteAllOf(ctx, o, client.InNamespace(info.Namespace), client.MatchingLabelsSelector{Selector: byLabel})
	}
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(gvk.GroupVersion().WithKind(gvk.Kind + "List"))
	err = c.List(ctx, list, client.InNamespace(info.Namespace), client.MatchingLabelsSelector{Selector: byLabel})
	list.Items = slices.DeleteFunc(list.Items, func(item unstructured.Unstructured) bool {
		values := fields.Set{}
		for _, wanted := range byField.Requirements() {
			values[wanted.Field] = content.String(item.Object, strings.Split(wanted.Field, ".")...)
		}
		return !byField.Matches(values)
	})
	return list, err
}

func decodeBody(request *http.Request, body []byte) (map[string]any, error) {
	if request.Header.Get("Content-Type") == runtime.ContentTypeProtobuf {
		o, gvk, err := clientscheme.Codecs.UniversalDeserializer().Decode(body, nil, nil)
		if err != nil {
			return nil, err
		}
		return fieldsOf(o, *gvk), nil
	}
	if object, ok := content.ParseMap(body); ok && object != nil {
		return object, nil
	}
	return nil, errors.New("the body is not a JSON object")
}

// scale reads or sets the replicas of the object that sent names.
func scale(ctx context.Context, c client.Client, sent *unstructured.Unstructured, verb string) (any, error) {
	o := blank(sent.GroupVersionKind())
	err := c.Get(ctx, client.ObjectKeyFromObject(sent), o)
	if err == nil && verb == "update" {
		replicas, _ := content.Get(sent.Object, "spec", "replicas").(int64)
		o.Object = content.With(o.Object, replicas, "spec", "replicas")
		err = c.Update(ctx, o)
	}
	wanted, _ := content.Get(o.Object, "spec", "replicas").(int64)
	running, _ := content.Get(o.Object, "status", "replicas").(int64)
	return autoscalingv1.Scale{
		TypeMeta:   metav1.TypeMeta{APIVersion: "autoscaling/v1", Kind: "Scale"},
		ObjectMeta: metav1.ObjectMeta{Namespace: o.GetNamespace(), Name: o.GetName(), ResourceVersion: o.GetResourceVersion()},
		Spec:       autoscalingv1.ScaleSpec{Replicas: int32(wanted)},
		Status:     autoscalingv1.ScaleStatus{Replicas: int32(running)},
	}, err
}
