package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
)

func TestServeAnswersUntilInterrupted(t *testing.T) {
	dir := t.TempDir()
	kubeconfig, file := filepath.Join(dir, "kubeconfig"), filepath.Join(dir, "settings.yaml")
	if err := os.WriteFile(file, []byte("{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}"), 0o644); err != nil {
		t.Fatal(err)
	}
	output, stdout := io.Pipe()
	var stderr bytes.Buffer
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	code := make(chan int, 1)
	go func() {
		defer stdout.Close()
		code <- (&app{stdout: stdout, stderr: &stderr}).execute(ctx, []string{"serve", "--format=json", "--write-kubeconfig", kubeconfig, file})
	}()

	var announced map[string]any
	if err := json.NewDecoder(output).Decode(&announced); err != nil {
		t.Fatalf("exit %d: %s", <-code, &stderr)
	}
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		t.Fatal(err)
	}
	if announced["server"] != config.Host || announced["kubeconfig"] != kubeconfig || len(announced) != 3 {
		t.Errorf("announced %v", announced)
	}
	if _, err := kubernetes.NewForConfigOrDie(config).CoreV1().ConfigMaps("default").Get(ctx, "settings", metav1.GetOptions{}); err != nil {
		t.Error(err)
	}
	interrupt()
	if got := <-code; got != 0 || stderr.Len() > 0 {
		t.Errorf("exit %d: %s", got, &stderr)
	}
}

func TestServeRefusesBadInputAndWritesNothing(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	if err := os.WriteFile("bad.yaml", []byte("\n{apiVersion: v1, kind: Pod, metadata: {name: empty}}"), 0o644); err != nil {
		t.Fatal(err)
	}
	for args, want := range map[string]string{
		"":                                  "serve needs --write-kubeconfig FILE",
		"--write-kubeconfig bad.yaml":       "bad.yaml exists and reconsim did not write it",
		"--write-kubeconfig k --port 70000": "--port 70000: want a number from 0 to 65535",
		"--write-kubeconfig k --off gc":     `unknown actor "gc"`,
		"--write-kubeconfig k --delay job=slowly": "--delay job=slowly: want a duration",
		"--write-kubeconfig k absent.yaml":        "absent.yaml",
		"--write-kubeconfig k -f bad.yaml":        "bad.yaml:2: Pod empty: ",
	} {
		var stderr bytes.Buffer
		code := (&app{stdout: io.Discard, stderr: &stderr}).execute(t.Context(), strings.Fields("serve "+args))
		if code != int(exitBadInput) || !strings.Contains(stderr.String(), want) {
			t.Errorf("serve %s: exit %d, %q; want %q", args, code, &stderr, want)
		}
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}
