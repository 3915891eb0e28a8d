package main

import (
	"context"
	"strconv"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/reconsim/reconsim/sim/internal/dev/bench/work"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/program"
)

// update creates a Machine, and changes its spec so many times.
func update(ctx context.Context, c client.Client, times int) error {
	template := newMachineSet(1).Spec.Template
	m := &machinev1.Machine{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "worker", Labels: template.Labels}, Spec: template.Spec}
	err := c.Create(ctx, m)
	for i := 0; i < times && err == nil; i++ {
		m.Spec.ProviderID = new("vm-" + strconv.Itoa(i))
		err = c.Update(ctx, m)
	}
	return err
}

// fakeUpdateProbe leaves out the building of the client.
func fakeUpdateProbe(times int, watch *stopwatch) (r reading, err error) {
	runner.TuneCollector()
	c := fake.NewClientBuilder().WithScheme(work.Scheme()).WithStatusSubresource(&machinev1.Machine{}).Build()
	r.Seconds, err = watch.time(func() error { return update(context.Background(), c, times) })
	r.Seconds /= float64(times)
	return r, err
}

// simulatedUpdateProbe counts the whole run, from the empty cluster to the verdict.
func simulatedUpdateProbe(times int, watch *stopwatch) (reading, error) {
	registry, err := ownRegistry(1)
	if err != nil {
		return reading{}, err
	}
	r, err := simulate(registry, "updates", "", nil).afterWarmUp(1, "updates", strconv.Itoa(times), watch)
	r.Seconds /= float64(times)
	return r, err
}

func updatesProgram(ctx context.Context, env *program.Env) error {
	times, err := strconv.Atoi(env.Args["updates"])
	if err != nil {
		return err
	}
	env.Config.QPS = -1
	c, err := client.New(env.Config, client.Options{Scheme: work.Scheme()})
	if err != nil {
		return err
	}
	return update(ctx, c, times)
}
