package manifest

import (
	"net/http"
	"net/http/httptest"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

func project() map[string]string {
	return map[string]string{
		"config/default/kustomization.yaml": "namespace: system\nnamePrefix: x-\nresources: [../base]\npatches: [{path: patch.yaml}]\n" +
			"secretGenerator: [{name: key, envs: [key.env], options: {disableNameSuffixHash: true}}]\n",
		"config/default/patch.yaml":      configMap("a") + "data: {patched: 'yes'}\n",
		"config/default/unused.yaml":     configMap("unused"),
		"config/default/key.env":         "password=hunter2: [\n",
		"config/base/kustomization.yaml": "\uFEFFresources:\r\n- a.yaml\r\n",
		"config/base/a.yaml":             configMap("a") + "data: {url: 'https://example.com'}\nspec: {path: 'https://example.com'}\n",
		"config/samples/b.yaml":          configMap("b"),
	}
}

func TestKustomize(t *testing.T) {
	files := project()
	for name, packed := range archives(t, project()) {
		files[name] = string(packed)
	}
	onDisk(t, files)
	for _, o := range []Options{{}, inMemory(files)} {
		for _, path := range []string{"config/default", "config/default/kustomization.yaml"} {
			set := mustLoad(t, o, path)
			wantObjects(t, set, "ConfigMap system/x-a", "Secret system/x-key")
			wantLines(t, skips(set), "unused.yaml: not used by the kustomization")
			if a := set.Objects[0]; content.String(a.Object, "data", "patched") != "yes" || a.Place() != "config/default/kustomization.yaml" {
				t.Errorf("got %v from %s", a.Object, a.Place())
			}
			if len(set.Files) != 5 || set.Files[1].Path != "config/base/kustomization.yaml" {
				t.Errorf("got %v", set.Files)
			}
		}
		for _, path := range []string{"config", "a.tar.gz", "a.zip"} {
			wantObjects(t, mustLoad(t, o, path), "ConfigMap system/x-a", "Secret system/x-key", "ConfigMap b")
		}
	}
}

func TestKustomizeReadsScalarsAsKubectl(t *testing.T) {
	text := configMap("a") + "spec: {a: yes, b: 0644, c: 2024-01-02, d: 1.0, e: 'no', f: 1e3, g: 9007199254740993}\n"
	o := inMemory(map[string]string{"kustomization.yaml": "resources: [a.yaml]", "a.yaml": text})
	// What `kubectl kustomize` prints, which is not what kubectl reads from the file by itself.
	want := mustParse(t, configMap("a")+"spec: {a: 'yes', b: 420, c: '2024-01-02T00:00:00Z', d: 1, e: 'no', f: 1000, g: 9007199254740993}\n")
	if got := mustLoad(t, o, ".").Objects; !reflect.DeepEqual(contents(got), contents(want)) {
		t.Errorf("got %v", contents(got))
	}
}

func TestKustomizeFetchesNothing(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("fetched %s", r.URL) }))
	defer server.Close()
	const plugin = "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: p}, path: URL}"
	for _, kustomization := range []string{
		"resources: [URL]", "Resources: [URL]", "bases: [URL]", "components: [URL]", "crds: [URL]", "configurations: [URL]",
		"patches: [{path: URL}]", "patchesStrategicMerge: [URL]", "replacements: [{path: URL}]", "openapi: {path: URL}",
		"configMapGenerator: [{name: a, files: [key=URL]}]", "secretGenerator: [{name: a, envs: [URL]}]",
		"namePrefix: &a URL\nresources: [*a]", "transformers: [plugin.yaml]", "transformers: ['" + plugin + "']",
	} {
		withURL := strings.NewReplacer("URL", server.URL+"/a/b").Replace
		_, err := Load(inMemory(map[string]string{"kustomization.yaml": withURL(kustomization), "plugin.yaml": withURL(plugin)}), ".")
		wantError(t, err, ".yaml:1: only local files")
	}
}

func TestKustomizeErrors(t *testing.T) {
	onDisk(t, map[string]string{"outside.yaml": configMap("outside"), "in/keep": ""})
	if err := os.Symlink("../outside.yaml", "in/link.yaml"); err != nil {
		t.Skip(err)
	}
	for _, c := range []struct{ kustomization, a, cause string }{
		{"resources: [absent.yaml]", "", "absent.yaml"},
		{"resources: [../outside.yaml]", "", "is not in or below"},
		{"resources: [link.yaml]", "", "is not in or below"},
		{"resources: [.]", "", "cycle"},
		{"helmCharts: [{name: x}]", "", "kustomization.yaml:1: Helm charts"},
		{"resources: [a.yaml]", configMap("a") + "kind: Secret\n", "in/a.yaml:5: duplicate key"},
		{"resources: [a.yaml]", "{apiVersion: v1, kind: Secret, stringData: {a: hunter2}}", "missing metadata.name"},
		{"secretGenerator: [{name: a, literals: [hunter2]}]", "", "invalid literal"},
		{"secretGenerator: [{name: a, envs: [a.yaml]}]", "a=hunter2\xff", "env source files"},
	} {
		for name, text := range map[string]string{"in/kustomization.yaml": c.kustomization, "in/a.yaml": c.a} {
			if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		_, err := Load(Options{}, "in")
		wantError(t, err, c.cause)
		if err != nil && (strings.Contains(err.Error(), "hunter2") || strings.Contains(err.Error(), "104 117")) {
			t.Errorf("%v quotes a value", err)
		}
	}
}
