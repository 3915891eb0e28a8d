package scenariofile

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheManualsStubsResolve(t *testing.T) {
	text, err := os.ReadFile("../../../../docs/stubs.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, example := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
		if s, err := resolve(head+"steps: [{run: 1s}]\n"+example[1], "", nil); err != nil || len(s.Setting) == 0 {
			t.Errorf("%s\n%v", example[1], err)
		}
	}
}

func TestABadStubIsRefusedAtItsLine(t *testing.T) {
	for text, want := range map[string]string{
		`services: [{name: a}]`:                                               `either "stubs" or a "model"`,
		`services: [{name: a, model: cloud, stubs: []}]`:                      `either "stubs" or a "model"`,
		`services: [{name: a, stubs: [{exec: ls}]}]`:                          `belong under "pods"`,
		`services: [{name: a, stubs: [{path: "/a?b=c"}]}]`:                    `to "query"`,
		`services: [{name: a, stubs: [{reply: {status: 42}}]}]`:               "from 200 to 599",
		`services: [{name: a, stubs: [{reply: {body: "${reqest.path}"}}]}]`:   `"request"`,
		`services: [{name: a, stubs: [{path: "${request.path}"}]}]`:           "request",
		`services: [{name: a, stubs: [{store: {name: b, action: destroy}}]}]`: "destroy",
		`pods: [{reply: {body: a}}]`:                                          `exactly one of`,
		`pods: [{exec: ls, reply: {body: a}}]`:                                `"stdout"`,
		`pods: [{exec: ls, store: {name: a}}]`:                                `"action"`,
	} {
		_, err := resolve(head+"steps: [{run: 1s}]\n"+text, "", nil)
		if err == nil || !strings.Contains(err.Error(), "widgets.yaml:4:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
