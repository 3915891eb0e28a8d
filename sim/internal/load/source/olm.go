package source

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/base/spelling"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// The values of [Changes.OLM].
const (
	// OLMInstall replaces each ClusterServiceVersion with what OLM makes of it.
	OLMInstall = "install"
	// OLMExamples gives only the objects in the ClusterServiceVersions' alm-examples.
	OLMExamples = "examples"
)

// CSVKind is the kind that describes an operator to OLM.
const CSVKind = "ClusterServiceVersion"

func expandOLM(objects []manifest.Object, mode, namespace string) ([]manifest.Object, error) {
	if mode == "" {
		return objects, nil
	}
	if mode != OLMInstall && mode != OLMExamples {
		return nil, spelling.Unknown("value of olm", mode, []string{OLMInstall, OLMExamples})
	}
	var csvs, others []manifest.Object
	for _, o := range objects {
		if o.GetKind() == CSVKind {
			csvs = append(csvs, o)
		} else if mode == OLMInstall {
			others = append(others, o)
		}
	}
	if len(csvs) == 0 {
		return nil, fmt.Errorf("olm needs a %s among the files", CSVKind)
	}
	for _, csv := range csvs {
		if mode == OLMInstall {
			others = install(csv, cmp.Or(namespace, "default"), others)
			continue
		}
		examples, err := manifest.Parse("alm-examples", []byte(csv.GetAnnotations()["alm-examples"]))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", csv.Place(), err)
		}
		for _, example := range examples {
			others = append(others, with(csv, example.Object))
		}
	}
	return others, nil
}

// An installer does for one ClusterServiceVersion what OLM does.
type installer struct {
	csv       manifest.Object
	namespace string
	// everywhere is set if the operator can watch all namespaces. Otherwise it watches its own.
	everywhere bool
	objects    []manifest.Object
}

func install(csv manifest.Object, namespace string, bundle []manifest.Object) []manifest.Object {
	in := installer{csv: with(csv, content.CloneMap(csv.Object)), namespace: namespace, objects: bundle}
	in.everywhere = slices.ContainsFunc(content.Maps(csv.Object, "spec", "installModes"), func(mode map[string]any) bool {
		return mode["type"] == "AllNamespaces" && mode["supported"] == true
	})
	strategy := content.Map(in.csv.Object, "spec", "install", "spec")
	for i, p := range content.Maps(strategy, "permissions") {
		if in.grant("Role", fmt.Sprint(csv.GetName(), "-", i), p); in.everywhere {
			in.grant("ClusterRole", fmt.Sprint(csv.GetName(), "-", i), p)
		}
	}
	for i, p := range content.Maps(strategy, "clusterPermissions") {
		in.grant("ClusterRole", fmt.Sprint(csv.GetName(), "-cluster-", i), p)
	}
	for _, d := range content.Maps(strategy, "deployments") {
		in.deploy(d)
	}
	return in.objects
}

// add makes an object, unless the bundle has brought it.
func (in *installer) add(apiVersion, kind, name string, fields map[string]any) {
	if slices.ContainsFunc(in.objects, func(o manifest.Object) bool { return o.GetKind() == kind && o.GetName() == name }) {
		return
	}
	o := with(in.csv, fields)
	o.SetAPIVersion(apiVersion)
	o.SetKind(kind)
	o.SetName(name)
	if !strings.HasPrefix(kind, "Cluster") && !strings.HasSuffix(kind, "WebhookConfiguration") {
		o.SetNamespace(in.namespace)
	}
	in.objects = append(in.objects, o)
}

func (in *installer) grant(kind, name string, permission map[string]any) {
	const group = "rbac.authorization.k8s.io"
	account := content.String(permission, "serviceAccountName")
	in.add("v1", "ServiceAccount", account, map[string]any{})
	in.add(group+"/v1", kind, name, map[string]any{"rules": permission["rules"]})
	in.add(group+"/v1", kind+"Binding", name, map[string]any{
		"roleRef":  map[string]any{"apiGroup": group, "kind": kind, "name": name},
		"subjects": []any{map[string]any{"kind": "ServiceAccount", "name": account, "namespace": in.namespace}},
	})
}

func (in *installer) deploy(deployment map[string]any) {
	name, spec := content.String(deployment, "name"), content.Map(deployment, "spec")
	annotations := map[string]any{}
	maps.Copy(annotations, content.Map(spec, "template", "metadata", "annotations"))
	annotations["olm.operatorNamespace"], annotations["olm.targetNamespaces"] = in.namespace, in.namespace
	if in.everywhere {
		annotations["olm.targetNamespaces"] = ""
	}
	spec = content.With(spec, annotations, "template", "metadata", "annotations")

	var ports []any
	service := strings.ReplaceAll(name, ".", "-") + "-service"
	for _, hook := range content.Maps(in.csv.Object, "spec", "webhookdefinitions") {
		if hook["deploymentName"] != name {
			continue
		}
		content.SetDefault(hook, "containerPort", int64(443))
		content.SetDefault(hook, "targetPort", hook["containerPort"])
		port := map[string]any{"name": fmt.Sprint(hook["containerPort"]), "port": hook["containerPort"], "targetPort": hook["targetPort"]}
		if !slices.ContainsFunc(ports, func(other any) bool { return content.Equal(other, port) }) {
			ports = append(ports, port)
		}
		in.register(hook, service)
	}
	if pod := content.Map(spec, "template", "spec"); len(ports) > 0 && pod != nil {
		in.add("v1", "Service", service, map[string]any{"spec": map[string]any{"ports": ports, "selector": content.Get(spec, "selector", "matchLabels")}})
		mountCertificate(pod, "webhook-cert", service+"-cert", "/tmp/k8s-webhook-server/serving-certs", "tls")
		mountCertificate(pod, "apiservice-cert", service+"-cert", "/apiserver.local.config/certificates", "apiserver")
	}
	metadata := map[string]any{}
	if labels := content.Map(deployment, "label"); labels != nil {
		metadata["labels"] = labels
	}
	in.add("apps/v1", "Deployment", name, map[string]any{"metadata": metadata, "spec": spec})
}

// register has the API server call a webhook.
func (in *installer) register(definition map[string]any, service string) {
	target := map[string]any{"namespace": in.namespace, "name": service, "port": definition["containerPort"]}
	if path := definition["webhookPath"]; path != nil {
		target["path"] = path
	}
	clientConfig := map[string]any{"service": target}
	if definition["type"] == "ConversionWebhook" {
		conversion := map[string]any{"strategy": "Webhook", "webhook": map[string]any{
			"clientConfig": clientConfig, "conversionReviewVersions": definition["admissionReviewVersions"]}}
		for i, o := range in.objects {
			if !o.Defines().Empty() && slices.Contains(content.List(definition, "conversionCRDs"), any(o.GetName())) {
				in.objects[i] = with(o, content.With(o.Object, conversion, "spec", "conversion"))
			}
		}
		return
	}
	name := content.String(definition, "generateName")
	hook := map[string]any{"name": name, "clientConfig": clientConfig}
	for _, field := range []string{"admissionReviewVersions", "failurePolicy", "matchPolicy", "objectSelector", "reinvocationPolicy", "rules", "sideEffects", "timeoutSeconds"} {
		if definition[field] != nil {
			hook[field] = definition[field]
		}
	}
	if !in.everywhere {
		hook["namespaceSelector"] = map[string]any{"matchLabels": map[string]any{"kubernetes.io/metadata.name": in.namespace}}
	}
	kind := strings.TrimSuffix(content.String(definition, "type"), "AdmissionWebhook") + "WebhookConfiguration"
	in.add("admissionregistration.k8s.io/v1", kind, name, map[string]any{"webhooks": []any{hook}})
}

// mountCertificate gives each container the files NAME.crt and NAME.key in folder, in place of what it mounts there.
func mountCertificate(pod map[string]any, volume, secret, folder, name string) {
	without := func(items []any, field, value string) []any {
		return slices.DeleteFunc(items, func(item any) bool { fields, _ := item.(map[string]any); return fields[field] == value })
	}
	pod["volumes"] = append(without(content.List(pod, "volumes"), "name", volume), map[string]any{
		"name": volume, "secret": map[string]any{"secretName": secret, "items": []any{
			map[string]any{"key": "tls.crt", "path": name + ".crt"}, map[string]any{"key": "tls.key", "path": name + ".key"}}}})
	for _, container := range content.Maps(pod, "containers") {
		container["volumeMounts"] = append(without(content.List(container, "volumeMounts"), "mountPath", folder),
			map[string]any{"name": volume, "mountPath": folder})
	}
}
