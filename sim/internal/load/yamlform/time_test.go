package yamlform

import (
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"
)

func TestTimestamps(t *testing.T) {
	want := time.Date(2025, 3, 5, 0, 0, 0, 0, time.UTC)
	for _, text := range []string{"2025-03-05T00:00:00Z", "2025-03-05 00:00:00Z", "2025-03-05t00:00:00.0z", "2025-03-05 01:00:00 +01:00", "2025-03-04 19:00:00 -05", "2025-03-05 00:00:00", "2025-3-5"} {
		var got time.Time
		if err := (Form{}).Decode(&yaml.Node{Kind: yaml.ScalarNode, Value: text}, "date", &got); err != nil || !got.Equal(want) {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
}

func TestADurationMustFitTheClock(t *testing.T) {
	for text, fits := range map[string]bool{"438000h": true, "438001h": false, "2562047h": false} {
		err := (Form{}).Decode(&yaml.Node{Kind: yaml.ScalarNode, Value: text}, "run", new(time.Duration))
		if fits != (err == nil) || !fits && !strings.Contains(err.Error(), "run must be at most 438000h") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
