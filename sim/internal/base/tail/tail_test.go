package tail

import (
	"fmt"
	"strings"
	"testing"
)

func TestOnlyTheEndIsKept(t *testing.T) {
	var b Buffer
	for i := range 5 {
		_, _ = fmt.Fprint(&b, strings.Repeat(".", kept), i)
	}
	if text := b.Take(); len(text) < kept || len(text) > 2*kept || !strings.HasSuffix(text, ".4") || b.String() != "" {
		t.Errorf("it kept %d bytes, and then %d", len(text), len(b.String()))
	}
}
