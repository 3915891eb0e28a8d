package kubectl

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/cluster/serve"
	"github.com/reconsim/reconsim/sim/internal/dev/conformance/realcluster"
)

// A session is a user with a cluster of their own.
type session struct {
	t            *testing.T
	program, dir string
}

func newSession(t *testing.T) *session {
	s := &session{t: t, program: realcluster.Program(t, "kubectl"), dir: t.TempDir()}
	server, err := serve.Start(serve.Options{
		Cluster: kube.Options{JobDuration: time.Second},
		Notice:  func(text string) { t.Log(text) },
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { server.Close() })
	if err := server.WriteKubeconfig(filepath.Join(s.dir, "kubeconfig")); err != nil {
		t.Fatal(err)
	}
	return s
}

// command splits line at spaces.
func (s *session) command(ctx context.Context, line string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, s.program, strings.Fields(line)...)
	cmd.Dir, cmd.Env = s.dir, []string{"HOME=" + s.dir, "KUBECONFIG=" + filepath.Join(s.dir, "kubeconfig")}
	return cmd
}

func (s *session) attempt(line string, succeeds bool, patterns []string) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), 3*time.Minute)
	defer cancel()
	output, err := s.command(ctx, line).CombinedOutput()
	if (err == nil) != succeeds {
		s.t.Fatalf("kubectl %s: %v\n%s", line, err, output)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).Match(output) {
			s.t.Fatalf("kubectl %s: no match for %q in:\n%s", line, pattern, output)
		}
	}
}

// run expects success, and output that matches each pattern.
func (s *session) run(line string, patterns ...string) {
	s.t.Helper()
	s.attempt(line, true, patterns)
}

func (s *session) fail(line string, patterns ...string) {
	s.t.Helper()
	s.attempt(line, false, patterns)
}

func (s *session) write(name, text string) {
	s.t.Helper()
	if err := os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o644); err != nil {
		s.t.Fatal(err)
	}
}

// workload's pods stop within a second, since time is real here.
func workload(kind, image string) string {
	return `apiVersion: apps/v1
kind: ` + kind + `
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: app, image: "` + image + `"}]
`
}

const image = "-o jsonpath={.spec.template.spec.containers[0].image}"

func TestKubectl(t *testing.T) {
	// The sessions mostly wait, so all run at once.
	var running sync.WaitGroup
	defer running.Wait()
	for name, script := range map[string]func(*session){
		"objects": objects, "apply": apply, "watch": watch, "custom resources": customResources, "refusals": refusals,
		"deployment": deployment, "job": job, "namespace": namespace, "drain": drain,
		"statefulset": func(s *session) { rollBack(s, "StatefulSet") },
		"daemonset":   func(s *session) { rollBack(s, "DaemonSet") },
	} {
		running.Go(func() { t.Run(name, func(t *testing.T) { script(newSession(t)) }) })
	}
}

func objects(s *session) {
	s.run("version", `Server Version: v1\.34`)
	s.run("get nodes", `node-1 +Ready`)
	s.run("describe node node-1", `kubernetes.io/arch=amd64`)
	s.run("create configmap settings --from-literal=mode=fast", "configmap/settings created")
	s.run(`patch configmap settings -p {"data":{"strategic":"1"}}`, "patched")
	s.run(`patch configmap settings --type merge -p {"data":{"merge":"2"}}`, "patched")
	s.run(`patch configmap settings --type json -p [{"op":"remove","path":"/data/mode"}]`, "patched")
	s.run("get configmap settings -o jsonpath={.data}", `^{"merge":"2","strategic":"1"}$`)
	s.run("describe configmap settings", `merge:\n----\n2`)
	s.run("delete configmap settings", `"settings" deleted`)
	s.fail("get configmap settings", `\(NotFound\): configmaps "settings" not found`)
}

func apply(s *session) {
	s.write("web.yaml", workload("Deployment", "app:1"))
	s.run("apply -f web.yaml", `^deployment.apps/web created\n$`)
	s.run("apply -f web.yaml", `^deployment.apps/web unchanged\n$`)
	s.write("web.yaml", workload("Deployment", "app:2"))
	s.run("apply -f web.yaml", `^deployment.apps/web configured\n$`)
	s.write("web.yaml", workload("Deployment", "app:3"))
	s.run("apply --server-side -f web.yaml", "serverside-applied")
	s.write("web.yaml", workload("Deployment", "app:4"))
	s.fail("apply --server-side --field-manager=rival -f web.yaml", `conflict with "kubectl"`)
	s.run("apply --server-side --field-manager=rival --force-conflicts -f web.yaml")
	s.run("get deployment web "+image, "^app:4$")
	s.write("typo.yaml", strings.Replace(workload("Deployment", "app:1"), "selector", "replica: 2\n  selector", 1))
	s.fail("apply -f typo.yaml", `unknown field "spec.replica"`)
}

func watch(s *session) {
	s.run("create configmap first")
	ctx, cancel := context.WithTimeout(s.t.Context(), 3*time.Minute)
	cmd := s.command(ctx, "get configmaps --watch --output-watch-events --no-headers --field-selector metadata.name!=kube-root-ca.crt")
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		s.t.Fatal(err)
	}
	defer func() { cancel(); _ = cmd.Wait() }()
	lines := bufio.NewScanner(output)
	for _, step := range [][2]string{{"", "ADDED first"}, {"create configmap second", "ADDED second"}, {"label configmap first a=b", "MODIFIED first"}, {"delete configmap second", "DELETED second"}} {
		if step[0] != "" {
			s.run(step[0])
		}
		if !lines.Scan() || !strings.HasPrefix(strings.Join(strings.Fields(lines.Text()), " "), step[1]) {
			s.t.Fatalf("the watch showed %q, want %s", lines.Text(), step[1])
		}
	}
}

func customResources(s *session) {
	s.write("crd.yaml", `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.io}
spec:
  group: example.io
  scope: Namespaced
  names: {kind: Widget, plural: widgets, shortNames: [wd]}
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns: [{name: Size, type: integer, jsonPath: .spec.size}]
      subresources: {status: {}, scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: object, properties: {size: {type: integer, default: 1, maximum: 5, description: How many parts it has.}}}
            status: {type: object, properties: {size: {type: integer}}}
`)
	s.write("widget.yaml", "{apiVersion: example.io/v1, kind: Widget, metadata: {name: w}, spec: {}}")
	s.run("apply -f crd.yaml")
	s.run("wait --for=condition=Established crd/widgets.example.io", "condition met")
	s.run("apply -f widget.yaml", "created")
	s.run("scale widget w --replicas=3", "scaled")
	s.run("get wd", `NAME +SIZE\nw +3`)
	s.run("describe widget w", `Size: +3`)
	s.run("explain widget.spec.size", "How many parts it has.")
	s.fail(`patch widget w --type merge -p {"spec":{"size":6}}`, "should be less than or equal to 5")
}

func refusals(s *session) {
	s.fail("get pods --token=wrong", "logged in|provide credentials")
	s.fail("get secrets --as=system:serviceaccount:default:default", `secrets is forbidden: User "system:serviceaccount:default:default" cannot list`)
	s.write("large", strings.Repeat("x", 4<<20))
	s.fail("create configmap large --from-file=large", "Request entity too large: limit is 3145728")
}

func deployment(s *session) {
	const rolledOut = `deployment "web" successfully rolled out`
	s.write("web.yaml", workload("Deployment", "app:1"))
	s.run("create -f web.yaml")
	s.run("scale deployment web --replicas=2", "scaled")
	s.run("rollout status deployment/web", rolledOut)
	s.run("wait --for=condition=Ready pod -l app=web", "condition met")
	s.run("get all", `deployment.apps/web +2/2`, `pod/web-\S+ +1/1 +Running`)
	s.run("describe deployment web", `2 desired \| 2 updated \| 2 total \| 2 available`, `NewReplicaSet: +web-\w+ \(2/2`)
	s.run("describe pods", `Status: +Running`)
	s.run("rollout restart deployment/web", "restarted")
	s.run("rollout status deployment/web", rolledOut)
	s.run("set image deployment/web app=app:2")
	s.run("rollout status deployment/web", rolledOut)
	s.run("rollout undo deployment/web", "rolled back")
	s.run("rollout status deployment/web", rolledOut)
	s.run("get deployment web "+image, "^app:1$")
	s.run("rollout history deployment/web", `\n1 .*\n3 .*\n4 `)
	s.run("delete deployment web --cascade=foreground")
	s.run("get pods,replicasets", "No resources found")
}

func rollBack(s *session, kind string) {
	s.write("web.yaml", workload(kind, "app:1"))
	s.run("create -f web.yaml")
	s.run("rollout status " + kind + "/web")
	s.run("rollout undo "+kind+"/web --to-revision=1", "current template already matches revision 1")
	s.run("set image " + kind + "/web app=app:2")
	s.run("rollout status " + kind + "/web")
	s.run("rollout undo "+kind+"/web", "rolled back")
	s.run("rollout status " + kind + "/web")
	s.run("get "+kind+" web "+image, "^app:1$")
}

func job(s *session) {
	s.run("create job once --image=app", "created")
	s.run("wait --for=condition=complete --timeout=2m job/once", "job.batch/once condition met")
	s.run("get job,pod", `once +Complete +1/1`, `once-\w+ +0/1 +Completed`)
	s.run("describe job once", "1 Succeeded")
}

func namespace(s *session) {
	s.write("web.yaml", workload("Deployment", "app:1"))
	s.run("create namespace shop")
	s.run("-n shop create -f web.yaml")
	s.run("-n shop expose deployment web --port=80")
	s.run("-n shop create secret generic token --from-literal=k=v")
	s.run("-n shop rollout status deployment/web")
	s.run("-n shop describe service web", `Endpoints: +10\.\S+:80`)
	s.run("delete namespace shop", `namespace "shop" deleted`)
	s.fail("get namespace shop", "NotFound")
	s.run("-n shop get all,secrets,endpointslices", "No resources found")
}

func drain(s *session) {
	s.write("web.yaml", workload("Deployment", "app:1"))
	s.run("create -f web.yaml")
	s.run("scale deployment web --replicas=3")
	s.run("create poddisruptionbudget web --selector=app=web --max-unavailable=1")
	s.run("rollout status deployment/web")
	s.run("drain node-1", "evicted", "node/node-1 drained")
	s.run("rollout status deployment/web")
	s.run("get pods --field-selector=spec.nodeName=node-1", "No resources found")
}
