package agent

import (
	"reflect"
	"strings"
	"time"
	"unsafe"

	"github.com/reconsim/reconsim/sim/internal/engine/guest/wire"
)

// A queue is what is known of one of the program's work queues.
type queue struct {
	id uint64
	// real has a method Add, for its own type of item.
	real any
	// into is set for a lane that only feeds another queue.
	into   *queue
	served bool
	// hidden is set for a queue with which the API server's library reloads its certificates.
	hidden bool

	keys    map[any]wire.Key
	items   []any // by wire.Key.Item
	running map[any]*reconcile
}

var (
	queues  []*queue // by id
	queueAt map[unsafe.Pointer]*queue
)

// NameQueue gives the name of the next queue that the calling goroutine makes.
func NameQueue(name string) {
	t := currentTask()
	t.queueName = name
	setTask(t)
}

// NewQueue registers a queue.
func NewQueue(real any, oneEntry bool) {
	if queueAt == nil {
		queueAt = map[unsafe.Pointer]*queue{}
	}
	q := &queue{id: uint64(len(queues)), real: real, keys: map[any]wire.Key{}, running: map[any]*reconcile{}}
	queues, queueAt[reflect.ValueOf(real).UnsafePointer()] = append(queues, q), q
	send(&wire.NewQueue{Queue: q.id, Name: currentTask().queueName, OneEntry: oneEntry})
	NameQueue("")
}

// within finds the queue that v is, or that it embeds, as a delaying queue does.
func within(v reflect.Value) *queue {
	switch v.Kind() {
	case reflect.Pointer:
		if q := queueAt[v.UnsafePointer()]; q != nil {
			return q
		}
		return within(v.Elem())
	case reflect.Interface:
		return within(v.Elem())
	case reflect.Struct:
		for n := range v.NumField() {
			if !v.Type().Field(n).Anonymous {
				continue
			}
			if q := within(v.Field(n)); q != nil {
				return q
			}
		}
	}
	return nil
}

func queueOf(real any) *queue {
	if q := within(reflect.ValueOf(real)); q != nil {
		return q
	}
	NewQueue(real, false)
	return queues[len(queues)-1]
}

// JoinLanes takes a struct of queues, as Knative has, for the one of them that workers serve.
func JoinLanes(all, served any) {
	fields, target := reflect.ValueOf(all).Elem(), queueOf(served)
	queueAt[reflect.ValueOf(all).UnsafePointer()] = target
	for n := range fields.NumField() {
		if lane := within(fields.Field(n)); lane != nil && lane != target {
			lane.into = target
		}
	}
}

func (q *queue) key(item any) wire.Key {
	key, known := q.keys[item]
	if !known {
		key.Namespace, key.Name = nameOf(item)
		key.Item, key.Once = uint64(len(q.items)), item == nil || !onlyAName(reflect.TypeOf(item))
		q.keys[item], q.items = key, append(q.items, item)
	}
	return key
}

// nameOf reads "namespace/name", or the fields of those names. It calls no method of the item's.
func nameOf(item any) (namespace, name string) {
	switch v := reflect.Indirect(reflect.ValueOf(item)); v.Kind() {
	case reflect.String:
		if namespace, name, both := strings.Cut(v.String(), "/"); both {
			return namespace, name
		}
		return "", v.String()
	case reflect.Struct:
		if name = textField(v, "name"); name != "" {
			return textField(v, "namespace"), name
		}
		return nameOf(textField(v, "key"))
	}
	return "", ""
}

func textField(v reflect.Value, name string) string {
	field, found := v.Type().FieldByNameFunc(func(field string) bool { return strings.EqualFold(field, name) })
	if !found || field.Type.Kind() != reflect.String {
		return ""
	}
	if value, err := v.FieldByIndexErr(field.Index); err == nil {
		return value.String()
	}
	return ""
}

// Queued reports an add.
func Queued(real, item any, after time.Duration, backoff bool) {
	if currentTask().muted {
		return
	}
	q := queueOf(real)
	if q.into != nil {
		q = q.into
	}
	if q.hidden {
		return
	}
	key := q.key(item)
	if r := current(); r != nil && r.queue == q && r.key == key {
		r.end.Backoff = r.end.Backoff || backoff
		if after > 0 {
			r.end.After = after
		}
	}
	send(&wire.Queued{Queue: q.id, Key: key, After: after, Backoff: backoff, ByHandler: calledBy("k8s.io/client-go/tools/cache.(*processorListener)")})
}

func requeue(m *wire.Requeue) {
	q := queues[m.Queue]
	Mute()
	reflect.ValueOf(q.real).MethodByName("Add").Call([]reflect.Value{reflect.ValueOf(q.items[m.Item])})
}

func onlyAName(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return t.Kind() == reflect.String
	}
	for _, field := range reflect.VisibleFields(t) {
		if !field.Anonymous && !strings.EqualFold(field.Name, "name") && !strings.EqualFold(field.Name, "namespace") {
			return false
		}
	}
	return true
}

// Closed reports that a queue has been shut down.
func Closed(real any) { send(&wire.Closed{Queue: queueOf(real).id}) }
