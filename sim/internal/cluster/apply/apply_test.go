package apply

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

func applier() *Applier {
	server := apiserver.New(apiserver.Options{})
	return &Applier{Server: server, Manager: "test", Serve: func(r *http.Request, body []byte) (int, []byte) {
		reply := httptest.NewRecorder()
		r.Body = io.NopCloser(bytes.NewReader(body))
		server.ServeHTTP(reply, r)
		return reply.Code, reply.Body.Bytes()
	}}
}

func (a *Applier) text(t *testing.T, text string) error {
	t.Helper()
	objects, err := manifest.Parse("f", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return a.Apply(objects[0].Unstructured, "shop")
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFieldThatLeavesTheManifestGoesAndThoseOfOthersStay(t *testing.T) {
	a, kind := applier(), schema.GroupKind{Kind: "ConfigMap"}
	must(t, a.text(t, "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {dropped: x, kept: x}}"))
	_, err := a.Server.Patch(t.Context(), "other", kind, "shop", "a", "", types.MergePatchType, []byte(`{"data":{"theirs":"x"}}`))
	must(t, err)
	must(t, a.text(t, "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, resourceVersion: '1'}, data: {kept: z}}"))
	if got := content.Marshal(a.Server.Get(kind, "shop", "a").Content["data"]); string(got) != `{"kept":"z","theirs":"x"}` {
		t.Errorf("got %s", got)
	}
}

func TestTheStatusIsSetUnderAGeneratedName(t *testing.T) {
	a := applier()
	must(t, a.text(t, "{apiVersion: v1, kind: ResourceQuota, metadata: {generateName: a-}, status: {used: {pods: '2'}}}"))
	if quota := a.Server.List(schema.GroupKind{Kind: "ResourceQuota"}, "shop")[0]; content.String(quota.Content, "status", "used", "pods") != "2" {
		t.Errorf("got %s", quota.JSON())
	}
}

func TestMistakesAreRefused(t *testing.T) {
	for fields, want := range map[string]string{
		"apiVersion: v1, kind: ConfigMap, dta: {}": `unknown field "dta"`,
		"apiVersion: apps/v1, kind: Deploymnet":    "apps/v1 has no kind Deploymnet, only ",
		"apiVersion: batch/v1beta1, kind: CronJob": "batch/v1beta1 is not served",
	} {
		if err := applier().text(t, "{metadata: {name: a}, "+fields+"}"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
