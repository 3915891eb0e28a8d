package endstate

import (
	"strings"
	"testing"
)

func TestOnlyARevisionsNumberIsForgiven(t *testing.T) {
	things := func(names string) (all []thing) {
		for name := range strings.FieldsSeq(names) {
			all = append(all, thing{identity: name})
		}
		return all
	}
	for got, want := range map[string]bool{"web-2 db": true, "web-1 db": false, "web-1 web-2 db": false, "shop-1 db": false, "db": false} {
		if renumbered(things("web-1 db"), things(got)) != want {
			t.Errorf("%s: want %v", got, want)
		}
	}
}
