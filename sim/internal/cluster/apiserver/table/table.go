// Package table fills the rows that kubectl get prints. A built-in kind declares its columns with
// the functions here; those of a custom resource come from its definition.
package table

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"strings"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresource/tableconvertor"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// A Column is a heading, and the way to fill its cells with JSON values.
type Column struct {
	metav1.TableColumnDefinition
	Cell func(*store.Object) any
}

// None stands for a value that is not set.
const None = "<none>"

// A Layout gives the headings, and a row of cells for each object.
type Layout func([]*store.Object) (*metav1.Table, error)

// Of lays out a built-in kind's columns. One that has none gets the real server's default.
func Of(columns []Column) Layout {
	if columns == nil {
		columns = []Column{Name, createdAt}
	}
	return func(objects []*store.Object) (*metav1.Table, error) {
		table := &metav1.Table{Rows: make([]metav1.TableRow, len(objects))}
		for _, c := range columns {
			table.ColumnDefinitions = append(table.ColumnDefinitions, c.TableColumnDefinition)
			for i, o := range objects {
				table.Rows[i].Cells = append(table.Rows[i].Cells, c.Cell(o))
			}
		}
		return table, nil
	}
}

// Custom returns a custom resource's columns, which the real server's own code fills.
func Custom(extra []apiextensionsv1.CustomResourceColumnDefinition) Layout {
	if len(extra) == 0 {
		extra = []apiextensionsv1.CustomResourceColumnDefinition{{Name: "Age", Type: "date", JSONPath: ".metadata.creationTimestamp"}}
	}
	// A path that does not parse ends the columns there, as on the real server.
	convertor, _ := tableconvertor.New(extra)
	return func(objects []*store.Object) (*metav1.Table, error) {
		list := &unstructured.UnstructuredList{}
		for _, o := range objects {
			list.Items = append(list.Items, unstructured.Unstructured{Object: o.Content})
		}
		return convertor.ConvertToTable(context.Background(), list, nil)
	}
}

func since(timestamp, otherwise string) string {
	t, err := time.Parse(time.RFC3339, timestamp)
	if err != nil {
		return otherwise
	}
	return duration.HumanDuration(time.Since(t))
}

// New makes a column of a type, such as "string" or "integer".
func New(heading, columnType string, cell func(*store.Object) any) Column {
	return Column{metav1.TableColumnDefinition{Name: heading, Type: columnType}, cell}
}

// Computed makes a column from the typed object.
func Computed[T, V any](heading string, cell func(T) V) Column {
	return New(heading, "string", func(o *store.Object) any { return cell(o.Typed().(T)) })
}

// Wide makes a column one that only -o wide shows.
func Wide(c Column) Column {
	c.Priority = 1
	return c
}

// Typed gives a column another type.
func Typed(columnType string, c Column) Column {
	c.Type = columnType
	return c
}

func at(o *store.Object, path string) any { return content.Get(o.Content, strings.Split(path, ".")...) }

// Text shows the value at a dotted path.
func Text(heading, path, otherwise string) Column {
	return New(heading, "string", func(o *store.Object) any {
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

// Number shows the integer at a dotted path, or 0.
func Number(heading, path string) Column {
	return New(heading, "integer", func(o *store.Object) any { return numberAt(o, path) })
}

// Flag shows whether the value at a dotted path is true.
func Flag(heading, path string) Column {
	return New(heading, "boolean", func(o *store.Object) any { return at(o, path) == true })
}

// Count shows how many items the maps and lists at the paths have.
func Count(heading string, paths ...string) Column {
	return New(heading, "string", func(o *store.Object) any {
		n := 0
		for _, path := range paths {
			if v := at(o, path); v != nil {
				n += reflect.ValueOf(v).Len()
			}
		}
		return int64(n)
	})
}

// Ago shows how long ago the first time that is set was.
func Ago(heading, otherwise string, paths ...string) Column {
	return New(heading, "string", func(o *store.Object) any {
		for _, path := range paths {
			if timestamp, ok := at(o, path).(string); ok {
				return since(timestamp, otherwise)
			}
		}
		return otherwise
	})
}

// Each joins the first of the fields that each item of a list has.
func Each(heading, path, otherwise string, fields ...string) Column {
	return New(heading, "string", func(o *store.Object) any {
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

// Selector shows a label selector, or a plain map of labels.
func Selector(heading, path string) Column {
	return New(heading, "string", func(o *store.Object) any {
		m, _ := at(o, path).(map[string]any)
		var s metav1.LabelSelector
		if !content.ToTyped(m, &s) {
			s = metav1.LabelSelector{}
			content.ToTyped(map[string]any{"matchLabels": m}, &s)
		}
		return metav1.FormatLabelSelector(&s)
	})
}

// The columns that most kinds have.
var (
	Name      = Column{metav1.TableColumnDefinition{Name: "Name", Type: "string", Format: "name"}, func(o *store.Object) any { return o.Name }}
	Age       = Ago("Age", "<unknown>", "metadata.creationTimestamp")
	createdAt = Typed("date", Text("Created At", "metadata.creationTimestamp", ""))
)
