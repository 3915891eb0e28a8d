package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// The columns that show how far an object has come.
var (
	ReadyReplicas = New("Ready", "string", func(o *store.Object) any {
		return fmt.Sprintf("%d/%d", numberAt(o, "status.readyReplicas"), numberAt(o, "spec.replicas"))
	})
	Phase = New("Status", "string", func(o *store.Object) any {
		if o.Meta().DeletionTimestamp != nil {
			return "Terminating"
		}
		return content.String(o.Content, "status", "phase")
	})
)

// Workload returns the columns of a kind whose pod template lies under spec.
func Workload(spec string, own ...Column) []Column {
	containers := spec + ".template.spec.containers"
	return slices.Concat([]Column{Name}, own, []Column{
		Age, Wide(Each("Containers", containers, "", "name")), Wide(Each("Images", containers, "", "image")), Wide(Selector("Selector", spec+".selector")),
	})
}

// Pair shows two values with a slash between them.
func Pair(heading, first, second string) Column {
	return New(heading, "string", func(o *store.Object) any {
		if at(o, second) == nil {
			return ""
		}
		return fmt.Sprintf("%v/%v", at(o, first), at(o, second))
	})
}

// Event returns the columns of an Event, given its version's names for the fields.
func Event(object, message, last, first, count, source string) []Column {
	about := New("Object", "string", func(o *store.Object) any {
		kind, name := content.String(o.Content, object, "kind"), content.String(o.Content, object, "name")
		return strings.TrimSuffix(strings.ToLower(kind)+"/"+name, "/")
	})
	reporter := New("Source", "string", func(o *store.Object) any {
		component := cmp.Or(content.String(o.Content, source, "component"), content.String(o.Content, "reportingComponent"),
			content.String(o.Content, "reportingController"))
		return strings.TrimSuffix(component+", "+cmp.Or(content.String(o.Content, source, "host"), content.String(o.Content, "reportingInstance")), ", ")
	})
	times := New("Count", "string", func(o *store.Object) any { return cmp.Or(numberAt(o, "series.count"), numberAt(o, count), 1) })
	return []Column{
		Ago("Last Seen", "<unknown>", "series.lastObservedTime", last, first, "eventTime"), Text("Type", "type", ""), Text("Reason", "reason", ""), about,
		Wide(Text("Subobject", object+".fieldPath", "")), Wide(reporter), Text("Message", message, ""),
		Wide(Ago("First Seen", "<unknown>", first, "eventTime")), Wide(times), Wide(Name),
	}
}

// AccessModes shows the access modes under part, which is spec or status.
func AccessModes(part string) Column {
	return New("Access Modes", "string", func(o *store.Object) any {
		var short []string
		for _, mode := range [][2]string{{"ReadWriteOnce", "RWO"}, {"ReadOnlyMany", "ROX"}, {"ReadWriteMany", "RWX"}, {"ReadWriteOncePod", "RWOP"}} {
			if slices.Contains(content.List(o.Content, part, "accessModes"), any(mode[0])) {
				short = append(short, mode[1])
			}
		}
		return strings.Join(short, ",")
	})
}

// Subjects shows a binding's subjects of one kind.
func Subjects(heading, kind string) Column {
	return Wide(New(heading, "string", func(o *store.Object) any {
		var names []string
		for _, item := range content.List(o.Content, "subjects") {
			if s := item.(map[string]any); s["kind"] == kind {
				name := content.String(s, "name")
				if kind == "ServiceAccount" {
					name = content.String(s, "namespace") + "/" + name
				}
				names = append(names, name)
			}
		}
		return strings.Join(names, ", ")
	}))
}
