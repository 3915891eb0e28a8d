package explore_test

import (
	"context"
	"fmt"

	"github.com/reconsim/reconsim/sim"
)

// A fakeCloud stands behind an SDK's interface. Its IDs count up.
type fakeCloud struct {
	Machines map[string]string `json:"machines"`
	Next     int               `json:"next"`
}

// cloud is that of the present run.
var cloud *fakeCloud

var withCloud = sim.Serving(func() sim.Service {
	cloud = &fakeCloud{Machines: map[string]string{}}
	return sim.Service{Name: "cloud", State: func() any { return cloud }}
})

func (f *fakeCloud) create(ctx context.Context, tag string) (id string, err error) {
	err = sim.Call(ctx, "cloud", "CreateMachine", func() error {
		f.Next++
		id = fmt.Sprint("vm-", f.Next)
		f.Machines[id] = tag
		return nil
	})
	return id, err
}

func (f *fakeCloud) find(ctx context.Context, tag string) (id string, err error) {
	err = sim.Read(ctx, "cloud", "FindMachine", func() error {
		for known, its := range f.Machines {
			if its == tag {
				id = known
			}
		}
		return nil
	})
	return id, err
}

func (f *fakeCloud) remove(ctx context.Context, id string) error {
	return sim.Call(ctx, "cloud", "DeleteMachine", func() error {
		delete(f.Machines, id)
		return nil
	})
}
