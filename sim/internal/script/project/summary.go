package project

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// Summary says what was taken, with one line for each part and each note. It shows no variable's value.
func (p *Project) Summary() string {
	var text strings.Builder
	line := func(part, value string) {
		if value != "" {
			fmt.Fprintf(&text, "  %-16s %s\n", part, phrase.Line(p.secrets.Hide(value)))
		}
	}
	titles := func(objects []manifest.Object) string { return list(collect(objects, manifest.Object.Title)) }
	installed := objectsOf(slices.Concat(p.install, p.crds)...)

	line("main package", p.show(p.main.dir))
	line("build tags", strings.Join(p.tags(), ","))
	if p.options.Dump != "" {
		line("starts from", p.show(p.options.Dump))
	}
	line("manifests", p.origins(p.install))
	crds := list(collect(filter(installed, isCRD), func(o manifest.Object) string { return o.Defines().Kind }))
	if len(p.crds) > 0 {
		crds += "; from " + p.origins(p.crds)
	}
	line("CRDs", crds)
	line("webhooks", titles(filter(installed, isKind(webhookKinds...))))
	variables, replicas := slices.Sorted(maps.Keys(p.environment())), int64(p.options.Replicas)
	if w := p.workload; w != nil {
		line(w.GetKind(), w.reference()+", container "+w.container.Name)
		variables = append(variables, collect(w.container.Env, func(v corev1.EnvVar) string { return v.Name })...)
		if len(w.container.EnvFrom) > 0 {
			variables = append(variables, "all of envFrom")
		}
		if replicas == 0 {
			replicas, _, _ = unstructured.NestedInt64(w.Object.Object, "spec", "replicas")
		}
		line("mounts", list(collect(w.container.VolumeMounts, func(m corev1.VolumeMount) string { return m.MountPath })))
	}
	line("arguments", strings.Join(collect(p.arguments(), func(arg string) string { return phrase.ShellWord(p.secrets.Hide(arg)) }), " "))
	line("environment", strings.Join(slices.Compact(slices.Sorted(slices.Values(variables))), ", "))
	if a, known := p.account(); known {
		line("service account", a.namespace+"/"+a.name+", with "+phrase.Count(len(p.grants()), "binding"))
	}
	line("replicas", fmt.Sprint(max(replicas, 1)))
	line("architectures", strings.Join(p.options.Architectures, ", "))
	if files := p.imageFiles(); len(files) > 0 {
		line("image files", list(slices.Sorted(maps.Keys(files)))+"; as in "+p.show(p.main.image.dockerfile))
	}
	if samples := objectsOf(p.samples...); len(samples) > 0 {
		line("samples", titles(samples)+"; from "+p.origins(p.samples))
	}
	line("watches", list(slices.Compact(p.watched())))
	if p.options.Stubs != "" {
		line("stubs", p.show(p.options.Stubs))
	}
	for _, note := range p.notes {
		line("note", note)
	}
	return text.String()
}

// origins says where the steps' objects come from.
func (p *Project) origins(steps []*step) string {
	var origins, folders []string
	files := map[string][]string{}
	for _, s := range steps {
		if s.madeUp != "" {
			origins = append(origins, s.madeUp)
		} else if s.chart != nil {
			origins = append(origins, "the chart "+p.show(s.chart.Path))
		}
		for _, file := range s.files {
			dir := filepath.Dir(file)
			if files[dir] = append(files[dir], p.show(file)); len(files[dir]) == 1 {
				folders = append(folders, dir)
			}
		}
	}
	return list(append(collect(folders, func(dir string) string {
		if len(files[dir]) > 2 {
			return phrase.Count(len(files[dir]), "file") + " in " + p.show(dir)
		}
		return strings.Join(files[dir], ", ")
	}), origins...))
}
