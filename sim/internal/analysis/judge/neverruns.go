package judge

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:     check.NeverRuns,
		Finds:    "a workload whose pods can never run, or never become ready",
		Fix:      "give every pod the spec's tolerations and selectors, and make all that a pod refers to",
		Explores: true,
		start: func(j *Judge) fold {
			return &stuckWorkloads{course: j.course, terms: &j.terms, obstacles: map[trace.Ref]obstacle{}, sought: map[string]bool{}}
		},
		identity:    byAuthor | byKind,
		voidedBy:    CutShort,
		explainedBy: func(_, cause *candidate) bool { return cause.lasting && cause.Waived == "" },
	})
}

// stuckFor is how long a pod must have waited by the end.
const stuckFor = 25 * time.Second

// stuckWorkloads finds a controller's workload whose pods do not start. Most often the cluster or the
// sample lacks something, so it counts only with evidence that the controller is to blame.
type stuckWorkloads struct {
	*course
	terms *Terms
	// obstacles holds the cluster's last complaint about each pod, and about each object that fails to make one.
	obstacles map[trace.Ref]obstacle
	// given is the JSON of all that the script has written, and sought holds the names that controllers did not find.
	given  [][]byte
	sought map[string]bool
	stuck  []*object
	// lastCall is the last by which a controller changed a service, which a pod's readiness may hang on.
	lastCall event
}

type obstacle struct {
	*trace.Record
	text string
}

func (c *stuckWorkloads) observe(e event) {
	switch w := e.write; {
	case e.Read != nil && e.Read.Version == 0:
		c.sought[e.Read.Object.Name] = true
	case e.Request != nil && e.Request.Role == trace.RoleController && e.Request.Verb == "get" && e.Request.Code == 404:
		c.sought[e.Request.Object.Name] = true
	case e.Request != nil && e.Request.Role == trace.RoleActor && e.Request.Verb == "create" && isPod(e.Request.Object) && e.Request.Subresource == "" && e.reconcile != nil:
		if delete(c.obstacles, e.reconcile.Key); !succeeded(e.Request) && !routine(e.Record) {
			c.obstacles[e.reconcile.Key] = obstacle{e.Record, e.Request.Message}
		}
	case e.Change != nil && e.Change.Object.Kind == "Event" && e.Change.Role == trace.RoleActor && e.reconcile != nil && isPod(e.reconcile.Key):
		var event struct{ Message string }
		if json.Unmarshal(e.Change.Content, &event) == nil {
			c.obstacles[e.reconcile.Key] = obstacle{e.Record, event.Message}
		}
		c.complain(e, e.reconcile.Key, "message")
	case e.Call != nil && e.Call.Mutating && e.Call.Role == trace.RoleController:
		c.lastCall = e
	case e.End != nil:
		c.conclude()
	case w == nil:
	case w.typ == trace.Deleted:
		delete(c.obstacles, w.object)
	case w.Role == trace.RoleActor && isPod(w.object):
		c.complain(e, w.object, ".state.waiting.message")
	case w.Role == trace.RoleScenario && w.object.Kind != "CustomResourceDefinition":
		c.given = append(c.given, e.Change.Content)
		for _, f := range w.fields {
			c.given = append(c.given, []byte(f.New))
		}
	}
}

func (c *stuckWorkloads) complain(e event, pod trace.Ref, suffix string) {
	for _, f := range e.Change.Fields {
		if strings.HasSuffix(f.Path, suffix) && f.New != "" {
			c.obstacles[pod] = obstacle{e.Record, strings.ReplaceAll(strings.Trim(f.New, `"`), `\"`, `"`)}
		}
	}
}

// conclude lists the pods that still wait, and the objects that still fail to make one.
func (c *stuckWorkloads) conclude() {
	c.stuck = c.objectsWhere(func(o *object) bool {
		_, held := c.obstacles[o.ref]
		return held && !o.gone && !o.deleting && !o.ran && c.now-o.specWrite.at >= stuckFor && c.workloadOf(o) != nil && (isPod(o.ref) || o.ref.Kind == "Job" || c.lacksPods(o))
	})
	for _, o := range c.stuck {
		c.habits[stuckHabit(c.workloadOf(o))] = true
	}
	for _, workload := range c.unreadyWorkloads() {
		c.habits[unreadyHabit(workload)] = true
	}
}

// lacksPods rules out a refusal that no longer matters, as that of a ReplicaSet which has been scaled down.
func (c *stuckWorkloads) lacksPods(o *object) bool {
	w := c.workloadOf(o)
	return isWorkload(w.ref) && (!w.serving() || !w.updated())
}

func stuckHabit(workload *object) Habit { return Habit{"stuck " + workload.ref.Kind, atTheEnd} }

// workloadOf climbs from o to the object that a controller made, or gives nil.
func (c *stuckWorkloads) workloadOf(o *object) *object {
	const deepest = 3
	for range deepest {
		if o == nil || o.created.Role != trace.RoleActor {
			break
		}
		o = c.ownerOf(o)
	}
	if o == nil || o.gone || o.created.Role != trace.RoleController {
		return nil
	}
	return o
}

func (c *stuckWorkloads) candidates() []*candidate {
	var found ledger
	for _, o := range c.stuck {
		workload, held := c.workloadOf(o), c.obstacles[o.ref]
		f := candidate{lasting: true, Finding: check.Finding{
			Check: check.NeverRuns, Process: workload.created.Process, Controller: workload.created.controller(), Object: workload.ref, AtSeconds: held.At.Seconds(),
		}}
		blame := c.unmade(held.text, workload)
		if blame == "" && c.terms.Upsets&Disturbed == 0 {
			blame = c.misplaced(o, workload, held)
		}
		if blame == "" {
			if held.ID < c.input || c.meddled != 0 {
				continue
			}
			blame, f.unless = "they do run in the run that this is compared with", stuckHabit(workload)
		}
		found.add(f, func(f *candidate) {
			f.Message = fmt.Sprintf("%s, made by %s, has pods that can never run: %s; %s", workload.ref, workload.created.author(), brief(held.text), blame)
			var s explanation
			s.chain(workload.specWrite, 1)
			s.add(held.ID, held.At, "the cluster says of %s: %s", o.ref, brief(held.text))
			s.faults(c.history)
			f.Story = s.inOrder()
		})
	}
	c.addUnready(&found)
	return found.candidates
}

var (
	notFound  = regexp.MustCompile(`(?:secret|configmap|serviceaccount|persistentvolumeclaim) "([^"]+)" not found`)
	noSuchKey = regexp.MustCompile(`couldn't find key (\S+) in (\w+) (\S+)/(\S+)`)
	jsonText  = regexp.MustCompile(`"((?:\\.|[^"\\])*)"(:?)`)
)

// unmade blames a controller for a name or a key that it has made up, and that nobody has been asked to supply.
func (c *stuckWorkloads) unmade(complaint string, workload *object) string {
	if m := noSuchKey.FindStringSubmatch(complaint); m != nil {
		source := c.objects[trace.Ref{Cluster: workload.ref.Cluster, Kind: m[2], Namespace: m[3], Name: m[4]}]
		if source != nil && source.created.Role == trace.RoleController && source.latest().Role == trace.RoleController && !c.names(m[1], workload) {
			return "the operator made that object itself"
		}
	}
	m := notFound.FindStringSubmatch(complaint)
	if m == nil || c.sought[m[1]] || c.names(m[1], workload) || len(c.failingWorkers()) > 0 {
		return ""
	}
	// A Certificate, a Service or a Job may ask other software for it.
	if len(c.objectsWhere(func(o *object) bool {
		return o.created.Role == trace.RoleController && !isWorkload(o.ref) && !isPod(o.ref) && o != workload && bytes.Contains(o.content, []byte(m[1]))
	})) > 0 {
		return ""
	}
	return "no input names that, and the operator neither makes it nor looks for it"
}

// names reports whether the script has written the name, a part of it other than that of the workload's
// resource, or the same name for another resource.
func (c *stuckWorkloads) names(name string, workload *object) bool {
	own := ""
	if resource := c.resourceOf(workload, workload.created); resource != nil {
		own = resource.ref.Name
	}
	prefix, suffix, derived := strings.Cut(name, own)
	return slices.ContainsFunc(c.given, func(text []byte) bool {
		return slices.ContainsFunc(jsonText.FindAllSubmatch(text, -1), func(m [][]byte) bool {
			value, isKey := string(m[1]), len(m[2]) > 0
			return !isKey && (value != own && strings.Contains("-"+name+"-", "-"+value+"-") ||
				derived && prefix+suffix != "" && strings.HasPrefix(value, prefix) && strings.HasSuffix(value, suffix))
		})
	})
}

// misplaced blames a controller, in the world as its author wrote it, for a pod that is refused or that no node takes.
func (c *stuckWorkloads) misplaced(o, workload *object, held obstacle) string {
	if !isPod(o.ref) {
		if notFound.MatchString(held.text) || !strings.Contains(held.text, "violates PodSecurity") && held.Request.Code != 422 {
			return ""
		}
		return "the API server refuses them"
	}
	var resource struct{ Spec json.RawMessage }
	if r := c.resourceOf(workload, workload.created); r == nil || json.Unmarshal(r.content, &resource) != nil {
		resource.Spec = nil
	}
	asksFor := func(text string) bool { return bytes.Contains(resource.Spec, []byte(strconv.Quote(text))) }
	spec := podSpec(o.content, "spec")
	nodes := slices.DeleteFunc(c.nodes(), func(n node) bool { return n.cluster != o.ref.Cluster })
	if slices.ContainsFunc(nodes, func(n node) bool { return n.admits(&spec) }) {
		return ""
	}
	untainted := slices.ContainsFunc(nodes, func(n node) bool { return n.repels(&spec) == nil })
	for _, n := range nodes {
		if taint := n.repels(&spec); taint != nil && n.selectedBy(&spec) && asksFor(taint.Key) {
			return fmt.Sprintf("they do not tolerate the taint %s, though the resource's spec names it", taint.ToString())
		} else if taint != nil && n.selectedBy(&spec) && untainted {
			return fmt.Sprintf("they select only nodes with the taint %s, and do not tolerate it", taint.ToString())
		}
		for _, key := range slices.Sorted(maps.Keys(n.Labels)) {
			if value := n.Labels[key]; value != "" && asksFor(value) && selectsOtherwise(&spec, key, value, asksFor) {
				return fmt.Sprintf("they select another %s than %q, which the resource's spec names", key, value)
			}
		}
	}
	return ""
}

// selectsOtherwise reports whether a pod's selector has a value for a label that is neither the given one nor asked for.
func selectsOtherwise(spec *corev1.PodSpec, key, value string, asksFor func(string) bool) bool {
	selected, has := spec.NodeSelector[key]
	return has && selected != value && !asksFor(selected)
}
