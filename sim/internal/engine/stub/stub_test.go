package stub

import (
	"fmt"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/load/expression"
	"github.com/reconsim/reconsim/sim/internal/load/yamlform"
)

// serve reads stubs, and gives a function from "METHOD URL BODY" to "STATUS BODY", or to why the run gave up.
func serve(t *testing.T, service, text string) func(string) string {
	t.Helper()
	var root yaml.Node
	var stubs []Stub
	templates, err := NewTemplates(expression.Variables{"region": "north"})
	must(t, err)
	must(t, yaml.Unmarshal([]byte(text), &root))
	must(t, yamlform.Form{}.Decode(&root, "stubs", &stubs))
	var rules []*Rule
	for _, s := range stubs {
		rule, err := Compile(s, service == "", fmt.Sprint("line ", s.Node.Line), templates)
		must(t, err)
		rules = append(rules, rule)
	}
	var gaveUp string
	server := NewService(service, rules, Run{GiveUp: func(why string) { gaveUp = why }, Hide: strings.NewReplacer("hunter2", "[secret 1]").Replace})
	return func(line string) string {
		parts := append(strings.SplitN(line, " ", 3), "")
		request, reply := httptest.NewRequest(parts[0], parts[1], strings.NewReader(parts[2])), httptest.NewRecorder()
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		gaveUp = ""
		if server.ServeHTTP(reply, request); gaveUp != "" {
			return gaveUp
		}
		return strings.Join(strings.Fields(fmt.Sprint(reply.Code, " ", reply.Header().Get("Location"), " ", reply.Body)), " ")
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// play takes lines of "REQUEST -> ANSWER", where the answer is a pattern.
func play(t *testing.T, call func(string) string, script string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(script)) {
		request, want, _ := strings.Cut(strings.TrimSpace(line), " -> ")
		if got := call(request); !fits(want, got) {
			t.Errorf("%s\n got: %s\nwant: %s", request, got, want)
		}
	}
}

func TestMatchesAndReplies(t *testing.T) {
	play(t, serve(t, "cloud", `
- {method: get, path: "/zones/{zone}", query: {view: "f*"}, reply: {body: "${request.params.zone} in ${region}"}}
- {path: /typed, header: {content-type: "application/{type}"}, reply: {body: "${request.params.type}"}}
- {path: /json, body: {size: 2, tags: [b]}, reply: {status: "${200 + request.body.size}", body: {"${request.body.tags[0]}": "${request.body.size}"}}}
- {path: /form, body: {Action: Run, Count: 1}, reply: {status: 302, headers: {Location: "/to/${request.body.Action}"}}}
- {path: "/files/*", body: "*needle*", reply: {body: "$${found}"}}
- {path: /broken, reply: {body: "${request.body.absent}"}}`), `
		GET /zones/a/?view=full -> 200 a in north
		GET /zones/a?view=brief -> no stub of the service "cloud" matches GET /zones/a on the host example.com.*
		GET /zones/a/b?view=full -> no stub*
		PUT /zones/a?view=full -> no stub*
		GET /typed -> 200 x-www-form-urlencoded
		PUT /json {"size": 2, "tags": ["a", "b"], "more": 1} -> 202 {"a":2}
		PUT /json {"size": 2, "tags": ["a"]} -> no stub*
		POST /form Action=Run&Count=1 -> 302 /to/Run
		PUT /files/a/b a needle here -> 200 ${found}
		PUT /files/a/b hay -> no stub*
		PUT /broken {} -> line 7: the stub cannot answer PUT /broken*no such key: absent`)
}

func TestStores(t *testing.T) {
	play(t, serve(t, "cloud", `
- {path: "/p/{project}/vms", store: {name: vms, unique: [name], set: {up: true}}}
- {method: POST, path: /disks, store: {name: disks, idField: n, id: "${fresh.number}"}, reply: {body: {disk: "${thing}"}}}
- {path: /rpc, query: {do: drop}, store: {name: vms, action: delete, id: "${request.query.vm}", missing: {status: 400, body: gone}}}
- {path: /all, reply: {body: "${stores.vms}"}}`), `
		POST /p/a/vms {"name": "x", "id": ""} -> 201 {"id":"*-*-4*-*-*","name":"x","up":true}
		POST /p/a/vms {"name": "x"} -> 409 *
		POST /p/b/vms {"name": "x", "id": "mine"} -> 201 {"id":"mine","name":"x","up":true}
		POST /p/b/vms {"name": "y", "id": "mine"} -> 409 *
		GET /p/a/vms/mine -> 404 *
		PATCH /p/b/vms/mine {"tags": {"a": 1, "b": 2}} -> 200 *
		PATCH /p/b/vms/mine {"tags": {"a": null}} -> 200 {"id":"mine","name":"x","tags":{"b":2},"up":true}
		PUT /p/b/vms/mine {"name": "y"} -> 200 {"id":"mine","name":"y","up":true}
		PUT /p/b/vms/new {"name": "z"} -> 201 *
		GET /p/b/vms?name=z&page=1 -> 200 [{"id":"new","name":"z","up":true}]
		DELETE /p/b/vms/new -> 204
		DELETE /p/b/vms/new -> 404 *
		GET /all -> 200 [{*"project":"a"*},{"id":"mine","name":"y","project":"b","up":true}]
		GET /rpc?do=drop&vm=mine -> 204
		GET /rpc?do=drop&vm=mine -> 400 gone
		GET /p/b/vms -> 200 []
		DELETE /p/b/vms -> *delete needs an ID*
		POST /disks -> 201 {"disk":{"n":1*}}`)
}

const pod = "/api/v1/namespaces/shop/pods/db-0"

func TestPods(t *testing.T) {
	play(t, serve(t, "", `
- {pod: "db-*", container: db, log: true, reply: {body: "I am ${request.pod}"}}
- {namespace: shop, path: /health, reply: {body: up}}
- {exec: [createdb, "{id}"], store: {name: databases, action: create}}
- {exec: cat, reply: {stdout: "${request.text}", stderr: done, exitCode: 3}}`), `
		GET `+pod+`/log?container=db -> 200 I am db-0
		GET `+pod+`/log?container=side -> *no stub matches the log of the pod shop/db-0*
		GET `+pod+`:8080/proxy/health -> 200 up
		POST `+pod+`/exec?command=createdb&command=a -> 200 {"stdout":"","stderr":"","exitCode":0}
		POST `+pod+`/exec?command=createdb&command=a -> 200 {"stdout":"","stderr":"","exitCode":1}
		POST `+pod+`/exec?command=cat hello -> 200 {"stdout":"hello","stderr":"done","exitCode":3}
		POST `+pod+`/portforward -> not simulated: the subresource pods/portforward`)
}

func TestASuggestedStubAnswersItsRequest(t *testing.T) {
	for _, awkward := range []string{"plain", "", "a b", `"it's" #1: {x}`, "${code}", "*", "é\n\xff", "?", "pw=hunter2", "0b9f7c1e-1111-4222-8333-444455556666"} {
		for service, requests := range map[string][]string{
			"cloud": {"PUT /v1/" + url.PathEscape(awkward) + "/x", "GET /" + url.PathEscape(awkward)},
			"":      {"POST " + pod + "/exec?command=sh&command=" + url.QueryEscape(awkward), "GET " + pod + "/log", "GET " + pod + "/proxy/" + url.PathEscape(awkward)},
		} {
			for _, request := range requests {
				message := serve(t, service, "[]")(request)
				suggested := message[strings.LastIndex(message, "\n"):]
				if got := serve(t, service, suggested)(request); !strings.HasPrefix(got, "200") || strings.Contains(suggested, "hunter2") {
					t.Errorf("%s\ngives %s", message, got)
				}
			}
		}
	}
}

func TestRoute(t *testing.T) {
	patterns := []string{"*.example", "api.example", "api.example:8443", "secure.example:443", "db.shop.svc.cluster.local", "*.web.shop.svc", "192.0.2.0/24", "[::1]:80", "*.svc.cluster.local"}
	for address, want := range map[string]string{
		"https://API.example./x":                      "api.example",
		"https://api.example:8443":                    "api.example:8443",
		"https://secure.example":                      "secure.example:443",
		"http://secure.example":                       "*.example",
		"http://example":                              "",
		"http://db.shop.svc:5432":                     "db.shop.svc.cluster.local",
		"http://web-0.web.shop.svc.cluster.local:123": "*.web.shop.svc",
		"http://other.shop.svc":                       "*.svc.cluster.local",
		"http://192.0.2.7:80":                         "192.0.2.0/24",
		"http://192.0.3.7":                            "",
		"http://[::1]":                                "[::1]:80",
	} {
		u, err := url.Parse(address)
		must(t, err)
		if got, _ := Route(patterns, func(p string) []string { return []string{p} }, u); got != want {
			t.Errorf("%s goes to %q, want %q", address, got, want)
		}
	}
}

func TestAPrivateStoreIsNoPartOfTheState(t *testing.T) {
	templates, err := NewTemplates(nil)
	must(t, err)
	var rules []*Rule
	for _, store := range []Store{{Name: "vms", Action: "list"}, {Name: "told", Action: "list", Private: true}} {
		rule, err := Compile(Stub{Store: &store}, false, "", templates)
		must(t, err)
		rules = append(rules, rule)
	}
	if got := fmt.Sprint(NewService("cloud", rules, Run{}).State()); got != "map[vms:[]]" {
		t.Errorf("got %s", got)
	}
}
