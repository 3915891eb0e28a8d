package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/base/secret"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// mistyped names the objects with a value of the wrong type, such as replicas: "3", which no
// cluster takes. What else a server would refuse is left to a run: a file may be only a patch.
func mistyped(ctx context.Context, set *manifest.Set) error {
	if !set.Date.IsZero() {
		return nil // They come from a cluster, which has taken them.
	}
	const most = 20
	server := apiserver.New(apiserver.Options{NoPlugins: true})
	var secrets secret.Set
	var refusals []error
	for _, o := range manifest.InstallOrder(set.Objects) {
		if o.GetKind() == "Secret" {
			secrets.LearnSecret(o.Object)
		}
		// The loader has checked the metadata.
		metadata := map[string]any{"name": "any", "namespace": "default"}
		var err error
		switch info, known := server.Resolve(o.GroupVersionKind().GroupKind().String()); {
		case !o.Defines().Empty():
			crd := content.With(content.With(o.Object, nil, "spec", "conversion"), nil, "metadata", "resourceVersion")
			_, err = server.Create(ctx, "inspect", &unstructured.Unstructured{Object: crd})
		case known && info.GVK.Group == o.GroupVersionKind().Group:
			if !info.Namespaced {
				delete(metadata, "namespace")
			}
			_, err = server.Vet(content.With(o.Object, metadata, "metadata"), nil, "")
		}
		if why := wrongType(err); why != "" {
			refusals = append(refusals, fmt.Errorf("%s: %s: %s", o.Place(), o.Title(), phrase.Line(secrets.Hide(why))))
		}
	}
	if len(refusals) > most {
		refusals = append(refusals[:most], fmt.Errorf("and %s more", phrase.Int(len(refusals)-most)))
	}
	return errors.Join(refusals...)
}

// wrongType gives what a server's refusal says of a type, or "".
func wrongType(err error) string {
	var refusal apierrors.APIStatus
	if !errors.As(err, &refusal) {
		return ""
	}
	status := refusal.Status()
	if status.Reason == metav1.StatusReasonBadRequest {
		return status.Message
	}
	if status.Details != nil {
		if i := slices.IndexFunc(status.Details.Causes, func(c metav1.StatusCause) bool { return c.Type == metav1.CauseTypeTypeInvalid }); i >= 0 {
			return status.Details.Causes[i].Message
		}
	}
	return ""
}
