// Package dump holds the loader to what a real kubectl reads and prints.
package dump

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/dev/conformance/realcluster"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

func TestKubectlDump(t *testing.T) {
	cluster := realcluster.Start(t, realcluster.Options{ControllerManager: true})
	program, cache := realcluster.Program(t, "kubectl"), t.TempDir()
	kubectl := func(args ...string) []byte {
		t.Helper()
		var stderr bytes.Buffer
		cmd := exec.CommandContext(t.Context(), program, append([]string{"--kubeconfig", cluster.Kubeconfig, "--cache-dir", cache}, args...)...)
		cmd.Stderr = &stderr
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("kubectl %v: %v\n%s", args, err, &stderr)
		}
		return out
	}
	kubectl("apply", "-f", "testdata/cluster.yaml")
	kubectl("wait", "--timeout=3m", "--for=condition=Established", "crd/widgets.example.io")
	kubectl("apply", "-f", "testdata/widget.yaml")
	kubectl("wait", "--timeout=3m", "--for=jsonpath={.status.replicas}=2", "-n", "shop", "deployment/web")

	resources := strings.Fields(string(kubectl("api-resources", "--verbs=list,watch", "-o", "name")))
	get := func(format string) []byte {
		return kubectl("get", strings.Join(resources, ","), "-A", "--show-managed-fields", "-o", format)
	}
	inYAML := get("yaml")
	set := load(t, inYAML)

	t.Run("files are read as kubectl reads them", func(t *testing.T) {
		ours, err := manifest.Load(manifest.Options{}, "testdata/widget.yaml")
		if err != nil {
			t.Fatal(err)
		}
		theirs := decode(t, kubectl("get", "widget", "scalars", "-n", "shop", "-o", "json"))
		if got := ours.Objects[0].Object["spec"]; !reflect.DeepEqual(got, theirs["spec"]) {
			t.Errorf("got %v\nwant %v", got, theirs["spec"])
		}
	})

	t.Run("the dump holds what the server holds", func(t *testing.T) {
		items, _ := decode(t, get("json"))["items"].([]any)
		loaded := map[string]manifest.Object{}
		for _, o := range set.Objects {
			loaded[o.GetAPIVersion()+" "+o.Title()] = o
		}
		compared := 0
		for _, item := range items {
			want := manifest.Object{Unstructured: &unstructured.Unstructured{Object: item.(map[string]any)}}
			got, found := loaded[want.GetAPIVersion()+" "+want.Title()]
			if !found || got.GetResourceVersion() != want.GetResourceVersion() {
				continue // made or changed between the two dumps
			}
			if compared++; !reflect.DeepEqual(got.Object, want.Object) {
				t.Errorf("%s:\n got %v\nwant %v", want.Title(), got.Object, want.Object)
			}
		}
		if printed := bytes.Count(inYAML, []byte("\n- ")); len(set.Objects)+set.Repeated != printed || compared < len(set.Objects)*9/10 || compared < 200 {
			t.Errorf("kubectl printed %d objects; %d were loaded, %d were repeats, %d were compared", printed, len(set.Objects), set.Repeated, compared)
		}
		if age := time.Since(set.Date); age < -time.Second || age > time.Hour {
			t.Errorf("the dump is dated %v", set.Date)
		}
		t.Logf("compared %d objects", compared)
	})

	t.Run("the simulator serves it back", func(t *testing.T) {
		server := apiserver.New(apiserver.Options{Seed: 1})
		for _, o := range manifest.InstallOrder(set.Objects) {
			if _, err := server.Restore(t.Context(), o.DeepCopy()); err != nil {
				t.Errorf("%s: %v", o.Title(), err)
			}
		}
		for _, o := range set.Objects {
			got, want := serve(t, server, o), o.DeepCopy()
			want.SetResourceVersion(got.GetResourceVersion()) // each server counts for itself
			if !reflect.DeepEqual(got.Object, want.Object) {
				t.Errorf("%s:\n got %v\nwant %v", o.Title(), got.Object, want.Object)
			}
		}
		t.Logf("served %d objects", len(set.Objects))
	})

	t.Run("an end state reads back without its Secrets", func(t *testing.T) {
		var objects []map[string]any
		for _, o := range set.Objects {
			objects = append(objects, o.Object)
		}
		var written bytes.Buffer
		if err := manifest.Write(&written, objects); err != nil {
			t.Fatal(err)
		}
		for _, value := range []string{"hunter2", "aHVudGVyMi1vZi10aGUtc2hvcA"} {
			if !bytes.Contains(inYAML, []byte(value)) || bytes.Contains(written.Bytes(), []byte(value)) {
				t.Errorf("%q should be in the dump, and not in the end state", value)
			}
		}
		same := func(o manifest.Object, content map[string]any) bool {
			return reflect.DeepEqual(o.Object, manifest.Redact(content))
		}
		if !slices.EqualFunc(load(t, written.Bytes()).Objects, objects, same) {
			t.Error("the end state reads back differently")
		}
	})
}

func load(t *testing.T, data []byte) *manifest.Set {
	t.Helper()
	set, err := manifest.Load(manifest.Options{Stdin: bytes.NewReader(data)}, "-")
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func decode(t *testing.T, data []byte) (content map[string]any) {
	t.Helper()
	if err := utiljson.Unmarshal(data, &content); err != nil {
		t.Fatal(err)
	}
	return content
}

// serve gets an object from the simulated server, in the version that the dump has.
func serve(t *testing.T, server *apiserver.Server, o manifest.Object) *unstructured.Unstructured {
	t.Helper()
	gvk := o.GroupVersionKind()
	kind, _ := server.Resolve(gvk.GroupKind().String())
	url := path.Join("/apis", o.GetAPIVersion())
	if gvk.Group == "" {
		url = "/api/v1"
	}
	if o.GetNamespace() != "" {
		url = path.Join(url, "namespaces", o.GetNamespace())
	}
	reply := httptest.NewRecorder()
	server.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, path.Join(url, kind.Resource, o.GetName()), nil))
	if reply.Code != http.StatusOK {
		t.Errorf("%s: %s", o.Title(), reply.Body)
	}
	return &unstructured.Unstructured{Object: decode(t, reply.Body.Bytes())}
}
