package cloud

import (
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
)

// An API routes requests to operations, and runs them one at a time. Its zero value has no routes.
type API struct {
	// Mutex guards the state of the model that embeds the API.
	sync.Mutex
	mux http.ServeMux
}

// An Operation answers a request with a value to send as JSON, or with a refusal.
type Operation func(*http.Request) (any, *Error)

// Handle adds a route, with a pattern as for [http.ServeMux].
func (a *API) Handle(pattern string, op Operation) {
	a.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		a.Lock()
		defer a.Unlock()
		answer, refusal := op(r)
		w.Header().Set("Content-Type", "application/json")
		if refusal != nil {
			w.WriteHeader(refusal.Code)
			answer = refusal
		}
		_ = json.NewEncoder(w).Encode(answer) // It fails only if the caller has gone.
	})
}

func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) { a.mux.ServeHTTP(w, r) }

// Refuse makes a refusal.
func Refuse(code int, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Decode reads a request's JSON body, and refuses fields that into lacks.
func Decode(r *http.Request, into any) *Error {
	if r.Body == nil {
		return Refuse(http.StatusBadRequest, "the request has no body")
	}
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return Refuse(http.StatusBadRequest, "bad request body: %v", err)
	}
	return nil
}
