package project

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/load/source"
)

// A server is the simulated API server with nothing behind it. It says which objects are valid.
type server struct {
	api     *apiserver.Server
	builtIn []apiserver.KindInfo
}

func newServer() *server {
	api := apiserver.New(apiserver.Options{NoPlugins: true})
	return &server{api: api, builtIn: api.Kinds()}
}

func (s *server) define(crds []manifest.Object) error {
	for _, crd := range crds {
		// No webhook is there to convert.
		object := content.With(content.With(crd.Object, nil, "spec", "conversion"), nil, "metadata", "resourceVersion")
		if _, err := s.api.Create(context.Background(), "check", &unstructured.Unstructured{Object: content.CloneMap(object)}); err != nil {
			return fmt.Errorf("%s: %s: %w", crd.Place(), crd.Title(), err)
		}
	}
	return nil
}

func (s *server) servesGroup(o manifest.Object) bool { return s.isBuiltIn(kindOf(o).Group) }

func (s *server) isBuiltIn(group string) bool {
	// Reviews are not stored, and Events are stored in the core group, so these are not among the kinds.
	return slices.Contains([]string{"extensions", "events.k8s.io", "authentication.k8s.io", "authorization.k8s.io"}, group) || slices.ContainsFunc(s.builtIn, func(k apiserver.KindInfo) bool { return k.GVK.Group == group })
}

// hasDropped reports whether o is of an old version or kind of one of Kubernetes' own groups.
func (s *server) hasDropped(o manifest.Object) bool {
	return s.servesGroup(o) && strings.Contains(o.GroupVersionKind().Version, "beta") && s.api.GoType(o.GroupVersionKind()) == nil
}

func (s *server) kind(o manifest.Object) (info apiserver.KindInfo, known bool) {
	info, known = s.api.Resolve(kindOf(o).String())
	return info, known && info.GVK.Group == kindOf(o).Group
}

func (s *server) isNamespaced(o manifest.Object) bool {
	info, _ := s.kind(o)
	return info.Namespaced
}

// refuses gives the reason why an apply step could not create o, or nil.
func (s *server) refuses(o placed) error {
	_, err := s.try(o, metav1.FieldValidationStrict)
	return err
}

// try creates o in a dry run, and gives the fields that were not stored.
func (s *server) try(o placed, validation string) (pruned []string, err error) {
	info, known := s.kind(o.Object)
	if !known {
		if s.servesGroup(o.Object) || slices.ContainsFunc(s.api.Kinds(), func(k apiserver.KindInfo) bool { return k.GVK.Group == kindOf(o.Object).Group }) {
			return nil, errors.New("its group has no such kind")
		}
		return nil, nil
	}
	url := path.Join("/apis", o.GetAPIVersion())
	if info.GVK.Group == "" {
		url = "/api/" + o.GetAPIVersion()
	}
	object := content.With(o.Object.Object, nil, "metadata", "namespace")
	for _, own := range []string{"resourceVersion", "uid", "managedFields"} {
		object = content.With(object, nil, "metadata", own)
	}
	if info.Status {
		object = content.With(object, nil, "status")
	}
	if info.Namespaced {
		if !namespaceName.MatchString(o.namespace) {
			return nil, errors.New("its namespace is a placeholder")
		}
		url += "/namespaces/" + o.namespace
		// It may exist already.
		_, _ = s.api.Create(context.Background(), "check", &unstructured.Unstructured{Object: map[string]any{
			"apiVersion": "v1", "kind": "Namespace", "metadata": map[string]any{"name": o.namespace}}})
	}
	request := httptest.NewRequest(http.MethodPost, "/?dryRun=All&fieldValidation="+validation, bytes.NewReader(content.Marshal(object)))
	request.URL.Path = url + "/" + info.Resource
	request.Header.Set("Content-Type", "application/json")
	reply := httptest.NewRecorder()
	s.api.ServeHTTP(reply, request)
	var status metav1.Status
	switch {
	case reply.Code < http.StatusBadRequest:
		var stored map[string]any
		err := json.Unmarshal(reply.Body.Bytes(), &stored)
		return source.Pruned(object, stored), err
	case reply.Code == http.StatusConflict:
		return nil, nil
	case reply.Code == http.StatusNotFound:
		return nil, fmt.Errorf("%s is not served", o.GetAPIVersion())
	case o.GetKind() == "Secret" || json.Unmarshal(reply.Body.Bytes(), &status) != nil:
		return nil, errors.New("it is not valid")
	}
	return nil, errors.New(status.Message)
}
