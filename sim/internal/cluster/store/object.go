package store

import (
	"reflect"
	"strconv"
	"sync/atomic"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

// An Object is one immutable version of an API object, shared by all its readers.
type Object struct {
	Group, Version, Kind, Namespace, Name, UID string
	ResourceVersion                            uint64
	// Content is the whole object in JSON shape, with apiVersion and kind. It shares
	// unchanged subtrees with the version before. Never modify it.
	Content map[string]any
	// Standard marks an object that every cluster has, such as a bootstrap role, until someone changes it.
	Standard bool

	schema Schema
	meta   *metav1.ObjectMeta
	typed  runtime.Object
	json   atomic.Pointer[[]byte]
	proto  atomic.Pointer[[]byte]
	views  atomic.Pointer[view]
}

// A Schema stands for the rules by which an object was read or written: one API
// version of one revision of its kind. Schemas are compared by identity.
type Schema interface {
	GroupVersionKind() schema.GroupVersionKind
}

// A view is an object as it reads under another schema. Views form an immutable list.
type view struct {
	schema Schema
	object *Object
	next   *view
}

// NewObject takes ownership of one object in its several forms. typed may be nil;
// if not, meta points into it. conforms is the schema that it satisfies, or nil.
func NewObject(gvk schema.GroupVersionKind, conforms Schema, body map[string]any, meta *metav1.ObjectMeta, typed runtime.Object) *Object {
	version, _ := strconv.ParseUint(meta.ResourceVersion, 10, 64)
	return &Object{
		Group: gvk.Group, Version: gvk.Version, Kind: gvk.Kind,
		Namespace: meta.Namespace, Name: meta.Name, UID: string(meta.UID), ResourceVersion: version,
		Content: body, schema: conforms, meta: meta, typed: typed,
	}
}

// GroupKind returns the object's group and kind.
func (o *Object) GroupKind() schema.GroupKind { return schema.GroupKind{Group: o.Group, Kind: o.Kind} }

// GroupVersion returns the API version that the object is in.
func (o *Object) GroupVersion() schema.GroupVersion {
	return schema.GroupVersion{Group: o.Group, Version: o.Version}
}

// Meta returns the object's metadata, perhaps without managedFields. Never modify it.
func (o *Object) Meta() *metav1.ObjectMeta { return o.meta }

// Typed returns an object of a built-in kind as its Go type, and nil for any other. Never modify it.
func (o *Object) Typed() runtime.Object { return o.typed }

// Conforms reports whether the object was written under s.
func (o *Object) Conforms(s Schema) bool { return o.schema == s }

// JSON returns the object's encoding, which is made once. Never modify it.
func (o *Object) JSON() []byte {
	if data := o.json.Load(); data != nil {
		return *data
	}
	data := content.Marshal(o.Content)
	o.json.Store(&data)
	return data
}

// Protobuf returns the bare message of an object of a built-in kind, which is made once.
func (o *Object) Protobuf() ([]byte, error) {
	if data := o.proto.Load(); data != nil {
		return *data, nil
	}
	data, err := o.typed.(interface{ Marshal() ([]byte, error) }).Marshal()
	if err == nil {
		o.proto.Store(&data)
	}
	return data, err
}

// View returns the object as it reads under s, or nil if that has not been worked out.
func (o *Object) View(s Schema) *Object {
	if o.schema == s {
		return o
	}
	for v := o.views.Load(); v != nil; v = v.next {
		if v.schema == s {
			return v.object
		}
	}
	return nil
}

// AddView remembers how the object reads under s.
func (o *Object) AddView(s Schema, as *Object) {
	for {
		first := o.views.Load()
		if o.views.CompareAndSwap(first, &view{s, as, first}) {
			return
		}
	}
}

// At returns the object and its views with another resourceVersion.
func (o *Object) At(version uint64) *Object {
	text := strconv.FormatUint(version, 10)
	var typed runtime.Object
	var meta *metav1.ObjectMeta
	if o.typed != nil {
		typed, meta = ShallowCopy(o.typed)
	} else {
		meta = new(*o.meta)
	}
	meta.ResourceVersion = text
	out := &Object{
		Group: o.Group, Version: o.Version, Kind: o.Kind, Namespace: o.Namespace, Name: o.Name, UID: o.UID,
		ResourceVersion: version, Content: content.With(o.Content, text, "metadata", "resourceVersion"),
		Standard: o.Standard, schema: o.schema, meta: meta, typed: typed,
	}
	for v := o.views.Load(); v != nil; v = v.next {
		out.AddView(v.schema, v.object.At(version))
	}
	return out
}

// ShallowCopy copies the top struct of an object of a built-in kind, and returns the copy's metadata too.
func ShallowCopy(typed runtime.Object) (runtime.Object, *metav1.ObjectMeta) {
	from := reflect.ValueOf(typed).Elem()
	to := reflect.New(from.Type())
	to.Elem().Set(from)
	out := to.Interface().(runtime.Object)
	return out, MetaOf(out)
}

// MetaOf returns the metadata inside an object of a built-in kind.
func MetaOf(typed runtime.Object) *metav1.ObjectMeta {
	return typed.(metav1.ObjectMetaAccessor).GetObjectMeta().(*metav1.ObjectMeta)
}
