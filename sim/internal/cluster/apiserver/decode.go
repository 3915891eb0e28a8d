package apiserver

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	jsonserializer "k8s.io/apimachinery/pkg/runtime/serializer/json"
	"k8s.io/client-go/kubernetes/scheme"
	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/custom"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/managed"
)

// decoded is the result of reading an object. An empty sent means that its kind could not be told.
type decoded struct {
	// sections are for [Outcome.Sections].
	sections map[string]any
	*draft
	sent schema.GroupVersionKind
	// strict lists the unknown and duplicate fields.
	strict []error
	err    error
}

// decodeBody reads the object in a request's body.
func (q *request) decodeBody(mediaType string, data []byte) (*draft, error) {
	r := q.form
	var result decoded
	switch {
	case mediaType == jsonType || mediaType == "":
		result = r.fromJSON(data)
		q.outcome.Sections = result.sections
	case mediaType == yamlType:
		result = r.fromYAML(data)
	case mediaType == protobufType && r.goType != nil:
		result = r.fromProtobuf(data)
	default:
		return nil, unknownMediaType(r.mediaTypes()...)
	}
	return q.accept(result, data)
}

// accept turns the result of decoding a whole object into the real server's answer.
func (q *request) accept(result decoded, data []byte) (*draft, error) {
	r, err := q.form, result.err
	if err == nil {
		err = q.judge(result.strict)
	}
	switch {
	case err != nil && result.sent.Kind != "":
		return nil, badRequest("%s in version %q cannot be handled as a %s: %v", result.sent.Kind, result.sent.Version, r.gvk.Kind, err)
	case err != nil:
		return nil, badRequest("the object provided is unrecognized (must be of type %s): %v (%s)", r.gvk.Kind, err, summary(data))
	case result.sent.GroupVersion() != r.gvk.GroupVersion() && q.Subresource != "eviction":
		return nil, badRequest("the API version in the data (%s) does not match the expected API version (%s)", result.sent.GroupVersion(), r.apiVersion)
	}
	return result.draft, nil
}

// judge applies the request's fieldValidation to unknown and duplicate fields.
func (q *request) judge(strict []error) error {
	switch {
	case len(strict) == 0 || q.fieldValidation == metav1.FieldValidationIgnore:
	case q.fieldValidation == metav1.FieldValidationStrict:
		return runtime.NewStrictDecodingError(strict)
	default:
		for _, err := range strict {
			q.warn(err.Error())
		}
	}
	return nil
}

func summary(data []byte) string {
	const length = 30
	more := ""
	if len(data) > length {
		data, more = data[:length], " ..."
	}
	switch {
	case len(data) == 0:
		return "<empty>"
	case data[0] == '{':
		return string(data) + more
	}
	return hex.EncodeToString(data) + more
}

func (r *resource) fromYAML(data []byte) decoded {
	converted, err := yaml.YAMLToJSON(data)
	if err != nil {
		return decoded{err: err}
	}
	result := r.fromJSON(converted)
	if _, err := yaml.YAMLToJSONStrict(data); err != nil {
		result.strict = append([]error{err}, result.strict...)
	}
	return result
}

func (r *resource) fromJSON(data []byte) decoded {
	if body, ok := content.ParseMap(data); ok {
		sections := maps.Clone(body)
		result := r.fromContent(body, data)
		result.sections = sections
		return result
	}
	if r.goType != nil {
		return r.typedFromJSON(data)
	}
	sent, err := jsonserializer.DefaultMetaFactory.Interpret(data)
	if err != nil {
		return decoded{err: err}
	}
	var body map[string]any
	duplicates, err := kjson.UnmarshalStrict(data, &body)
	if err != nil {
		return decoded{sent: *sent, err: err}
	}
	result := r.fromContent(content.CloneMap(body), data)
	result.strict = append(duplicates, result.strict...)
	return result
}

// fromContent takes ownership of body. source is the JSON that it came from, if any.
func (r *resource) fromContent(body map[string]any, source []byte) decoded {
	return r.fromPruned(body, source, (*custom.Schema).Prune)
}

// A pruner removes from a custom resource what its schema does not allow, and returns the unknown fields.
type pruner func(*custom.Schema, map[string]any) ([]string, error)

func (r *resource) fromPruned(body map[string]any, source []byte, prune pruner) decoded {
	sent := schema.FromAPIVersionAndKind(content.String(body, "apiVersion"), content.String(body, "kind"))
	entries := managed.Entries(body)
	if !slices.ContainsFunc(entries, func(e any) bool { _, ok := e.(map[string]any); return !ok }) && entries != nil {
		body = content.With(body, nil, "metadata", "managedFields")
	} else {
		entries = nil
	}
	var result decoded
	if r.goType == nil {
		result = r.untypedFromContent(body, sent, source, prune)
	} else if typed, ok := r.typedFromContent(body); ok && r.complete(sent) == r.gvk {
		result = r.defaulted(typed, r.gvk, nil)
	} else if result = r.typedFromJSON(orMarshal(source, body)); source != nil {
		return result
	}
	if result.err == nil && entries != nil {
		result.managed = entries
	}
	return result
}

func orMarshal(source []byte, body map[string]any) []byte {
	if source == nil {
		return content.Marshal(body)
	}
	return source
}

func (r *resource) typedFromContent(body map[string]any) (runtime.Object, bool) {
	if r.home == definitionKind && r.removed == nil {
		return definitionFromContent(body)
	}
	typed := r.newTyped()
	return typed, content.ToTyped(body, typed)
}

// complete fills in what a client left out of an object's type.
func (r *resource) complete(sent schema.GroupVersionKind) schema.GroupVersionKind {
	sent.Kind = cmp.Or(sent.Kind, r.gvk.Kind)
	if sent.GroupVersion().Empty() {
		return r.gvk.GroupVersion().WithKind(sent.Kind)
	}
	return sent
}

func (r *resource) defaulted(typed runtime.Object, sent schema.GroupVersionKind, strict []error) decoded {
	r.strategy.setDefaults(typed)
	return decoded{draft: r.typedDraft(typed), sent: sent, strict: strict}
}

// typedFromJSON is the slow way, which has the real server's words for each fault.
func (r *resource) typedFromJSON(data []byte) decoded {
	given, err := jsonserializer.DefaultMetaFactory.Interpret(data)
	if err != nil {
		return decoded{err: err}
	}
	sent, typed := r.complete(*given), r.newTyped()
	if err := r.checkType(sent); err != nil {
		return decoded{sent: sent, err: err}
	}
	strict, err := kjson.UnmarshalStrict(data, typed)
	if err != nil {
		return decoded{sent: sent, err: err}
	}
	return r.defaulted(typed, sent, strict)
}

func (r *resource) checkType(sent schema.GroupVersionKind) error {
	switch {
	case sent == r.gvk:
		return nil
	case !scheme.Scheme.Recognizes(sent):
		return runtime.NewNotRegisteredErrForKind("pkg/api/legacyscheme/scheme.go:30", sent)
	case sent.Kind != r.gvk.Kind:
		return fmt.Errorf("converting (%s.%s) to (%s.%s): unknown conversion", sent.Version, sent.Kind, path.Base(path.Dir(r.goType.PkgPath())), r.gvk.Kind)
	}
	return nil
}

var protobufMagic = []byte("k8s\x00")

// unwrap opens the envelope around a protobuf message.
func unwrap(data []byte) (*runtime.Unknown, error) {
	rest, ok := bytes.CutPrefix(data, protobufMagic)
	switch {
	case len(data) == 0:
		return nil, errors.New("empty data")
	case !ok:
		return nil, fmt.Errorf("provided data does not appear to be a protobuf message, expected prefix %v", protobufMagic)
	}
	envelope := &runtime.Unknown{}
	return envelope, envelope.Unmarshal(rest)
}

func (r *resource) fromProtobuf(data []byte) decoded {
	envelope, err := unwrap(data)
	if err != nil {
		return decoded{err: err}
	}
	sent, typed := r.complete(envelope.GroupVersionKind()), r.newTyped()
	if err = r.checkType(sent); err == nil {
		err = typed.(interface{ Unmarshal([]byte) error }).Unmarshal(envelope.Raw)
	}
	if err != nil {
		return decoded{sent: sent, err: err}
	}
	return r.defaulted(typed, sent, nil)
}

func (r *resource) untypedFromContent(body map[string]any, sent schema.GroupVersionKind, source []byte, prune pruner) decoded {
	if sent.Kind == "" {
		return decoded{err: runtime.NewMissingKindErr(string(orMarshal(source, body)))}
	}
	result := decoded{draft: &draft{resource: r, body: body}, sent: sent}
	var unknown []string
	if result.meta, unknown, result.err = metaFromContent(body); result.err != nil {
		return result
	}
	delete(body, "metadata")
	rules, err := r.schema()
	if rules != nil && sent == r.gvk {
		var pruned []string
		pruned, err = prune(rules, body)
		unknown = append(unknown, pruned...)
		rules.Default(body)
	}
	for _, name := range unknown {
		result.strict = append(result.strict, fmt.Errorf("unknown field %q", name))
	}
	result.err = err
	return result
}

func metaFromContent(body map[string]any) (*metav1.ObjectMeta, []string, error) {
	meta := &metav1.ObjectMeta{}
	if m, ok := body["metadata"].(map[string]any); body["metadata"] == nil || ok && content.ToTyped(m, meta) {
		return meta, nil, nil
	}
	meta, _, unknown, err := objectmeta.GetObjectMetaWithOptions(body, objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true})
	return meta, unknown, err
}
