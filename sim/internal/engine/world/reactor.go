package world

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/kubernetes/scheme"
	clienttesting "k8s.io/client-go/testing"
)

// typedBody decodes the request's object: typed for a built-in kind, unstructured otherwise.
func (x *exchange) typedBody() runtime.Object {
	if typed, _, err := scheme.Codecs.UniversalDeserializer().Decode(x.body, nil, nil); err == nil {
		return typed
	}
	return &unstructured.Unstructured{Object: x.object()}
}

// object is the request's body in JSON shape, or nil if it holds no object.
func (x *exchange) object() map[string]any {
	if x.decoded != nil {
		return x.decoded
	}
	if !strings.Contains(x.request.Header.Get("Content-Type"), "protobuf") {
		_ = utiljson.Unmarshal(x.body, &x.decoded)
	} else if typed, _, err := scheme.Codecs.UniversalDeserializer().Decode(x.body, nil, nil); err == nil {
		x.decoded, _ = runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
	}
	return x.decoded
}

func (x *exchange) createdName() string {
	o := unstructured.Unstructured{Object: x.object()}
	if name := o.GetName(); name != "" {
		return name
	}
	return o.GetGenerateName()
}

// action is the request in the words of client-go's fakes.
func (x *exchange) action() clienttesting.Action {
	info := x.cluster.server.Describe(x.request)
	resource := schema.GroupVersionResource{Group: info.Group, Version: info.Version, Resource: info.Resource}
	var options metav1.ListOptions
	query := x.request.URL.Query()
	options.LabelSelector, options.FieldSelector = query.Get("labelSelector"), query.Get("fieldSelector")
	switch info.Verb {
	case "get":
		return clienttesting.NewGetSubresourceAction(resource, info.Namespace, info.Subresource, info.Name)
	case "create":
		return clienttesting.NewCreateSubresourceAction(resource, info.Name, info.Subresource, info.Namespace, x.typedBody())
	case "update":
		return clienttesting.NewUpdateSubresourceAction(resource, info.Subresource, info.Namespace, x.typedBody())
	case "patch", "apply":
		patchType := types.PatchType(x.request.Header.Get("Content-Type"))
		return clienttesting.NewPatchSubresourceAction(resource, info.Namespace, info.Name, patchType, x.body, info.Subresource)
	case "delete":
		return clienttesting.NewDeleteSubresourceAction(resource, info.Subresource, info.Namespace, info.Name)
	case "list":
		return clienttesting.NewListAction(resource, resource.GroupVersion().WithKind(info.Kind), info.Namespace, options)
	case "watch":
		return clienttesting.NewWatchAction(resource, info.Namespace, options)
	}
	return clienttesting.NewDeleteCollectionAction(resource, info.Namespace, options)
}

// A reaction is what a user's reactor answered.
type reaction struct {
	object runtime.Object
	err    error
}

// react asks a reactor, and reports whether it handles the request.
func (x *exchange) react(react clienttesting.ReactionFunc) bool {
	handled, object, err := react(x.action())
	if handled {
		x.reaction = reaction{object, err}
	}
	return handled
}

// reacted turns the reaction into a reply. An error that is no API status breaks the connection.
func (x *exchange) reacted() *reply {
	var status apierrors.APIStatus
	if errors.As(x.reaction.err, &status) {
		return x.fail(status.Status())
	}
	if x.err = x.reaction.err; x.err != nil {
		return nil
	}
	answer := newReply()
	answer.code = http.StatusOK
	answer.header.Set("Content-Type", "application/json")
	object := x.reaction.object
	if object == nil {
		object = &metav1.Status{TypeMeta: metav1.TypeMeta{Kind: "Status", APIVersion: "v1"}, Status: metav1.StatusSuccess}
	}
	answer.body, x.err = json.Marshal(object)
	return answer
}
