package api

import (
	"context"
	"encoding/base64"
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"k8s.io/client-go/rest"

	"github.com/reconsim/reconsim/sim/internal/dev/conformance/realcluster"
)

// TestRealServer shares one kube-apiserver between the tests that need it.
func TestRealServer(t *testing.T) {
	t.Parallel()
	// With an etcd older than 3.4.31 the watch cache refuses a watch-list, and may time out on a watch with no
	// resource version. Those rules use PodTemplates, which go without the cache.
	cluster := realcluster.Start(t, realcluster.Options{APIServerFlags: []string{"--watch-cache-sizes=podtemplates#0"}})
	transport, err := rest.TransportFor(cluster.Config)
	must(t, err)
	hooks := httptest.NewUnstartedServer(http.HandlerFunc(serveWebhook))
	hooks.Config.ErrorLog = log.New(io.Discard, "", 0)
	hooks.StartTLS()
	defer hooks.Close()
	ca := base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: hooks.Certificate().Raw}))
	real := func(namespace string) *session {
		return &session{server: httpServer{cluster.Config.Host, transport}, namespace: namespace, hook: hooks.URL, ca: ca, lags: true}
	}
	t.Run("rules", func(t *testing.T) { checkRecordedRules(t, real) })
	t.Run("random", func(t *testing.T) { compareRandomSequences(t, real) })
	t.Run("fuzz", func(t *testing.T) { fuzz(t, real, fuzzed, false, 2*len(fuzzed)) })
}

// checkRecordedRules shows that the committed answers are still the real server's.
func checkRecordedRules(t *testing.T, real func(string) *session) {
	rules := readRules(t)
	transcripts := make([]transcript, len(rules))
	concurrently(len(rules), func(i int) {
		var err error
		if transcripts[i], err = real(rules[i].namespace()).transcribe(context.Background(), rules[i]); err != nil {
			t.Errorf("the real server breaks the rule %q\n%v", rules[i].title, err)
		}
	})
	byTopic := map[string][]transcript{}
	for i, r := range rules {
		byTopic[r.topic] = append(byTopic[r.topic], transcripts[i])
	}
	for topic, transcripts := range byTopic {
		if *record {
			writeRecording(t, topic, transcripts)
		}
		recorded := readRecording(t, topic)
		for _, tr := range transcripts {
			if i, how := firstDifference(tr.answers, recorded[tr.title]); i >= 0 {
				t.Errorf("the recording of %q is out of date at step %d: run `make conformance-record`\n%s", tr.title, i+1, how)
			}
		}
	}
}

// concurrently hides the real server's waits, such as the two seconds for which it holds a new CRD's first object.
func concurrently(n int, do func(i int)) {
	var wg sync.WaitGroup
	slots := make(chan struct{}, 16)
	for i := range n {
		slots <- struct{}{}
		wg.Go(func() {
			defer func() { <-slots }()
			do(i)
		})
	}
	wg.Wait()
}
