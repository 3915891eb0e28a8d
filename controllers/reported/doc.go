// Package reported measures sim.Check against bugs that people have reported in operators' trackers.
//
// It has only tests. Each case is one file: a small controller with the mechanism of one report, and its fixed twin.
// They are models, not those projects' code. sim.Check gets the CRD, one sample with what it refers to, and no assertion.
//
// case_test.go says what a case is and scores it, app_test.go has the resource, and
// reconciler_test.go has what the controllers share. `make reported` runs them all.
package reported
