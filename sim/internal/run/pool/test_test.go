package pool

import "testing"

func TestTheFailedAssertionIsReadFromTheTestsLog(t *testing.T) {
	const log = `--- FAIL: TestA (0.10s)
    a_test.go:1: one
    a_test.go:2: two
    a_test.go:3: three
    a_test.go:4: want 1,
        got 2
    test.go:36: ` + failureMark + `
    a_test.go:5: later
FAIL
`
	if got, _ := failedAssertion(log); got != "a_test.go:2: two; a_test.go:3: three; a_test.go:4: want 1, got 2" {
		t.Errorf("got %q", got)
	}
	if got, found := failedAssertion("--- FAIL: TestA (0.10s)\n    a_test.go:1: one\npanic: boom\n"); found {
		t.Errorf("a crash is taken for the assertion %q", got)
	}
}
