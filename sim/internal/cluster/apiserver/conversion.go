package apiserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

const conversionSeconds = 30

func conversionURL(config *apiextensionsv1.WebhookClientConfig) string {
	return webhookURL(registrationv1.WebhookClientConfig{URL: config.URL, Service: (*registrationv1.ServiceReference)(config.Service)})
}

// convertByWebhook has a CRD's webhook convert objects, and returns fresh copies.
func (s *Server) convertByWebhook(ctx context.Context, from, to *resource, bodies []map[string]any) ([]map[string]any, error) {
	if len(bodies) == 1 && len(bodies[0]) <= 3 && len(content.Map(bodies[0], "metadata")) == 0 {
		// The empty object that a new one is compared with is not sent to the webhook.
		return []map[string]any{content.CloneMap(to.empty())}, nil
	}
	config := to.definition.spec.Conversion.Webhook
	const unserved = "the conversion webhook of %s, which nothing serves,"
	if s.options.Webhook == nil || config == nil || config.ClientConfig == nil {
		return nil, s.unsupported(unserved, to.home)
	}
	objects := make([]any, len(bodies))
	for i, body := range bodies {
		objects[i] = body
	}
	call := webhookCall{
		url:     conversionURL(config.ClientConfig),
		seconds: conversionSeconds, review: reviewKind(definitionKind.Group, "ConversionReview", config.ConversionReviewVersions),
		request: map[string]any{"desiredAPIVersion": to.apiVersion, "objects": objects},
	}
	var reply apiextensionsv1.ConversionReview
	uid, err := s.call(ctx, call, &reply)
	switch r := reply.Response; {
	case err == errAbsent:
		return nil, s.unsupported(unserved, to.home)
	case err != nil:
	case r == nil:
		err = errors.New("no response provided")
	case call.review.Version == "v1" && string(r.UID) != uid:
		err = fmt.Errorf("expected response.uid=%q, got %q", uid, r.UID)
	case r.Result.Status != metav1.StatusSuccess:
		err = errors.New(cmp.Or(r.Result.Message, fmt.Sprintf("response.result.status was '%s', not 'Success'", r.Result.Status)))
	case len(r.ConvertedObjects) != len(bodies):
		return nil, fmt.Errorf("conversion webhook for %v returned %d objects, expected %d", from.gvk, len(r.ConvertedObjects), len(bodies))
	}
	if err != nil {
		return nil, fmt.Errorf("conversion webhook for %v failed: %w", from.gvk, err)
	}
	out := make([]map[string]any, len(bodies))
	for i, raw := range reply.Response.ConvertedObjects {
		out[i], _ = content.ParseMap(raw.Raw)
		if err := to.keepMetadata(out[i], bodies[i]); err != nil {
			return nil, fmt.Errorf("conversion webhook for %v returned invalid object: %w", from.gvk, err)
		}
	}
	return out, nil
}

// keepMetadata gives a converted object its original's metadata: a webhook may change only labels and annotations.
func (r *resource) keepMetadata(converted, original map[string]any) error {
	if found := content.String(converted, "apiVersion"); found != r.apiVersion {
		return fmt.Errorf("invalid groupVersion (expected %s, received %s)", r.apiVersion, found)
	}
	for _, same := range [][]string{{"kind", "kind"}, {"name", "metadata", "name"}, {"namespace", "metadata", "namespace"}, {"UID", "metadata", "uid"}} {
		if was, is := content.String(original, same[1:]...), content.String(converted, same[1:]...); was != is {
			return fmt.Errorf("must have the same %s: %s != %s", same[0], was, is)
		}
	}
	editable := map[string]any{"labels": content.Get(converted, "metadata", "labels"), "annotations": content.Get(converted, "metadata", "annotations")}
	var meta metav1.ObjectMeta
	if !content.ToTyped(editable, &meta) {
		return errors.New("labels and annotations must be maps of strings")
	}
	errs := append(metavalidation.ValidateLabels(meta.Labels, metadataPath.Child("labels")),
		apivalidation.ValidateAnnotations(meta.Annotations, metadataPath.Child("annotations"))...)
	kept := content.Map(editableCopy(map[string]any{"metadata": original["metadata"]}, nil), "metadata")
	editable = content.FromTyped(&meta, nil)
	converted["metadata"] = content.With(content.With(kept, editable["labels"], "labels"), editable["annotations"], "annotations")
	return inFixedOrder(errs).ToAggregate()
}
