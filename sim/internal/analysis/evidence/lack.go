package evidence

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/trace"
)

// A Lack is a sample that fails for want of an object which it names, and which no one has made.
// An operator is right to keep trying, so the fault lies with the samples.
type Lack struct {
	Sample trace.Ref `json:"sample"`
	// Why starts with a verb.
	Why string `json:"why"`
}

func (r *Recorder) lacks(end End) (lacks []Lack) {
	for _, s := range r.order {
		for _, missing := range s.missed {
			if !strings.Contains(s.failure, missing.Name) {
				continue
			}
			// A namesake in another namespace may be the one that the operator should have read.
			named, exists := false, false
			for _, o := range end.Objects[s.ref.Cluster] {
				kind, name := content.String(o, "kind"), content.String(o, "metadata", "name")
				exists = exists || kind == missing.Kind && name == missing.Name
				if kind == s.ref.Kind && name == s.ref.Name && content.String(o, "metadata", "namespace") == s.ref.Namespace {
					named = bytes.Contains(content.Marshal(o["spec"]), []byte(strconv.Quote(missing.Name)))
				}
			}
			if named && !exists && !slices.ContainsFunc(lacks, func(l Lack) bool { return l.Sample == s.ref }) {
				lacks = append(lacks, Lack{s.ref, end.Scrub(fmt.Sprintf("names %s, which does not exist", missing))})
			}
		}
	}
	return lacks
}

// missingClasses gives the StorageClasses that unbound claims name, and that their clusters lack.
func missingClasses(end End) (missing []string) {
	for _, objects := range end.Objects {
		for _, claim := range objects {
			class := content.String(claim, "spec", "storageClassName")
			if claim["kind"] == "PersistentVolumeClaim" && class != "" && content.String(claim, "spec", "volumeName") == "" &&
				!slices.ContainsFunc(objects, func(o map[string]any) bool {
					return o["kind"] == "StorageClass" && content.String(o, "metadata", "name") == class
				}) {
				missing = append(missing, end.Scrub(class))
			}
		}
	}
	slices.Sort(missing)
	return slices.Compact(missing)
}
