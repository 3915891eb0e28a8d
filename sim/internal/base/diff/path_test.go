package diff

import "testing"

func TestPaths(t *testing.T) {
	const want = "spec.ports[0].metadata.labels[app][a.b/c]"
	if got := Path([]string{"spec", "ports", "0", "metadata", "labels", "app", "a.b/c"}); got != want {
		t.Errorf("got %s", got)
	}
	for parent, inside := range map[string]bool{"": true, "spec": true, "spec.ports": true, want: true, "spec.port": false, want + ".x": false} {
		if Under(want, parent) != inside {
			t.Errorf("under %q: want %v", parent, inside)
		}
	}
}
