package store

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

// A model is a plain map of keys, in which each version is a copy of the one before.
type model map[string]*Object

func (m model) list(namespace, start string) (objects []*Object) {
	for _, key := range slices.Sorted(maps.Keys(m)) {
		if key >= start && strings.HasPrefix(key, Key(namespace, "")) {
			objects = append(objects, m[key])
		}
	}
	return objects
}

func TestEveryVersionListsAsItWas(t *testing.T) {
	// In etcd's order "a-b/" comes before "a/", although "a" comes before "a-b".
	namespaces := []string{"a", "a-b", "ab"}
	random := rand.New(rand.NewPCG(1, 1))
	var c Collection
	versions := []model{{}}
	for version := uint64(1); version <= minHistory+100; version++ {
		o := &Object{Namespace: namespaces[random.IntN(3)], Name: fmt.Sprint(random.IntN(5)), ResourceVersion: version}
		now, key := maps.Clone(versions[version-1]), Key(o.Namespace, o.Name)
		e := Event{watch.Modified, now[key], o}
		if now[key] = o; e.Old == nil {
			e.Type = watch.Added
		} else if random.IntN(3) == 0 {
			e.Type = watch.Deleted
			delete(now, key)
		}
		c.Record(e)
		versions = append(versions, now)

		then := c.Horizon() + random.Uint64N(version-c.Horizon()+1)
		namespace, start := []string{"", "a", "ab"}[random.IntN(3)], []string{"", "a/2"}[random.IntN(2)]
		switch {
		case c.Len() != len(now) || c.Get(o.Namespace, o.Name) != now[key]:
			t.Fatalf("version %d: %s is wrong after %s", version, key, e.Type)
		case !slices.Equal(slices.Collect(c.All(namespace, start)), now.list(namespace, start)):
			t.Fatalf("version %d: the list of %q from %q is wrong", version, namespace, start)
		case !slices.Equal(c.At(then, namespace, start), versions[then].list(namespace, start)):
			t.Fatalf("version %d: the list of %q from %q is not that of version %d", version, namespace, start, then)
		case len(c.Since(then)) != int(version-then):
			t.Fatalf("version %d: %d events since version %d", version, len(c.Since(then)), then)
		}
	}
	if c.Horizon() != 100 {
		t.Errorf("the history starts at version %d, want 100", c.Horizon())
	}
}

func TestALargeCollectionRemembersAnEventForEachObject(t *testing.T) {
	const count = 2 * minHistory
	var c Collection
	for i := range uint64(count) {
		c.Record(Event{Type: watch.Added, New: &Object{Name: fmt.Sprint(i), ResourceVersion: i + 1}})
	}
	if c.Horizon() != 0 {
		t.Errorf("the history starts at version %d", c.Horizon())
	}
	if c.Compact(count); c.Horizon() != count || len(c.Since(0)) != 0 || c.Len() != count {
		t.Errorf("after compaction: horizon %d, %d events, %d objects", c.Horizon(), len(c.Since(0)), c.Len())
	}
}

type version string

func (v version) GroupVersionKind() schema.GroupVersionKind {
	return schema.GroupVersionKind{Version: string(v), Kind: "Pod"}
}

func pod(v version) *Object {
	typed := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "web", ResourceVersion: "7"}}
	return NewObject(v.GroupVersionKind(), v, content.FromTyped(typed, nil), MetaOf(typed), typed)
}

func TestANewResourceVersionShowsInEveryFormAndLeavesTheOld(t *testing.T) {
	old := pod("v1")
	old.AddView(version("v2"), pod("v2"))
	old.JSON() // what is encoded once must not pass to the new version
	next := old.At(8)
	for o, want := range map[*Object]string{old: "7", old.View(version("v2")): "7", next: "8", next.View(version("v2")): "8"} {
		var decoded corev1.Pod
		data, err := o.Protobuf()
		if err != nil || decoded.Unmarshal(data) != nil {
			t.Fatal(err)
		}
		parsed, _ := content.ParseMap(o.JSON())
		got := []string{fmt.Sprint(o.ResourceVersion), o.Meta().ResourceVersion, decoded.ResourceVersion, content.String(parsed, "metadata", "resourceVersion")}
		if !slices.Equal(got, slices.Repeat([]string{want}, 4)) {
			t.Errorf("%s at %s has %v", o.Version, want, got)
		}
	}
	if next.View(version("v1")) != next || next.View(version("v3")) != nil || !next.Conforms(version("v1")) || next.Conforms(version("v2")) {
		t.Error("the new version has other schemas than the old")
	}
}
