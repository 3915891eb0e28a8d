package builtin

import (
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
)

// rulesOf is what one kind does beyond the rules that all share. Any function may be nil.
type rulesOf[T runtime.Object] struct {
	keepsStatusOnCreate bool
	statusIgnores       [][]string // beyond the spec
	// nameUse says what is named after the object, if that calls for a DNS label.
	nameUse string

	defaults       func(obj T)
	prepareCreate  func(obj T)
	prepareUpdate  func(obj, old T)
	prepareStatus  func(obj, old T)
	validate       func(root place, obj T)
	validateUpdate func(root place, obj, old T) // replaces validate on an update
	validateStatus func(root place, obj, old T)
	fields         func(obj T) fields.Set
	warnings       func(obj T) []string
}

type rules = rulesOf[runtime.Object]

// erased lets rules for different types stand in one table.
func (r rulesOf[T]) erased() rules {
	return rules{
		keepsStatusOnCreate: r.keepsStatusOnCreate,
		defaults:            eraseEdit(r.defaults),
		prepareCreate:       eraseEdit(r.prepareCreate),
		prepareUpdate:       eraseMerge(r.prepareUpdate),
		prepareStatus:       eraseMerge(r.prepareStatus),
		validate:            eraseCheck(r.validate),
		validateUpdate:      eraseCompare(r.validateUpdate),
		validateStatus:      eraseCompare(r.validateStatus),
		fields:              eraseRead(r.fields),
		warnings:            eraseRead(r.warnings),
		statusIgnores:       r.statusIgnores,
		nameUse:             r.nameUse,
	}
}

func eraseEdit[T runtime.Object](f func(T)) func(runtime.Object) {
	if f == nil {
		return nil
	}
	return func(obj runtime.Object) { f(obj.(T)) }
}

func eraseMerge[T runtime.Object](f func(obj, old T)) func(obj, old runtime.Object) {
	if f == nil {
		return nil
	}
	return func(obj, old runtime.Object) { f(obj.(T), old.(T)) }
}

func eraseRead[T runtime.Object, R any](f func(T) R) func(runtime.Object) R {
	if f == nil {
		return nil
	}
	return func(obj runtime.Object) R { return f(obj.(T)) }
}

func eraseCheck[T runtime.Object](f func(place, T)) func(place, runtime.Object) {
	if f == nil {
		return nil
	}
	return func(root place, obj runtime.Object) { f(root, obj.(T)) }
}

func eraseCompare[T runtime.Object](f func(root place, obj, old T)) func(root place, obj, old runtime.Object) {
	if f == nil {
		return nil
	}
	return func(root place, obj, old runtime.Object) { f(root, obj.(T), old.(T)) }
}
