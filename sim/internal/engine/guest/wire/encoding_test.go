package wire

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"sigs.k8s.io/randfill"
)

func TestEveryMessageSurvivesThePipe(t *testing.T) {
	filler := randfill.NewWithSeed(1).NilChance(0.2)
	var sent []Message
	var data []byte
	for range 20 {
		for _, example := range kinds() {
			m := reflect.New(reflect.TypeOf(example).Elem()).Interface()
			filler.Fill(m)
			sent, data = append(sent, m), Append(data, m)
		}
	}
	pipe := bytes.NewReader(data[:len(data)-1])
	for _, want := range sent[:len(sent)-1] {
		got, err := Next(pipe)
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	}
	if m, err := Next(pipe); err == nil {
		t.Errorf("a message that was cut short reads as %+v", m)
	}
}
