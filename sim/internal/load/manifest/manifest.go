// Package manifest reads Kubernetes objects from the files that users have: YAML and JSON,
// source and kustomize folders, dumps and archives. docs/files.md states the rules.
//
// No error or warning quotes a value from a file, because any value may be a Secret's.
package manifest

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

// Object is one object and where it starts. Line is 0 if kustomize made the object.
type Object struct {
	*unstructured.Unstructured
	File string
	Line int
}

// Place is "file:line".
func (o Object) Place() string { return place(o.File, o.Line) }

// Title is "Kind namespace/name".
func (o Object) Title() string {
	name := o.GetName()
	if name == "" {
		name = o.GetGenerateName() + "*"
	}
	if namespace := o.GetNamespace(); namespace != "" {
		name = namespace + "/" + name
	}
	return o.GetKind() + " " + name
}

// Defines is the kind that a CRD defines. For any other object it is zero.
func (o Object) Defines() schema.GroupKind {
	if o.groupKind() != crdKind {
		return schema.GroupKind{}
	}
	return schema.GroupKind{Group: content.String(o.Object, "spec", "group"), Kind: content.String(o.Object, "spec", "names", "kind")}
}

// Set is what Load read.
type Set struct {
	// Objects are in input order, with one copy of each. A folder or archive is read in path order.
	Objects  []Object
	Skipped  []Skip
	Warnings []string
	// Date is when a dump was taken, or zero if the objects do not come from a cluster.
	Date time.Time
	// Files are the files and archives that were read, in order.
	Files []FileHash
	// Filtered counts the objects that Options.Namespaces and Options.Kinds left out.
	Filtered int
	// Repeated counts the further copies of objects that were read more than once.
	Repeated int
}

// Skip is a file, or from Line on a document in it, that gave no objects.
type Skip struct {
	File   string
	Line   int
	Reason string
}

// Place is "file:line", or the file alone.
func (s Skip) Place() string { return place(s.File, s.Line) }

// FileHash names an input by path and content.
type FileHash struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

// Options adjust Load.
type Options struct {
	// FS holds the paths. Default: the operating system's files.
	FS fs.FS
	// Namespaces keeps only these namespaces and their objects, and all that is cluster-scoped.
	Namespaces []string
	// Kinds keeps only these kinds ("Kind" or "Kind.group"), their CRDs, and Namespaces.
	Kinds []string
	// Progress is called after each thousand objects.
	Progress func(objects int)
	// Stdin, if set, is read for the path "-".
	Stdin io.Reader
	// Context, if set, ends a load early with its own error.
	Context context.Context
}

// Error is a refused input. Line is 0 if the cause is in no one line.
type Error struct {
	File  string
	Line  int
	Cause string
}

func (e *Error) Error() string {
	switch {
	case e.File != "":
		return place(e.File, e.Line) + ": " + e.Cause
	case e.Line > 0:
		return fmt.Sprintf("line %d: %s", e.Line, e.Cause)
	}
	return e.Cause
}

func refuse(file string, line int, format string, args ...any) *Error {
	return &Error{File: file, Line: line, Cause: fmt.Sprintf(format, args...)}
}

func place(file string, line int) string {
	if line == 0 {
		return file
	}
	return fmt.Sprintf("%s:%d", file, line)
}
