package apiserver

import (
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// apiServiceStrategy is that of APIService, whose Go type is in a library that nothing else needs.
type apiServiceStrategy struct{ customStrategy }

func (s apiServiceStrategy) prepare(q *request, d *draft, old *store.Object) {
	if service := content.Map(d.body, "spec", "service"); service != nil && service["port"] == nil {
		d.body = content.With(d.body, int64(443), "spec", "service", "port")
	}
	for name, zero := range map[string]any{"caBundle": "", "insecureSkipTLSVerify": false, "group": "", "version": ""} {
		if content.Get(d.body, "spec", name) == zero {
			d.body = content.With(d.body, nil, "spec", name)
		}
	}
	s.customStrategy.prepare(q, d, old)
	if d.meta.Generation = 0; old != nil {
		return
	}
	if d.body["status"] = map[string]any{}; content.Map(d.body, "spec", "service") == nil {
		d.body["status"] = map[string]any{"conditions": []any{map[string]any{
			"type": "Available", "status": "True", "reason": "Local", "message": "Local APIServices are always available",
			"lastTransitionTime": now().UTC().Format(time.RFC3339),
		}}}
	}
}

func (apiServiceStrategy) validate(q *request, next, _ *store.Object, errs field.ErrorList) field.ErrorList {
	if q.Subresource != "" {
		return errs
	}
	spec, at := content.Map(next.Content, "spec"), field.NewPath("spec")
	refuse := func(path *field.Path, value any, problems ...string) {
		for _, problem := range problems {
			errs = append(errs, field.Invalid(path, value, problem))
		}
	}
	group, version := content.String(spec, "group"), content.String(spec, "version")
	if name := version + "." + group; next.Name != name {
		refuse(metadataPath.Child("name"), next.Name, fmt.Sprintf("must be `spec.version+\".\"+spec.group`: %q", name))
	}
	if group != "" {
		refuse(at.Child("group"), group, validation.IsDNS1123Subdomain(group)...)
	} else if version != "v1" {
		errs = append(errs, field.Required(at.Child("group"), "only v1 may have an empty group and it better be legacy kube"))
	}
	refuse(at.Child("version"), version, validation.IsDNS1035Label(version)...)
	bound := func(name string, limit int64) {
		if n, _ := spec[name].(int64); n <= 0 || n > limit {
			refuse(at.Child(name), n, fmt.Sprint("must be positive and less than ", limit))
		}
	}
	bound("groupPriorityMinimum", 20000)
	bound("versionPriority", 1000)
	service, bundle, insecure := content.Map(spec, "service"), content.String(spec, "caBundle"), spec["insecureSkipTLSVerify"] == true
	if service == nil {
		if bundle != "" {
			refuse(at.Child("caBundle"), fmt.Sprint(len(strings.TrimRight(bundle, "="))*3/4, " bytes"), "local APIServices may not have a caBundle")
		}
		if insecure {
			refuse(at.Child("insecureSkipTLSVerify"), true, "local APIServices may not have insecureSkipTLSVerify")
		}
		return errs
	}
	for _, name := range []string{"namespace", "name"} {
		if content.String(service, name) == "" {
			errs = append(errs, field.Required(at.Child("service", name), ""))
		}
	}
	port, _ := service["port"].(int64)
	if problems := validation.IsValidPortNum(int(port)); len(problems) > 0 {
		refuse(at.Child("service", "port"), port, "port is not valid: "+strings.Join(problems, ", "))
	}
	if insecure && bundle != "" {
		refuse(at.Child("insecureSkipTLSVerify"), true, "may not be true if caBundle is present")
	}
	return errs
}
