package verdict

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

func (c *junitCounts) count(status Status) {
	c.Tests++
	switch status {
	case Failed:
		c.Failures++
	case Unjudged:
		c.Errors++
	}
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string      `xml:"classname,attr"`
	Name    string      `xml:"name,attr"`
	Time    string      `xml:"time,attr"`
	Failure *junitFault `xml:"failure"`
	Error   *junitFault `xml:"error"`
	Output  string      `xml:"system-out,omitempty"`
}

type junitFault struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

// JUnit writes a suite for each scenario and a case for each run. A run that could not be
// judged is an error, never a skip. With bySeed, a case's name has its parameters and seed.
func JUnit(w io.Writer, results []check.Result, bySeed bool) error {
	all := junitSuites{Name: "reconsim"}
	for _, res := range results {
		scenario := phrase.Line(res.Scenario)
		i := slices.IndexFunc(all.Suites, func(s junitSuite) bool { return s.Name == scenario })
		if i < 0 {
			i, all.Suites = len(all.Suites), append(all.Suites, junitSuite{Name: scenario})
		}
		name := cmp.Or(res.Variant, "default")
		if bySeed {
			name = fmt.Sprintf("%s seed=%d", strings.TrimSpace(name+" "+Parameters(res.Parameters)), res.Seed)
		}
		c := junitCase{Class: scenario, Name: phrase.Line(name), Time: fmt.Sprintf("%.3f", res.WallSeconds)}
		fault := &junitFault{Message: phrase.Cut(phrase.Line(Reason(res)), 300), Text: Text(res)}
		switch Of(res) {
		case Failed:
			fault.Type = cmp.Or(strings.Join(Checks(Unexpected(res)), ","), "missing")
			c.Failure = fault
		case Unjudged:
			fault.Type = "cannot-judge"
			c.Error = fault
		default:
			c.Output = fault.Text
		}
		all.count(Of(res))
		all.Suites[i].count(Of(res))
		all.Suites[i].Cases = append(all.Suites[i].Cases, c)
	}
	data, err := xml.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, data)
	return err
}
