package stub

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/base/spelling"
	"github.com/reconsim/reconsim/sim/internal/load/expression"
)

// A Store says what a stub does to the things of one name. The stubs of a service that
// give the same name share them.
type Store struct {
	Name string `yaml:"name,required"`
	// Action is one of actions. The default follows from the method, and from whether there is an ID.
	Action string `yaml:"action"`
	// IDField is the field that holds a thing's ID. The default is "id".
	IDField string `yaml:"idField"`
	// ID is a template for the ID of a request that has no parameter "id".
	ID string `yaml:"id"`
	// Thing is a template for what is stored. The default is the request's body.
	Thing json.RawMessage `yaml:"thing"`
	// Set is a template for fields that are added to it.
	Set json.RawMessage `yaml:"set"`
	// Unique are the fields in which, taken together, no two things may agree.
	Unique []string `yaml:"unique"`
	// Private keeps the store, which only helps the stubs to answer, out of the service's state.
	Private bool `yaml:"private"`
	// Missing and Conflict take the place of the stub's reply when the action fails.
	Missing  Reply `yaml:"missing"`
	Conflict Reply `yaml:"conflict"`
}

var actions = []string{"create", "get", "list", "put", "patch", "delete"}

func (store *Store) validate(s Stub) error {
	switch {
	case store.Action != "" && !slices.Contains(actions, store.Action):
		return spelling.Unknown("action", store.Action, actions)
	case store.Action == "" && s.Path == "":
		return errors.New(`a store needs a "path" in its stub, or an "action"`)
	}
	return nil
}

// A thing is one entry of a store. Its maps are never changed, only replaced.
type thing struct {
	id     any
	fields map[string]any
	// scope has the other parameters of the request that made it, such as a project.
	scope map[string]string
}

// shown is the thing as a service's state has it.
func (t *thing) shown() map[string]any {
	shown := map[string]any{}
	for name, value := range t.scope {
		shown[name] = value
	}
	maps.Copy(shown, t.fields)
	return shown
}

// within reports whether a request with these parameters can see the thing.
func (t *thing) within(scope map[string]string) bool {
	for name, value := range scope {
		if own, has := t.scope[name]; has && own != value {
			return false
		}
	}
	return true
}

// selected reports whether the thing agrees with each query parameter that names one of its fields.
func (t *thing) selected(q *request) bool {
	for name, values := range q.query {
		if own, has := t.fields[name]; has && !slices.Contains(values, expression.Text(own)) {
			return false
		}
	}
	return true
}

func failure(status int, message string) outcome {
	return outcome{status, map[string]any{"code": status, "message": message}}
}

// An operation is one request's use of a store.
type operation struct {
	*Store
	request *request
	scope   map[string]string
	// visible are the store's things that lie within scope.
	visible []*thing
	evaluator
}

// act carries out a store's action, and sets the variables "thing" and "things".
func (s *Server) act(store *Store, q *request, params map[string]string, e evaluator) (outcome, error) {
	o := operation{Store: store, request: q, scope: maps.Clone(params), evaluator: e}
	delete(o.scope, "id")
	o.visible = slices.DeleteFunc(slices.Clone(s.stores[store.Name]), func(t *thing) bool { return !t.within(o.scope) })
	action, err := o.action(params["id"] != "")
	if err != nil {
		return outcome{}, err
	}
	if action == "list" {
		return o.list(), nil
	}
	id, err := o.id(params["id"])
	if err != nil {
		return outcome{}, err
	}
	if id == nil && action != "create" {
		return outcome{}, fmt.Errorf(`%s needs an ID: put "{id}" in a pattern, or give the store an "id"`, action)
	}
	old := o.find(id)
	if old != nil {
		e.variables["thing"] = old.fields
	}
	switch {
	case old == nil && action != "create" && action != "put":
		return failure(http.StatusNotFound, "not found"), nil
	case action == "get":
		return outcome{http.StatusOK, old.fields}, nil
	case action == "delete":
		s.stores[store.Name] = slices.DeleteFunc(s.stores[store.Name], func(t *thing) bool { return t == old })
		return outcome{status: http.StatusNoContent}, nil
	case action == "create":
		old = nil
	}
	made, err := o.build(id, old, action == "patch")
	if err != nil {
		return outcome{}, err
	}
	if rival := o.rival(made, old); rival != nil {
		e.variables["thing"] = rival.fields
		return failure(http.StatusConflict, "already exists"), nil
	}
	e.variables["thing"] = made.fields
	if old != nil {
		*old = *made
		return outcome{http.StatusOK, made.fields}, nil
	}
	s.stores[store.Name] = append(s.stores[store.Name], made)
	return outcome{http.StatusCreated, made.fields}, nil
}

func (o operation) action(hasID bool) (string, error) {
	switch method := o.request.method; {
	case o.Action != "":
		return o.Action, nil
	case method == http.MethodPost:
		return "create", nil
	case method == http.MethodPut:
		return "put", nil
	case method == http.MethodPatch:
		return "patch", nil
	case method == http.MethodDelete:
		return "delete", nil
	case method != http.MethodGet && method != http.MethodHead:
		return "", fmt.Errorf(`the store needs an "action" for the method %s`, method)
	case hasID:
		return "get", nil
	}
	return "list", nil
}

func (o operation) list() outcome {
	things := []any{}
	for _, t := range o.visible {
		if t.selected(o.request) {
			things = append(things, t.fields)
		}
	}
	o.variables["things"] = things
	return outcome{http.StatusOK, things}
}

// id is nil if neither the request nor the stub gives one.
func (o operation) id(param string) (any, error) {
	switch {
	case param != "":
		return param, nil
	case o.ID != "":
		return o.value(o.ID)
	}
	return nil, nil
}

func (o operation) find(id any) *thing {
	for _, t := range o.visible {
		if id != nil && expression.Text(t.id) == expression.Text(id) {
			return t
		}
	}
	return nil
}

// build makes the thing that is to be stored, in the place of old if there is one.
func (o operation) build(id any, old *thing, patch bool) (*thing, error) {
	body := o.request.body
	if _, isMap := body.(map[string]any); !isMap && o.request.text != "" {
		body = map[string]any{"text": o.request.text}
	}
	made := &thing{id: id, scope: o.scope, fields: map[string]any{}}
	if old != nil {
		made.id, made.scope = old.id, old.scope
	}
	if patch {
		made.fields = content.CloneMap(old.fields)
	}
	stored, badThing := o.json(o.Thing, body)
	added, badSet := o.json(o.Set, nil)
	if err := errors.Join(badThing, badSet); err != nil {
		return nil, err
	}
	for _, part := range []any{stored, added} {
		fields, isMap := part.(map[string]any)
		if !isMap && part != nil {
			return nil, fmt.Errorf(`"thing" and "set" must give maps, not %s`, expression.Text(part))
		}
		content.Merge(made.fields, content.CloneMap(fields))
	}
	idField := cmp.Or(o.IDField, "id")
	if made.id == nil {
		made.id = made.fields[idField]
		// Go clients send the zero value of an ID that they leave to the server.
		if made.id == nil || made.id == "" || made.id == int64(0) {
			made.id = o.variables["fresh"].(map[string]any)["uuid"]
		}
	}
	made.fields[idField] = made.id
	return made, nil
}

// rival gives a thing, other than old, that has made's ID or its unique fields.
func (o operation) rival(made, old *thing) *thing {
	for _, t := range o.visible {
		differs := func(name string) bool { return expression.Text(t.fields[name]) != expression.Text(made.fields[name]) }
		if t != old && (expression.Text(t.id) == expression.Text(made.id) || len(o.Unique) > 0 && !slices.ContainsFunc(o.Unique, differs)) {
			return t
		}
	}
	return nil
}

// fresh gives values that no other request gets. They differ from seed to seed, which is
// how a comparison of two runs learns that they are chance.
func fresh(seed uint64, service string, serial uint64) map[string]any {
	b := sha256.Sum256(fmt.Append(nil, seed, " ", service, " ", serial))
	b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80
	return map[string]any{
		"uuid":   fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:16]),
		"hex":    fmt.Sprintf("%d%x", b[16]%10, b[17:25]),
		"number": int64(1e9 + binary.BigEndian.Uint32(b[28:])%1e9),
	}
}
