package explore

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/trace"
)

// An install is the objects that deploy a script's own programs. To edit or delete one
// would break the operator, not test it. The refs have no cluster and no group.
type install map[trace.Ref]bool

func (in install) has(kind, namespace, name string) bool {
	return in[trace.Ref{Kind: kind, Namespace: namespace, Name: name}]
}

// installOf follows the service account of each process: to its namespace, the workloads that
// run under it, the Secrets and ConfigMaps that those name and the Services in front of them,
// and to the RBAC and webhook
// configurations that are applied together with it.
func installOf(s *script.Script) install {
	in := install{}
	for i, step := range s.Steps {
		start, _ := step.Action.(script.Start)
		if start.ServiceAccount == "" {
			continue
		}
		namespace, account, qualified := strings.Cut(start.ServiceAccount, "/")
		if !qualified {
			namespace, account = "default", namespace
		}
		in[trace.Ref{Kind: "Namespace", Name: namespace}] = true
		for _, earlier := range s.Steps[:i] {
			if apply, ok := earlier.Action.(script.Apply); ok {
				in.add(apply, namespace, account)
			}
		}
	}
	return in
}

func (in install) add(apply script.Apply, namespace, account string) {
	home := func(o manifest.Object) string { return cmp.Or(o.GetNamespace(), apply.Namespace, "default") }
	var pods []labels.Set
	var specs []byte
	together := false
	for _, o := range apply.Objects {
		runsAs, _, _ := unstructured.NestedString(o.Object, "spec", "template", "spec", "serviceAccountName")
		if home(o) == namespace && (runsAs == account || o.GetKind() == "ServiceAccount" && o.GetName() == account) {
			in[trace.Ref{Kind: o.GetKind(), Namespace: namespace, Name: o.GetName()}], together = true, true
			podLabels, _, _ := unstructured.NestedStringMap(o.Object, "spec", "template", "metadata", "labels")
			pods, specs = append(pods, podLabels), append(specs, content.Marshal(content.Get(o.Object, "spec", "template", "spec"))...)
		}
	}
	if !together {
		return
	}
	for _, o := range apply.Objects {
		ref := trace.Ref{Kind: o.GetKind(), Namespace: home(o), Name: o.GetName()}
		switch o.GetKind() {
		case "ClusterRole", "ClusterRoleBinding", "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration":
			ref.Namespace = ""
			in[ref] = true
		case "Role", "RoleBinding":
			in[ref] = true
		case "Secret", "ConfigMap":
			// A flag names one after an equals sign.
			in[ref] = in[ref] || ref.Namespace == namespace && regexp.MustCompile(`["=]`+regexp.QuoteMeta(ref.Name)+`"`).Match(specs)
		case "Service":
			selector, _, _ := unstructured.NestedStringMap(o.Object, "spec", "selector")
			in[ref] = in[ref] || ref.Namespace == namespace && len(selector) > 0 &&
				slices.ContainsFunc(pods, func(pod labels.Set) bool { return labels.SelectorFromSet(selector).Matches(pod) })
		}
	}
}
