package diff

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestObjects(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{`{"metadata":{"resourceVersion":"1","generation":1}}`, `{"metadata":{"resourceVersion":"2","managedFields":[{}]}}`, ``},
		{`{"metadata":{}}`, `{"metadata":{"annotations":{"a.io/b":"x","c":"y"}}}`, `metadata.annotations[a.io/b] <nil> x; metadata.annotations[c] <nil> y`},
		{`{"a":{"b":1}}`, `{}`, `a.b 1 <nil>`},
		{`{}`, `{"a":{}}`, `a <nil> map[]`},
		{`{"a":1}`, `{"a":{"b":1}}`, `a 1 map[b:1]`},
		{`{"l":[{"name":"a","v":1},{"name":"b"}]}`, `{"l":[{"name":"a","v":2},{"name":"c"}]}`, `l[name=a].v 1 2; l[name=b] map[name:b] <nil>; l[name=c] <nil> map[name:c]`},
		{`{"l":[{"name":"a"},{"name":"b"}]}`, `{"l":[{"name":"b"},{"name":"a"}]}`, `l [a b] [b a] reordered`},
		{`{"l":["a","b","b"]}`, `{"l":["b","a","b"]}`, `l [a b b] [b a b] reordered`},
		{`{"l":["a","b","b"]}`, `{"l":["b","a","a"]}`, `l [a b b] [b a a]`},
		{`{"l":["a"]}`, `{"l":["a","a"]}`, `l [a] [a a]`},
		{`{"l":[{"p":1},{"p":2}]}`, `{"l":[{"p":1},{"p":3}]}`, `l[1].p 2 3`},
	} {
		var before, after map[string]any
		if json.Unmarshal([]byte(c.before), &before) != nil || json.Unmarshal([]byte(c.after), &after) != nil {
			t.Fatalf("bad case %v", c)
		}
		var got []string
		for _, d := range Objects(before, after) {
			text := fmt.Sprintf("%s %v %v", d.Path, d.Old, d.New)
			if d.Reordered {
				text += " reordered"
			}
			got = append(got, text)
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s to %s: got %q, want %q", c.before, c.after, got, c.want)
		}
	}
}
