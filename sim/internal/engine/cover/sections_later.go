//go:build go1.28

package cover

// A later Go may keep its counters elsewhere, which must not keep a user's tests from linking.
func sections() []section { return nil }
