package manifest

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/base/secret"
)

// Redacted stands in for a Secret's value. It is valid base64, so a redacted Secret still loads.
const Redacted = secret.Redacted

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// Redact returns content with no Secret values: those of a Secret, of Secrets embedded in another
// object, and their copies in annotations. It never modifies content. The top level of the result
// is a copy; parts below it that needed no change are shared.
func Redact(object map[string]any) map[string]any {
	result, changed := redactMapping(object)
	if !changed {
		return maps.Clone(object)
	}
	return result
}

func redactValue(value any) (any, bool) {
	switch value := value.(type) {
	case map[string]any:
		return redactMapping(value)
	case []any:
		changed := false
		for i, item := range value {
			if clean, differs := redactValue(item); differs {
				if !changed {
					value, changed = slices.Clone(value), true
				}
				value[i] = clean
			}
		}
		return value, changed
	}
	return value, false
}

func redactMapping(object map[string]any) (map[string]any, bool) {
	if isSecret(object) {
		return redactSecret(object), true
	}
	result, changed := object, false
	for key, value := range object {
		clean, differs := redactValue(value)
		if text, ok := value.(string); ok && key == lastApplied && strings.Contains(text, `"Secret"`) {
			clean, differs = redactJSON(text, redactMapping)
		}
		if differs {
			if !changed {
				result, changed = maps.Clone(object), true
			}
			result[key] = clean
		}
	}
	return result, changed
}

// isSecret is false for a reference to a Secret, which has a kind but no content.
func isSecret(object map[string]any) bool {
	return object["kind"] == "Secret" && (object["data"] != nil || object["stringData"] != nil || object["metadata"] != nil)
}

func redactJSON(text string, redact func(map[string]any) (map[string]any, bool)) (string, bool) {
	var object map[string]any
	if utiljson.Unmarshal([]byte(text), &object) != nil || object == nil {
		return Redacted, true
	}
	clean, changed := redact(object)
	if !changed {
		return text, false
	}
	encoded, err := json.Marshal(clean)
	if err != nil {
		return Redacted, true
	}
	return string(encoded) + "\n", true
}

func redactSecret(secret map[string]any) map[string]any {
	result := maps.Clone(secret)
	for _, name := range []string{"data", "stringData"} {
		if entries, ok := secret[name].(map[string]any); ok {
			hidden := make(map[string]any, len(entries))
			for key := range entries {
				hidden[key] = Redacted
			}
			result[name] = hidden
		} else if secret[name] != nil {
			result[name] = Redacted
		}
	}
	annotations, _ := content.Get(secret, "metadata", "annotations").(map[string]any)
	if len(annotations) == 0 {
		return result
	}
	annotations = maps.Clone(annotations)
	values := secretValues(secret)
	for key, value := range annotations {
		text, _ := value.(string)
		switch {
		case key == lastApplied:
			annotations[key], _ = redactJSON(text, func(old map[string]any) (map[string]any, bool) { return redactSecret(old), true })
		case key == "openshift.io/token-secret.value", embeddedData.MatchString(text),
			slices.ContainsFunc(values, func(v string) bool { return strings.Contains(text, v) }):
			annotations[key] = Redacted
		}
	}
	metadata := maps.Clone(secret["metadata"].(map[string]any))
	metadata["annotations"], result["metadata"] = annotations, metadata
	return result
}

// embeddedData matches the copies of a whole Secret that deployment tools keep in annotations.
var embeddedData = regexp.MustCompile(`\b(data|stringData)\\?"?\s*:`)

// secretValues returns a Secret's values, plain and in base64. Very short ones match too much to count.
func secretValues(secret map[string]any) []string {
	const shortest = 4
	var values []string
	for _, name := range []string{"data", "stringData"} {
		entries, _ := secret[name].(map[string]any)
		for key := range entries {
			text := content.String(entries, key)
			other := base64.StdEncoding.EncodeToString([]byte(text))
			if decoded, err := base64.StdEncoding.DecodeString(text); err == nil && name == "data" {
				other = string(decoded)
			}
			if len(text) >= shortest && len(other) >= shortest {
				values = append(values, text, other)
			}
		}
	}
	return values
}

// lengthNote is what must-gather writes in place of a value.
var lengthNote = regexp.MustCompile(`^\d+ bytes long$`)

// holdsStandIns reports whether a Secret's values were replaced before it was saved.
func holdsStandIns(secret map[string]any) bool {
	return slices.ContainsFunc(secretValues(secret), func(v string) bool { return v == Redacted || lengthNote.MatchString(v) })
}
