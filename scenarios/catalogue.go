package scenarios

import (
	"context"
	"time"

	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/reconsim/reconsim/controllers/catalogue"
	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/program"
	"github.com/reconsim/reconsim/sim/scenario"
)

// addCatalogue names the programs and models of the failure catalogue.
func addCatalogue(r scenario.Registry) {
	scheme := catalogue.Scheme()
	manager := func(setup catalogue.Setup) program.Program { return sim.Manager(scheme, setup) }
	cloudManager := func(setup catalogue.CloudSetup) program.Program {
		return manager(func(mgr ctrl.Manager) error { return setup(mgr, catalogueCloud(sim.EnvOf(mgr))) })
	}
	plain := func(main catalogue.Main) program.Program {
		return func(ctx context.Context, env *program.Env) error { return main(ctx, env.Config) }
	}
	elected := func(main catalogue.Elected) program.Program {
		return func(ctx context.Context, env *program.Env) error {
			return main(ctx, env.Config, env.Identity, catalogueCloud(env))
		}
	}

	addPair(r, "status-timestamp", catalogue.StatusTimestamp, manager)
	addPair(r, "map-order", catalogue.MapOrder, manager)
	addPair(r, "default-recreate", catalogue.DefaultRecreate, manager)
	addPair(r, "default-noop", catalogue.DefaultNoop, manager)
	addPair(r, "autoscaler-fight", catalogue.AutoscalerFight, manager)
	addPair(r, "stale-surplus", catalogue.StaleSurplus, manager)
	addPair(r, "lost-finalizer", catalogue.LostFinalizer, manager)
	addPair(r, "namespace-stuck", catalogue.NamespaceStuck, manager)
	addPair(r, "leak-after-crash", catalogue.LeakAfterCrash, cloudManager)
	addPair(r, "deaf-predicate", catalogue.DeafPredicate, manager)
	addPair(r, "tombstone-panic", catalogue.TombstonePanic, plain)
	addPair(r, "slow-recovery", catalogue.SlowRecovery, cloudManager)
	addPair(r, "selector-upgrade", catalogue.SelectorUpgrade, manager)
	addPair(r, "wrong-arch", catalogue.WrongArch, manager)
	addPair(r, "optional-nil", catalogue.OptionalNil, manager)
	addPair(r, "two-leaders", catalogue.TwoLeaders, elected)
	addPair(r, "client-go-loop", catalogue.ClientGoLoop, plain)
	r.Programs["selector-upgrade-v1"] = manager(catalogue.FirstRelease)
	r.Programs["catalogue-autoscaler"] = manager(catalogue.Autoscaler)
	r.Models["catalogue-cloud"] = catalogue.NewCloudModel

	r.Programs["healthy-resync"] = sim.Manager(scheme, catalogue.Resyncing, func(o *ctrl.Options) {
		o.Cache.SyncPeriod = ptr.To(time.Minute)
	})
	r.Programs["healthy-leases"] = sim.Manager(scheme, catalogue.FirstRelease, func(o *ctrl.Options) {
		o.LeaderElection, o.LeaderElectionID = true, "apps"
	})
	r.Programs["healthy-events"] = manager(catalogue.Announcing)
	r.Programs["healthy-cron"] = manager(catalogue.Cron)
	r.Programs["healthy-polling"] = cloudManager(catalogue.Polling)
	r.Programs["healthy-conflict"] = manager(catalogue.Contending)
	r.Programs["healthy-rollout"] = manager(catalogue.RollingOut)
	r.Programs["healthy-steps"] = manager(catalogue.Stepping)
}

func addPair[T any](r scenario.Registry, name string, pair catalogue.Pair[T], asProgram func(T) program.Program) {
	r.Programs[name+"-buggy"], r.Programs[name+"-fixed"] = asProgram(pair.Buggy), asProgram(pair.Fixed)
}

func catalogueCloud(env *program.Env) catalogue.Cloud {
	return catalogue.Cloud{HTTP: env.HTTP, URL: "http://cloud"}
}
