package apiserver

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	jsonType     = "application/json"
	yamlType     = "application/yaml"
	protobufType = "application/vnd.kubernetes.protobuf"
)

// A format is the way in which a client wants its objects.
type format struct {
	mediaType string
	// as is empty for the object itself, or the kind to show it as.
	as string
	// includeObject says how much of each object a Table carries.
	includeObject metav1.IncludeObjectPolicy
	// headed is set once a watch has sent a Table's headings.
	headed bool
}

const (
	asTable    = "Table"
	asMetadata = "PartialObjectMetadata"
)

func (r *resource) mediaTypes() []string {
	if r.goType == nil {
		return []string{jsonType, yamlType}
	}
	return []string{jsonType, yamlType, protobufType}
}

// A choice is one entry of an Accept header.
type choice struct {
	mediaType, as, group, version string
	quality                       float64
}

func parseAccept(header string) []choice {
	choices := make([]choice, 0, 3)
	for entry := range strings.SplitSeq(cmp.Or(header, jsonType), ",") {
		mediaType, parameters, _ := strings.Cut(entry, ";")
		c := choice{mediaType: strings.TrimSpace(mediaType), quality: 1}
		if c.mediaType == "*/*" || c.mediaType == "application/*" {
			c.mediaType = jsonType
		}
		for parameter := range strings.SplitSeq(parameters, ";") {
			switch name, value, _ := strings.Cut(strings.TrimSpace(parameter), "="); name {
			case "as":
				c.as = value
			case "g":
				c.group = value
			case "v":
				c.version = value
			case "q":
				c.quality, _ = strconv.ParseFloat(value, 64)
			}
		}
		choices = append(choices, c)
	}
	slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(b.quality, a.quality) })
	return choices
}

func (r *resource) negotiate(accept string) (format, error) {
	for _, c := range parseAccept(accept) {
		f := format{mediaType: c.mediaType, as: strings.TrimSuffix(c.as, "List")}
		text := c.mediaType == jsonType || c.mediaType == yamlType
		binary := c.mediaType == protobufType
		switch {
		case c.as == "" && (text || binary && r.goType != nil):
			return f, nil
		case c.group != metav1.GroupName || c.version != "v1":
		case c.as == asTable && text, f.as == asMetadata && (text || binary):
			return f, nil
		}
	}
	const all = jsonType + ", " + yamlType + ", " + protobufType
	f := format{mediaType: jsonType}
	err := statusError(http.StatusNotAcceptable, metav1.StatusReasonNotAcceptable, "only the following media types are accepted: "+all)
	if strings.HasPrefix(accept, protobufType) {
		f.mediaType = protobufType
	} else if r.goType != nil && !strings.Contains(accept, jsonType) { // the real server's router answers first
		err.ErrStatus.Details, err.ErrStatus.Message = &metav1.StatusDetails{}, "406: Not Acceptable\n\nAvailable representations: "+
			all+", "+jsonType+";stream=watch, "+protobufType+";stream=watch"
	}
	return f, err
}

func (f format) streamType() string {
	if f.mediaType == protobufType {
		return protobufType + ";stream=watch"
	}
	return jsonType
}
