package scenariofile

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/base/spelling"
	"github.com/reconsim/reconsim/sim/internal/load/expression"
	"github.com/reconsim/reconsim/sim/internal/load/yamlform"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/scenario"
)

// Format is the version of the YAML form.
const Format = 1

// A Scenario is a file whose form has been checked. Its exported fields are what "list" shows.
type Scenario struct {
	Name        string      `json:"name"`
	Title       string      `json:"title,omitempty"`
	Description string      `json:"description,omitempty"`
	Sources     []string    `json:"sources,omitempty"`
	Parameters  []Parameter `json:"parameters,omitempty"`
	Variants    []Variant   `json:"variants"`
	// File is the path that it was read from, or empty for a bundled scenario.
	File string `json:"file,omitempty"`

	registry scenario.Registry
	files    fs.FS // nil for the disk
	form     yamlform.Form
	hash     string
	root     *yaml.Node
	// indexed is scope, and "index".
	scope, indexed *expression.Scope
	// releases is set if the file is made of those, and checkout if it is a revision's.
	releases *Releases
	checkout *checkout
}

// A Variant is one way to run a scenario.
type Variant struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Expect describes the findings that "run" must give, and Explore the further
	// ones that "explore" must.
	Expect  []string `json:"expect,omitempty"`
	Explore []string `json:"explore,omitempty"`

	node *yaml.Node
	set  expression.Variables
}

// headForm is the part of a file that takes no expressions.
type headForm struct {
	Format      int        `yaml:"format"`
	Name        string     `yaml:"name,required"`
	Title       string     `yaml:"title"`
	Description string     `yaml:"description"`
	Sources     []string   `yaml:"sources"`
	Stubs       string     `yaml:"stubs"`
	Baseline    string     `yaml:"baseline"`
	Parameters  *yaml.Node `yaml:"parameters"`
	Variants    *yaml.Node `yaml:"variants"`
	Steps       *yaml.Node `yaml:"steps,required"`
}

type fileForm struct {
	Head    headForm    `yaml:",inline"`
	Setting settingForm `yaml:",inline"`
}

// literalFields are the fields that are not expanded with the rest of their map.
var literalFields = []string{"name", "title", "description", "sources", "stubs", "baseline", "parameters", "variants", "steps"}

type variantForm struct {
	Node        *yaml.Node        `yaml:",self"`
	Description string            `yaml:"description"`
	Set         *yaml.Node        `yaml:"set"`
	Expect      []expectationForm `yaml:"expect"`
	Explore     []expectationForm `yaml:"explore"`
	LikeVariant string            `yaml:"likeVariant"`
}

type expectationForm struct {
	Node               *yaml.Node `yaml:",self"`
	script.Expectation `yaml:",inline"`
}

// folderName is what a scenario or variant may be called, since each names a folder of results.
var folderName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$`)

const folderNameRule = "use up to 100 letters, digits, '.', '_' and '-', starting with a letter or digit"

// parse checks all that does not depend on the parameters' values, in the steps that
// "when" may skip too.
func parse(r scenario.Registry, files fs.FS, file string, data []byte) (*Scenario, error) {
	sum := sha256.Sum256(data)
	s := &Scenario{registry: r, files: files, form: yamlform.Form{File: file}, hash: hex.EncodeToString(sum[:])}
	if files == nil {
		s.File = file
	}
	var err error
	if s.root, err = s.form.Document(data, "scenario", Format); err != nil {
		return nil, err
	}
	if yamlform.Field(s.root, "origin") != nil {
		return nil, s.form.Errorf(s.root, `this is a reproducer, not a scenario; give it to "replay"`)
	}
	if yamlform.Field(s.root, "releases") != nil {
		return s, s.parseReleases()
	}
	s.root = deferReplies(s.root)
	var form fileForm
	if err := s.unexpanded().Decode(s.root, "scenario", &form); err != nil {
		return nil, err
	}
	if err := s.form.Decode(only(s.root, "name", "title", "description", "sources", "steps"), "scenario", new(headForm)); err != nil {
		return nil, err
	}
	s.Name, s.Title, s.Description = literal(s.root, "name"), literal(s.root, "title"), literal(s.root, "description")
	s.Sources = form.Head.Sources
	if !folderName.MatchString(s.Name) {
		return nil, s.form.Errorf(yamlform.At(s.root, "name"), "%q cannot name a scenario: %s", s.Name, folderNameRule)
	}
	if err := s.parseParameters(form.Head.Parameters); err != nil {
		return nil, err
	}
	if err := s.parseVariants(form.Head.Variants); err != nil {
		return nil, err
	}
	if err := s.checkTemplates(without(s.root, literalFields...), s.scope); err != nil {
		return nil, err
	}
	return s, s.checkSteps(form.Head.Steps)
}

// unexpanded reads the file before its expressions have values.
func (s *Scenario) unexpanded() yamlform.Form {
	return yamlform.Form{File: s.form.File, Pending: isTemplate}
}

func (s *Scenario) parseVariants(variants *yaml.Node) error {
	if variants != nil {
		if err := s.form.Decode(variants, "variants", new(map[string]*yaml.Node)); err != nil {
			return err
		}
	}
	var likes []variantForm
	for key, node := range yamlform.Pairs(variants) {
		if !folderName.MatchString(key.Value) {
			return s.form.Errorf(key, "%q cannot name a variant: %s", key.Value, folderNameRule)
		}
		// Some file systems would give them one folder.
		if slices.ContainsFunc(s.Variants, func(v Variant) bool { return strings.EqualFold(v.Name, key.Value) }) {
			return s.form.Errorf(key, "%q differs from another variant only in case", key.Value)
		}
		var form variantForm
		if err := s.form.Decode(node, "variant "+key.Value, &form); err != nil {
			return err
		}
		set, err := s.parseSet(form.Set)
		if err != nil {
			return err
		}
		if form.LikeVariant == key.Value {
			return s.form.Errorf(yamlform.At(node, "likeVariant"), "likeVariant must name another variant")
		}
		likes = append(likes, form)
		s.Variants = append(s.Variants, Variant{Name: key.Value, Description: form.Description, node: node, set: set,
			Expect: describe(form.Expect), Explore: describe(form.Explore)})
	}
	if len(s.Variants) == 0 {
		s.Variants = []Variant{{Name: "default", node: &yaml.Node{Kind: yaml.MappingNode}}}
	}
	for _, form := range likes {
		if _, err := s.variant(form.LikeVariant); form.LikeVariant != "" && err != nil {
			return s.form.Errorf(yamlform.At(form.Node, "likeVariant"), "%w", err)
		}
	}
	return nil
}

func describe(expectations []expectationForm) []string {
	var texts []string
	for _, e := range expectations {
		texts = append(texts, e.String())
	}
	return texts
}

func (s *Scenario) variant(name string) (Variant, error) {
	var names []string
	for _, v := range s.Variants {
		names = append(names, v.Name)
	}
	if i := slices.Index(names, name); i >= 0 {
		return s.Variants[i], nil
	}
	return Variant{}, spelling.Unknown("variant", name, names)
}

func literal(n *yaml.Node, field string) string {
	if value := yamlform.Field(n, field); !yamlform.IsNull(value) {
		return value.Value
	}
	return ""
}
