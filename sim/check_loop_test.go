package sim

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWhichLoopsMayTakeAnotherOrderInACopy(t *testing.T) {
	for body, want := range map[string]bool{
		`for _, c := range cases { Check() }`:                                      true,
		`m := map[int]int{1: 1}; for range m { for range 2 { Check() } }`:          true,
		`for range maps.Keys(m) { Check() }`:                                       true,
		`l := []int{}; for k := range m { l = append(l, k) }; for range l { f() }`: true,
		`for range m { t.Run("", func() { Check() }) }`:                            false,
		`l := []int{1, 2}; for range l { Check() }`:                                false,
		`for range slices.Sorted(maps.Keys(m)) { Check() }`:                        false,
		`for i := 0; i < 2; i++ { Check() }`:                                       false,
	} {
		path := filepath.Join(t.TempDir(), "a.go")
		if err := os.WriteFile(path, []byte("package a\nfunc f() {\n"+body+"\n}\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := loopsUnordered(path, 3); err != nil || got != want {
			t.Errorf("%s: want %v", body, want)
		}
	}
}
