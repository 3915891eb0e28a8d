package scripts

import (
	"cmp"
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/standard"
)

var timestamp = regexp.MustCompile(`"\d{4}-\d\d-\d\dT[\d:]+Z"`)

// checkStandardObjects holds the recorded standard objects to those of a new control plane.
func checkStandardObjects(t *testing.T, config *rest.Config) {
	client, server := dynamic.NewForConfigOrDie(config), apiserver.New(apiserver.Options{})
	for _, kind := range standard.Kinds() {
		// These depend on the installation, or on priority and fairness, which is off here.
		if kind.Group == "" || kind.Group == "discovery.k8s.io" || kind.Kind == "ServiceCIDR" || kind.Kind == "FlowSchema" {
			continue
		}
		info, _ := server.Resolve(kind.String())
		real := func() (text string) {
			list, err := client.Resource(info.GVK.GroupVersion().WithResource(info.Resource)).List(t.Context(), metav1.ListOptions{})
			if err != nil {
				t.Fatal(err)
			}
			for _, o := range list.Items {
				o.SetUID("")
				o.SetResourceVersion("")
				o.SetCreationTimestamp(metav1.Time{})
				o.SetManagedFields(slices.SortedFunc(slices.Values(o.GetManagedFields()), func(a, b metav1.ManagedFieldsEntry) int {
					return cmp.Compare(a.Manager+a.Subresource, b.Manager+b.Subresource)
				}))
				data, _ := json.Marshal(o.Object) // It came as JSON.
				text += timestamp.ReplaceAllLiteralString(string(data), `"$start"`) + "\n"
			}
			return text
		}
		path := "../../../cluster/apiserver/standard/objects/" + kind.String() + ".jsonl"
		recorded, err := os.ReadFile(path)
		// The controller manager fills some in.
		for end := time.Now().Add(recordingRest * 3); err == nil && real() != string(recorded) && time.Now().Before(end); {
			time.Sleep(time.Second)
		}
		switch got := real(); {
		case err != nil || got == string(recorded):
		case *record != "":
			err = os.WriteFile(path, []byte(got), 0o644)
		default:
			changed := slices.DeleteFunc(strings.Split(got, "\n"), func(line string) bool { return strings.Contains(string(recorded), line) })
			t.Errorf("%s is out of date: run `make scripts-record`\n%s", path, strings.Join(changed, "\n"))
		}
		if err != nil {
			t.Error(err)
		}
	}
}
