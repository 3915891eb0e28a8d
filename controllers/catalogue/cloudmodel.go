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
	// tagged has the IDs of the disks with each tag.
	tagged map[string][]string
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
	m := &CloudModel{ServeMux: http.NewServeMux(), state: CloudState{available, map[string]string{}, map[string]bool{}}, tagged: map[string][]string{}}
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
		id, tag := "disk-"+strconv.Itoa(m.made), r.FormValue("tag")
		m.state.Disks[id], m.tagged[tag] = tag, append(m.tagged[tag], id)
		return id
	})
	m.answer("GET /disks", func(r *http.Request) string {
		if ids := m.tagged[r.FormValue("tag")]; len(ids) > 0 {
			return slices.Min(ids)
		}
		return ""
	})
	m.answer("DELETE /disks/{id}", func(r *http.Request) string {
		id := r.PathValue("id")
		tag := m.state.Disks[id]
		m.tagged[tag] = slices.DeleteFunc(m.tagged[tag], func(other string) bool { return other == id })
		delete(m.state.Disks, id)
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
