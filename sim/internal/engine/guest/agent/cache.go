package agent

import (
	"cmp"
	"math/rand/v2"
	"reflect"

	"github.com/reconsim/reconsim/sim/internal/engine/guest/wire"
)

// mostReads bounds the cached reads that are reported for one reconcile.
const mostReads = 64

// kindIn gives the kind that each informer's cache holds.
var kindIn map[any]string

// NewCache takes an informer's cache, and an example of what it holds.
func NewCache(cache, example any) {
	if kindIn == nil {
		kindIn = map[any]string{}
	}
	if kindIn[cache] == "" {
		kindIn[cache] = kindOf(example)
	}
}

func kindOf(object any) string {
	if unstructured, ok := object.(interface{ GetKind() string }); ok {
		return unstructured.GetKind()
	}
	v := reflect.Indirect(reflect.ValueOf(object))
	if v.Kind() != reflect.Struct {
		return ""
	}
	return cmp.Or(textField(v, "kind"), v.Type().Name())
}

// CacheGot reports a read by key. object is nil if there was none.
func CacheGot(cache any, key string, object any) {
	read := wire.Read{Kind: kindIn[cache]}
	read.Namespace, read.Name = nameOf(key)
	if found, ok := object.(interface{ GetResourceVersion() string }); ok {
		read.Version = found.GetResourceVersion()
	}
	if read.Name != "" {
		reportRead(read)
	}
}

// CacheListed reports a list, and shuffles it if the host asked for that. index and value say what was looked up.
func CacheListed(cache any, index, value string, objects []any) {
	read := wire.Read{Kind: kindIn[cache], Items: len(objects)}
	if index == "namespace" {
		read.Namespace = value
	}
	reportRead(read)
	if r := current(); r != nil && r.given.Shuffle != 0 && read.Kind != "" {
		order := rand.New(rand.NewPCG(r.given.Shuffle, uint64(r.reads)))
		order.Shuffle(len(objects), reflect.Swapper(objects))
	}
}

func reportRead(read wire.Read) {
	// An informer that a reconcile started reads its own cache too.
	if r := current(); r != nil && read.Kind != "" && !calledBy("k8s.io/client-go/tools/cache.(*controller)") {
		if r.reads++; r.reads <= mostReads {
			read.Reconcile = r.end.Reconcile
			send(&read)
		}
	}
}
