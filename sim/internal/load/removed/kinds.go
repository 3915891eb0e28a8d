package removed

import (
	"cmp"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

func workloadUp(object map[string]any) error {
	if spec := content.Map(object, "spec"); spec != nil {
		delete(spec, "templateGeneration")
		content.SetDefault(spec, "selector", map[string]any{"matchLabels": content.Get(spec, "template", "metadata", "labels")})
	}
	return nil
}

// webhooksUp writes out the old version's defaults.
func webhooksUp(object map[string]any) error {
	for _, hook := range content.Maps(object, "webhooks") {
		content.SetDefault(hook, "admissionReviewVersions", []any{"v1beta1"})
		content.SetDefault(hook, "failurePolicy", "Ignore")
		content.SetDefault(hook, "matchPolicy", "Exact")
		content.SetDefault(hook, "timeoutSeconds", int64(30))
		if hook["sideEffects"] != "None" {
			hook["sideEffects"] = "NoneOnDryRun"
		}
		dropBlankCABundle(content.Map(hook, "clientConfig"))
	}
	return nil
}

// dropBlankCABundle removes the newline that kubebuilder once wrote in place of a certificate.
func dropBlankCABundle(clientConfig map[string]any) {
	if clientConfig["caBundle"] == "Cg==" {
		delete(clientConfig, "caBundle")
	}
}

func ingressUp(object map[string]any) error {
	rename(content.Map(object, "spec"), "backend", "defaultBackend")
	for _, path := range ingressPaths(object) {
		content.SetDefault(path, "pathType", "ImplementationSpecific")
	}
	for _, backend := range ingressBackends(object) {
		port := "number"
		if _, named := backend["servicePort"].(string); named {
			port = "name"
		}
		if name := backend["serviceName"]; name != nil {
			backend["service"] = map[string]any{"name": name, "port": map[string]any{port: backend["servicePort"]}}
		}
		delete(backend, "serviceName")
		delete(backend, "servicePort")
	}
	return nil
}

func ingressDown(object map[string]any) error {
	for _, backend := range ingressBackends(object) {
		if service := content.Map(backend, "service"); service != nil {
			backend["serviceName"], backend["servicePort"] = service["name"], cmp.Or(content.Get(service, "port", "name"), content.Get(service, "port", "number"))
			delete(backend, "service")
		}
	}
	rename(content.Map(object, "spec"), "defaultBackend", "backend")
	return nil
}

func ingressPaths(ingress map[string]any) (paths []map[string]any) {
	for _, rule := range content.Maps(ingress, "spec", "rules") {
		paths = append(paths, content.Maps(rule, "http", "paths")...)
	}
	return paths
}

func ingressBackends(ingress map[string]any) []map[string]any {
	backends := []map[string]any{content.Map(ingress, "spec", "defaultBackend")}
	for _, path := range ingressPaths(ingress) {
		backends = append(backends, content.Map(path, "backend"))
	}
	return backends
}

func rename(fields map[string]any, from, to string) {
	if value := fields[from]; value != nil {
		fields[to] = value
		delete(fields, from)
	}
}
