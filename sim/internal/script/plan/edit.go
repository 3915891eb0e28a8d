package plan

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/base/spelling"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/trace"
)

// An Action is what an [Edit] does.
type Action string

// The actions.
const (
	// Set gives Field the Value, or unsets it if there is none.
	Set    Action = "set"
	Delete Action = "delete"
	// Create holds one of the script's objects back from its step, and creates it here.
	Create Action = "create"
	// Remake deletes one of the script's objects, and applies it again once it has gone.
	Remake Action = "remake"
	// Restore replaces an object as a restore from a backup does.
	Restore Action = "restore"
	// Copy applies one of the script's objects again, with the merge patch Value, which gives it another name or namespace.
	Copy Action = "copy"
	// Add applies Value, a whole object.
	Add Action = "add"
	// Keep starts a component that gives Field the Value whenever it has none.
	Keep Action = "keep"
	// Inject installs the webhook for pods that Value names, such as [Sidecar].
	Inject Action = "inject"
	// Refuse has a [Quota] or a [Policy] refuse the objects of Kind, until a while after the last edit.
	Refuse Action = "refuse"
	// Drain cordons, taints and empties the nodes in turn, and lets each back in.
	Drain Action = "drain"
)

var actions = []string{string(Set), string(Delete), string(Create), string(Remake), string(Restore), string(Copy),
	string(Add), string(Keep), string(Inject), string(Refuse), string(Drain)}

// An Edit is something that a person or another tool does to an object. Edits follow the
// script's steps, in order, each once the world is at rest.
type Edit struct {
	Action  Action `json:"action" yaml:"action"`
	Cluster string `json:"cluster,omitempty" yaml:"cluster,omitempty"`
	// Kind is "Kind" or "Kind.group".
	Kind      string `json:"kind" yaml:"kind"`
	Namespace string `json:"namespace,omitempty" yaml:"namespace,omitempty"`
	// Name with a final * is the first object whose name starts so, for generated names.
	Name string `json:"name" yaml:"name"`
	// Field is a JSON pointer, such as /spec/replicas.
	Field string          `json:"field,omitempty" yaml:"field,omitempty"`
	Value json.RawMessage `json:"value,omitempty" yaml:"value,omitempty"`
	// After, if not 0, is how long to wait first, in place of waiting for rest.
	After time.Duration `json:"after,omitempty" yaml:"after,omitempty"`
	// BeforeStep, if not 0, puts the edit in the script, before the step of that number.
	BeforeStep int `json:"beforeStep,omitempty" yaml:"beforeStep,omitempty"`
	// Initial makes a Set part of one of the script's objects as it is applied.
	Initial bool `json:"initial,omitempty" yaml:"initial,omitempty"`
	// Reckless marks a Set that a controller need not be able to mend, such as one to a
	// label by which it finds the object. If it can, it must do so unprompted.
	Reckless bool `json:"reckless,omitempty" yaml:"reckless,omitempty"`
	// Orphan has a Remake leave the children in place, and Hasty has it not wait for rest after the deletion.
	Orphan bool `json:"orphan,omitempty" yaml:"orphan,omitempty"`
	Hasty  bool `json:"hasty,omitempty" yaml:"hasty,omitempty"`
	// Held has someone else's finalizer hold a Delete up to the end.
	Held bool `json:"held,omitempty" yaml:"held,omitempty"`
}

// Validate says what is wrong with e, if anything is.
func (e Edit) Validate() error {
	_, isMap := content.ParseMap(e.Value)
	hasField := e.Action == Set || e.Action == Keep
	switch {
	case !slices.Contains(actions, string(e.Action)):
		return spelling.Unknown("action", string(e.Action), actions)
	case e.Kind == "" || e.Name == "":
		return errors.New("an edit needs a kind and a name")
	case hasField && !strings.HasPrefix(e.Field, "/"):
		return fmt.Errorf("%s needs a field, as a JSON pointer such as /spec/replicas", e.Action)
	case !hasField && e.Field != "", e.Action != Set && e.Initial:
		return errors.New("only set takes initial, and only set and keep take a field")
	case e.Action != Remake && (e.Orphan || e.Hasty):
		return errors.New("only remake takes orphan and hasty")
	case e.Action != Delete && e.Held:
		return errors.New("only delete takes held")
	case (e.Action == Copy || e.Action == Add) && !isMap:
		return fmt.Errorf("%s needs a map as its value", e.Action)
	case e.Action == Inject && injections[e.choice()].change == nil:
		return spelling.Unknown("webhook", e.choice(), slices.Sorted(maps.Keys(injections)))
	case e.Action == Refuse && e.choice() != Quota && e.choice() != Policy:
		return spelling.Unknown("value", e.choice(), []string{Quota, Policy})
	case len(e.Value) > 0 && slices.Contains([]Action{Delete, Create, Remake, Restore, Drain}, e.Action):
		return fmt.Errorf("%s takes no value", e.Action)
	}
	return nil
}

// MarshalYAML writes the value as YAML rather than as bytes.
func (e Edit) MarshalYAML() (any, error) {
	type plain Edit
	var fields, value yaml.Node
	encoded := e.Value
	e.Value = nil
	if err := fields.Encode(plain(e)); err != nil || len(encoded) == 0 {
		return &fields, err
	}
	// Decoding as JSON first keeps its escapes, which YAML does not share, out of the way.
	var decoded any
	if err := kjson.Unmarshal(encoded, &decoded); err != nil {
		return nil, err
	}
	if err := value.Encode(decoded); err != nil {
		return nil, err
	}
	fields.Content = append(fields.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: "value"}, &value)
	return &fields, nil
}

// Object is what the edit is done to.
func (e Edit) Object() trace.Ref {
	kind, group, _ := strings.Cut(e.Kind, ".")
	return trace.Ref{Cluster: e.Cluster, Group: group, Kind: kind, Namespace: e.Namespace, Name: e.Name}
}

func (e Edit) String() string {
	field := strings.Join(segments(e.Field), ".")
	switch {
	case e.Action == Create:
		return fmt.Sprintf("create %s late", e.Object())
	case e.Held:
		return fmt.Sprintf("delete %s while someone else's finalizer holds it", e.Object())
	case e.Action == Remake && e.Orphan:
		return fmt.Sprintf("delete %s but not its children, and make it again", e.Object())
	case e.Action == Remake && e.Hasty:
		return fmt.Sprintf("delete %s, and make it again at once", e.Object())
	case e.Action == Remake:
		return fmt.Sprintf("delete %s, and make it again", e.Object())
	case e.Action == Restore:
		return fmt.Sprintf("restore %s from a backup, with a new UID, no status, and children that name no owner", e.Object())
	case e.Action == Copy:
		return fmt.Sprintf("copy %s as %s", e.Object(), e.Copied().Object())
	case e.Action == Keep:
		return fmt.Sprintf("start a component that fills in %s of %s", field, e.Object())
	case e.Action == Inject:
		return "install a webhook that, for each new pod, " + injections[e.choice()].does
	case e.Action == Refuse:
		return fmt.Sprintf("add a %s that refuses each %s", e.choice(), e.Object().Kind)
	case e.Action == Drain:
		return "drain the nodes in turn"
	case e.Action != Set:
		return fmt.Sprintf("%s %s", e.Action, e.Object())
	case e.Initial && len(e.Value) == 0:
		return fmt.Sprintf("create %s without %s", e.Object(), field)
	case e.Initial:
		return fmt.Sprintf("create %s with %s %s", e.Object(), field, e.Value)
	case len(e.Value) == 0:
		return fmt.Sprintf("unset %s of %s", field, e.Object())
	}
	return fmt.Sprintf("set %s of %s to %s", field, e.Object(), e.Value)
}

// Pointer gives the JSON pointer of a path.
func Pointer(path ...string) string {
	var pointer strings.Builder
	for _, segment := range path {
		pointer.WriteString("/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(segment))
	}
	return pointer.String()
}

func segments(pointer string) []string {
	path := strings.Split(pointer, "/")[1:]
	for i, segment := range path {
		path[i] = strings.NewReplacer("~1", "/", "~0", "~").Replace(segment)
	}
	return path
}

func (e Edit) target() world.Target {
	return world.Target{Cluster: e.Cluster, Kind: e.Kind, Namespace: e.Namespace, Name: e.Name}
}

// find gives the edit's object as it is now.
func (e Edit) find(w *world.World) (*unstructured.Unstructured, error) {
	objects, err := w.Objects(e.Cluster, e.Kind)
	if err != nil {
		return nil, err
	}
	for _, content := range objects {
		object := &unstructured.Unstructured{Object: content}
		if e.names(object) {
			return object, nil
		}
	}
	return nil, fmt.Errorf("there is no %s", e.Object())
}

func (e Edit) names(object *unstructured.Unstructured) bool {
	prefix, generated := strings.CutSuffix(e.Name, "*")
	return object.GetNamespace() == e.Namespace && (object.GetName() == e.Name || generated && strings.HasPrefix(object.GetName(), prefix))
}

// change carries out a Set or a Delete.
func (e Edit) change(w *world.World) error {
	object, err := e.find(w)
	if err != nil {
		return err
	}
	target := world.Target{Cluster: e.Cluster, Kind: e.Kind, Namespace: e.Namespace, Name: object.GetName()}
	if e.Action == Delete {
		return w.Delete(target, "")
	}
	patch, err := e.mergePatch(object.Object)
	if err != nil {
		return err
	}
	if e.OnStatus() {
		// A kind that lacks the subresource takes its status with the rest.
		if err := w.Patch(target, "status", patch); !apierrors.IsNotFound(err) {
			return err
		}
	}
	return w.Patch(target, "", patch)
}

// OnStatus reports whether the edit sets the status, or a part of it.
func (e Edit) OnStatus() bool { return strings.HasPrefix(e.Field+"/", "/status/") }

// Path gives the segments of Field.
func (e Edit) Path() []string { return segments(e.Field) }

// mergePatch names only the field, or the outermost list above it, which a merge patch
// must replace whole.
func (e Edit) mergePatch(object map[string]any) ([]byte, error) {
	edited := runtime.DeepCopyJSON(object)
	if err := e.setIn(edited); err != nil {
		return nil, err
	}
	patch := map[string]any{}
	level, path := patch, segments(e.Field)
	for i, key := range path {
		inner, isMap := edited[key].(map[string]any)
		if !isMap || i == len(path)-1 {
			level[key] = erasing(content.Get(object, path[:i+1]...), edited[key])
			break
		}
		next := map[string]any{}
		level[key], level, edited = next, next, inner
	}
	return json.Marshal(patch)
}

// setIn carries out a Set on an object's content, and makes the maps that lead to the field.
func (e Edit) setIn(object map[string]any) error {
	var value any
	if len(e.Value) > 0 {
		if err := kjson.Unmarshal(e.Value, &value); err != nil {
			return err
		}
	}
	var parent any = object
	path := segments(e.Field)
	for i, key := range path {
		last := i == len(path)-1
		switch container := parent.(type) {
		case map[string]any:
			switch {
			case last && value == nil:
				delete(container, key)
			case last:
				container[key] = value
			case container[key] == nil && value == nil:
				return nil
			case container[key] == nil:
				container[key] = map[string]any{}
			}
			parent = container[key]
		case []any:
			index, err := strconv.Atoi(key)
			if err != nil || index < 0 || index >= len(container) || last && value == nil {
				return fmt.Errorf("%s has no list item at %s", e.Object(), e.Field)
			}
			if last {
				container[index] = value
			}
			parent = container[index]
		default:
			return fmt.Errorf("%s has no map or list above %s", e.Object(), e.Field)
		}
	}
	return nil
}
