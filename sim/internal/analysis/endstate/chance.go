package endstate

import (
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

const someTime = "<time>"

var (
	uids       = regexp.MustCompile(`[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}`)
	times      = regexp.MustCompile(`\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d| [+-]\d{4} \w+)?`)
	counters   = regexp.MustCompile(`("(resourceVersion|generation|observedGeneration)":"?)\d+`)
	tokens     = regexp.MustCompile(`kube-api-access-\w{5}`)
	secrets    = regexp.MustCompile(`\[secret \d+\]`)
	words      = regexp.MustCompile(`\d+\.\d+\.\d+\.\d+|[\w-]+`)
	quotedText = regexp.MustCompile(`"(\\.|[^"\\])*"`)
	// serial matches what counts up or is drawn in an ID: a long word with a digit in it, or digits.
	serial = regexp.MustCompile(`[[:alnum:]]{4,}|\d+`)
	idKey  = regexp.MustCompile(`^(?i:id|uid|uuid|arn)$|[a-z](ID|Id)$|_id$`)
)

// chance replaces the parts of a run's text that another run would have chosen otherwise.
type chance struct {
	// generated gives "prefix*" for each generated name. handles gives a stand-in for each
	// address that a cluster, and each ID that a service, handed out.
	generated, handles map[string]string
	scrub              func(string) string
}

func newChance(objects map[string][]map[string]any, services map[string]any, written [][]byte, scrub func(string) string) *chance {
	c := &chance{generated: map[string]string{}, handles: map[string]string{}, scrub: scrub}
	for _, state := range services {
		c.findIDs(state)
	}
	if len(c.handles) > 0 {
		// What the script wrote, no service has handed out.
		for _, text := range written {
			for _, quoted := range quotedText.FindAll(text, -1) {
				delete(c.handles, string(quoted[1:len(quoted)-1]))
			}
		}
	}
	for _, list := range objects {
		for _, content := range list {
			object := unstructured.Unstructured{Object: content}
			if prefix := object.GetGenerateName(); prefix != "" && len(object.GetName()) == len(prefix)+5 {
				c.generated[object.GetName()] = prefix + "*"
			}
			for _, path := range [][]string{{"spec", "clusterIP"}, {"status", "podIP"}, {"status", "hostIP"}} {
				if address, _, _ := unstructured.NestedString(content, path...); address != "" && address != "None" {
					c.handles[address] = "<address>"
				}
			}
		}
	}
	return c
}

// findIDs takes numbered keys and list items, and the values of fields named like an ID.
func (c *chance) findIDs(value any) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			if id, isText := item.(string); isText {
				c.addID(id)
			}
			c.findIDs(item)
		}
	case map[string]any:
		for key, entry := range v {
			c.addID(key)
			if id, isText := entry.(string); isText && idKey.MatchString(key) {
				c.addID(id)
			}
			c.findIDs(entry)
		}
	}
}

// addID blanks out only the part of an ID that may be serial, so that vm-1 equals vm-2, and
// us-east-1a does not equal us-east-1b.
func (c *chance) addID(id string) {
	blanked := serial.ReplaceAllStringFunc(id, func(part string) string {
		if strings.ContainsAny(part, "0123456789") {
			return "<n>"
		}
		return part
	})
	if blanked != id {
		c.handles[id] = blanked
	}
}

func (c *chance) name(name string) string {
	if short, ok := c.generated[name]; ok {
		name = short
	}
	return uids.ReplaceAllLiteralString(name, "<uid>")
}

func (c *chance) text(text string) string {
	if handle, ok := c.handles[text]; ok {
		return handle
	}
	if c.scrub != nil {
		// Values are numbered as a run meets them, so one more password shifts the rest.
		text = c.scrub(text)
		if strings.Contains(text, "[secret ") {
			text = secrets.ReplaceAllLiteralString(text, "[secret]")
		}
	}
	if len(text) >= len("2006-01-02T15:04:05") {
		text = uids.ReplaceAllLiteralString(text, "<uid>")
		text = times.ReplaceAllLiteralString(text, someTime)
		text = counters.ReplaceAllString(text, "${1}0")
		text = tokens.ReplaceAllLiteralString(text, "kube-api-access-*")
	}
	if len(c.generated)+len(c.handles) == 0 {
		return text
	}
	return words.ReplaceAllStringFunc(text, func(word string) string {
		if short, ok := c.generated[word]; ok {
			return short
		}
		if handle, ok := c.handles[word]; ok {
			return handle
		}
		return word
	})
}
