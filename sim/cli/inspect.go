package cli

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

func inspectCommand(a *app) *cobra.Command {
	var options manifest.Options
	var all bool
	cmd := &cobra.Command{
		Use:   "inspect PATH...",
		Short: "Show what is read from files, folders or archives",
		Long: `Show what is read from files, folders or archives, what is skipped and why, and what looks wrong.
"-" is standard input. With --format json the objects are printed as a v1 List, in input order.
A value of the wrong type is an error. Secret values are never shown.`,
		Example: `  reconsim inspect config/default
  reconsim inspect must-gather.tar.gz --namespace openshift-machine-api
  helm template ./chart | reconsim inspect - --format json`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return errors.New("inspect needs a file, a folder or an archive")
			}
			options.Stdin, options.Context = cmd.InOrStdin(), cmd.Context()
			options.Progress = manifest.ReportProgress(a.stderr)
			set, err := manifest.Load(options, paths...)
			if err != nil {
				return err
			}
			set.Warnings = append(set.Warnings, missingCRDs(set.Objects)...)
			out := bufio.NewWriter(a.stdout)
			if a.format == formatJSON {
				printSkipped(a.stderr, set.Skipped, all)
				printWarnings(a.stderr, set.Warnings)
				return errors.Join(printList(out, set.Objects), out.Flush(), mistyped(cmd.Context(), set))
			}
			printObjects(out, set, all)
			printSkipped(out, set.Skipped, all)
			printWarnings(out, set.Warnings)
			return errors.Join(out.Flush(), mistyped(cmd.Context(), set))
		},
	}
	cmd.Flags().StringSliceVarP(&options.Namespaces, "namespace", "n", nil, "keep only these namespaces, and all that is cluster-scoped")
	cmd.Flags().StringSliceVar(&options.Kinds, "kind", nil, "keep only these kinds (Kind or Kind.group), their CRDs, and Namespaces")
	cmd.Flags().BoolVar(&all, "all", false, "name every object and every skipped file, however many there are")
	return cmd
}

// printList prints one line, an object at a time.
func printList(w *bufio.Writer, objects []manifest.Object) error {
	w.WriteString(`{"apiVersion":"v1","kind":"List","items":[`)
	for i, o := range objects {
		item, err := json.Marshal(manifest.Redact(o.Object))
		if err != nil {
			return err
		}
		if i > 0 {
			w.WriteByte(',')
		}
		w.Write(item)
	}
	_, err := w.WriteString("]}\n")
	return err
}

func printObjects(w io.Writer, set *manifest.Set, all bool) {
	const mostByName = 40
	fmt.Fprintf(w, "Read %s from %s.\n", phrase.Count(len(set.Objects), "object"), phrase.Count(len(set.Files), "file"))
	if !set.Date.IsZero() {
		fmt.Fprintf(w, "They come from a cluster, at %s.\n", set.Date.Format(time.RFC3339))
	}
	if set.Repeated > 0 {
		fmt.Fprintf(w, "Left out as repeats: %s.\n", phrase.Count(set.Repeated, "object"))
	}
	if set.Filtered > 0 {
		fmt.Fprintf(w, "Left out by the filters: %s.\n", phrase.Count(set.Filtered, "object"))
	}
	if len(set.Objects) == 0 {
		return
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	defer table.Flush()
	if all || len(set.Objects) <= mostByName {
		fmt.Fprintln(table, "\nOBJECT\tAPI VERSION\tFROM")
		for _, o := range set.Objects {
			fmt.Fprintf(table, "%s\t%s\t%s\n", phrase.Line(o.Title()), phrase.Line(o.GetAPIVersion()), phrase.Line(o.Place()))
		}
		return
	}
	counts, namespaces := map[string]int{}, map[string]map[string]bool{}
	for _, o := range set.Objects {
		kind := o.GroupVersionKind().GroupKind().String()
		if counts[kind]++; counts[kind] == 1 {
			namespaces[kind] = map[string]bool{}
		}
		if o.GetNamespace() != "" {
			namespaces[kind][o.GetNamespace()] = true
		}
	}
	fmt.Fprintln(table, "\nKIND\tOBJECTS\tNAMESPACES")
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(table, "%s\t%s\t%s\n", phrase.Line(kind), phrase.Int(counts[kind]), firstFew(slices.Sorted(maps.Keys(namespaces[kind]))))
	}
}

const fewNames = 3

func firstFew(names []string) string {
	switch {
	case len(names) == 0:
		return "-"
	case len(names) > fewNames:
		return fmt.Sprintf("%s and %s more", firstFew(names[:fewNames]), phrase.Int(len(names)-fewNames))
	}
	return phrase.Line(strings.Join(names, ", "))
}

func printSkipped(w io.Writer, skipped []manifest.Skip, all bool) {
	const mostForAReason = 10
	byReason := map[string][]manifest.Skip{}
	for _, skip := range skipped {
		byReason[skip.Reason] = append(byReason[skip.Reason], skip)
	}
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		fmt.Fprintf(w, "\nSkipped (%s):\n", reason)
		for i, skip := range byReason[reason] {
			if i == mostForAReason && !all {
				fmt.Fprintf(w, "  and %s more; --all names them\n", phrase.Int(len(byReason[reason])-i))
				break
			}
			fmt.Fprintf(w, "  %s\n", phrase.Line(skip.Place()))
		}
	}
}

func printWarnings(w io.Writer, warnings []string) {
	if len(warnings) > 0 {
		fmt.Fprintln(w, "\nWarnings:")
	}
	for _, warning := range warnings {
		fmt.Fprintf(w, "  %s\n", phrase.Line(warning))
	}
}

func missingCRDs(objects []manifest.Object) []string {
	known := map[schema.GroupKind]bool{}
	for _, o := range objects {
		known[o.Defines()] = true
	}
	var warnings []string
	for _, o := range objects {
		kind := o.GroupVersionKind().GroupKind()
		builtIn := scheme.Scheme.IsGroupRegistered(kind.Group) || kind.Group == "apiextensions.k8s.io" || kind.Group == "apiregistration.k8s.io"
		if !builtIn && !known[kind] {
			known[kind] = true
			warnings = append(warnings, fmt.Sprintf("%s: these files hold no CRD for %s; without one it is served with no schema", o.Place(), kind))
		}
	}
	return warnings
}
