package mustgather

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/reconsim/reconsim/scenarios"
	"github.com/reconsim/reconsim/sim"
)

var gather = flag.Bool("gather", false, "make must-gather.tar.gz anew")

var installed = time.Date(2022, 10, 12, 8, 0, 0, 0, time.UTC)

// TestGather makes the archive. The names of its Machines are in scenario.yaml too.
func TestGather(t *testing.T) {
	if !*gather {
		t.Skip("run with -gather to make the archive anew")
	}
	run := sim.RunScenario(t, scenarios.Registry(), beforeUpgrade(t), sim.ScenarioOptions{})
	if !run.Result.AsExpected {
		t.Fatalf("%+v", run.Result)
	}
	const namespace = "openshift-machine-api"
	secret := map[string]any{
		"apiVersion": "v1", "kind": "Secret", "type": "Opaque",
		"metadata": map[string]any{"name": "aws-cloud-credentials", "namespace": namespace},
		"data":     map[string]any{"aws_secret_access_key": base64.StdEncoding.EncodeToString([]byte("40 bytes long"))},
	}
	files := layOut(t, append(run.Objects["main"], secret))
	files["timestamp"] = fmt.Appendln(nil, installed.Add(time.Hour))
	files["namespaces/"+namespace+"/pods/machine-api-controllers/machine-controller/machine-controller/logs/current.log"] = []byte("Starting\n")
	must(t, os.WriteFile("must-gather.tar.gz", pack(t, files), 0o644))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// beforeUpgrade writes the bundled scenario as far as its first wait, when the cluster is up.
func beforeUpgrade(t *testing.T) string {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, scenarios.Registry().Scenarios))
	file := filepath.Join(dir, "cpms-failure-domains.yaml")
	data, err := os.ReadFile(file)
	must(t, err)
	var script map[string]any
	must(t, yaml.Unmarshal(data, &script))
	steps := script["steps"].([]any)
	up := slices.IndexFunc(steps, func(step any) bool { return step.(map[string]any)["waitFor"] != nil })
	script["steps"], script["date"] = append(steps[:up+1], map[string]any{"settle": struct{}{}}), installed
	delete(script, "goal")
	delete(script, "variants")
	data, err = yaml.Marshal(script)
	must(t, errors.Join(err, os.WriteFile(file, data, 0o644)))
	return file
}

// layOut puts objects where must-gather does: namespaced ones in typed lists, and the others alone.
func layOut(t *testing.T, objects []map[string]any) map[string][]byte {
	documents := map[string]map[string]any{}
	for _, content := range objects {
		o := unstructured.Unstructured{Object: content}
		resource, _ := meta.UnsafeGuessKindToResource(o.GroupVersionKind())
		group := resource.Group
		if group == "" {
			group = "core"
		}
		switch {
		case o.GetKind() == "Namespace":
			documents[path.Join("namespaces", o.GetName(), o.GetName())] = content
		case o.GetNamespace() == "":
			documents[path.Join("cluster-scoped-resources", group, resource.Resource, o.GetName())] = content
		default:
			name := path.Join("namespaces", o.GetNamespace(), group, resource.Resource)
			items, _ := documents[name]["items"].([]any)
			documents[name] = map[string]any{"apiVersion": o.GetAPIVersion(), "kind": o.GetKind() + "List", "items": append(items, content)}
		}
	}
	files := map[string][]byte{}
	for name, document := range documents {
		// A must-gather is partial.
		if strings.HasPrefix(name, "namespaces/") && !strings.HasPrefix(name, "namespaces/openshift-") {
			continue
		}
		data, err := yaml.Marshal(document)
		must(t, err)
		files[name+".yaml"] = append([]byte("---\n"), data...)
	}
	return files
}

func pack(t *testing.T, files map[string][]byte) []byte {
	var out bytes.Buffer
	zipper := gzip.NewWriter(&out)
	w := tar.NewWriter(zipper)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &tar.Header{Name: "must-gather.local.1/image/" + name, Mode: 0o644, Size: int64(len(files[name])), ModTime: installed}
		must(t, w.WriteHeader(header))
		_, err := w.Write(files[name])
		must(t, err)
	}
	must(t, errors.Join(w.Close(), zipper.Close()))
	return out.Bytes()
}
