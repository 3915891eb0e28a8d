package phrase

import (
	"testing"
	"time"
)

func TestWording(t *testing.T) {
	for _, c := range [][2]string{
		{Int(-123456), "-123,456"}, {Int(1234567), "1,234,567"}, {Count(1, "run"), "1 run"}, {Count(0, "run"), "0 runs"},
		{Number(0.1 + 0.2), "0.3"}, {Number(0.00001234), "0.0000123"}, {Number(12345.6), "12,346"},
		{Duration(1084 * time.Millisecond), "1.08s"}, {Duration(time.Hour + time.Millisecond), "1h"}, {Duration(1000 * time.Second), "16m40s"},
		{Line("a\nb\x1b[0m\xff é \u202e"), `a\nb\x1b[0m\xff é \u202e`},
		{Cut("ééééééééé-1", 7), "ééé…é-1"}, {Cut("ééé", 3), "ééé"},
		{Markdown("a|b <i> [c](d)\n*e*"), `a\|b &lt;i&gt; \[c\](d)\\n\*e\*`},
		{ShellWord("out/repro-1.yaml"), "out/repro-1.yaml"}, {ShellWord("it's $HOME"), `'it'\''s $HOME'`}, {ShellWord(""), "''"}, {ShellWord("=ls"), "'=ls'"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
