// Package table gives the columns that kubectl get prints for each kind.
package table

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/client-go/util/jsonpath"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// A Column is a heading, and the way to fill its cells with JSON values.
type Column struct {
	metav1.TableColumnDefinition
	Cell func(*store.Object) any
}

const none = "<none>"

// For returns the columns of a built-in kind.
func For(kind schema.GroupVersionKind) []Column {
	if columns, ok := builtin[kind.GroupVersion().String()+" "+kind.Kind]; ok {
		return columns
	}
	return []Column{name, createdAt}
}

// Custom returns the columns of a custom resource. They are not safe for concurrent use.
func Custom(extra []apiextensionsv1.CustomResourceColumnDefinition) []Column {
	if len(extra) == 0 {
		extra = []apiextensionsv1.CustomResourceColumnDefinition{{Name: "Age", Type: "date", JSONPath: ".metadata.creationTimestamp"}}
	}
	columns := []Column{name}
	for _, c := range extra {
		path := jsonpath.New(c.Name).AllowMissingKeys(true)
		broken := path.Parse("{"+c.JSONPath+"}") != nil
		columns = append(columns, Column{
			metav1.TableColumnDefinition{
				Name: c.Name, Type: c.Type, Format: c.Format, Priority: c.Priority,
				Description: cmp.Or(c.Description, "Custom resource definition column (in JSONPath format): "+c.JSONPath),
			},
			func(o *store.Object) any {
				if broken {
					return nil
				}
				found, err := path.FindResults(o.Content)
				if err != nil || len(found) == 0 || len(found[0]) == 0 {
					return nil
				}
				return customCell(c.Type, found[0][0])
			},
		})
	}
	return columns
}

func customCell(columnType string, found reflect.Value) any {
	switch v := found.Interface().(type) {
	case string:
		if columnType == "date" {
			return since(v, "<invalid>")
		}
		if columnType == "string" {
			return v
		}
	case nil:
	default:
		_, isBool := v.(bool)
		fraction, isFloat := v.(float64)
		_, isInt := v.(int64)
		switch {
		case columnType == "string":
			return string(content.Marshal(v))
		case columnType == "integer" && isFloat:
			return int64(fraction)
		case columnType == "boolean" && isBool, columnType == "integer" && isInt, columnType == "number" && (isInt || isFloat):
			return v
		}
	}
	return nil
}

func since(timestamp, otherwise string) string {
	t, err := time.Parse(time.RFC3339, timestamp)
	if err != nil {
		return otherwise
	}
	return duration.HumanDuration(time.Since(t))
}

func column(heading, columnType string, cell func(*store.Object) any) Column {
	return Column{metav1.TableColumnDefinition{Name: heading, Type: columnType}, cell}
}

// computed makes a column from the typed object.
func computed[T, V any](heading string, cell func(T) V) Column {
	return column(heading, "string", func(o *store.Object) any { return cell(o.Typed().(T)) })
}

// wide makes a column one that only -o wide shows.
func wide(c Column) Column {
	c.Priority = 1
	return c
}

func typed(columnType string, c Column) Column {
	c.Type = columnType
	return c
}

func at(o *store.Object, path string) any { return content.Get(o.Content, strings.Split(path, ".")...) }

// text shows the value at a dotted path.
func text(heading, path, otherwise string) Column {
	return column(heading, "string", func(o *store.Object) any {
		if v := at(o, path); v != nil && v != "" {
			return fmt.Sprint(v)
		}
		return otherwise
	})
}

func numberAt(o *store.Object, path string) int64 {
	n, _ := at(o, path).(int64)
	return n
}

func number(heading, path string) Column {
	return column(heading, "integer", func(o *store.Object) any { return numberAt(o, path) })
}

func flag(heading, path string) Column {
	return column(heading, "boolean", func(o *store.Object) any { return at(o, path) == true })
}

// count shows how many items the maps and lists at the paths have.
func count(heading string, paths ...string) Column {
	return column(heading, "string", func(o *store.Object) any {
		n := 0
		for _, path := range paths {
			if v := at(o, path); v != nil {
				n += reflect.ValueOf(v).Len()
			}
		}
		return int64(n)
	})
}

func ago(heading, otherwise string, paths ...string) Column {
	return column(heading, "string", func(o *store.Object) any {
		for _, path := range paths {
			if timestamp, ok := at(o, path).(string); ok {
				return since(timestamp, otherwise)
			}
		}
		return otherwise
	})
}

// each joins the first of the fields that each item of a list has.
func each(heading, path, otherwise string, fields ...string) Column {
	return column(heading, "string", func(o *store.Object) any {
		return cmp.Or(strings.Join(pick(at(o, path), fields...), ","), otherwise)
	})
}

func pick(list any, fields ...string) (values []string) {
	items, _ := list.([]any)
	for _, item := range items {
		for _, field := range fields {
			if value := content.String(item.(map[string]any), field); value != "" {
				values = append(values, value)
				break
			}
		}
	}
	return values
}

// selector shows a label selector, or a plain map of labels.
func selector(heading, path string) Column {
	return column(heading, "string", func(o *store.Object) any {
		m, _ := at(o, path).(map[string]any)
		var s metav1.LabelSelector
		if !content.ToTyped(m, &s) {
			s = metav1.LabelSelector{}
			content.ToTyped(map[string]any{"matchLabels": m}, &s)
		}
		return metav1.FormatLabelSelector(&s)
	})
}

var (
	name      = Column{metav1.TableColumnDefinition{Name: "Name", Type: "string", Format: "name"}, func(o *store.Object) any { return o.Name }}
	age       = ago("Age", "<unknown>", "metadata.creationTimestamp")
	createdAt = typed("date", text("Created At", "metadata.creationTimestamp", ""))
)
