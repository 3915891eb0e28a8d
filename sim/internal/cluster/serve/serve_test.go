package serve

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, o Options) (*Server, kubernetes.Interface) {
	t.Helper()
	s, err := Start(o)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	config := rest.CopyConfig(s.Config)
	config.QPS = -1
	return s, kubernetes.NewForConfigOrDie(config)
}

func manifests(t *testing.T, text string) *manifest.Set {
	t.Helper()
	set, err := manifest.Load(manifest.Options{FS: fstest.MapFS{"in.yaml": {Data: []byte(text)}}}, "in.yaml")
	must(t, err)
	return set
}

func eventually(t *testing.T, holds func() bool) {
	t.Helper()
	must(t, wait.PollUntilContextTimeout(t.Context(), 20*time.Millisecond, 2*time.Minute, true, func(context.Context) (bool, error) { return holds(), nil }))
}

func TestOnlyTheTokenOpensTheServer(t *testing.T) {
	s, _ := start(t, Options{})
	other, _ := start(t, Options{})
	if !strings.HasPrefix(s.Config.Host, "https://127.0.0.1:") {
		t.Errorf("listens on %s", s.Config.Host)
	}
	client, err := rest.HTTPClientFor(rest.AnonymousClientConfig(s.Config))
	must(t, err)
	token := s.Config.BearerToken
	for header, want := range map[string]int{
		"": 401, "Bearer ": 401, "Bearer " + token[1:]: 401, "Basic " + token: 401,
		"Bearer " + other.Config.BearerToken: 401, // the same seed, and another token
		"Bearer " + token:                    200,
	} {
		for _, path := range []string{"/version", "/api/v1/secrets"} {
			r, err := http.NewRequest(http.MethodGet, s.Config.Host+path, nil)
			must(t, err)
			r.Header.Set("Authorization", header)
			reply, err := client.Do(r)
			must(t, err)
			if reply.Body.Close(); reply.StatusCode != want {
				t.Errorf("%s with %q: got %d, want %d", path, header, reply.StatusCode, want)
			}
		}
	}
}

func TestALargeBodyGetsTheRealAnswer(t *testing.T) {
	_, client := start(t, Options{})
	for _, size := range []int{3<<20 + 1, 3 * bodyLimit} {
		large := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "large"}, Data: map[string]string{"k": strings.Repeat("x", size)}}
		_, err := client.CoreV1().ConfigMaps("default").Create(t.Context(), large, metav1.CreateOptions{})
		if !apierrors.IsRequestEntityTooLargeError(err) || err.Error() != "Request entity too large: limit is 3145728" {
			t.Errorf("%d bytes: got %v", size, err)
		}
	}
}

func TestTheKubeconfigIsPrivateAndReplacesOnlyItsLike(t *testing.T) {
	s, _ := start(t, Options{})
	dir := t.TempDir()
	empty := filepath.Join(dir, "empty")
	must(t, os.WriteFile(empty, nil, 0o644))
	for _, path := range []string{filepath.Join(dir, "new", "folder", "config"), empty, empty} {
		must(t, s.WriteKubeconfig(path))
		info, err := os.Stat(path)
		must(t, err)
		if info.Mode() != 0o600 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		config, err := clientcmd.BuildConfigFromFlags("", path)
		must(t, err)
		_, err = kubernetes.NewForConfigOrDie(config).Discovery().ServerVersion()
		must(t, err)
	}

	const theirs = "{apiVersion: v1, kind: Config, clusters: [{name: production, cluster: {server: https://cluster.invalid}}]}"
	foreign, link := filepath.Join(dir, "theirs"), filepath.Join(dir, "link")
	must(t, os.WriteFile(foreign, []byte(theirs), 0o600))
	must(t, os.Symlink(foreign, link))
	for _, path := range []string{foreign, link, dir} {
		if err := s.WriteKubeconfig(path); err == nil || !strings.Contains(err.Error(), "choose another path") {
			t.Errorf("%s: got %v", path, err)
		}
	}
	if data, _ := os.ReadFile(foreign); string(data) != theirs {
		t.Errorf("their kubeconfig now holds %s", data)
	}
}

func TestManifestsAreThereAtTheFirstRequest(t *testing.T) {
	var told []string
	_, client := start(t, Options{Notice: func(text string) { told = append(told, text) }, Manifests: manifests(t, `
{apiVersion: v1, kind: Pod, metadata: {name: early, namespace: shop}, spec: {containers: [{name: app, image: app}]}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {team: a}}}
---
{apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {name: metrics}}
---
{apiVersion: v1, kind: Secret, metadata: {name: dumped, namespace: default, uid: kept, ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: absent, uid: absent}]}}
`)})
	if len(told) != 2 || !strings.Contains(told[0], "missing owner") || !strings.Contains(told[1], "ServiceMonitor") {
		t.Errorf("told %q", told)
	}
	ns, err := client.CoreV1().Namespaces().Get(t.Context(), "default", metav1.GetOptions{})
	if must(t, err); ns.Labels["team"] != "a" {
		t.Errorf("the namespace has the labels %v", ns.Labels)
	}
	eventually(t, func() bool {
		pod, err := client.CoreV1().Pods("shop").Get(t.Context(), "early", metav1.GetOptions{})
		must(t, err)
		return pod.Status.Phase == corev1.PodRunning
	})
	secret, err := client.CoreV1().Secrets("default").Get(t.Context(), "dumped", metav1.GetOptions{})
	if must(t, err); secret.UID != "kept" {
		t.Errorf("the dumped Secret has the UID %s", secret.UID)
	}
}

func TestABadManifestIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, dta: {}}":   `unknown field "dta"`,
		"{apiVersion: v1, kind: Pod, metadata: {name: a}}":                  "spec.containers: Required value",
		"{apiVersion: apps/v1, kind: Deploymnet, metadata: {name: a}}":      "apps/v1 has no kind Deploymnet",
		"{apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: old}}": "batch/v1beta1",
	} {
		_, err := Start(Options{Manifests: manifests(t, "# A comment.\n"+text)})
		if err == nil || !strings.HasPrefix(err.Error(), "in.yaml:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestClientsAndActorsWriteAtOnce(t *testing.T) {
	_, client := start(t, Options{})
	maps := client.CoreV1().ConfigMaps("default")
	var writers sync.WaitGroup
	for w := range 8 {
		writers.Go(func() {
			for i := range 20 {
				stray := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{
					Name:            fmt.Sprint("stray-", w, "-", i),
					OwnerReferences: []metav1.OwnerReference{{APIVersion: "v1", Kind: "Secret", Name: "gone", UID: "gone"}},
				}}
				if _, err := maps.Create(t.Context(), stray, metav1.CreateOptions{}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	eventually(t, func() bool {
		list, err := maps.List(t.Context(), metav1.ListOptions{})
		must(t, err)
		return len(list.Items) == 1 && list.Items[0].Name == "kube-root-ca.crt"
	})
}
