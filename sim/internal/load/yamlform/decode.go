// Package yamlform fills Go structs from YAML strictly. Each error gives the place, the
// cause and, for a misspelt field, the nearest valid name.
package yamlform

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/base/spelling"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// A Form is a YAML file that is being read.
type Form struct {
	File string
	// Pending, if set, marks values that are not known yet. Decode passes over them.
	Pending func(*yaml.Node) bool
}

// Document gives the one document in data, once its "format" field shows that this
// build can read it. what names the kind of file.
func (f Form) Document(data []byte, what string, format int) (*yaml.Node, error) {
	documents, err := manifest.Documents(f.File, data)
	if err != nil {
		return nil, err
	}
	documents = slices.DeleteFunc(documents, IsNull)
	if len(documents) == 0 {
		return nil, fmt.Errorf("%s:1: the file is empty; a %s starts with \"format: %d\"", f.File, what, format)
	}
	root := Resolve(documents[0])
	if Field(root, "apiVersion") != nil && Field(root, "format") == nil {
		return nil, f.Errorf(root, "this is a Kubernetes manifest, not a %s", what)
	}
	if len(documents) > 1 {
		return nil, f.Errorf(documents[1], "a %s is one YAML document, and this is a second", what)
	}
	if root.Kind != yaml.MappingNode {
		return nil, f.Errorf(root, "a %s is a map of fields, not %s", what, describe(root))
	}
	switch version := Field(root, "format"); {
	case version == nil:
		return nil, f.Errorf(root, "a %s needs \"format: %d\"", what, format)
	case version.Value != fmt.Sprint(format):
		return nil, f.Errorf(version, "this build reads a %s of format %d, not %s", what, format, describe(version))
	}
	return root, nil
}

// Place gives "file:line".
func (f Form) Place(n *yaml.Node) string { return fmt.Sprintf("%s:%d", f.File, n.Line) }

// Errorf gives an error that starts with the place of n.
func (f Form) Errorf(n *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("%s:%d:%d: %w", f.File, n.Line, n.Column, fmt.Errorf(format, args...))
}

// Decode fills the value that into points at, by its fields' yaml tags. The option
// "required" demands a value. A *yaml.Node takes a value as it is, and one tagged
// ",self" takes the map that holds it. A json.RawMessage takes any value, as JSON.
// name is what an error calls the whole value.
func (f Form) Decode(n *yaml.Node, name string, into any) error {
	return f.decode(n, name, reflect.ValueOf(into).Elem())
}

func (f Form) decode(n *yaml.Node, name string, v reflect.Value) error {
	n = Resolve(n)
	if v.Type() == reflect.TypeFor[*yaml.Node]() {
		v.Set(reflect.ValueOf(n))
		return nil
	}
	if f.Pending != nil && f.Pending(n) || IsNull(n) && v.Kind() != reflect.Struct {
		return nil
	}
	switch into := v.Addr().Interface().(type) {
	case *time.Duration:
		return f.duration(n, name, into)
	case *time.Time:
		return f.timestamp(n, name, into)
	case *json.RawMessage:
		value, err := manifest.Value(n)
		if err == nil {
			*into, err = json.Marshal(value)
		}
		if err != nil {
			return f.Errorf(n, "%s: %w", name, err)
		}
		return nil
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return f.decode(n, name, v.Elem())
	case reflect.Struct:
		return f.fields(n, name, v)
	case reflect.Slice:
		return f.items(n, name, v)
	case reflect.Map:
		return f.entries(n, name, v)
	}
	return f.scalar(n, name, v)
}

// timestamp reads RFC 3339, and YAML's looser forms of it. A time without a zone is in UTC.
func (f Form) timestamp(n *yaml.Node, name string, into *time.Time) error {
	text := strings.Join(strings.Fields(strings.Replace(strings.ToUpper(n.Value), "T", " ", 1)), " ")
	for _, rest := range []string{" 15:4:5Z07:00", " 15:4:5 Z07:00", " 15:4:5Z07", " 15:4:5 Z07", " 15:4:5", ""} {
		if t, err := time.Parse("2006-1-2"+rest, text); err == nil {
			*into = t
			return nil
		}
	}
	return f.mismatch(n, name, "a time such as 2025-01-01T00:00:00Z")
}

// Longest is a duration that the virtual clock, which ends in 2262, can pass from any date.
const Longest = 50 * 365 * 24 * time.Hour

func (f Form) duration(n *yaml.Node, name string, into *time.Duration) error {
	d, err := time.ParseDuration(n.Value)
	if err != nil || d < 0 {
		return f.mismatch(n, name, "a duration such as 500ms, 30s or 24h")
	}
	if d > Longest {
		return f.mismatch(n, name, fmt.Sprintf("at most %.0fh, which is 50 years", Longest.Hours()))
	}
	*into = d
	return nil
}

func (f Form) scalar(n *yaml.Node, name string, v reflect.Value) error {
	isScalar := n.Kind == yaml.ScalarNode
	switch {
	case v.Kind() == reflect.String:
		if !isScalar {
			return f.mismatch(n, name, "text")
		}
		v.SetString(n.Value)
	case v.Kind() == reflect.Bool:
		if !isScalar || n.Decode(v.Addr().Interface()) != nil {
			return f.mismatch(n, name, "true or false")
		}
	case v.CanFloat():
		if !isScalar || n.Decode(v.Addr().Interface()) != nil || !(v.Float() >= 0 && v.Float() < 1e18) {
			return f.mismatch(n, name, "a number, 0 or more")
		}
	default:
		if n.ShortTag() != "!!int" || n.Decode(v.Addr().Interface()) != nil || v.CanInt() && v.Int() < 0 {
			return f.mismatch(n, name, "a whole number, 0 or more")
		}
	}
	return nil
}

func (f Form) items(n *yaml.Node, name string, v reflect.Value) error {
	if n.Kind != yaml.SequenceNode {
		return f.mismatch(n, name, "a list")
	}
	v.Set(reflect.MakeSlice(v.Type(), len(n.Content), len(n.Content)))
	for i, item := range n.Content {
		if err := f.decode(item, fmt.Sprintf("%s[%d]", name, i), v.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (f Form) entries(n *yaml.Node, name string, v reflect.Value) error {
	if n.Kind != yaml.MappingNode {
		return f.mismatch(n, name, "a map")
	}
	v.Set(reflect.MakeMap(v.Type()))
	for key, value := range Pairs(n) {
		entry := reflect.New(v.Type().Elem()).Elem()
		if err := f.decode(value, name+"."+key.Value, entry); err != nil {
			return err
		}
		v.SetMapIndex(reflect.ValueOf(key.Value), entry)
	}
	return nil
}

func (f Form) fields(n *yaml.Node, name string, v reflect.Value) error {
	if n.Kind != yaml.MappingNode && !IsNull(n) {
		return f.mismatch(n, name, "a map of fields")
	}
	fields := map[string]reflect.Value{}
	required := collect(v, n, fields)
	for key, value := range Pairs(n) {
		field, known := fields[key.Value]
		if !known {
			return f.Errorf(key, "%s: %w", name, spelling.Unknown("field", key.Value, slices.Collect(maps.Keys(fields))))
		}
		if err := f.decode(value, key.Value, field); err != nil {
			return err
		}
	}
	for _, field := range required {
		if value := Field(n, field); value == nil || IsNull(value) || value.Kind == yaml.ScalarNode && value.Value == "" {
			return f.Errorf(n, "%s needs %q", name, field)
		}
	}
	return nil
}

// collect gathers the fields of a struct by their YAML names, and lists the required ones.
func collect(v reflect.Value, self *yaml.Node, fields map[string]reflect.Value) (required []string) {
	for i := range v.NumField() {
		tag := strings.Split(v.Type().Field(i).Tag.Get("yaml"), ",")
		switch {
		case slices.Contains(tag[1:], "self"):
			v.Field(i).Set(reflect.ValueOf(self))
		case slices.Contains(tag[1:], "inline"):
			required = append(required, collect(v.Field(i), self, fields)...)
		case tag[0] != "" && tag[0] != "-":
			fields[tag[0]] = v.Field(i)
			if slices.Contains(tag[1:], "required") {
				required = append(required, tag[0])
			}
		}
	}
	return required
}

func (f Form) mismatch(n *yaml.Node, name, want string) error {
	return f.Errorf(n, "%s must be %s, not %s", name, want, describe(n))
}
