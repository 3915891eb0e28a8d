package apiserver

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	admissionv1 "k8s.io/api/admission/v1"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/builtin"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/expression"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

var (
	mutatingKind      = registrationKind("MutatingWebhookConfiguration")
	validatingKind    = registrationKind("ValidatingWebhookConfiguration")
	policyBindingKind = registrationKind("ValidatingAdmissionPolicyBinding")
)

// A hook is a webhook of either sort: a validating one has a subset of the fields.
type hook = registrationv1.MutatingWebhook

// hasWebhooks reports whether any webhook or policy is configured.
func (s *Server) hasWebhooks() bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.reading(mutatingKind).Len()+s.reading(validatingKind).Len()+s.reading(policyBindingKind).Len() > 0
}

// mutateByWebhooks calls the mutating webhooks in order, and once more those that ask to see later changes. d is nil on a delete.
func (q *request) mutateByWebhooks(d *draft, live *store.Object) (*draft, error) {
	var hooks []*hook
	for _, o := range q.server.List(mutatingKind, "") {
		for i := range o.Typed().(*registrationv1.MutatingWebhookConfiguration).Webhooks {
			hooks = append(hooks, &o.Typed().(*registrationv1.MutatingWebhookConfiguration).Webhooks[i])
		}
	}
	if len(hooks) == 0 || q.exempt() {
		return d, nil
	}
	a := attempt{request: q, form: q.form}
	if live != nil {
		a.old = live.Content
	}
	if d != nil {
		a.next = d.content()
	}
	saw := map[*hook]map[string]any{}
	for round := range 2 {
		changed := false
		for _, h := range hooks {
			again := ptr.Deref(h.ReinvocationPolicy, "") == registrationv1.IfNeededReinvocationPolicy
			if round > 0 && (!again || saw[h] == nil || content.Equal(saw[h], a.next)) {
				continue
			}
			patched, called, err := a.mutateBy(h)
			if err != nil {
				return nil, err
			}
			if patched != nil {
				d, changed = patched, true
				d.meet(live)
				a.next = d.content()
			}
			if called {
				saw[h] = a.next
			}
		}
		if !changed || round > 0 {
			break
		}
		// The plugins run again too, so that an injected container gets its token.
		if err := q.mutateByPlugins(d, live); err != nil {
			return nil, err
		}
		a.next = d.content()
	}
	return d, nil
}

// mutateBy returns the object as a webhook patched it, or nil if it did not.
func (a attempt) mutateBy(h *hook) (patched *draft, called bool, err error) {
	seen, response, err := a.ask(h, true)
	if err != nil || response == nil || len(response.Patch) == 0 {
		return nil, response != nil, err
	}
	patch, err := jsonpatch.DecodePatch(response.Patch)
	switch {
	case err != nil:
		return nil, true, failure(h, fmt.Errorf("received undecodable patch in webhook response: %w", err))
	case len(patch) == 0:
		return nil, true, nil
	case a.next == nil:
		return nil, true, apierrors.NewInternalError(fmt.Errorf("admission webhook %q attempted to modify the object, which is not supported for this operation", h.Name))
	}
	data, err := patch.Apply(content.Marshal(seen.next))
	if err != nil {
		return nil, true, apierrors.NewInternalError(err)
	}
	result := seen.form.fromJSON(data)
	if result.err == nil && seen.form != a.form {
		result.meet(nil)
		seen.next, seen.old = result.content(), nil
		if seen, err = seen.in(a.resource); err != nil {
			return nil, true, err
		}
		result = a.form.fromContent(seen.next, nil)
	}
	if result.err != nil {
		return nil, true, apierrors.NewInternalError(result.err)
	}
	return result.draft, true, a.place(result.meta)
}

// validateByWebhooks asks the policies, and then every validating webhook. The first refusal counts.
func (q *request) validateByWebhooks(next, old *store.Object) (refusal error) {
	a := attempt{request: q, form: q.form}
	for i, o := range []*store.Object{next, old} {
		o, err := q.inForm(o)
		if err != nil {
			return err
		}
		if o != nil {
			*[]*map[string]any{&a.next, &a.old}[i] = o.Content
			a.form = q.form.inVersion(o.GroupVersion())
		}
	}
	if err := a.checkPolicies(); err != nil || q.exempt() {
		return err
	}
	for _, o := range q.server.List(validatingKind, "") {
		for _, v := range o.Typed().(*registrationv1.ValidatingWebhookConfiguration).Webhooks {
			_, _, err := a.ask(new(builtin.AsMutating(&v)), false)
			refusal = cmp.Or(refusal, err)
		}
	}
	return refusal
}

// failure applies a webhook's failure policy.
func failure(h *hook, cause error) error {
	if ptr.Deref(h.FailurePolicy, registrationv1.Fail) == registrationv1.Ignore {
		return nil
	}
	return apierrors.NewInternalError(fmt.Errorf("failed calling webhook %q: %w", h.Name, cause))
}

// ask calls a webhook if it applies, and returns what it was shown and its consent. The response is nil if there is none.
func (a attempt) ask(h *hook, mayPatch bool) (seen attempt, response *admissionv1.AdmissionResponse, err error) {
	r := a.version(h.Rules, h.MatchPolicy)
	if r == nil {
		return a, nil, nil
	}
	if selected, err := a.selected(h.NamespaceSelector, h.ObjectSelector); !selected || err != nil {
		return a, nil, err
	}
	if a, err = a.in(r); err != nil {
		return a, nil, err
	}
	question := a.describe(r)
	if len(h.MatchConditions) > 0 {
		attributes, err := a.attributes()
		if err != nil {
			return a, nil, err
		}
		result := expression.Conditions(h.MatchConditions, h.FailurePolicy).Matcher.Match(a.ctx, attributes, nil, a.server.authorizer())
		if result.Error != nil {
			err = apierrors.NewForbidden(a.resource.groupResource(), attributes.GetName(), result.Error)
		}
		if !result.Matches {
			return a, nil, err
		}
	}
	if effects := ptr.Deref(h.SideEffects, ""); a.DryRun && effects != registrationv1.SideEffectClassNone && effects != registrationv1.SideEffectClassNoneOnDryRun {
		return a, nil, badRequest("admission webhook %q does not support dry run", h.Name)
	}
	if a.server.options.Webhook == nil {
		if a.server.isAbsent(webhookURL(h.ClientConfig)) {
			return a, nil, nil
		}
		return a, nil, a.server.unsupported("the admission webhook %s, which nothing serves,", h.Name)
	}
	var reply admissionv1.AdmissionReview
	call := webhookCall{
		url: webhookURL(h.ClientConfig), seconds: ptr.Deref(h.TimeoutSeconds, 10),
		review: reviewKind("admission.k8s.io", "AdmissionReview", h.AdmissionReviewVersions), request: question,
	}
	uid, err := a.server.call(a.ctx, call, &reply)
	if err == errAbsent {
		return a, nil, nil
	}
	if err != nil {
		return a, nil, failure(h, fmt.Errorf("failed to call webhook: %w", err))
	}
	if err := checkReply(call, uid, &reply, mayPatch); err != nil {
		return a, nil, failure(h, fmt.Errorf("received invalid webhook response: %w", err))
	}
	if a.warn(reply.Response.Warnings...); !reply.Response.Allowed {
		return a, nil, denial(h.Name, ptr.Deref(reply.Response.Result, metav1.Status{}))
	}
	return a, reply.Response, nil
}

func checkReply(call webhookCall, uid string, reply *admissionv1.AdmissionReview, mayPatch bool) error {
	r := reply.Response
	switch {
	case r == nil:
		return errors.New("webhook response was absent")
	case call.review.Version != "v1":
	case string(r.UID) != uid:
		return fmt.Errorf("expected response.uid=%q, got %q", uid, r.UID)
	case reply.GroupVersionKind() != call.review:
		return fmt.Errorf("expected webhook response of %v, got %v", call.review, reply.GroupVersionKind())
	case len(r.Patch) > 0 && !mayPatch:
		return errors.New("validating webhook may not return response.patch")
	case len(r.Patch) > 0 && r.PatchType == nil:
		return errors.New("webhook returned response.patch but not response.patchType")
	case len(r.Patch) == 0 && r.PatchType != nil:
		return errors.New("webhook returned response.patchType but not response.patch")
	}
	return nil
}

func denial(name string, status metav1.Status) error {
	why := " without explanation"
	if text := cmp.Or(status.Message, string(status.Reason)); text != "" {
		why = ": " + text
	}
	status.Code, status.Status = max(status.Code, http.StatusBadRequest), metav1.StatusFailure
	status.Message = fmt.Sprintf("admission webhook %q denied the request%s", name, why)
	return &apierrors.StatusError{ErrStatus: status}
}
