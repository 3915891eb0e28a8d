package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/base/spelling"
	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/script/project"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/input"
)

// A finder holds the flags with which check and init override what they would find.
type finder struct {
	options project.Options
	flags   *pflag.FlagSet
}

func newFinder(cmd *cobra.Command) *finder {
	f := &finder{flags: pflag.NewFlagSet("find", pflag.ContinueOnError)}
	o, flags := &f.options, f.flags
	o.Env, o.HelmSet, o.Variables, o.Invent = settings{}, settings{}, settings{}, inventSample
	flags.StringVar(&o.Main, "main", "", "the `folder` of the operator's main package")
	flags.StringSliceVar(&o.Tags, "tags", nil, "build `tags`")
	flags.StringArrayVar(&o.Manifests, "manifests", nil, "the `path` of what installs the operator: manifests, a kustomization or an OLM bundle (repeatable)")
	flags.StringArrayVar(&o.CRDs, "crds", nil, "the `path` of CRDs to add to the install's, or to replace them (repeatable)")
	flags.StringArrayVar(&o.Samples, "samples", nil, "the `path` of objects to apply once the operator runs (repeatable)")
	flags.Var(settings(o.Variables), "var", "fill in ${key} in the manifests (repeatable)")
	flags.StringVar(&o.Chart, "chart", "", "the `path` of the Helm chart that installs the operator")
	flags.StringArrayVar(&o.Values, "values", nil, "a `file` of values for the chart (repeatable)")
	flags.Var(settings(o.HelmSet), "helm-set", "a value for the chart, as helm's --set (repeatable)")
	flags.StringVar(&o.Deployment, "deployment", "", "the operator's Deployment or StatefulSet, as `[namespace/]name`")
	flags.StringVar(&o.Container, "container", "", "the `name` of the operator's container")
	flags.StringArrayVar(&o.Args, "arg", nil, "an `argument` for the operator, in place of all the container's (repeatable; --arg= for none)")
	flags.Var(settings(o.Env), "env", "set a variable in the operator's environment (repeatable)")
	flags.StringVar(&o.ServiceAccount, "service-account", "", "the operator's service account, as `[namespace/]name`")
	flags.IntVar(&o.Replicas, "replicas", 0, "how many copies of the operator run (default: as in its Deployment)")
	flags.StringSliceVar(&o.Architectures, "arch", nil, "the `architectures` of the nodes, such as amd64,arm64")
	flags.StringVar(&o.Dump, "dump", "", "the `path` of a must-gather or another dump to start from")
	flags.StringVar(&o.Stubs, "stubs", "", "a `file` with a scenario's services and pods")
	cmd.Flags().AddFlagSet(flags)
	cmd.Args = needs(0, 1, "at most one folder")
	cmd.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	return f
}

// given lists the flags that the user gave, with their dashes.
func (f *finder) given() (names []string) {
	f.flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed {
			names = append(names, "--"+flag.Name)
		}
	})
	return names
}

// find reads the repository in dir, and says what it took.
func (a *app) find(f *finder, dir string) (*project.Project, error) {
	o := f.options
	if o.Dir = dir; f.flags.Changed("replicas") && o.Replicas < 1 {
		return nil, errors.New("--replicas must be more than 0")
	}
	for _, arch := range o.Architectures {
		if !slices.Contains(kube.Architectures(), arch) {
			return nil, fmt.Errorf("--arch: %w", spelling.Unknown("architecture", arch, kube.Architectures()))
		}
	}
	if f.flags.Changed("arg") {
		o.Args = slices.DeleteFunc(append([]string{}, o.Args...), func(arg string) bool { return arg == "" })
	}
	p, err := project.Find(o)
	if err == nil {
		fmt.Fprintf(a.stderr, "Found %s:\n%s", p.Name, p.Summary())
	}
	return p, err
}

// inventSample has the fuzzer make the smallest valid object of a kind.
func inventSample(kind schema.GroupVersionKind, crd []manifest.Object) (manifest.Object, error) {
	server, err := input.NewServer(crd)
	if err != nil {
		return manifest.Object{}, err
	}
	space, err := input.New(server, crd, []schema.GroupVersionKind{kind})
	if err != nil {
		return manifest.Object{}, err
	}
	return space.Subjects[0].Object, nil
}

// folderIn gives the one argument, or the current folder.
func folderIn(args []string) string {
	if len(args) == 0 {
		return "."
	}
	return args[0]
}
