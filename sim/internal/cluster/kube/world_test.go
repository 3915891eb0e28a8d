package kube_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/trace"
)

// shop gives every actor work in the namespace shop, with n of each workload.
func shop(t testing.TB, n int, image string) []manifest.Object {
	var documents []string
	add := func(apiVersion, kind, name, fields string) {
		documents = append(documents, fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: %s}, %s}", apiVersion, kind, name, fields))
	}
	containers := "containers: [{name: app, image: " + image + "}]"
	add("rbac.authorization.k8s.io/v1", "ClusterRole", "everything", "aggregationRule: {clusterRoleSelectors: [{}]}")
	add("rbac.authorization.k8s.io/v1", "ClusterRole", "pods", `rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]`)
	for i := range n {
		web, db, agent := fmt.Sprint("web-", i), fmt.Sprint("db-", i), fmt.Sprint("agent-", i)
		add("apps/v1", "Deployment", web, workload(web, "replicas: 6", containers))
		add("v1", "Service", web, "spec: {type: LoadBalancer, selector: {app: "+web+"}, ports: [{port: 80}]}")
		add("policy/v1", "PodDisruptionBudget", web, "spec: {maxUnavailable: 1, selector: {matchLabels: {app: "+web+"}}}")
		add("apps/v1", "StatefulSet", db, workload(db, "replicas: 3, volumeClaimTemplates: [{metadata: {name: data}, spec: {"+claimSpec+"}}]", containers))
		add("apps/v1", "DaemonSet", agent, workload(agent, "", containers))
		add("batch/v1", "Job", fmt.Sprint(image, "-", i), job("completions: 2, ttlSecondsAfterFinished: 5", containers))
	}
	objects, err := manifest.Parse("shop.yaml", []byte(strings.Join(documents, "\n---\n")))
	if err != nil {
		t.Fatal(err)
	}
	return objects
}

// The checks pass over the cluster's actors, so here they are shown as controllers under test.
func TestTheActorsTripNoCheck(t *testing.T) {
	verdicts, wrote := judge.New(judge.Options{}), map[string]bool{}
	promote := func(s *trace.Source) {
		if s.Role == trace.RoleActor && s.Process != "cluster" {
			s.Role, wrote[s.Process] = trace.RoleController, true
		}
	}
	sink := trace.SinkFunc(func(original *trace.Record) {
		r := *original
		switch {
		case r.Pass != nil:
			r.Pass = new(*r.Pass)
			promote(&r.Pass.Source)
		case r.Request != nil:
			r.Request = new(*r.Request)
			promote(&r.Request.Source)
		case r.Change != nil:
			r.Change = new(*r.Change)
			promote(&r.Change.Source)
		}
		verdicts.Observe(&r)
	})
	extras, err := manifest.Parse("extras.yaml", []byte(`
{apiVersion: batch/v1, kind: CronJob, metadata: {name: tick}, spec: {schedule: "*/10 * * * *", jobTemplate: {`+job("", app)+`}}}
---
{apiVersion: v1, kind: Service, metadata: {name: outside}, spec: {ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Endpoints, metadata: {name: outside}, subsets: [{addresses: [{ip: 192.0.2.1}], ports: [{port: 80}]}]}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: roomy}, spec: {hard: {pods: "100"}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: kube-root-ca.crt}, data: {ca.crt: another}}
---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: idle}, spec: {maxReplicas: 9, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: absent}}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: lax}, spec: {validations: [{expression: "true"}],
  matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [secrets]}]}}}
---
{apiVersion: v1, kind: Node, metadata: {name: late}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: spare}}
---
{apiVersion: v1, kind: Pod, metadata: {name: bare, namespace: fresh}, spec: {`+app+`}}`))
	if err != nil {
		t.Fatal(err)
	}
	_, err = world.Run(world.Config{Sink: sink}, func(w *world.World) error {
		for _, objects := range [][]manifest.Object{shop(t, 1, "v1"), extras, shop(t, 1, "v2"), shop(t, 1, "v1")} {
			if err := w.Apply("", "shop", objects); err != nil {
				return err
			}
			w.Settle(0)
		}
		w.Run(2 * time.Hour)
		err := w.Delete(world.Target{Kind: "Namespace", Name: "shop"}, "")
		w.Settle(0)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	result := verdicts.Result()
	for _, f := range result.Findings {
		t.Errorf("%s: %s", f.Check, f.Message)
	}
	if !result.Converged || result.Totals.NoopWrites+result.Totals.Conflicts > 0 {
		t.Errorf("converged: %v, with %+v", result.Converged, result.Totals)
	}
	for _, actor := range kube.Actors() {
		if !wrote[actor] {
			t.Errorf("%s is not in the trace", actor)
		}
	}
}

// BenchmarkWorkloads brings up n sets of workloads, rolls them and deletes them. Compare the time for each set.
func BenchmarkWorkloads(b *testing.B) {
	for _, n := range []int{10, 100} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			first, second := shop(b, n, "v1"), shop(b, n, "v2")
			for b.Loop() {
				if _, err := world.Run(world.Config{}, func(w *world.World) error {
					for _, objects := range [][]manifest.Object{first, second} {
						if err := w.Apply("", "shop", objects); err != nil {
							return err
						}
						w.Settle(0)
					}
					defer w.Settle(0)
					return w.Delete(world.Target{Kind: "Namespace", Name: "shop"}, "")
				}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Milliseconds())/float64(b.N*n), "ms/set")
		})
	}
}
