package scripts

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/yaml"
)

type script struct {
	topic, name string
	commands    []string
	// recorded is the transcript of the real programs.
	recorded string
}

// sections splits a file at its "=== NAME" lines.
func sections(text string) (names []string, bodies map[string]string) {
	bodies = map[string]string{}
	for _, section := range strings.Split("\n"+text, "\n=== ")[1:] {
		name, body, _ := strings.Cut(section, "\n")
		names, bodies[name] = append(names, name), strings.TrimSpace(body)+"\n"
	}
	return names, bodies
}

func loadScripts(t *testing.T) (all []*script) {
	files, _ := filepath.Glob("testdata/*.scripts")
	for _, file := range files {
		topic := strings.TrimSuffix(filepath.Base(file), ".scripts")
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		transcript, _ := os.ReadFile(recordPath(topic)) // absent before the first recording
		names, bodies := sections(string(text))
		_, recorded := sections(string(transcript))
		for _, name := range names {
			s := &script{topic: topic, name: name, recorded: recorded[name]}
			for line := range strings.Lines(bodies[name]) {
				if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "#") {
					s.commands = append(s.commands, line)
				}
			}
			all = append(all, s)
		}
	}
	return all
}

func recordPath(topic string) string { return "testdata/" + topic + ".real" }

// A stage is a cluster that a script can be played on.
type stage struct {
	client dynamic.Interface
	// list gives the objects of a kind: those in a namespace, or all if it is cluster-scoped.
	list func(k kind, namespace string) []map[string]any
	// settle returns what view shows once atLeast has passed and the cluster is at rest.
	// expected says whether a view is the recorded one.
	settle func(atLeast time.Duration, view func() string, expected func(string) bool) string
}

// A performance is one script on one stage.
type performance struct {
	stage
	*script
	transcript strings.Builder
	// hashes lists the template hashes in the order of their revisions.
	hashes []string
	// viewed holds the resourceVersions behind lastView, which spares the polling most of its work.
	viewed   map[string]bool
	lastView string
}

func (s *script) play(on stage) (string, error) {
	p := &performance{stage: on, script: s}
	if err := p.request("create", kinds["Namespace"], s.name, ""); err != nil {
		return "", err
	}
	// No pod is admitted until the namespace has its ServiceAccount.
	on.settle(0, func() string { return fmt.Sprint(len(on.list(kinds["ServiceAccount"], s.name))) }, func(n string) bool { return n == "1" })
	for _, command := range s.commands {
		fmt.Fprintln(&p.transcript, command)
		if err := p.run(strings.ReplaceAll(command, "$NS", s.name)); err != nil {
			return "", fmt.Errorf("%s: %w", command, err)
		}
		if *record == "" && !strings.HasPrefix(s.recorded, p.transcript.String()) {
			break // each later step would wait long for a view that cannot come
		}
	}
	return p.transcript.String(), nil
}

func (p *performance) run(command string) error {
	words := append(strings.SplitN(command, " ", 4), "", "", "")
	if words[0] == "settle" {
		var atLeast time.Duration
		if words[1] != "" {
			var err error
			if atLeast, err = time.ParseDuration(words[1]); err != nil {
				return err
			}
		}
		p.transcript.WriteString(p.settle(atLeast, p.view, func(view string) bool {
			rest, ok := strings.CutPrefix(p.recorded, p.transcript.String()+view)
			return ok && !strings.HasPrefix(rest, "  ")
		}))
		return nil
	}
	k, ok := kinds[words[1]]
	if !ok {
		return fmt.Errorf("unknown kind %q", words[1])
	}
	err := p.request(words[0], k, p.resolve(k, words[2]), words[3])
	if refusal, ok := err.(interface{ Status() metav1.Status }); ok {
		fmt.Fprintf(&p.transcript, "  refused: %d %s\n", refusal.Status().Code, p.mask(refusal.Status().Message))
		return nil
	}
	return err
}

func (p *performance) resolve(k kind, name string) string {
	prefix, wild := strings.CutSuffix(name, "*")
	if !wild {
		return name
	}
	first := name
	for _, content := range p.list(k, p.name) {
		if own := (&unstructured.Unstructured{Object: content}).GetName(); strings.HasPrefix(own, prefix) && (first == name || own < first) {
			first = own
		}
	}
	return first
}

func (p *performance) resource(k kind) dynamic.ResourceInterface {
	if k.clusterScoped {
		return p.client.Resource(k.gvr())
	}
	return p.client.Resource(k.gvr()).Namespace(p.name)
}

func (p *performance) request(verb string, k kind, name, argument string) (err error) {
	ctx, client := context.Background(), p.resource(k)
	switch verb {
	case "delete":
		policy := metav1.DeletePropagationBackground
		if argument != "" {
			policy = metav1.DeletionPropagation(argument)
		}
		return client.Delete(ctx, name, metav1.DeleteOptions{PropagationPolicy: &policy})
	case "evict":
		_, err = client.Create(ctx, &unstructured.Unstructured{Object: map[string]any{
			"apiVersion": "policy/v1", "kind": "Eviction", "metadata": map[string]any{"name": name, "namespace": p.name},
		}}, metav1.CreateOptions{}, "eviction")
		return err
	}
	patch, err := p.parsePatch(argument)
	if err != nil {
		return err
	}
	switch verb {
	case "create":
		var obj *unstructured.Unstructured
		if obj, err = k.build(name, patch); err == nil {
			_, err = client.Create(ctx, obj, metav1.CreateOptions{})
		}
	case "patch":
		_, err = client.Patch(ctx, name, types.StrategicMergePatchType, patch, metav1.PatchOptions{})
	case "status":
		_, err = client.Patch(ctx, name, types.StrategicMergePatchType, fmt.Appendf(nil, `{"status":%s}`, patch), metav1.PatchOptions{}, "status")
	default:
		err = fmt.Errorf("unknown command %q", verb)
	}
	return err
}

var ownerPattern = regexp.MustCompile(`@(\w+)/([\w-]+)(!?)`)

func (p *performance) parsePatch(text string) (patch []byte, err error) {
	if text == "" {
		return []byte("{}"), nil
	}
	text = ownerPattern.ReplaceAllStringFunc(text, func(match string) string {
		parts := ownerPattern.FindStringSubmatch(match)
		k := kinds[parts[1]]
		owner, getErr := p.resource(k).Get(context.Background(), parts[2], metav1.GetOptions{})
		if getErr != nil {
			err = fmt.Errorf("%s: %v", match, getErr)
			return match
		}
		return fmt.Sprintf("{apiVersion: %s, kind: %s, name: %s, uid: %q, blockOwnerDeletion: %t}", k.apiVersion, k.name, parts[2], owner.GetUID(), parts[3] != "")
	})
	if err != nil {
		return nil, err
	}
	return yaml.YAMLToJSONStrict([]byte(text))
}

type kind struct {
	name, apiVersion, resource string
	clusterScoped              bool
	// usual is the object that create starts from. NAME stands for its name.
	usual string
}

func (k kind) gvk() schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(k.apiVersion, k.name)
}

func (k kind) gvr() schema.GroupVersionResource {
	return k.gvk().GroupVersion().WithResource(k.resource)
}

func (k kind) build(name string, patch []byte) (*unstructured.Unstructured, error) {
	usual, err := yaml.YAMLToJSON([]byte("{" + strings.ReplaceAll(k.usual, "NAME", name) + "}"))
	if err != nil {
		return nil, err
	}
	typed, err := scheme.Scheme.New(k.gvk())
	if err != nil {
		return nil, err
	}
	merged, err := strategicpatch.StrategicMergePatch(usual, patch, typed)
	if err != nil {
		return nil, err
	}
	obj := &unstructured.Unstructured{}
	if err := json.Unmarshal(merged, &obj.Object); err != nil {
		return nil, err
	}
	obj.SetGroupVersionKind(k.gvk())
	obj.SetName(name)
	return obj, nil
}

var kinds = func() map[string]kind {
	const (
		containers = "containers: [{name: app, image: v1}]"
		workload   = "spec: {selector: {matchLabels: {app: NAME}}, template: {metadata: {labels: {app: NAME}}, spec: {" + containers + "}}}"
		job        = "spec: {template: {spec: {restartPolicy: Never, " + containers + "}}}"
	)
	table := map[string]kind{}
	for _, k := range []kind{
		{"Namespace", "v1", "namespaces", true, ""},
		{"Node", "v1", "nodes", true, `metadata: {labels: {script: NAME}}, status: {conditions: [{type: Ready, status: "True"}], allocatable: {pods: "1000"}}`},
		{"ConfigMap", "v1", "configmaps", false, ""},
		{"Secret", "v1", "secrets", false, ""},
		{"ServiceAccount", "v1", "serviceaccounts", false, ""},
		{"ResourceQuota", "v1", "resourcequotas", false, ""},
		{"Pod", "v1", "pods", false, "spec: {" + containers + "}"},
		{"Service", "v1", "services", false, "spec: {selector: {app: NAME}, ports: [{name: http, port: 80}]}"},
		{"Endpoints", "v1", "endpoints", false, ""},
		{"EndpointSlice", "discovery.k8s.io/v1", "endpointslices", false, ""},
		{"PersistentVolumeClaim", "v1", "persistentvolumeclaims", false, "spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}"},
		{"PersistentVolume", "v1", "persistentvolumes", true, "spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /data}}"},
		{"StorageClass", "storage.k8s.io/v1", "storageclasses", true, "provisioner: kubernetes.io/no-provisioner"},
		{"Deployment", "apps/v1", "deployments", false, workload},
		{"ReplicaSet", "apps/v1", "replicasets", false, workload},
		{"StatefulSet", "apps/v1", "statefulsets", false, workload},
		{"DaemonSet", "apps/v1", "daemonsets", false, workload},
		{"ControllerRevision", "apps/v1", "controllerrevisions", false, ""},
		{"Job", "batch/v1", "jobs", false, job},
		{"CronJob", "batch/v1", "cronjobs", false, `spec: {schedule: "0 0 29 2 *", jobTemplate: {` + job + "}}"},
		{"PodDisruptionBudget", "policy/v1", "poddisruptionbudgets", false, "spec: {selector: {matchLabels: {app: NAME}}}"},
		{"ClusterRole", "rbac.authorization.k8s.io/v1", "clusterroles", true, ""},
	} {
		table[k.name] = k
	}
	return table
}()

// sharedNodes are there in every script.
var sharedNodes = [][2]string{
	{"a", `{metadata: {labels: {kubernetes.io/hostname: a, kubernetes.io/arch: amd64, zone: east}}}`},
	{"b", `{metadata: {labels: {kubernetes.io/hostname: b, kubernetes.io/arch: amd64, zone: east}}}`},
	{"c", `{metadata: {labels: {kubernetes.io/hostname: c, kubernetes.io/arch: arm64, zone: west}}, status: {allocatable: {cpu: "4"}}}`},
	{"tainted", `{metadata: {labels: {kubernetes.io/hostname: tainted}}, spec: {taints: [{key: dedicated, value: gpu, effect: NoSchedule}]}}`},
	{"cordoned", `{metadata: {labels: {kubernetes.io/hostname: cordoned}}, spec: {unschedulable: true}}`},
}

func addSharedNodes(t *testing.T, on stage) {
	p := &performance{stage: on, script: &script{}}
	for _, node := range sharedNodes {
		if err := p.request("create", kinds["Node"], node[0], node[1]); err != nil {
			t.Fatal(err)
		}
	}
	tainted := func() string {
		n := 0
		for _, node := range on.list(kinds["Node"], "") {
			taints, _, _ := unstructured.NestedSlice(node, "spec", "taints")
			n += len(taints)
		}
		return fmt.Sprint(len(on.list(kinds["Node"], "")), " nodes with ", n, " taints")
	}
	const want = "5 nodes with 2 taints"
	if got := on.settle(0, tainted, func(view string) bool { return view == want }); got != want {
		t.Fatalf("got %s, want %s", got, want)
	}
}
