package manifest

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"
)

const skipHidden = "hidden"

func isHidden(base string) bool {
	return strings.HasPrefix(base, ".") && base != "." && base != ".." || base == "__MACOSX"
}

func hasHiddenPart(name string) bool { return slices.ContainsFunc(strings.Split(name, "/"), isHidden) }

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

func isManifestName(name string) bool {
	return hasExtension(name, ".yaml", ".yml", ".json", ".jsonl", ".ndjson") || isKustomizationName(name)
}

// folder reads the files below one root.
type folder struct {
	*loader
	volume
	root string
	// isDump is set if the files are laid out as must-gather lays them out.
	isDump bool
	// charts holds the folders with a Chart.yaml.
	charts map[string]bool
}

// folder reads a folder that the user named.
func (l *loader) folder(name string) error {
	root := l.disk.local(name)
	entries, err := l.disk.files(root)
	if err != nil {
		return err
	}
	return l.entries(l.disk, root, entries)
}

// entries reads the listed files, which lie below root.
func (l *loader) entries(v volume, root string, entries []entry) error {
	// Folder by folder, so that an archive gives the same order as the folder it was made from.
	slices.SortFunc(entries, func(a, b entry) int { return comparePaths(a.name, b.name) })
	f := &folder{loader: l, volume: v, root: root, charts: map[string]bool{}}
	var kustomizations []string
	for i, e := range entries {
		if e.skip == "" {
			entries[i].skip = f.reasonToSkip(e)
		}
		switch {
		case entries[i].skip != "":
		case isKustomizationName(e.name):
			kustomizations = append(kustomizations, e.name)
		case path.Base(e.name) == "Chart.yaml":
			f.charts[path.Dir(e.name)] = true
		case inDumpLayout(f.relative(e.name)):
			f.isDump = true
		}
	}
	built, err := f.kustomize(kustomizations)
	if err != nil {
		return err
	}
	for _, e := range entries {
		if err := f.entry(e, built); err != nil {
			return err
		}
	}
	return nil
}

func comparePaths(a, b string) int {
	for i := range min(len(a), len(b)) {
		switch {
		case a[i] == b[i]:
		case a[i] == '/', b[i] != '/' && a[i] < b[i]:
			return -1
		default:
			return 1
		}
	}
	return len(a) - len(b)
}

func (f *folder) relative(name string) string {
	relative, _ := below(f.root, name)
	return relative
}

func (f *folder) reasonToSkip(e entry) string {
	switch {
	case hasHiddenPart(f.relative(e.name)):
		return skipHidden
	case e.mode&fs.ModeSymlink != 0 && !f.linksToOwnFile(e.name):
		if isManifestName(e.name) || path.Ext(e.name) == "" {
			f.warn(f.show(e.name) + ": this link is not followed; name its target to load it")
		}
		return "a link that is not followed"
	case e.mode&^fs.ModeSymlink != 0:
		return "not a regular file"
	case isManifestName(e.name):
		return ""
	case hasExtension(e.name, ".gz", ".tgz", ".tar", ".zip", ".bz2", ".xz", ".zst"):
		return "compressed; name it by itself to load it"
	}
	return "not YAML or JSON"
}

func (f *folder) linksToOwnFile(name string) bool {
	root, rootErr := f.resolve(f.root)
	target, err := f.resolve(name)
	if _, inside := below(root, target); rootErr != nil || err != nil || !inside {
		return false
	}
	mode, err := f.stat(target)
	return err == nil && mode.IsRegular()
}

func (f *folder) entry(e entry, built *builds) error {
	name := f.show(e.name)
	if output, ok := built.output[e.name]; ok {
		return f.addBuilt(name, output)
	}
	switch {
	case built.used(f.volume, e.name):
		return nil
	case f.isDump && e.mode.IsRegular() && isTimestampFile(e.name):
		data, err := f.read(e.name)
		f.noteTimestamps(data)
		return err
	case e.skip != "":
		f.skip(name, e.skip)
		return nil
	case built.covers(e.name):
		f.skip(name, "not used by the kustomization")
		return nil
	}
	data, err := f.read(e.name)
	if err != nil {
		return err
	}
	if at := bytes.Index(data, []byte("{{")); at >= 0 && f.isChartTemplate(e.name) {
		return templateError(name, lineAt(data, at))
	}
	err = f.file(name, data, true)
	if err != nil && f.isDump && !inDumpLayout(f.relative(e.name)) {
		// Gathering scripts save all sorts of output beside the objects.
		f.skip(name, "unreadable, and outside the dump's object folders")
		f.warn(err.Error() + " (skipped)")
		return nil
	}
	return err
}

func (f *folder) isChartTemplate(name string) bool {
	for dir := path.Dir(name); dir != path.Dir(dir); dir = path.Dir(dir) {
		if path.Base(dir) == "templates" && f.charts[path.Dir(dir)] {
			return true
		}
	}
	return false
}
