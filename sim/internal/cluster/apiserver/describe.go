package apiserver

import (
	"net/http"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/managed"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/openapi"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

const metadataRef = openapi.RefPrefix + managed.ObjectMeta

func (v *apiVersion) path() string {
	if v.Group == "" {
		return "api/" + v.Version
	}
	return "apis/" + v.String()
}

func (v *apiVersion) buildOpenAPI() ([]byte, error) {
	var resources []openapi.Resource
	for _, r := range v.resources {
		described := openapi.Resource{Kind: r.gvk, Plural: r.plural, Namespaced: r.namespaced, PatchTypes: r.patchTypes(), GoType: r.goType}
		if r.goType == nil {
			rules, err := r.schema()
			if err != nil {
				return nil, err
			}
			if described.Model = openObject(nil, true); rules != nil {
				described.Model = rules.Model(metadataRef)
			}
		}
		resources = append(resources, described)
	}
	return openapi.Document("/"+v.path(), serverVersion.Major+"."+serverVersion.Minor, resources)
}

func (x *exchange) serveOpenAPI(path string) error {
	switch path {
	case "v2":
		// kubectl falls back on this to check a List by itself. With no models in it, the server's own checks decide.
		if strings.Contains(x.http.Header.Get("Accept"), "protobuf") {
			x.format.mediaType = "application/com.github.proto-openapi.spec.v2.v1.0+protobuf"
			return x.send(http.StatusOK, appendField(nil, 1, "2.0"))
		}
		return x.send(http.StatusOK, []byte(`{"swagger":"2.0","paths":{}}`))
	case "v3":
		paths := map[string]any{}
		for _, g := range x.server.apiGroups() {
			for _, v := range g.versions {
				paths[v.path()] = map[string]any{"serverRelativeURL": "/openapi/v3/" + v.path()}
			}
		}
		return x.send(http.StatusOK, content.Marshal(map[string]any{"paths": paths}))
	}
	_, v, _ := x.server.findGroup(strings.TrimPrefix(path, "v3/"))
	if v == nil {
		return noSuchPath()
	}
	document, err := v.openAPI()
	if err != nil {
		return err
	}
	return x.send(http.StatusOK, document)
}

// table shows objects as the rows that kubectl prints.
func (f format) table(r *resource, p *page) ([]byte, error) {
	layout := table.Of(r.columns)
	if r.definition != nil {
		for _, v := range r.definition.spec.Versions {
			if v.Name == r.gvk.Version {
				layout = table.Custom(v.AdditionalPrinterColumns)
			}
		}
	}
	cells, err := layout(p.items)
	if err != nil {
		return nil, err
	}
	if f.headed {
		cells.ColumnDefinitions = nil
	}
	rows := []any{}
	for i, o := range p.items {
		row := map[string]any{"cells": cells.Rows[i].Cells, "object": nil}
		switch f.includeObject {
		case metav1.IncludeObject:
			row["object"] = o.Content
		case metav1.IncludeMetadata, "":
			row["object"] = partial(o)
		case metav1.IncludeNone:
		default:
			return nil, badRequest("unrecognized includeObject value: %q", f.includeObject)
		}
		rows = append(rows, row)
	}
	return content.Marshal(map[string]any{
		"apiVersion": metaVersion, "kind": asTable, "metadata": content.FromTyped(&p.ListMeta, nil),
		"columnDefinitions": cells.ColumnDefinitions, "rows": rows,
	}), nil
}
