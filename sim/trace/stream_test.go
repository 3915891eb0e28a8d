package trace

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"
)

var sample = []*Record{
	{ID: 1, Start: &Start{Format: Format, Scenario: "s", Date: time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)}},
	{ID: 2, At: time.Second, Log: &Log{Text: "a <b>\n\"c\""}},
	{ID: 3, At: time.Second, End: &End{AtRest: true}},
}

func stored(t testing.TB) string {
	var out bytes.Buffer
	w := NewWriter(&out)
	for _, r := range sample {
		w.Observe(r)
	}
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestScanReadsWhatWasWritten(t *testing.T) {
	for _, text := range []string{stored(t), "\ufeff" + strings.ReplaceAll(stored(t), "\n", "\r\n\r\n")} {
		var got []*Record
		if err := Scan(strings.NewReader(text), SinkFunc(func(r *Record) { got = append(got, r) })); err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(got, sample) {
			t.Errorf("got %v", got)
		}
	}
}

func TestScanRefusesBrokenTraces(t *testing.T) {
	whole := stored(t)
	lines := strings.SplitAfter(whole, "\n")
	for want, text := range map[string]string{
		"line 1: the trace was cut short":  "",
		"line 3: the trace was cut short":  lines[0] + lines[1],
		"line 3: unexpected end":           whole[:len(whole)-5],
		"line 1: not a trace":              lines[1],
		"line 1: the trace has format 9":   strings.Replace(whole, `"format":1`, `"format":9`, 1),
		"line 3: record 2 is out of order": lines[0] + lines[1] + lines[1],
		"line 4: a record follows the end": whole + whole,
	} {
		if err := Scan(strings.NewReader(text), Tee()); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

type fullDisk struct{}

var errFull = errors.New("no space left")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestFlushReportsAFailedWrite(t *testing.T) {
	w := NewWriter(fullDisk{})
	w.Observe(sample[0])
	if err := w.Flush(); !errors.Is(err, errFull) {
		t.Errorf("got %v", err)
	}
}

func FuzzScan(f *testing.F) {
	f.Add(stored(f))
	f.Fuzz(func(t *testing.T, text string) {
		var last *Record
		if Scan(strings.NewReader(text), SinkFunc(func(r *Record) { last = r })) == nil && last.End == nil {
			t.Error("accepted a trace with no end")
		}
	})
}
