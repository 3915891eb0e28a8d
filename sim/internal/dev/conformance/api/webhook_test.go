package api

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"k8s.io/client-go/util/cert"
)

// serveWebhook answers the admission and conversion calls that rules set up. The path chooses what it does.
func serveWebhook(w http.ResponseWriter, r *http.Request) {
	var review object
	if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	call := review["request"]
	response := object{"uid": lookup(call, "uid"), "allowed": true}
	patch := func(operations ...object) {
		response["patchType"], response["patch"] = "JSONPatch", []byte(encode(operations))
	}
	switch r.URL.Path {
	case "/deny":
		response["allowed"], response["status"] = false, object{"message": "not today"}
	case "/teapot":
		response["allowed"], response["status"] = false, object{"code": 418, "reason": "Teapot"}
	case "/describe":
		response["allowed"] = false
		response["status"] = object{"message": fmt.Sprintf("%v %v/%v dryRun=%v old=%v new=%v", lookup(call, "operation"),
			lookup(call, "resource.resource"), lookup(call, "subResource"), lookup(call, "dryRun"),
			lookup(call, "oldObject.data"), lookup(call, "object.data"))}
	case "/warn":
		response["warnings"] = []string{"mind the gap"}
	case "/stamp":
		patch(object{"op": "add", "path": "/metadata/annotations", "value": object{"stamped": "yes"}})
	case "/sidecar":
		patch(object{"op": "add", "path": "/spec/containers/-", "value": object{"name": "sidecar", "image": "proxy:1"}})
	case "/spoil":
		patch(object{"op": "add", "path": "/metadata/labels", "value": object{"not a key": "x"}})
	case "/convert":
		response = object{"uid": lookup(call, "uid"), "result": object{"status": "Success"}, "convertedObjects": convertWidgets(call)}
	default:
		http.Error(w, "broken", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprint(w, encode(object{"apiVersion": review["apiVersion"], "kind": review["kind"], "response": response}))
}

// convertWidgets renames spec.size of v1 to spec.count of v2, or back.
func convertWidgets(call any) []any {
	version, widgets := lookup(call, "desiredAPIVersion").(string), lookup(call, "objects").([]any)
	from, to := "size", "count"
	if strings.HasSuffix(version, "/v1") {
		from, to = to, from
	}
	for _, widget := range widgets {
		widget.(object)["apiVersion"] = version
		if spec, _ := lookup(widget, "spec").(object); spec[from] != nil {
			spec[to] = spec[from]
			delete(spec, from)
		}
	}
	return widgets
}

var anyCertificate = sync.OnceValue(func() string {
	pem, _, err := cert.GenerateSelfSignedCertKey("hooks.test", nil, nil)
	if err != nil {
		panic(err)
	}
	return base64.StdEncoding.EncodeToString(pem)
})
