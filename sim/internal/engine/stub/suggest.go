package stub

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/engine/guest/wire"
)

// Suggest gives the YAML of a service with one stub that answers a request, to paste at
// the top level of a scenario.
func Suggest(method string, u *url.URL) string {
	host := ShortHost(u.Hostname())
	name := host
	if labels := strings.Split(host, "."); len(labels) > 2 && labels[len(labels)-1] == "pod" {
		// A pod's name may be generated.
		namespace := labels[len(labels)-2]
		name, host = "pods-in-"+namespace, "*."+namespace+".pod"
	} else if len(labels) == 4 && labels[3] == "svc" {
		// The other members of a headless Service will be called too.
		name = strings.Join(labels[1:], ".")
		host = "*." + name
	}
	if name == host {
		name, host = generated.ReplaceAllString(name, "$1"), generated.ReplaceAllString(host, "-*$1")
	}
	hosts := ""
	if name != host {
		hosts = fmt.Sprintf("    hosts: [%q]\n", host)
	}
	if method == http.MethodConnect {
		return fmt.Sprintf("services:\n  - name: %q\n%s    down: true   # or, to answer a text protocol, stubs: [{%s}]", name, hosts, httpStub(method, ""))
	}
	return fmt.Sprintf("services:\n  - name: %q\n%s    stubs:\n      - {%s}", name, hosts, httpStub(method, u.Path))
}

// unmatched says that no stub answers a request, and gives one that would.
func (s *Server) unmatched(q *request) string {
	if s.service != "" {
		return fmt.Sprintf("no stub of the service %q matches %s. Add this to its stubs, with the reply that the real one gives:\n      - {%s}",
			s.service, q, httpStub(q.method, s.run.Hide(q.path)))
	}
	fields := httpStub(q.method, s.run.Hide(q.path))
	switch q.way {
	case wayLog:
		fields = `log: true, reply: {body: ""}`
	case wayExec:
		fields = fmt.Sprintf(`exec: %q, reply: {stdout: "", exitCode: 0}`, patternFor(s.run.Hide(strings.Join(q.command, " ")), " "))
	}
	advice := "Add this to the scenario (in Go, give the run a handler for pods), with the real reply:\npods:"
	if len(s.rules) > 0 {
		advice = `Add this to "pods", with the real reply:`
	}
	return fmt.Sprintf("no containers run, and no stub matches %s. %s\n  - {%s}", q, advice, fields)
}

func httpStub(method, path string) string {
	switch method {
	case http.MethodConnect:
		return `method: CONNECT, reply: {status: 200}`
	case wire.LookUp:
		return `method: LOOKUP, reply: {body: "192.0.2.1"}`
	case wire.Send:
		return `method: SEND, body: "*", reply: {body: ""}`
	}
	return fmt.Sprintf("method: %q, path: %q, reply: {status: 200, body: {}}", cmp.Or(method, http.MethodGet), patternFor(cmp.Or(path, "/"), "/"))
}

var (
	plainWord = regexp.MustCompile(`^([\w./:=@,+~;'()-]|-\*)*$`)
	// unsteady finds what would differ in another run: a UUID, or a hidden Secret value.
	unsteady = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\[secret[^\]]*\]`)
	// generated finds what Kubernetes adds to a name: five characters from an alphabet that has no vowel.
	generated = regexp.MustCompile(`(?:-[b-df-hj-np-tv-xz24-9]{5})+([-./ ]|$)`)
)

// patternFor gives a pattern that matches text, with "*" for each word that YAML, a
// template or a pattern could take for syntax.
func patternFor(text, separator string) string {
	words := strings.Split(generated.ReplaceAllString(unsteady.ReplaceAllLiteralString(text, "*"), "-*$1"), separator)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			words[i] = "*"
		}
	}
	return strings.Join(slices.CompactFunc(words, func(a, b string) bool { return a == "*" && b == "*" }), separator)
}
