package scenariofile

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"os"
	"path"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/base/spelling"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/load/yamlform"
)

// stubFields are the fields of a scenario that the file named by "stubs" may hold.
var stubFields = []string{"services", "pods"}

// stubFile reads the file named by "stubs" as the setting of a scenario of its own, so that errors name its lines.
func (r *resolver) stubFile() error {
	n := yamlform.Field(r.root, "stubs")
	if yamlform.IsNull(n) {
		return nil
	}
	var name string
	if err := r.read(n, "stubs", &name); err != nil {
		return err
	}
	file, data, err := r.readFile(name)
	if err != nil {
		return r.placed(n, err)
	}
	stubs := *r.Scenario
	stubs.File, stubs.form.File, stubs.registry.Checks = file, file, nil
	documents, err := manifest.Documents(file, data)
	if err != nil {
		return err
	}
	if documents = slices.DeleteFunc(documents, yamlform.IsNull); len(documents) != 1 || yamlform.Resolve(documents[0]).Kind != yaml.MappingNode {
		return r.form.Errorf(n, `%s must be one YAML map, with "services" or "pods"`, file)
	}
	stubs.root = deferReplies(yamlform.Resolve(documents[0]))
	for key := range yamlform.Pairs(stubs.root) {
		if !slices.Contains(stubFields, key.Value) {
			return stubs.form.Errorf(key, "%w", spelling.Unknown("field", key.Value, stubFields))
		}
	}
	sum := sha256.Sum256(data)
	r.script.Files = append(r.script.Files, manifest.FileHash{Path: file, SHA256: hex.EncodeToString(sum[:])})
	own := r.Scenario
	r.Scenario = &stubs
	err = r.setting()
	r.Scenario, r.clusters = own, nil
	return err
}

// readFile reads a file that is named relative to the scenario.
func (r *resolver) readFile(name string) (file string, data []byte, err error) {
	if r.files != nil {
		file = path.Clean(name)
		data, err = fs.ReadFile(r.files, file)
	} else {
		file = r.onDisk(name)
		data, err = os.ReadFile(file)
	}
	return file, data, err
}
