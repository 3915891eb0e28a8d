package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
)

func versionCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Name this build, and the versions of Go and the libraries in it",
		Example: "  reconsim version",
		Args:    needs(0, 0, "no arguments"),
		RunE: func(*cobra.Command, []string) error {
			_, err := fmt.Fprintln(a.stdout, "reconsim version", version())
			return err
		},
	}
}

// version names this build of reconsim, and the libraries whose behaviour a run depends on.
func version() string {
	own, with := "(devel)", []string{runtime.Version()}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append([]*debug.Module{&info.Main}, info.Deps...) {
			switch module.Path {
			case "github.com/reconsim/reconsim":
				if module.Version != "" {
					own = module.Version
				}
			case "k8s.io/client-go", "sigs.k8s.io/controller-runtime":
				_, name, _ := strings.Cut(module.Path, "/")
				with = append(with, name+" "+module.Version)
			}
		}
	}
	return fmt.Sprintf("%s (%s)", own, strings.Join(with, ", "))
}
