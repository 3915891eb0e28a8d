package builtin

import (
	"slices"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// place is a field of the object under validation. All the places of one object report to one list.
// The messages, and the paths even where they are odd, are the real server's: controllers match on them.
type place struct {
	path *field.Path
	errs *field.ErrorList
}

// collect runs a validation from the root of an object.
func collect(validate func(root place)) field.ErrorList {
	var errs field.ErrorList
	validate(place{errs: &errs})
	return errs
}

func (p place) at(name string, more ...string) place {
	return place{p.path.Child(name, more...), p.errs}
}
func (p place) index(i int) place  { return place{p.path.Index(i), p.errs} }
func (p place) key(k string) place { return place{p.path.Key(k), p.errs} }
func (p place) count() int         { return len(*p.errs) }

func (p place) add(errs ...*field.Error)         { *p.errs = append(*p.errs, errs...) }
func (p place) required(detail string)           { p.add(field.Required(p.path, detail)) }
func (p place) forbidden(detail string)          { p.add(field.Forbidden(p.path, detail)) }
func (p place) invalid(value any, detail string) { p.add(field.Invalid(p.path, quoted(value), detail)) }
func (p place) duplicate(value any)              { p.add(field.Duplicate(p.path, quoted(value))) }
func (p place) notFound(value any)               { p.add(field.NotFound(p.path, value)) }
func (p place) tooLong(limit int)                { p.add(field.TooLong(p.path, "", limit)) }
func (p place) tooMany(actual, limit int)        { p.add(field.TooMany(p.path, actual, limit)) }

// each reports the value once for each of the problems.
func (p place) each(value any, problems []string) {
	for _, problem := range problems {
		p.invalid(value, problem)
	}
}

// present reports an empty string as missing, and says whether it was there.
func (p place) present(value string) bool {
	if value == "" {
		p.required("")
	}
	return value != ""
}

// named checks a name that must be there.
func (p place) named(value string, rule func(string) []string) {
	if p.present(value) {
		p.each(value, rule(value))
	}
}

func (p place) atMost(n, limit int) {
	if n > limit {
		p.tooMany(n, limit)
	}
}

func (p place) dnsLabel(value string)      { p.each(value, validation.IsDNS1123Label(value)) }
func (p place) subdomain(value string)     { p.each(value, validation.IsDNS1123Subdomain(value)) }
func (p place) qualifiedName(value string) { p.each(value, validation.IsQualifiedName(value)) }
func (p place) portNumber(port int32)      { p.each(port, validation.IsValidPortNum(int(port))) }

func (p place) labels(labels map[string]string) {
	p.add(metavalidation.ValidateLabels(labels, p.path)...)
}

func (p place) annotations(annotations map[string]string) {
	p.add(apivalidation.ValidateAnnotations(annotations, p.path)...)
}

func (p place) selector(s *metav1.LabelSelector) {
	p.add(metavalidation.ValidateLabelSelector(s, metavalidation.LabelSelectorValidationOptions{}, p.path)...)
}

func (p place) ip(value string) {
	p.add(validation.IsValidIPForLegacyField(p.path, value, false, nil)...)
}

func (p place) cidr(value string) {
	p.add(validation.IsValidCIDRForLegacyField(p.path, value, false, nil)...)
}

func (p place) portNumberOrName(port intstr.IntOrString) {
	if port.Type == intstr.Int {
		p.portNumber(port.IntVal)
	} else {
		p.each(port.StrVal, validation.IsValidPortName(port.StrVal))
	}
}

// countOrPercent checks a field such as maxUnavailable, and returns its number.
func (p place) countOrPercent(v intstr.IntOrString) int {
	if v.Type == intstr.Int {
		nonNegative(p, &v.IntVal)
		return v.IntValue()
	}
	p.each(v, validation.IsValidPercent(v.StrVal))
	n, _ := intstr.GetScaledValueFromIntOrPercent(&v, 100, false) // A bad percentage was reported above.
	return n
}

func (p place) atMost100Percent(v intstr.IntOrString) {
	if v.Type != intstr.String || len(validation.IsValidPercent(v.StrVal)) > 0 {
		return
	}
	if n, _ := intstr.GetScaledValueFromIntOrPercent(&v, 100, false); n > 100 {
		p.invalid(v, "must not be greater than 100%")
	}
}

const (
	immutableText   = apivalidation.FieldImmutableErrorMsg
	nonNegativeText = apivalidation.IsNegativeErrorMsg
)

func immutable[T any](p place, value, old T) {
	if !same(value, old) {
		p.invalid(value, immutableText)
	}
}

// nonNegative passes a field that is not set.
func nonNegative[T int32 | int64](p place, n *T) {
	if n != nil && *n < 0 {
		p.invalid(int64(*n), nonNegativeText)
	}
}

// oneOf lists the allowed values in the order given, and says whether the value is among them.
func oneOf[T ~string](p place, value T, allowed ...T) bool {
	ok := slices.Contains(allowed, value)
	if !ok {
		p.add(field.NotSupported(p.path, value, allowed))
	}
	return ok
}

// unsupported is for a value that is quoted whole, though only a part of it is not among those allowed.
func unsupported[T ~string](p place, value any, allowed []T) {
	p.add(field.NotSupported(p.path, quoted(value), allowed))
}

// requiredOneOf is oneOf for a field that reports an empty value as missing.
func requiredOneOf[T ~string](p place, value T, allowed ...T) bool {
	return p.present(string(value)) && oneOf(p, value, allowed...)
}

// optionalOneOf is oneOf for a field that need not be set.
func optionalOneOf[T ~string](p place, value *T, allowed ...T) {
	if value != nil {
		oneOf(p, *value, allowed...)
	}
}

// seen is the set of the keys met so far in a list.
type seen[T comparable] map[T]bool

// again adds the key, and says whether it was already there.
func (s seen[T]) again(key T) bool {
	before := s[key]
	s[key] = true
	return before
}

// fill sets a field that holds its zero value.
func fill[T comparable](field *T, value T) {
	var zero T
	if *field == zero {
		*field = value
	}
}

// fillPointer sets a field that is nil.
func fillPointer[T any](field **T, value T) {
	if *field == nil {
		set := value
		*field = &set
	}
}
