package world

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/base/diff"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/trace"
)

const (
	maxFields = 200
	maxValue  = 200
)

func isSecret(o *store.Object) bool { return o.Kind == "Secret" && o.Group == "" }

// changedFields describes a modification, with no Secret value in it.
func (t *recorder) changedFields(before, after *store.Object) []trace.Field {
	if isSecret(after) {
		return t.fields(diff.Objects(t.masked(before.Content), t.masked(after.Content)))
	}
	return t.fields(diff.Objects(before.Content, after.Content))
}

// masked is a Secret with tokens for its values, so that a change to one still shows.
func (t *recorder) masked(secret map[string]any) map[string]any {
	clean := manifest.Redact(secret)
	if data, ok := secret["data"].(map[string]any); ok {
		tokens := make(map[string]any, len(data))
		for key, value := range data {
			encoded, _ := value.(string)
			tokens[key] = t.secrets.LearnEncoded(encoded)
		}
		clean["data"] = tokens
	}
	return clean
}

func (t *recorder) fields(differences []diff.Difference) []trace.Field {
	if len(differences) == 0 {
		return nil
	}
	fields := make([]trace.Field, min(len(differences), maxFields))
	for n := range fields {
		d := differences[n]
		before, after := t.value(d.Old), t.value(d.New)
		fields[n] = trace.Field{Path: t.secrets.Hide(d.Path), Old: shortened(before), New: shortened(after), Reordered: d.Reordered}
		fields[n].OldPart, fields[n].NewPart = hiddenDifference(before, after)
	}
	return fields
}

func (t *recorder) value(value any) string {
	if value == nil {
		return ""
	}
	return t.encodeHidden(value)
}

// encodeHidden gives JSON with no Secret value in it.
func (t *recorder) encodeHidden(value any) string {
	text := encode(value)
	if t.secrets.Hide(text) == text {
		return text
	}
	// A token put into the JSON itself could break it.
	return encode(t.secrets.HideIn(value))
}

func shortened(text string) string {
	if len(text) <= maxValue {
		return text
	}
	return fmt.Sprintf("%s…%08x", strings.ToValidUTF8(text[:maxValue-12], ""), crc32.ChecksumIEEE([]byte(text)))
}

// cutCondition reports whether a field is a whole condition that has been shortened, which may have cost it its status.
func cutCondition(f trace.Field) bool {
	return strings.HasPrefix(f.Path, "status.conditions") && strings.HasPrefix(f.New, "{") && !strings.HasSuffix(f.New, "}")
}

// hiddenDifference gives what surrounds the first difference, if shortening leaves too little of it.
func hiddenDifference(before, after string) (string, string) {
	const lead, length = 40, 90
	if max(len(before), len(after)) <= maxValue {
		return "", ""
	}
	same := 0
	for same < len(before) && same < len(after) && before[same] == after[same] {
		same++
	}
	if same < maxValue-lead {
		return "", ""
	}
	// The end of a value that only later becomes a Secret's would not be recognised, so no word is split.
	gap := strings.IndexAny(before[same-lead:same], `", `)
	if gap < 0 {
		return "", ""
	}
	from := same - lead + gap + 1
	part := func(text string) string {
		if from+length < len(text) {
			return "…" + strings.ToValidUTF8(text[from:from+length], "") + "…"
		}
		return "…" + text[from:]
	}
	return part(before), part(after)
}

func encode(value any) string { return string(content.Marshal(value)) }

// content is an object as the trace holds it. A CRD's schemas are left out: they are large,
// and no check reads them.
func (t *recorder) content(o *store.Object) json.RawMessage {
	fields := maps.Clone(o.Content)
	if o.Kind == "CustomResourceDefinition" {
		delete(fields, "spec")
	}
	if metadata, ok := fields["metadata"].(map[string]any); ok {
		metadata = maps.Clone(metadata)
		delete(metadata, "managedFields")
		fields["metadata"] = metadata
	}
	text := t.encodeHidden(fields)
	if strings.Contains(text, `"Secret`) {
		text = t.encodeHidden(manifest.Redact(fields))
	}
	return json.RawMessage(text)
}

// defaulted lists what the server added to a body.
func (t *recorder) defaulted(body map[string]any, stored *store.Object) []trace.Field {
	if body == nil || isSecret(stored) {
		return nil
	}
	section := func(content map[string]any) map[string]any {
		content = maps.Clone(content)
		for _, key := range []string{"apiVersion", "kind", "metadata", "status"} {
			delete(content, key)
		}
		return content
	}
	var added []diff.Difference
	for _, d := range diff.Objects(section(body), section(stored.Content)) {
		if d.Old == nil {
			added = append(added, d)
		}
	}
	return t.fields(added)
}
