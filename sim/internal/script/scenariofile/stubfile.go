package scenariofile

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/base/spelling"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/load/yamlform"
)

// stubFields are the fields of a scenario that the file named by "stubs" may hold.
var stubFields = []string{"format", "services", "pods"}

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
	if stubs.root, err = stubs.form.Document(data, "file of stubs", Format); err != nil {
		return err
	}
	for key := range yamlform.Pairs(stubs.root) {
		if !slices.Contains(stubFields, key.Value) {
			return stubs.form.Errorf(key, "%w", spelling.Unknown("field", key.Value, stubFields))
		}
	}
	sum := sha256.Sum256(data)
	r.story.Files = append(r.story.Files, manifest.FileHash{Path: file, SHA256: hex.EncodeToString(sum[:])})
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
