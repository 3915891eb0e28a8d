package kube_test

import (
	"fmt"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
)

const warnings = "{.involvedObject.kind} {.reason} {.source.component}"

func TestABarePodCompletesUnlessItServes(t *testing.T) {
	images := []kube.Image{{Name: "task", Behaviour: kube.Completes}, {Name: "agent", Behaviour: kube.KeepsRunning}}
	run(t, kube.Options{Images: images}, func(r *rig) {
		r.create("Pod", "a", "spec: {restartPolicy: Never, "+app+"}")
		r.create("Pod", "b", "spec: {restartPolicy: OnFailure, containers: [{name: db, image: db, ports: [{containerPort: 1}]}]}")
		r.create("Pod", "c", "spec: {restartPolicy: OnFailure, containers: [{name: c, image: task, ports: [{containerPort: 1}]}]}")
		r.create("Pod", "d", "spec: {restartPolicy: Never, containers: [{name: c, image: agent}]}")
		r.create("Pod", "e", "spec: {containers: [{name: c, image: task}]}")
		r.settle()
		r.expect("Pod", "{.status.phase}", "Succeeded; Running; Succeeded; Running; Running")
	})
}

func TestContainerStatusesAreSortedAndGiveResources(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		r.create("Pod", "p", "spec: {containers: [{name: postgres, image: i, resources: {requests: {cpu: 1}}}, {name: exporter, image: i}]}")
		r.settle()
		r.expect("Pod", "{.status.containerStatuses[*].name} {.status.containerStatuses[1].resources.requests.cpu}", "exporter postgres 1")
	})
}

func TestNodeConditionsBecomeTaints(t *testing.T) {
	run(t, kube.Options{Nodes: []kube.Node{{Name: "n"}}}, func(r *rig) {
		r.patch("Node", "n", "status", `status: {conditions: [{type: Ready, status: "True"}, {type: DiskPressure, status: "True"}, {type: NetworkUnavailable, status: "True"}]}`)
		r.settle()
		r.expect("Node", "{.spec.taints[*].key}", "node.kubernetes.io/disk-pressure node.kubernetes.io/network-unavailable")
		r.patch("Node", "n", "status", `status: {conditions: [{type: Ready, status: "True"}]}`)
		r.settle()
		r.expect("Node", "{.spec.taints}", "")
	})
}

func TestThePodsOfANodeThatIsOutOfServiceGo(t *testing.T) {
	run(t, kube.Options{Nodes: []kube.Node{{Name: "n"}}}, func(r *rig) {
		r.create("Pod", "p", "spec: {"+app+"}")
		r.settle()
		r.patch("Node", "n", "status", "status: {conditions: [{type: Ready, status: Unknown}]}")
		r.Run(time.Hour)
		r.expect("Pod", names, "p")
		r.patch("Node", "n", "", "spec: {taints: [{key: node.kubernetes.io/out-of-service, effect: NoExecute}]}")
		r.Run(21 * time.Second)
		r.expect("Pod", names, "")
	})
}

func TestAChildStaysIfItsOwnerCannotBeLookedUp(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		const group = "rbac.authorization.k8s.io"
		r.create("Role", "o", "")
		for name, version := range map[string]string{"right": group + "/v1", "no-group": "v1", "no-version": group, "old": group + "/v1beta1"} {
			r.create("ConfigMap", name, fmt.Sprintf("metadata: {ownerReferences: [{apiVersion: %s, kind: Role, name: o, uid: %s}]}", version, r.list("Role")[0].UID))
		}
		view := r.server.Get(schema.GroupKind{Group: group, Kind: "ClusterRole"}, "", "view")
		r.create("ConfigMap", "of-view", fmt.Sprintf("metadata: {ownerReferences: [{apiVersion: %s/v1, kind: ClusterRole, name: view, uid: %s}]}", group, view.UID))
		r.create("PriorityClass", "c", fmt.Sprintf("metadata: {ownerReferences: [{apiVersion: %s/v1, kind: Role, name: o, uid: %s}]}", group, r.list("Role")[0].UID))
		r.delete("Role", "o")
		r.settle()
		r.expect("ConfigMap", names, "no-group; no-version; of-view; old")
		r.expect("Event", warnings, "PriorityClass OwnerRefInvalidNamespace garbage-collector-controller")
	})
}

func TestAStatefulSetCannotGiveAnAdoptedPodAnotherClaim(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		r.create("Pod", "s-0", "metadata: {labels: {app: s, statefulset.kubernetes.io/pod-name: s-0}}, spec: {"+app+"}")
		r.settle()
		uid := r.pod("s-0").UID
		r.create("StatefulSet", "s", workload("s", "volumeClaimTemplates: [{metadata: {name: wal}, spec: {"+claimSpec+"}}]", app))
		r.Run(time.Minute)
		r.expect("Pod", "{.metadata.uid} {.spec.volumes[*].persistentVolumeClaim}", string(uid))
		r.expect("PersistentVolumeClaim", names, "wal-s-0")
		r.expect("Event", warnings, "StatefulSet FailedUpdate statefulset-controller")
		r.delete("Pod", "s-0")
		r.settle()
		r.expect("Pod", "{.spec.volumes[*].persistentVolumeClaim.claimName}", "wal-s-0")
	})
}

func TestAClaimIsMarkedForItsProvisioner(t *testing.T) {
	for _, c := range []struct {
		off          []string
		class, phase string
	}{
		{phase: "Bound"},
		{off: []string{"provisioner"}, phase: "Pending"},
		{class: `, metadata: {annotations: {reconsim.dev/own-provisioner: "true"}}`, phase: "Pending"},
	} {
		run(t, kube.Options{Off: c.off}, func(r *rig) {
			r.create("StorageClass", "own", "provisioner: my.example.com"+c.class)
			r.create("PersistentVolumeClaim", "c", "metadata: {annotations: {volume.beta.kubernetes.io/storage-class: own}}, spec: {"+claimSpec+"}")
			r.settle()
			r.expect("PersistentVolumeClaim", `{.metadata.annotations.volume\.kubernetes\.io/storage-provisioner} {.status.phase}`, "my.example.com "+c.phase)
		})
	}
}

func TestAnAttributesClassGoesOnceNoClaimNamesIt(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		r.create("VolumeAttributesClass", "fast", "driverName: d.example.com, parameters: {a: b}")
		r.create("PersistentVolumeClaim", "c", `spec: {storageClassName: "", volumeAttributesClassName: fast, `+claimSpec+"}")
		r.delete("VolumeAttributesClass", "fast")
		r.settle()
		r.expect("VolumeAttributesClass", names, "fast")
		r.delete("PersistentVolumeClaim", "c")
		r.settle()
		r.expect("VolumeAttributesClass", names, "")
	})
}

func TestAggregationAndPolicyStatusAreApplied(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		r.create("ClusterRole", "z", `metadata: {labels: {rbac.authorization.k8s.io/aggregate-to-edit: "true"}}, rules: [{apiGroups: [example.com], resources: [widgets], verbs: [get]}]`)
		r.create("ValidatingAdmissionPolicy", "p", `spec: {validations: [{expression: "true"}],
			matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [secrets]}]}}`)
		r.settle()
		const applied = `{.metadata.managedFields[?(@.operation=="Apply")].manager}`
		r.expect("ClusterRole", names+" "+applied+` {.rules[?(@.apiGroups[0]=="example.com")].resources[0]}`,
			"admin clusterrole-aggregation-controller widgets; edit clusterrole-aggregation-controller widgets; z widgets")
		r.expect("ValidatingAdmissionPolicy", applied+" {.status.observedGeneration}", "validatingadmissionpolicy-status 1")
	})
}

func TestEachNamespaceKeepsItsRootCertificate(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		r.create("Namespace", "new", "")
		r.patch("ConfigMap", "kube-root-ca.crt", "", "data: {ca.crt: mine, more: x}")
		r.settle()
		configMaps := schema.GroupKind{Kind: "ConfigMap"}
		if o := r.server.Get(configMaps, "new", "kube-root-ca.crt"); o == nil || !o.Standard {
			t.Fatalf("the new namespace has %v", o)
		}
		want := fmt.Sprint(r.server.Get(configMaps, "new", "kube-root-ca.crt").Content["data"])
		for range 2 {
			if got := fmt.Sprint(r.list("ConfigMap")[0].Content["data"]); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
			r.delete("ConfigMap", "kube-root-ca.crt")
			r.settle()
		}
	})
}

func TestAnAutoscalerKeepsItsTargetWithinBounds(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		r.create("Deployment", "web", workload("web", "replicas: 1", app))
		r.create("HorizontalPodAutoscaler", "web", "spec: {minReplicas: 2, maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}")
		for _, step := range [][2]string{{"1", "2"}, {"5", "3"}, {"0", "0"}} {
			r.patch("Deployment", "web", "", "spec: {replicas: "+step[0]+"}")
			r.Run(time.Minute)
			r.expect("Deployment", "{.spec.replicas}", step[1])
		}
	})
}

func TestAFailedJobGetsAWarning(t *testing.T) {
	run(t, kube.Options{Images: []kube.Image{{Name: "app", Behaviour: kube.Crash}}}, func(r *rig) {
		r.create("Job", "j", job("backoffLimit: 0", app))
		r.settle()
		r.expect("Event", warnings, "Job BackoffLimitExceeded job-controller")
	})
}

func TestAVolumeThatNothingCanDeleteFails(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		r.create("PersistentVolume", "v", "spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, persistentVolumeReclaimPolicy: Delete, nfs: {server: s, path: /}}")
		r.create("PersistentVolumeClaim", "c", `spec: {storageClassName: "", `+claimSpec+"}")
		r.settle()
		r.delete("PersistentVolumeClaim", "c")
		r.settle()
		r.expect("PersistentVolume", "{.status.phase}", "Failed")
	})
}
