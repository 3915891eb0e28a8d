package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/load/expression"
	"github.com/reconsim/reconsim/sim/internal/script/scenariofile"
)

func listCommand(a *app) *cobra.Command {
	var programs bool
	cmd := &cobra.Command{
		Use:   "list [NAME|FILE...]",
		Short: "Show scenarios, with their variants, parameters and sources",
		Long:  "Show the bundled scenarios, with their variants, parameters and sources. Those that are named are shown in full.",
		Example: `  reconsim list
  reconsim list my-scenario.yaml
  reconsim list --programs
  reconsim list --format json | jq -r .name`,
		ValidArgsFunction: a.completeScenarios,
		RunE: func(_ *cobra.Command, args []string) error {
			if programs {
				return a.listPrograms(args)
			}
			scenarios, err := a.scenarios(args)
			var text strings.Builder
			for i, s := range scenarios {
				switch {
				case err != nil:
				case a.format == formatJSON:
					err = json.NewEncoder(a.stdout).Encode(struct {
						Format int `json:"format"`
						*scenariofile.Scenario
					}{scenariofile.Format, s})
				case i > 0:
					text.WriteString("\n")
					fallthrough
				default:
					err = show(&text, s, len(args) > 0)
				}
			}
			return cmp.Or(err, a.write(text.String()))
		},
	}
	cmd.Flags().BoolVar(&programs, "programs", false, "show instead the programs and models that a scenario can name")
	return cmd
}

func (a *app) listPrograms(args []string) error {
	if len(args) > 0 {
		return errors.New("--programs takes no scenario")
	}
	programs, models := slices.Sorted(maps.Keys(a.registry.Programs)), slices.Sorted(maps.Keys(a.registry.Models))
	if a.format == formatJSON {
		return json.NewEncoder(a.stdout).Encode(struct {
			Format   int      `json:"format"`
			Programs []string `json:"programs,omitempty"`
			Models   []string `json:"models,omitempty"`
		}{1, programs, models})
	}
	var text strings.Builder
	for _, name := range programs {
		text.WriteString("program  " + phrase.Line(name) + "\n")
	}
	for _, name := range models {
		text.WriteString("model    " + phrase.Line(name) + "\n")
	}
	return a.write(text.String())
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
