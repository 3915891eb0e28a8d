package confirm

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/tools/leaderelection/resourcelock"

	"github.com/reconsim/reconsim/sim/internal/cluster/relay"
)

// A follower watches etcd itself, which alone gives every change of every kind in one order.
// Its revisions are the API server's resourceVersions.
type follower struct {
	url string
	// definition gives the present state of a CRD.
	definition func(ctx context.Context, name string) ([]byte, error)
	// definitions holds the last state of each.
	definitions map[string][]byte

	mu       sync.Mutex
	revision uint64
	changes  []relay.Change
	// moved is closed, and replaced, when the revision rises.
	moved chan struct{}
	// changed is the time of the last change that is no Lease's or Event's, and defined that of the last new CRD.
	changed, defined time.Time
}

// An event is one of an etcd watch, in the JSON of its HTTP gateway.
type event struct {
	Type string
	KV   entry
	Prev entry `json:"prev_kv"`
}

type entry struct {
	Key, Value []byte
	Revision   uint64 `json:"mod_revision,string"`
}

// etcdClient uses no proxy.
var etcdClient = &http.Client{Transport: &http.Transport{}}

func follow(ctx context.Context, url string, definition func(context.Context, string) ([]byte, error), fail func(error)) *follower {
	f := &follower{url: url, definition: definition, definitions: map[string][]byte{}, moved: make(chan struct{})}
	go func() { fail(fmt.Errorf("watching etcd: %w", f.watch(ctx))) }()
	return f
}

func (f *follower) post(ctx context.Context, path, body string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, f.url+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	return etcdClient.Do(request)
}

func (f *follower) watch(ctx context.Context) error {
	// The range from the byte 0 to the byte 0 is all keys.
	response, err := f.post(ctx, "/v3/watch", `{"create_request":{"key":"AA==","range_end":"AA==","start_revision":1,"prev_kv":true}}`)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	for stream := json.NewDecoder(response.Body); ; {
		var message struct{ Result struct{ Events []event } }
		if err := stream.Decode(&message); err != nil {
			return err
		}
		for _, e := range message.Result.Events {
			if err := f.add(ctx, e); err != nil {
				return err
			}
		}
	}
}

func (f *follower) add(ctx context.Context, e event) error {
	key, change := string(e.KV.Key), relay.Change{Version: e.KV.Revision, Deleted: e.Type == "DELETE", Object: e.KV.Value}
	if change.Deleted {
		change.Object = e.Prev.Value
	}
	isCRD := strings.HasPrefix(key, "/registry/apiextensions.k8s.io/customresourcedefinitions/")
	if isCRD {
		if present, err := f.definition(ctx, path.Base(key)); err != nil {
			return err
		} else if present != nil {
			f.definitions[key] = present
		}
		change.Object = f.definitions[key]
	}
	change.Object = asJSON(change.Object)

	f.mu.Lock()
	defer f.mu.Unlock()
	if change.Object != nil && !strings.HasSuffix(key, "/kube-system/"+probeName) {
		f.changes = append(f.changes, change)
	}
	if !strings.HasPrefix(key, "/registry/leases/") && !strings.HasPrefix(key, "/registry/events/") && !bytes.Contains(change.Object, []byte(lockAnnotation)) {
		f.changed = time.Now()
	}
	if isCRD && e.Prev.Revision == 0 {
		f.defined = time.Now()
	}
	close(f.moved)
	f.revision, f.moved = change.Version, make(chan struct{})
	return nil
}

// lockAnnotation marks a ConfigMap or an Endpoints that older operators use as a Lease.
const lockAnnotation = resourcelock.LeaderElectionRecordAnnotationKey

// asJSON converts an object that is in protobuf. It gives nil for one of a type that client-go does not have.
func asJSON(data []byte) []byte {
	if !bytes.HasPrefix(data, []byte("k8s\x00")) {
		return data
	}
	object, kind, err := scheme.Codecs.UniversalDeserializer().Decode(data, nil, nil)
	if err != nil {
		return nil
	}
	object.GetObjectKind().SetGroupVersionKind(*kind)
	// What was decoded encodes.
	data, _ = json.Marshal(object)
	return data
}

// catchUp returns once the changes have come up to a revision, or with 0, up to now.
func (f *follower) catchUp(ctx context.Context, revision uint64) error {
	if revision == 0 {
		response, err := f.post(ctx, "/v3/kv/range", `{"key":"AA=="}`)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		var answer struct {
			Header struct {
				Revision uint64 `json:",string"`
			}
		}
		if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
			return fmt.Errorf("reading etcd's revision: %w", err)
		}
		revision = answer.Header.Revision
	}
	for {
		f.mu.Lock()
		reached, moved := f.revision >= revision, f.moved
		f.mu.Unlock()
		if reached {
			return nil
		}
		select {
		case <-moved:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// take gives the changes since the last call.
func (f *follower) take() (changes []relay.Change) {
	f.mu.Lock()
	defer f.mu.Unlock()
	changes, f.changes = f.changes, nil
	return changes
}

func (f *follower) times() (changed, defined time.Time) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.changed, f.defined
}
