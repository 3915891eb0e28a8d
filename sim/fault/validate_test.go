package fault

import (
	"math"
	"strings"
	"testing"
	"time"
)

func TestValidate(t *testing.T) {
	for want, f := range map[string]Fault{
		"unknown fault type":      {Type: "conflct"},
		"negative":                {Type: Latency, Delay: -1},
		"later than from":         {Type: Outage, From: time.Minute, Until: time.Second},
		"between 0 and 1":         {Type: Error, Probability: math.NaN()},
		"takes no verb":           {Type: Outage, Nth: 1},
		"needs React":             {Type: Reactor},
		"needs a kind":            {Type: Delete},
		"cannot strike a service": {Type: Conflict, Service: "cloud"},
		"use 429, 500 or 503":     {Type: Error, Code: 409},
		"not an HTTP error":       {Type: Error, Service: "cloud", Code: 200},
		"JSON object":             {Type: Edit, Kind: "Pod", Patch: "[]"},
		`the verb "get"`:          {Type: Conflict, Verb: "get"},
		`the verb "update"`:       {Type: Relist, Verb: "update"},
	} {
		if err := f.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", f, err, want)
		}
	}
	good := Fault{Type: Error, Verb: "update", Kind: "Pod", Nth: 2, Code: 429, Delay: time.Second}
	if err := good.Validate(); err != nil {
		t.Error(err)
	}
	if got := good.String(); got != "error verb=update kind=Pod nth=2 code=429 delay=1s" {
		t.Error(got)
	}
}
