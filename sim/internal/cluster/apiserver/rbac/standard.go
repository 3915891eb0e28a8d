package rbac

import (
	"maps"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	read  = "get list watch"
	write = "create delete deletecollection patch update"
)

const aggregateTo = "rbac.authorization.k8s.io/aggregate-to-"

func rule(verbs, group, resources string) rbacv1.PolicyRule {
	return rbacv1.PolicyRule{Verbs: strings.Fields(verbs), APIGroups: []string{group}, Resources: strings.Fields(resources)}
}

// everyone is what any authenticated user may do.
var everyone = []rbacv1.PolicyRule{
	rule("create", "authorization.k8s.io", "selfsubjectaccessreviews selfsubjectrulesreviews"),
	rule("create", "authentication.k8s.io", "selfsubjectreviews"),
	{Verbs: []string{"get"}, NonResourceURLs: strings.Fields("/api /api/* /apis /apis/* /healthz /livez /openapi /openapi/* /readyz /version /version/")},
}

var authenticationReader = []rbacv1.PolicyRule{{
	Verbs: strings.Fields(read), APIGroups: []string{""}, Resources: []string{"configmaps"},
	ResourceNames: []string{"extension-apiserver-authentication"},
}}

// standardRoles are the ClusterRoles of a real cluster that operators are bound to. They are
// not stored, so they do not show in lists, and a stored role of the same name takes their place.
var standardRoles = map[string]*rbacv1.ClusterRole{
	"cluster-admin": {Rules: Everything()},
	"system:auth-delegator": {Rules: []rbacv1.PolicyRule{
		rule("create", "authentication.k8s.io", "tokenreviews"),
		rule("create", "authorization.k8s.io", "subjectaccessreviews"),
	}},
	"admin": aggregated("admin", "",
		rule("create", "authorization.k8s.io", "localsubjectaccessreviews"),
		rule(read+" "+write, rbacv1.GroupName, "rolebindings roles"),
	),
	"edit": aggregated("edit", "admin",
		rule(read, "", "pods/attach pods/exec pods/portforward pods/proxy secrets services/proxy"),
		rule("impersonate", "", "serviceaccounts"),
		rule("create", "", "pods/eviction serviceaccounts/token"),
		rule(write, "", "pods pods/attach pods/exec pods/portforward pods/proxy configmaps events persistentvolumeclaims "+
			"replicationcontrollers replicationcontrollers/scale secrets serviceaccounts services services/proxy"),
		rule(write, "apps", "daemonsets deployments deployments/rollback deployments/scale replicasets replicasets/scale statefulsets statefulsets/scale"),
		rule(write, "autoscaling", "horizontalpodautoscalers"),
		rule(write, "batch", "cronjobs jobs"),
		rule(write, "policy", "poddisruptionbudgets"),
		rule(write, "networking.k8s.io", "ingresses networkpolicies"),
		rule(read+" "+write, "coordination.k8s.io", "leases"),
		rule(write, "resource.k8s.io", "resourceclaims resourceclaimtemplates"),
	),
	"view": aggregated("view", "edit",
		rule(read, "", withStatus("namespaces persistentvolumeclaims pods replicationcontrollers resourcequotas services")+
			" bindings configmaps endpoints events limitranges pods/log replicationcontrollers/scale serviceaccounts"),
		rule(read, "discovery.k8s.io", "endpointslices"),
		rule(read, "apps", withStatus("daemonsets deployments replicasets statefulsets")+
			" controllerrevisions deployments/scale replicasets/scale statefulsets/scale"),
		rule(read, "autoscaling", withStatus("horizontalpodautoscalers")),
		rule(read, "batch", withStatus("cronjobs jobs")),
		rule(read, "policy", withStatus("poddisruptionbudgets")),
		rule(read, "networking.k8s.io", withStatus("ingresses")+" networkpolicies"),
		rule(read, "resource.k8s.io", withStatus("resourceclaims")+" resourceclaimtemplates"),
	),
}

func withStatus(resources string) string {
	return resources + " " + strings.ReplaceAll(resources, " ", "/status ") + "/status"
}

// aggregated returns a role that takes in those labelled for it, and is itself a part of the role partOf.
func aggregated(name, partOf string, rules ...rbacv1.PolicyRule) *rbacv1.ClusterRole {
	return &rbacv1.ClusterRole{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{aggregateTo + partOf: "true"}},
		Rules:      slices.Clip(rules),
		AggregationRule: &rbacv1.AggregationRule{
			ClusterRoleSelectors: []metav1.LabelSelector{{MatchLabels: map[string]string{aggregateTo + name: "true"}}},
		},
	}
}

// Everything returns the rules that allow all there is.
func Everything() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{rule("*", "*", "*"), {Verbs: []string{"*"}, NonResourceURLs: []string{"*"}}}
}

// StandardRoles returns the standard roles as a real cluster stores them: the rules of an aggregated one lie in a
// role of their own.
func StandardRoles() (roles []*rbacv1.ClusterRole) {
	for _, name := range slices.Sorted(maps.Keys(standardRoles)) {
		role := standardRoles[name].DeepCopy()
		role.Name = name
		if delete(role.Labels, aggregateTo); role.AggregationRule != nil {
			part := metav1.ObjectMeta{Name: "system:aggregate-to-" + name, Labels: map[string]string{aggregateTo + name: "true"}}
			roles, role.Rules = append(roles, &rbacv1.ClusterRole{ObjectMeta: part, Rules: role.Rules}), nil
		}
		roles = append(roles, role)
	}
	return roles
}
