// Package versions lets one call compile against all the versions of a library that a user's module may select.
package versions

import "reflect"

// Call calls a function whose last parameters come and go between versions. Arguments beyond those that it takes are
// dropped, and parameters beyond the arguments get their zero value.
func Call(function any, arguments ...any) []reflect.Value {
	f := reflect.ValueOf(function)
	in := make([]reflect.Value, f.Type().NumIn())
	for i := range in {
		if in[i] = reflect.Zero(f.Type().In(i)); i < len(arguments) {
			in[i] = reflect.ValueOf(arguments[i])
		}
	}
	return f.Call(in)
}
