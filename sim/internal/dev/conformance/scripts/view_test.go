package scripts

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// view lists the script's objects, one a line, without what differs between two real runs:
// times, UIDs, addresses, generated names, and the choice among equally good nodes.
func (p *performance) view() string {
	var objects []*unstructured.Unstructured
	versions := map[string]bool{}
	for _, k := range kinds {
		for _, content := range p.list(k, p.name) {
			o := &unstructured.Unstructured{Object: content}
			if name := o.GetName(); name != "kube-root-ca.crt" && (!k.clusterScoped || name == p.name || strings.HasPrefix(name, p.name+"--")) {
				objects, versions[o.GetResourceVersion()] = append(objects, o), true
			}
		}
	}
	if !maps.Equal(versions, p.viewed) {
		p.viewed, p.lastView = versions, p.listing(objects)
	}
	return p.lastView
}

func (p *performance) listing(objects []*unstructured.Unstructured) string {
	p.learnHashes(objects)
	counts := map[string]int{}
	for _, o := range objects {
		if line := p.mask(describe(o.DeepCopy())); !routine.MatchString(line) {
			counts[line]++
		}
	}
	var b strings.Builder
	for _, line := range slices.Sorted(maps.Keys(counts)) {
		if b.WriteString("  " + line); counts[line] > 1 {
			fmt.Fprintf(&b, " (%d of them)", counts[line])
		}
		b.WriteString("\n")
	}
	return b.String()
}

// routine matches the line that nearly every view would have.
var routine = regexp.MustCompile(`^Namespace .*status={phase: Active}$`)

func (p *performance) learnHashes(objects []*unstructured.Unstructured) {
	revisions := map[string]string{}
	for _, o := range objects {
		set := o.GetLabels()
		switch o.GetKind() {
		case "ReplicaSet":
			revisions[set["pod-template-hash"]] = o.GetAnnotations()["deployment.kubernetes.io/revision"]
		case "ControllerRevision":
			revisions[cmp.Or(set["controller.kubernetes.io/hash"], set["controller-revision-hash"])] = fmt.Sprint(o.Object["revision"])
		}
	}
	for _, hash := range slices.SortedFunc(maps.Keys(revisions), func(a, b string) int { return cmp.Compare(revisions[a], revisions[b]) }) {
		if hash != "" && !slices.Contains(p.hashes, hash) {
			p.hashes = append(p.hashes, hash)
		}
	}
}

var masks = []struct {
	pattern *regexp.Regexp
	with    string
}{
	{regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ`), "TIME"},
	{regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`), "UID"},
	{regexp.MustCompile(`\b\d+\.\d+\.\d+\.\d+\b`), "IP"},
	{regexp.MustCompile(`-[bcdfghjklmnpqrstvwxz2456789]{5}\b`), "-*"},
	{regexp.MustCompile(`-\d{8}\b`), "-MINUTE"},
	{regexp.MustCompile(`resourceVersion: \d+`), "resourceVersion: N"},
}

func (p *performance) mask(text string) string {
	for i, hash := range p.hashes {
		text = strings.ReplaceAll(text, hash, fmt.Sprint("HASH", i+1))
	}
	for _, m := range masks {
		text = m.pattern.ReplaceAllString(text, m.with)
	}
	return strings.ReplaceAll(text, p.name, "$NS")
}

// shown names the fields, beside metadata and status, that actors set.
var shown = map[string][]string{
	"Namespace":             {"spec.finalizers"},
	"Node":                  {"spec.taints"},
	"Pod":                   {"spec.hostname", "spec.subdomain"},
	"ReplicaSet":            {"spec.replicas", "spec.minReadySeconds", "spec.selector"},
	"ControllerRevision":    {"revision"},
	"Endpoints":             {"subsets"},
	"EndpointSlice":         {"addressType", "ports", "endpoints"},
	"PersistentVolumeClaim": {"spec.volumeName", "spec.storageClassName"},
	"PersistentVolume":      {"spec.claimRef"},
	"ClusterRole":           {"rules"},
}

func describe(o *unstructured.Unstructured) string {
	line := o.GetKind() + " " + o.GetName()
	add := func(name string, value any) {
		if text := render(value); text != "" && text != "{}" && text != "[]" {
			line += " " + name + "=" + text
		}
	}
	metadata, _ := o.Object["metadata"].(map[string]any)
	if o.GetDeletionTimestamp() != nil {
		line += " deleting"
	}
	var owners []any
	for _, ref := range o.GetOwnerReferences() {
		owners = append(owners, fmt.Sprintf("%s/%s/%s%s%s", ref.APIVersion, ref.Kind, ref.Name, mark(ref.Controller, " controller"), mark(ref.BlockOwnerDeletion, " blocked")))
	}
	add("owners", owners)
	add("finalizers", metadata["finalizers"])
	unstructured.RemoveNestedField(metadata, "annotations", "endpoints.kubernetes.io/last-change-trigger-time")
	switch o.GetKind() {
	case "Node":
		delete(metadata, "labels")
		delete(metadata, "annotations")
		delete(o.Object, "status")
	case "Pod":
		add("on", placeOf(o))
		reducePod(o, add)
	case "ReplicaSet":
		// The number of steps in a rollout depends on how its pods' events fall.
		if observed, _, _ := unstructured.NestedInt64(o.Object, "status", "observedGeneration"); observed == o.GetGeneration() {
			_ = unstructured.SetNestedField(o.Object, "latest", "status", "observedGeneration")
		}
	case "Endpoints", "EndpointSlice":
		erase(o.Object, "nodeName")
	}
	add("labels", metadata["labels"])
	add("annotations", metadata["annotations"])
	for _, path := range shown[o.GetKind()] {
		value, _, _ := unstructured.NestedFieldNoCopy(o.Object, strings.Split(path, ".")...)
		add(path, value)
	}
	add("status", o.Object["status"])
	return line
}

func mark(flag *bool, text string) string {
	if flag != nil && *flag {
		return text
	}
	return ""
}

// placeOf names the node only where the script leaves no choice, and says so with a label.
func placeOf(pod *unstructured.Unstructured) string {
	node, _, _ := unstructured.NestedString(pod.Object, "spec", "nodeName")
	if set := pod.GetLabels(); node != "" && set["show"] != "node" && set["pod-template-generation"] == "" {
		return "a-node"
	}
	return node
}

// reducePod keeps of the status what the control plane writes or goes by. The rest is the
// kubelet's, and the real side has none.
func reducePod(pod *unstructured.Unstructured, add func(string, any)) {
	items := func(path ...string) (list []map[string]any) {
		values, _, _ := unstructured.NestedSlice(pod.Object, path...)
		for _, value := range values {
			list = append(list, value.(map[string]any))
		}
		return list
	}
	for _, c := range items("spec", "containers") {
		add("image", c["image"])
		add("env", c["env"])
	}
	for _, v := range items("spec", "volumes") {
		add("claim", v["persistentVolumeClaim"])
	}
	if pod.GetLabels()["pod-template-generation"] != "" {
		var tolerated []any
		for _, t := range items("spec", "tolerations") {
			tolerated = append(tolerated, strings.TrimPrefix(fmt.Sprint(t["key"]), "node.kubernetes.io/"))
		}
		add("tolerates", tolerated)
	}
	phase, _, _ := unstructured.NestedString(pod.Object, "status", "phase")
	status := map[string]any{"phase": phase}
	for _, c := range items("status", "conditions") {
		switch kind := c["type"].(string); {
		case kind == "Ready":
			status[kind] = c["status"]
		case kind == "DisruptionTarget", kind == "PodScheduled" && c["status"] != "True":
			status[kind] = fmt.Sprint(c["status"], ", ", c["reason"], ", ", c["message"])
		}
	}
	pod.Object["status"] = status
}

func erase(value any, field string) {
	switch v := value.(type) {
	case map[string]any:
		delete(v, field)
		for _, child := range v {
			erase(child, field)
		}
	case []any:
		for _, child := range v {
			erase(child, field)
		}
	}
}

// render writes a value on one line. No order of a list that actors write carries meaning.
func render(value any) string {
	var parts []string
	switch v := value.(type) {
	case nil:
		return ""
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			if v[key] != nil {
				parts = append(parts, key+": "+render(v[key]))
			}
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case []any:
		for _, item := range v {
			text := render(item)
			for _, m := range masks {
				text = m.pattern.ReplaceAllString(text, m.with)
			}
			parts = append(parts, text)
		}
		slices.Sort(parts)
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return fmt.Sprint(value)
}
