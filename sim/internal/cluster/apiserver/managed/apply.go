package managed

import (
	"bytes"
	"crypto/sha256"
	"slices"
	"strings"
	"sync"
	"time"

	smd "sigs.k8s.io/structured-merge-diff/v6/schema"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

// An apply costs the library ten times what an update costs us. Operators repeat theirs at each
// reconcile, and explored runs repeat one another's, so the servers of a process remember the results.

// A question is all that an apply's result depends on, but for the time.
type question struct {
	schema *smd.Schema
	digest [sha256.Size]byte
}

// An answer is kept as JSON, which the collector need not scan.
type answer struct {
	object []byte
	// second is when it was worked out, if it may bear that time, and otherwise empty.
	second string
}

const maxRememberedBytes = 16 << 20

var remembered = struct {
	sync.Mutex
	answers map[question]answer
	bytes   int
}{answers: map[question]answer{}}

// Apply merges an apply configuration into live. The result shares nothing with either.
func (t Tracker) Apply(live, configuration map[string]any, manager string, force bool) (map[string]any, error) {
	q, repeatable := t.question(live, configuration, manager, force)
	if !repeatable {
		return t.applyByLibrary(live, configuration, manager, force)
	}
	now := timestamp()
	if object, ok := recall(q, now); ok {
		if version := content.Get(live, "metadata", "resourceVersion"); version != nil {
			content.Map(object, "metadata")["resourceVersion"] = version
		}
		return object, nil
	}
	object, err := t.applyByLibrary(live, configuration, manager, force)
	if err == nil && timestamp() == now {
		remember(q, object, now)
	}
	return object, err
}

func timestamp() string { return time.Now().UTC().Format(time.RFC3339) }

// question leaves out live's resourceVersion, which only passes through. An apply is not
// repeatable if it sets that itself, or may need a conversion, which can call a webhook.
func (t Tracker) question(live, configuration map[string]any, manager string, force bool) (question, bool) {
	root, known := t.Versions.Type(t.Kind.GroupVersion())
	_, versioned := content.Map(configuration, "metadata")["resourceVersion"]
	if !known || versioned || content.Map(configuration, "metadata") == nil || !t.inOwnVersion(Entries(live)) {
		return question{}, false
	}
	ignored := make([]any, len(t.Ignored))
	for i, path := range t.Ignored {
		ignored[i] = strings.Join(path, ".")
	}
	asked := []any{t.Kind.String(), t.Subresource, ignored, manager, force, configuration, content.With(live, nil, "metadata", "resourceVersion")}
	return question{root.Schema, sha256.Sum256(content.Marshal(asked))}, true
}

func recall(q question, now string) (map[string]any, bool) {
	remembered.Lock()
	a, found := remembered.answers[q]
	remembered.Unlock()
	if !found || a.second != "" && a.second != now {
		return nil, false
	}
	return content.ParseMap(a.object)
}

func remember(q question, object map[string]any, now string) {
	object = content.With(object, nil, "metadata", "resourceVersion")
	a := answer{object: content.Marshal(object)}
	// Text that came by protobuf need not be UTF-8, and then does not survive as JSON.
	if bytes.Contains(a.object, []byte(`\ufffd`)) {
		return
	}
	if slices.ContainsFunc(Entries(object), func(entry any) bool { return text(entry, "time") == now }) {
		a.second = now
	}
	remembered.Lock()
	defer remembered.Unlock()
	if remembered.bytes += len(a.object); remembered.bytes > maxRememberedBytes {
		clear(remembered.answers)
		remembered.bytes = len(a.object)
	}
	remembered.answers[q] = a
}
