package manifest

import (
	"errors"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/base/secret"
)

// kustomizeFiles shows a volume to kustomize. Kustomize has no switch against fetching from the
// network, so each file is vetted before kustomize sees it.
type kustomizeFiles struct {
	// FileSystem is nil: a build of local files calls only the methods below.
	filesys.FileSystem
	volume           volume
	dir, resolvedDir string
	seen             map[string]bool
	reads            int
	// generatorInputs holds the files that become the values of a ConfigMap or a Secret.
	generatorInputs []string
	// values may be a Secret's, and must not be in an error.
	values  secret.Set
	refusal *Error
}

// maxKustomizeReads stops bases that include each other many times over.
const maxKustomizeReads = 20_000

func (k *kustomizeFiles) CleanedAbs(name string) (filesys.ConfirmedDir, string, error) {
	resolved, err := k.volume.resolve(filepath.ToSlash(name))
	switch {
	case err != nil:
		return "", "", err
	case k.IsDir(resolved):
		return filesys.ConfirmedDir(resolved), "", nil
	}
	return filesys.ConfirmedDir(path.Dir(resolved)), path.Base(resolved), nil
}

func (k *kustomizeFiles) IsDir(name string) bool {
	mode, err := k.volume.stat(filepath.ToSlash(name))
	return err == nil && mode.IsDir()
}

func (k *kustomizeFiles) Exists(name string) bool {
	_, err := k.volume.stat(filepath.ToSlash(name))
	return err == nil
}

func (k *kustomizeFiles) ReadFile(name string) ([]byte, error) {
	name = filepath.ToSlash(name)
	if mode, err := k.volume.stat(name); err != nil || !mode.IsRegular() {
		return nil, errors.Join(errors.New("not a regular file"), err)
	}
	if k.refusal != nil {
		return nil, k.refusal
	}
	data, err := k.vetted(name)
	if err != nil {
		k.refusal = fileError(name, err)
	}
	return data, err
}

// asNamed spells a resolved name as the user would, if that leads to the same file.
func (k *kustomizeFiles) asNamed(name string) string {
	if relative, err := filepath.Rel(k.resolvedDir, name); err == nil {
		named := path.Join(k.dir, filepath.ToSlash(relative))
		if resolved, err := k.volume.resolve(named); err == nil && resolved == name {
			return named
		}
	}
	return name
}

func (k *kustomizeFiles) vetted(name string) ([]byte, error) {
	named := k.asNamed(name)
	shown := k.volume.show(named)
	if k.reads++; k.reads > maxKustomizeReads {
		return nil, refuse(shown, 0, "the kustomization reads more than the limit of %d files", maxKustomizeReads)
	}
	data, err := k.volume.read(named)
	if err != nil {
		return nil, err
	}
	k.seen[name] = true
	roots, err := Documents(shown, data)
	if slices.Contains(k.generatorInputs, name) {
		k.noteValues(strings.Split(string(data), "\n")...)
		// Its bytes are data, unless the same file is also used as configuration.
		if err != nil && !pluginConfig.Match(data) && !isKustomizationName(name) {
			return data, nil
		}
		return data, errors.Join(err, k.vet(name, shown, roots))
	}
	if err != nil {
		return nil, err
	}
	if err := k.vet(name, shown, roots); err != nil {
		return nil, err
	}
	return decodeText(shown, data)
}

var (
	pluginConfig = regexp.MustCompile(`apiVersion\W+builtin\b`)
	remote       = regexp.MustCompile(`(?i)^([^=]*=)?(git::|[a-z][a-z0-9+.-]*://|[a-z][a-z0-9-]*@|github\.com[/:]|https?:)`)
	// pathKeys are the fields, of kustomizations and of built-in plugins, that name files.
	pathKeys = []string{
		"resources", "bases", "components", "crds", "configurations", "generators", "transformers", "validators",
		"patchesstrategicmerge", "path", "paths", "files", "envs", "env", "targetfilepath",
	}
)

func (k *kustomizeFiles) vet(name, shown string, roots []*yaml.Node) error {
	for _, root := range roots {
		if err := k.visit(name, shown, root, isKustomizationName(name)); err != nil {
			return err
		}
	}
	return nil
}

// visit notes values and generator inputs in a tree, and refuses remote references in its configuration.
func (k *kustomizeFiles) visit(name, shown string, n *yaml.Node, isConfig bool) error {
	n = unalias(n)
	isConfig = isConfig || n.Kind == yaml.MappingNode && apiVersionOf(n) == "builtin"
	for i, child := range n.Content {
		if n.Kind == yaml.MappingNode && i%2 == 1 {
			if err := k.visitField(name, shown, strings.ToLower(unalias(n.Content[i-1]).Value), child, isConfig); err != nil {
				return err
			}
		}
		if err := k.visit(name, shown, child, isConfig); err != nil {
			return err
		}
	}
	return nil
}

// apiVersionOf reads a mapping's apiVersion, through any "<<", without the cost of reading the rest.
func apiVersionOf(mapping *yaml.Node) string {
	few := &yaml.Node{Kind: yaml.MappingNode}
	for pair := range slices.Chunk(mapping.Content, 2) {
		if isMerge(pair[0]) || unalias(pair[0]).Value == "apiVersion" {
			few.Content = append(few.Content, pair...)
		}
	}
	if few.Content == nil {
		return ""
	}
	value, _ := Value(few)
	fields, _ := value.(map[string]any)
	return content.String(fields, "apiVersion")
}

func (k *kustomizeFiles) visitField(name, shown, key string, value *yaml.Node, isConfig bool) error {
	if key == "data" || key == "stringdata" || key == "literals" || key == "patch" {
		for _, scalar := range scalarsIn(value) {
			k.noteValues(scalar.Value)
		}
	}
	if !isConfig {
		return nil
	}
	if key == "helmcharts" || key == "helmchartinflationgenerator" {
		return refuse(shown, value.Line, "Helm charts are not rendered; load the output of `kustomize build --enable-helm`")
	}
	if !slices.Contains(pathKeys, key) {
		return nil
	}
	for _, scalar := range scalarsIn(value) {
		read, _ := Value(scalar)
		reference, _ := read.(string)
		if remote.MatchString(reference) && !strings.Contains(reference, "\n") {
			return refuse(shown, scalar.Line, "only local files are read, and this is remote; download it, or load the output of `kustomize build`")
		}
		switch key {
		case "files", "envs", "env":
			k.generatorInputs = append(k.generatorInputs, path.Join(path.Dir(name), reference[strings.Index(reference, "=")+1:]))
		case "generators", "transformers", "validators", "patchesstrategicmerge":
			// These may hold YAML in place of a file's name.
			inline, err := Documents(shown, []byte(reference))
			if err == nil {
				err = k.vet(path.Join(path.Dir(name), "inline"), shown, inline)
			}
			if err != nil {
				return refuse(shown, scalar.Line, "%s", fileError(shown, err).Cause)
			}
		}
	}
	return nil
}

func (k *kustomizeFiles) noteValues(texts ...string) {
	for _, text := range texts {
		_, value, _ := strings.Cut(text, "=")
		k.values.Learn([]byte(text))
		k.values.Learn([]byte(value))
	}
}

// quotedContent is where kustomize starts to print an object or bytes.
var quotedContent = regexp.MustCompile(`(?s)(\n|\\n|map\[|\{|\[\d+ \d).*`)

func (k *kustomizeFiles) withoutValues(message string) string {
	return quotedContent.ReplaceAllString(k.values.Hide(message), "…")
}
