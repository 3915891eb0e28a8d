package project

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// shortestSecret is the length from which on a value is looked for within other text.
const shortestSecret = 6

func (p *Project) steps() []*step { return slices.Concat(p.crds, p.install, p.samples) }

// secretValues gives the values of the Secrets in the steps, but none that also names an object.
func (p *Project) secretValues() []string {
	var values []string
	var objects []manifest.Object
	for _, s := range p.steps() {
		objects = append(objects, s.all...)
	}
	for _, o := range filter(objects, isKind("Secret")) {
		for key := range content.Map(o.Object, "stringData") {
			values = append(values, content.String(o.Object, "stringData", key))
		}
		for key := range content.Map(o.Object, "data") {
			encoded := content.String(o.Object, "data", key)
			// What is not base64 is refused when it is applied.
			decoded, _ := base64.StdEncoding.DecodeString(encoded)
			values = append(values, encoded, string(decoded))
		}
	}
	values = filter(collect(values, strings.TrimSpace), func(value string) bool {
		return value != "" && !slices.ContainsFunc(objects, func(o manifest.Object) bool { return o.GetName() == value || o.GetNamespace() == value })
	})
	slices.SortFunc(values, func(a, b string) int { return len(b) - len(a) })
	return values
}

// keepSecretsOut refuses a value that the scenario would have to spell out, and that is also a Secret's.
func (p *Project) keepSecretsOut() error {
	secrets := p.secretValues()
	isSecret := func(text string) bool {
		return text != "true" && text != "false" && slices.ContainsFunc(secrets, func(value string) bool {
			return text == value || len(value) >= shortestSecret && strings.Contains(text, value)
		})
	}
	// A value that a template puts into a Secret and nowhere else may be only a part of what is there.
	isPartOfSecret := func(text string) bool {
		found := len(text) >= shortestSecret && slices.ContainsFunc(secrets, func(value string) bool { return strings.Contains(value, text) })
		for _, o := range filter(objectsOf(p.steps()...), func(o manifest.Object) bool { return o.GetKind() != "Secret" && !isCRD(o) }) {
			eachText(o, func(other string) { found = found && !strings.Contains(other, text) })
		}
		return found
	}
	const shown = "is also a Secret's, and the scenario would show it"
	for _, given := range []struct {
		flag, remedy string
		values       map[string]string
	}{
		{"helm-set", "put it in a file, and give that with --values", p.options.HelmSet},
		{"var", "put it in the manifest", p.options.Variables},
		{"env", "have the Deployment take it from the Secret", p.environment()},
	} {
		for _, key := range slices.Sorted(maps.Keys(given.values)) {
			if value := given.values[key]; isSecret(value) || given.flag != "env" && isPartOfSecret(value) {
				return fmt.Errorf("--%s %s: the value %s; %s", given.flag, key, shown, given.remedy)
			}
		}
	}
	if i := slices.IndexFunc(p.args, isSecret); i >= 0 {
		return fmt.Errorf("the value in argument %d %s; give the arguments with --arg, and write $(NAME) for a variable of the container", i+1, shown)
	}
	return nil
}
