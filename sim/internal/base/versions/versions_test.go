package versions

import (
	"strings"
	"testing"
)

func TestArgumentsFitTheFunction(t *testing.T) {
	if got := Call(strings.ToUpper, "a", "dropped")[0].String(); got != "A" {
		t.Errorf("with one too many: %q", got)
	}
	if got := Call(strings.Repeat, "a")[0].String(); got != "" {
		t.Errorf("with one too few: %q", got)
	}
}
