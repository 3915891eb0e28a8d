package scenariofile

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/reconsim/reconsim/sim/scenario"
)

func TestAFileOfStubsJoinsTheScenariosOwn(t *testing.T) {
	const text = "format: 1\nname: s\nstubs: stubs/cloud.yaml\nservices: [{name: own, hosts: [own], stubs: [{}]}]\nsteps: [{call: {service: cloud, path: /}}]\n"
	for stubs, want := range map[string]string{
		"services: [{name: cloud, hosts: [cloud], stubs: [{}]}]":        "",
		"services: [{name: own, hosts: [cloud], stubs: [{}]}]":          `s.yaml:4:19: there is already a service named "own"`,
		"services:\n- {nam: cloud}":                                     "stubs/cloud.yaml:2:4: ",
		"services: [{name: cloud, stubs: [{reply: {body: '${now}'}}]}]": "",
		"steps: []":     `stubs/cloud.yaml:1:1: unknown field "steps"`,
		"- name: cloud": "s.yaml:3:8: stubs/cloud.yaml must be one YAML map",
	} {
		s, err := Find(scenario.Registry{Scenarios: fstest.MapFS{"s.yaml": {Data: []byte(text)}, "stubs/cloud.yaml": {Data: []byte(stubs)}}}, "s")
		if err == nil {
			_, err = s.Script("", nil)
		}
		if (err == nil) != (want == "") || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", stubs, err, want)
		}
	}
}
