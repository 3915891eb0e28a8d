package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/cluster/serve"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

func serveCommand(a *app) *cobra.Command {
	var (
		options    serve.Options
		kubeconfig string
		files      []string
		delays     map[string]string
	)
	cmd := &cobra.Command{
		Use:   "serve --write-kubeconfig FILE [MANIFEST...]",
		Short: "Serve a simulated cluster in real time, for kubectl",
		Long: `Serve a simulated cluster in real time, until interrupted.

It listens on 127.0.0.1 only, with TLS and a random token. The kubeconfig appears, with
mode 0600, once the manifests are loaded and the server answers. A MANIFEST is a file,
a folder or an archive. A dump of a cluster is loaded as it is, with UIDs and status.
It calls a webhook only if its url is on loopback.

The actors are ` + strings.Join(kube.Actors(), ", ") + ".",
		Example: `  reconsim serve --write-kubeconfig sim.kubeconfig config/crd/bases &
  kubectl --kubeconfig sim.kubeconfig create deployment web --image nginx
  kubectl --kubeconfig sim.kubeconfig rollout status deployment/web`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if kubeconfig == "" {
				return errors.New("serve needs --write-kubeconfig FILE")
			}
			if options.Port < 0 || options.Port > 65535 {
				return fmt.Errorf("--port %d: want a number from 0 to 65535", options.Port)
			}
			if err := serve.CheckKubeconfigPath(kubeconfig); err != nil {
				return err
			}
			options.Cluster.Seed, options.Cluster.Delay = a.seed, map[string]time.Duration{}
			for actor, text := range delays {
				if options.Cluster.Delay[actor], err = time.ParseDuration(text); err != nil {
					return fmt.Errorf("--delay %s=%s: want a duration such as 5s", actor, text)
				}
			}
			options.Notice = func(text string) { fmt.Fprintln(a.stderr, "reconsim:", text) }
			if paths := append(files, args...); len(paths) > 0 {
				if options.Manifests, err = manifest.Load(manifest.Options{
					Stdin: cmd.InOrStdin(), Context: cmd.Context(), Progress: manifest.ReportProgress(a.stderr),
				}, paths...); err != nil {
					return err
				}
			}
			server, err := serve.Start(options)
			if err != nil {
				return err
			}
			defer server.Close()
			if err := server.WriteKubeconfig(kubeconfig); err != nil {
				return err
			}
			if err := a.announce(server.Config.Host, kubeconfig); err != nil {
				return err
			}
			select {
			case <-cmd.Context().Done():
				return nil
			case err := <-server.Done():
				return exitCannotJudge.because(err)
			}
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&kubeconfig, "write-kubeconfig", "", "the `file` to write the address and the token to")
	flags.StringArrayVarP(&files, "filename", "f", nil, "a manifest's `path`, as kubectl takes it (repeatable)")
	flags.IntVar(&options.Port, "port", 0, "the port on 127.0.0.1 (default: any free one)")
	flags.BoolVar(&options.Envtest, "envtest", false, "be like envtest: no nodes or actors, and a pod needs no ServiceAccount")
	flags.StringSliceVar(&options.Cluster.Off, "off", nil, "the `actors` that do not run")
	flags.StringToStringVar(&delays, "delay", nil, "slow an actor, as in scheduler=5s")
	flags.DurationVar(&options.Cluster.JobDuration, "job-duration", 0, "how long a Job's pod runs (default 5s)")
	return cmd
}

// announce says where the cluster is. The token stays in the kubeconfig.
func (a *app) announce(server, kubeconfig string) error {
	if a.format == formatJSON {
		return json.NewEncoder(a.stdout).Encode(struct {
			Format     int    `json:"format"`
			Server     string `json:"server"`
			Kubeconfig string `json:"kubeconfig"`
		}{1, server, kubeconfig})
	}
	_, err := fmt.Fprintf(a.stdout, "Serving on %s, with the kubeconfig in %s. Ctrl-C ends the cluster.\n", server, kubeconfig)
	return err
}
