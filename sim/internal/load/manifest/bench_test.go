package manifest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"runtime"
	"slices"
	"testing"
)

func pods(t testing.TB, count int) []map[string]any {
	template := mustParse(t, `
apiVersion: v1
kind: Pod
metadata:
  name: web
  creationTimestamp: "2022-10-01T00:00:00Z"
  labels: {app: web, tier: front, pod-template-hash: 5d4f8c}
spec:
  containers:
  - name: web
    image: registry.example/web:1.2.3
    args: [--port=8080, --verbose]
    env: [{name: MODE, value: production}, {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
    resources: {requests: {cpu: 100m, memory: 64Mi}}
  nodeName: node-1
  terminationGracePeriodSeconds: 30
status:
  phase: Running
  conditions:
  - {type: Ready, status: "True", lastTransitionTime: "2022-10-01T00:00:05Z"}
  - {type: PodScheduled, status: "True", lastTransitionTime: "2022-10-01T00:00:01Z"}
`)[0]
	all := make([]map[string]any, count)
	for i := range all {
		pod := template.DeepCopy()
		metadata := pod.Object["metadata"].(map[string]any)
		metadata["name"], metadata["namespace"] = fmt.Sprint("web-", i), fmt.Sprint("team-", i/100)
		metadata["uid"] = fmt.Sprintf("%032x", uint64(i)*0x9e3779b97f4a7c15)
		all[i] = pod.Object
	}
	return all
}

func asYAML(t testing.TB, objects []map[string]any) []byte {
	var out bytes.Buffer
	if err := Write(&out, objects); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

var dumpFormats = map[string]func(testing.TB, []map[string]any) []byte{
	"yaml": asYAML,
	"json": func(_ testing.TB, objects []map[string]any) []byte {
		data, _ := json.MarshalIndent(map[string]any{"apiVersion": "v1", "kind": "List", "items": objects}, "", "    ")
		return data
	},
	"tar.gz": func(t testing.TB, objects []map[string]any) []byte {
		files := map[string]string{}
		for part := range slices.Chunk(objects, 100) {
			files[fmt.Sprintf("gather/namespaces/team-%d/core/pods.yaml", len(files))] = string(asYAML(t, part))
		}
		return archives(t, files)["a.tar.gz"]
	},
}

func TestProgress(t *testing.T) {
	objects := pods(t, 2100)
	for _, object := range objects { // only their number matters here
		delete(object, "spec")
		delete(object, "status")
	}
	for name, format := range dumpFormats {
		var calls []int
		mustLoad(t, Options{Stdin: bytes.NewReader(format(t, objects)), Progress: func(n int) { calls = append(calls, n) }}, "-")
		if !slices.Equal(calls, []int{1000, 2000}) {
			t.Errorf("%s: got %v", name, calls)
		}
	}
}

// BenchmarkLoad reports time and memory for each object, which should not grow with their number.
func BenchmarkLoad(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for _, name := range []string{"yaml", "json", "tar.gz"} {
		for _, count := range []int{5000, 50_000} {
			b.Run(fmt.Sprintf("%s/%d", name, count), func(b *testing.B) {
				onDisk(b, map[string]string{"dump": string(dumpFormats[name](b, pods(b, count)))})
				before := heap()
				var set *Set
				b.ReportAllocs()
				for b.Loop() {
					set = mustLoad(b, Options{}, "dump")
				}
				b.ReportMetric((heap()-before)/float64(count), "held-B/object")
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*count), "µs/object")
				if len(set.Objects) != count {
					b.Fatalf("got %d objects", len(set.Objects))
				}
			})
		}
	}
}
