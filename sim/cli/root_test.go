package cli

import (
	"strings"
	"testing"
)

func TestEveryCommandHasExamples(t *testing.T) {
	for _, cmd := range (&app{}).root().Commands() {
		if !strings.Contains(cmd.Example, "reconsim "+cmd.Name()) {
			t.Errorf("%s --help shows no example of it", cmd.Name())
		}
	}
}

func TestTerminalLinesWrapUnderTheirColumn(t *testing.T) {
	const text = `ok   notes/buggy (seed 1): did not converge in 12s; 240 reconciles
       11.950s  operator changes data.seen of ConfigMap note-0
       repeat: reconsim run notes --variant buggy --seed 1
`
	const want = `ok   notes/buggy (seed 1): did not
     converge in 12s; 240 reconciles
       11.950s  operator changes
                data.seen of ConfigMap
                note-0
       repeat: reconsim run notes --variant buggy --seed 1
`
	if got := strings.ReplaceAll(wrapped(text, 40), " \n", "\n"); got != want {
		t.Errorf("got:\n%s", got)
	}
}
