// Package api holds the simulated API server to the real one. It has only tests.
//
// # Rules
//
// A file in testdata/rules is a list of rules. Each is a title and some steps, and runs in a namespace of its own:
//
//	== A write from a stale copy is a conflict
//	create configmap/a => 201
//	merge configmap/a {data: {k: v}} => 200 {data: {k: v}}
//	update configmap/a {metadata: {resourceVersion: $rv1}} => 409 {reason: Conflict}
//
// A step is VERB SAMPLE[/NAME[/SUBRESOURCE]][?QUERY] [BODY] => CODE [PATTERN]. An indented line continues it. SAMPLE
// names an object in testdata/samples.yaml; a target that starts with a slash is a path. The verbs:
//
//	create, put, apply      send the sample, overlaid with the body
//	update                  reads the object, overlays the body, and puts it back
//	merge, strategic, json  send the body as a patch
//	post, delete            send the body as it is
//	get                     reads an object, or lists
//	define                  creates a CRD with the body as the schema of its spec, and waits for it
//	pause                   lets the servers' clocks reach another second
//	watch, events           open a watch; read as many events as the pattern has
//
// An overlay is a merge patch in which lists merge by position. "await" before the verb repeats the step, on the
// real server, until it passes: that server's caches lag. In the query, @as names a ServiceAccount to act as,
// @accept and @type set headers, @protobuf changes the wire format, and @compacted makes the simulator forget its
// history first.
//
// A pattern is a subset of the answer. In it null means absent, "*" means present, and "~text" means a string that
// contains the text, "!text" one that differs from it. $ns is the namespace; $rvN, $uidN, $nameN, $nextN and $tokenN
// are the resource version, UID, name, continue token and bearer token in the answer to step N. $hook and $ca reach
// the webhooks of webhook_test.go, and $kbN is N kilobytes of text.
//
// The real server must meet each step's code and pattern, and the fake client is scored on them. The simulator is
// held to more: its whole answer must equal the real one, which is recorded in testdata/answers.
package api
