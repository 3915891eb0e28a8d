package manifest

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func inMemory(files map[string]string) Options {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return Options{FS: fsys}
}

// onDisk writes files into a new working directory.
func onDisk(t testing.TB, files map[string]string) {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, inMemory(files).FS); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

func mustLoad(t testing.TB, o Options, paths ...string) *Set {
	t.Helper()
	set, err := Load(o, paths...)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func wantObjects(t testing.TB, set *Set, want ...string) {
	t.Helper()
	var got []string
	for _, o := range set.Objects {
		got = append(got, o.Title())
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

// wantLines holds each line to contain its counterpart.
func wantLines(t testing.TB, got []string, want ...string) {
	t.Helper()
	if !slices.EqualFunc(got, want, strings.Contains) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func skips(set *Set) []string {
	var lines []string
	for _, s := range set.Skipped {
		lines = append(lines, s.Place()+": "+s.Reason)
	}
	return lines
}

func TestFolder(t *testing.T) {
	files := map[string]string{
		"my [dir]/b.YAML":          configMap("b"),
		"my [dir]/a b/é $(x)*.yml": configMap("a"),
		"my [dir]/c.json":          `{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"c"}}`,
		"my [dir]/.git/x.yaml":     "\t",
		"my [dir]/README.md":       "# Read me",
		"my [dir]/empty.yaml":      "# nothing\n",
		"my [dir]/patch.yaml":      "- {op: add, path: /a, value: 1}\n",
		"my [dir]/values.yaml":     "replicas: 1\n",
	}
	onDisk(t, files)
	for _, o := range []Options{{}, inMemory(files)} {
		set := mustLoad(t, o, "./my [dir]/")
		wantObjects(t, set, "ConfigMap a", "ConfigMap b", "ConfigMap c")
		wantLines(t, skips(set), ".git: hidden", "README.md: not YAML", "empty.yaml: empty", "patch.yaml:1: not a Kubernetes", "values.yaml:1: not a Kubernetes")
		wantLines(t, set.Warnings)
		want := FileHash{"my [dir]/b.YAML", fmt.Sprintf("%x", sha256.Sum256([]byte(configMap("b"))))}
		if set.Files[1] != want || !set.Date.IsZero() {
			t.Errorf("got %v and %v", set.Files[1], set.Date)
		}
		for path, cause := range map[string]string{
			"my [dir]/values.yaml": "values.yaml:1: not a Kubernetes object",
			"my [dir]/empty.yaml":  "holds no Kubernetes objects",
			"absent":               "absent: no such file",
			"":                     "empty",
		} {
			_, err := Load(o, path)
			wantError(t, err, cause)
		}
	}
}

func TestLinksStayInTheirFolder(t *testing.T) {
	onDisk(t, map[string]string{"outside/x.yaml": configMap("outside"), "in/..data/a.yaml": configMap("a")})
	for link, target := range map[string]string{
		"in/a.yaml": "..data/a.yaml", "in/b.yaml": "../outside/x.yaml", "in/dir": "../outside", "in/loop": ".", "named": "in",
	} {
		if err := os.Symlink(target, filepath.FromSlash(link)); err != nil {
			t.Skip(err)
		}
	}
	for _, root := range []string{"in", "named"} {
		set := mustLoad(t, Options{}, root)
		wantObjects(t, set, "ConfigMap a")
		wantLines(t, set.Warnings, "b.yaml: this link is not followed", "dir: this link", "loop: this link")
	}
}

func TestHelmChartIsRefused(t *testing.T) {
	_, err := Load(inMemory(map[string]string{
		"chart/Chart.yaml":       "apiVersion: v2\nname: x\n",
		"chart/templates/a.yaml": configMap("a") + "data:\n  x: \"{{ .Values.x }}\"\n",
	}), "chart")
	wantError(t, err, "chart/templates/a.yaml:6: ", "helm template")
}

func TestSurprisesAreWarnedOf(t *testing.T) {
	set := mustLoad(t, inMemory(map[string]string{
		"a.yaml": configMap("a") + "data:\n  on: x\n  id: 123456789012345678901234\n  image: x:{{ .Values.tag }}\n  alert: '{{ $labels.pod }}'\n",
	}), "a.yaml")
	wantLines(t, set.Warnings, `a.yaml:6: the key on is read as "true"`, "a.yaml:7: a number does not fit", "a.yaml:8: this looks like a Helm template")
}

func TestRepeats(t *testing.T) {
	const crd = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: widgets.x.io}\n"
	set := mustLoad(t, inMemory(map[string]string{
		"1.yaml": configMap("same") + "---\n" + configMap("edited") + "---\n" + configMap("stored") + "  resourceVersion: '10'\n---\n" + crd + "spec: {names: {kind: Widget}}",
		"2.yaml": configMap("same") + "---\n" + configMap("edited") + "data: {}\n---\n" + configMap("stored") + "  resourceVersion: '9'\n---\n" + crd + "spec: {conversion: {}}",
	}), ".")
	var files []string
	for _, o := range set.Objects {
		files = append(files, o.File)
	}
	wantLines(t, files, "1.yaml", "2.yaml", "1.yaml", "1.yaml")
	wantLines(t, set.Warnings, "2.yaml:6: ConfigMap edited has two different copies, here and at 1.yaml:6", "resourceVersion is higher", "only a patch")
}

func mustGather() map[string]string {
	const root = "must-gather.local.1/registry-example-sha256-0a1b/"
	const pod = `{metadata: {name: web, namespace: shop, uid: p, creationTimestamp: "2022-10-01T00:00:00Z", deletionTimestamp: "2030-01-01T00:00:00Z",
    ownerReferences: [{kind: ReplicaSet, name: web, uid: gone}]}, status: {phase: Running}`
	return map[string]string{
		root + "timestamp":                                     "2022-10-12 08:10:00.5 +0000 UTC m=+0.1\n2022-10-12 10:15:01.2 +0200 CEST m=+301.1\n",
		root + "event-filter.html":                             "<html>",
		root + "etcd_info/ids.json":                            "error: no such pod\n\tretrying: [",
		root + "cluster-scoped-resources/core/nodes/n.yaml":    "---\n{apiVersion: v1, kind: Node, metadata: {name: node, uid: node}}",
		root + "namespaces/bank/bank.yaml":                     "---\n{apiVersion: v1, kind: Namespace, metadata: {name: bank, uid: b}}",
		root + "namespaces/bank/core/secrets.yaml":             "{apiVersion: v1, kind: SecretList, items: [{metadata: {name: key, namespace: bank}, data: {k: MzIgYnl0ZXMgbG9uZw==}}]}",
		root + "namespaces/shop/apps/deployments.yaml":         "---\napiVersion: apps/v1\nitems: null\nkind: DeploymentList\n",
		root + "namespaces/shop/core/pods.yaml":                "apiVersion: v1\nkind: PodList\nitems:\n- " + pod + "}",
		root + "namespaces/shop/pods/web/web.yaml":             pod + ", apiVersion: v1, kind: Pod}",
		root + "namespaces/shop/pods/web/c/c/logs/current.log": "\x00\xff",
	}
}

func TestMustGatherAsFolderAndArchives(t *testing.T) {
	files := mustGather()
	paths := []string{"must-gather.local.1"}
	for name, packed := range archives(t, files) {
		files[name], paths = string(packed), append(paths, name)
	}
	for _, path := range paths {
		set := mustLoad(t, inMemory(files), path)
		wantObjects(t, set, "Node node", "Namespace bank", "Secret bank/key", "Pod shop/web")
		wantLines(t, skips(set), "ids.json: unreadable", "event-filter.html: not YAML", "current.log: not YAML")
		wantLines(t, set.Warnings, "ids.json:", "Secret bank/key holds redacted values", "Pod shop/web has a missing owner, ReplicaSet web")
		if got := set.Date.Format(time.RFC3339); got != "2022-10-12T08:15:02Z" || set.Repeated != 1 {
			t.Errorf("%s: got %s, and %d repeats", path, got, set.Repeated)
		}
	}
}

func TestDateWithoutTimestampFile(t *testing.T) {
	set := mustLoad(t, inMemory(mustGather()), "must-gather.local.1/registry-example-sha256-0a1b/namespaces")
	if got := set.Date.Format(time.RFC3339); got != "2022-10-01T00:00:00Z" {
		t.Errorf("got %s", got)
	}
}

func TestFilters(t *testing.T) {
	o := inMemory(mustGather())
	o.Namespaces = []string{"shop"}
	wantObjects(t, mustLoad(t, o, "."), "Node node", "Pod shop/web")
	o.Namespaces, o.Kinds = []string{"bank", "typo"}, []string{"secret", "Pod", "pods"}
	set := mustLoad(t, o, ".")
	wantObjects(t, set, "Namespace bank", "Secret bank/key")
	wantLines(t, set.Warnings, "ids.json", `namespace "typo"`, `kind "pods"`, "redacted")
}

func TestLoadEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	silent, w := io.Pipe()
	defer w.Close()
	if _, err := Load(Options{Context: ctx, Stdin: silent}, "-"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
