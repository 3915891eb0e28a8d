// Package standard holds the objects that every Kubernetes 1.34 cluster starts with, such as the bootstrap roles.
//
// The folder objects has a file for each kind, with an object on each line. Those of the core and discovery groups
// depend on how a cluster is installed, and are written as kubeadm would leave them. The others are recorded from a
// real control plane by `make scripts-record`.
package standard

import (
	"embed"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// RootCertificate names the ConfigMap that every namespace has.
const RootCertificate = "kube-root-ca.crt"

// Authority is the certificate that stands as the cluster's. Its key was thrown away.
//
//go:embed authority.crt
var Authority string

//go:embed objects
var files embed.FS

// Kinds returns the kinds that have standard objects.
func Kinds() (kinds []schema.GroupKind) {
	entries, _ := fs.ReadDir(files, "objects") // It is embedded.
	for _, entry := range entries {
		kinds = append(kinds, schema.ParseGroupKind(strings.TrimSuffix(entry.Name(), ".jsonl")))
	}
	return kinds
}

// Objects returns the JSON of a kind's objects, in a cluster that was made at start. They have no UID, resource
// version or time of creation.
func Objects(kind schema.GroupKind, start time.Time) []string {
	data, err := files.ReadFile("objects/" + kind.String() + ".jsonl")
	if err != nil {
		return nil
	}
	filled := strings.NewReplacer("$start", start.UTC().Format(time.RFC3339), `"$authority"`, strconv.Quote(Authority)).Replace(string(data))
	return strings.Split(strings.TrimSpace(filled), "\n")
}
