package scenariofile

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/wholefile"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/load/yamlform"
)

// The files that an operator's folder may keep: its scenario, and the findings that are known.
const (
	KeptFile     = "reconsim.yaml"
	BaselineFile = "reconsim-baseline.yaml"
)

const emptyBaseline = `# The findings that are known, each with its reason. They fail no check, and results list them as waived.
# "reconsim check --accept REASON" adds those of today. Remove each once it is mended.
format: 1
waive: []
`

type baselineForm struct {
	Format int          `yaml:"format"`
	Waive  []waiverForm `yaml:"waive"`
}

func parseBaseline(file string, data []byte) ([]waiverForm, error) {
	var form baselineForm
	root, err := yamlform.Form{File: file}.Document(data, "baseline", Format)
	if err == nil {
		err = yamlform.Form{File: file}.Decode(root, "baseline", &form)
	}
	return form.Waive, err
}

// baseline adds the waivers of the file named by "baseline", or of the one beside a [KeptFile].
func (r *resolver) baseline() error {
	n, name := yamlform.Field(r.root, "baseline"), BaselineFile
	if !yamlform.IsNull(n) {
		if err := r.read(n, "baseline", &name); err != nil {
			return err
		}
	} else if filepath.Base(r.File) != KeptFile {
		return nil
	}
	file, data, err := r.readFile(name)
	if yamlform.IsNull(n) && errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return r.placed(yamlform.At(r.root, "baseline"), err)
	}
	waivers, err := parseBaseline(file, data)
	if err != nil {
		return err
	}
	r.script.Files = append(r.script.Files, manifest.FileHash{Path: file, SHA256: fmt.Sprintf("%x", sha256.Sum256(data))})
	baseline := &resolver{Scenario: &Scenario{registry: r.registry, form: yamlform.Form{File: file}}, script: r.script}
	return each(waivers, baseline.waiver)
}

// ExtendBaseline adds waivers to a baseline, which it makes if there is none. The file keeps its comments.
func ExtendBaseline(file string, waivers []check.Waiver) error {
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		data = []byte(emptyBaseline)
	} else if err != nil || len(waivers) == 0 {
		return err
	}
	if _, err := parseBaseline(file, data); err != nil {
		return err
	}
	var document, entries yaml.Node
	if err := errors.Join(yaml.Unmarshal(data, &document), entries.Encode(waivers)); err != nil {
		return err
	}
	root := document.Content[0]
	if yamlform.Field(root, "waive") == nil {
		root.Content = append(root.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: "waive"}, new(yaml.Node))
	}
	list := yamlform.Field(root, "waive")
	list.Kind, list.Tag, list.Style, list.Content = yaml.SequenceNode, "", 0, slices.Concat(list.Content, entries.Content)
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(&document), encoder.Close()); err != nil {
		return err
	}
	return wholefile.Write(file, text.Bytes(), 0o644)
}
