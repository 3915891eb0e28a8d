package main

import (
	"cmp"
	"encoding/json"
	"log"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/reconsim/reconsim/sim/check"
)

// A run is the folder of one variant.
type run struct {
	check.Result
	dir string
	// storm is the one with the most writes, or nil.
	storm *storm
}

type storm struct {
	Length                          time.Duration
	Reconciles, Writes, ObjectCount int
}

func readRun(dir string) run {
	r := run{dir: dir}
	must(json.Unmarshal(read(filepath.Join(dir, "result.json")), &r.Result))
	if !r.AsExpected {
		log.Fatalf("%s did not go as expected", dir)
	}
	var activity struct{ Storms []storm }
	must(json.Unmarshal(read(filepath.Join(dir, "activity.json")), &activity))
	if len(activity.Storms) > 0 {
		r.storm = new(slices.MaxFunc(activity.Storms, func(a, b storm) int { return a.Writes - b.Writes }))
	}
	return r
}

// An object has the fields that the symptoms are told by.
type object struct {
	Kind     string
	Metadata struct {
		Name       string
		Labels     map[string]string
		Finalizers []string
	}
	Spec   json.RawMessage
	Status json.RawMessage
}

func (r run) objects(cluster, kind string) []object {
	var list struct{ Items []object }
	must(yaml.Unmarshal(read(filepath.Join(r.dir, "objects", cluster+".yaml")), &list))
	return slices.DeleteFunc(list.Items, func(o object) bool { return o.Kind != kind })
}

// nodes gives the Nodes with a role.
func (r run) nodes(cluster, role string) []object {
	return slices.DeleteFunc(r.objects(cluster, "Node"), func(node object) bool {
		_, has := node.Metadata.Labels["node-role.kubernetes.io/"+role]
		return !has
	})
}

func (r run) logged(text string) int {
	return strings.Count(string(read(filepath.Join(r.dir, "controllers.log"))), text)
}

func (r run) checks() string {
	var names []string
	for _, f := range r.Findings {
		names = append(names, "`"+f.Check+"`")
	}
	return cmp.Or(strings.Join(slices.Compact(names), ", "), "none")
}

func (r run) convergedAfter() string {
	if r.ConvergedAfterSeconds == nil {
		return "never"
	}
	return seconds(*r.ConvergedAfterSeconds)
}

func seconds(s float64) string {
	d := time.Duration(s * float64(time.Second))
	if d < time.Minute {
		return d.Round(10 * time.Millisecond).String()
	}
	return d.Round(time.Second).String()
}
