package catalogue

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"sync"
)

// A CloudModel is a cloud with disks, routes, and a maintenance window.
type CloudModel struct {
	*http.ServeMux
	mu    sync.Mutex
	state CloudState
	made  int
}

// CloudState is all that a [CloudModel] holds.
type CloudState struct {
	State string `json:"state"`
	// Disks gives the tag of each disk, by its ID.
	Disks  map[string]string `json:"disks"`
	Routes map[string]bool   `json:"routes"`
}

// NewCloudModel returns an empty cloud. Its one argument, state, is "available" (the default)
// or "maintenance". PUT /state/{state} changes it.
func NewCloudModel(args map[string]string) (http.Handler, error) {
	m := &CloudModel{ServeMux: http.NewServeMux(), state: CloudState{available, map[string]string{}, map[string]bool{}}}
	for name, value := range args {
		if name != "state" || value != available && value != maintenance {
			return nil, fmt.Errorf("%s=%s: the only argument is state, which is %s or %s", name, value, available, maintenance)
		}
		m.state.State = value
	}
	m.answer("GET /state", func(*http.Request) string { return m.state.State })
	for _, state := range []string{available, maintenance} {
		m.answer("PUT /state/"+state, func(*http.Request) string {
			m.state.State = state
			return state
		})
	}
	m.answer("POST /disks", func(r *http.Request) string {
		m.made++
		id := "disk-" + strconv.Itoa(m.made)
		m.state.Disks[id] = r.FormValue("tag")
		return id
	})
	m.answer("GET /disks", func(r *http.Request) string {
		for _, id := range slices.Sorted(maps.Keys(m.state.Disks)) {
			if m.state.Disks[id] == r.FormValue("tag") {
				return id
			}
		}
		return ""
	})
	m.answer("DELETE /disks/{id}", func(r *http.Request) string {
		delete(m.state.Disks, r.PathValue("id"))
		return ""
	})
	m.answer("PUT /routes/{name}", func(r *http.Request) string {
		m.state.Routes[r.PathValue("name")] = true
		return ""
	})
	return m, nil
}

func (m *CloudModel) answer(pattern string, handle func(*http.Request) string) {
	m.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		m.mu.Lock()
		defer m.mu.Unlock()
		_ = json.NewEncoder(w).Encode(handle(r)) // A client that has gone needs no answer.
	})
}

// State returns a copy of the cloud's [CloudState].
func (m *CloudModel) State() any {
	m.mu.Lock()
	defer m.mu.Unlock()
	return CloudState{m.state.State, maps.Clone(m.state.Disks), maps.Clone(m.state.Routes)}
}
