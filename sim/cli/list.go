package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/reconsim/reconsim/sim/internal/expression"
	"github.com/reconsim/reconsim/sim/internal/phrase"
	"github.com/reconsim/reconsim/sim/internal/scenariofile"
)

func listCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "list [NAME|FILE...]",
		Short: "Show scenarios, with their variants, parameters and sources",
		Long:  "Show the bundled scenarios, with their variants, parameters and sources. Those that are named are shown in full.",
		Example: `  reconsim list
  reconsim list my-scenario.yaml
  reconsim list --format json | jq -r .name`,
		ValidArgsFunction: a.completeScenarios,
		RunE: func(_ *cobra.Command, args []string) error {
			scenarios, err := a.scenarios(args)
			for i, s := range scenarios {
				switch {
				case err != nil:
				case a.format == formatJSON:
					err = json.NewEncoder(a.stdout).Encode(struct {
						Format int `json:"format"`
						*scenariofile.Scenario
					}{scenariofile.Format, s})
				case i > 0:
					fmt.Fprintln(a.stdout)
					fallthrough
				default:
					err = show(a.stdout, s, len(args) > 0)
				}
			}
			return err
		},
	}
}

func show(w io.Writer, s *scenariofile.Scenario, inFull bool) error {
	fmt.Fprintln(w, strings.TrimSuffix(s.Name+": "+oneLine(s.Title), ": "))
	if inFull {
		for line := range strings.Lines(s.Description) {
			fmt.Fprintln(w, strings.TrimRight("  "+oneLine(line), " "))
		}
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(heading string, index int, cells ...string) {
		if index > 0 {
			heading = ""
		}
		fmt.Fprintln(table, strings.TrimRight("  "+heading+"\t"+strings.Join(cells, "\t"), "\t"))
	}
	var variants, parameters []string
	for i, v := range s.Variants {
		if variants = append(variants, v.Name); !inFull {
			continue
		}
		row("variants", i, v.Name, oneLine(v.Description))
		for _, e := range v.Expect {
			row("", 0, "", "run finds "+oneLine(e))
		}
		for _, e := range v.Explore {
			row("", 0, "", "explore finds "+oneLine(e))
		}
	}
	for i, p := range s.Parameters {
		parameters = append(parameters, p.Name+"="+oneLine(expression.Text(p.Default)))
		if inFull {
			row("parameters", i, parameters[i], oneLine(p.Description))
		}
	}
	if !inFull {
		row("variants", 0, strings.Join(variants, ", "))
	}
	if !inFull && len(parameters) > 0 {
		row("parameters", 0, strings.Join(parameters, ", "))
	}
	for i, source := range s.Sources {
		row("sources", i, oneLine(source))
	}
	return table.Flush()
}

func oneLine(text string) string { return phrase.Line(strings.Join(strings.Fields(text), " ")) }
