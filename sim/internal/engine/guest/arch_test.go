package guest

import (
	"strings"
	"testing"
)

func TestOnlyUsesOfGOARCHThatMayVaryFollowTheNode(t *testing.T) {
	for _, marked := range []string{
		`package p; import "runtime"; var a, b = «runtime.GOARCH», "x-" + «runtime.GOARCH» // runtime.GOARCH`,
		"\ufeffpackage p; import goruntime \"runtime\"; func f() bool { return «goruntime.GOARCH» == runtime.GOARCH }",
		`package p; import "runtime"; const a = runtime.GOARCH; var s = "runtime.GOARCH"`,
		`package p; import "example.com/runtime"; var a = runtime.GOARCH`,
	} {
		text, want := strings.NewReplacer("«", "", "»", "").Replace(marked), strings.NewReplacer("«", "_reconsimArch(", "»", ")").Replace(marked)
		if got := withNodeArch(text); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
