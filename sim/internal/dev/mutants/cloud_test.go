package mutants

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/reconsim/reconsim/controllers/sound"
	"github.com/reconsim/reconsim/sim"
)

// A fakeCloud stands behind an SDK's interface, so it serves no HTTP.
type fakeCloud struct {
	http.ServeMux
	disks map[string]*disk
	made  int
}

type disk struct {
	sound.Disk
	Tag     string `json:"tag"`
	created time.Time
}

// cloud is that of the present run.
var cloud *fakeCloud

func newCloud(map[string]string) (http.Handler, error) {
	cloud = &fakeCloud{disks: map[string]*disk{}}
	return cloud, nil
}

func (c *fakeCloud) State() any { return map[string]map[string]*disk{"disks": c.disks} }

func (c *fakeCloud) Find(ctx context.Context, tag string) (*sound.Disk, error) {
	var found *sound.Disk
	err := sim.Read(ctx, "cloud", "FindDisk", func() error {
		for _, d := range c.disks {
			if d.Tag == tag && (found == nil || d.ID < found.ID) {
				found = &sound.Disk{ID: d.ID, Size: d.Size, Online: time.Since(d.created) > 25*time.Second}
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return found, nil
}

func (c *fakeCloud) Create(ctx context.Context, tag string, size int) error {
	return sim.Call(ctx, "cloud", "CreateDisk", func() error {
		c.made++
		id := fmt.Sprint("disk-", c.made)
		c.disks[id] = &disk{sound.Disk{ID: id, Size: size}, tag, time.Now()}
		return nil
	})
}

func (c *fakeCloud) Update(ctx context.Context, id string, size int) error {
	return sim.Call(ctx, "cloud", "ResizeDisk", func() error {
		if c.disks[id] == nil {
			return fmt.Errorf("there is no disk %s", id)
		}
		c.disks[id].Size = size
		return nil
	})
}

func (c *fakeCloud) Delete(ctx context.Context, id string) error {
	return sim.Call(ctx, "cloud", "DeleteDisk", func() error {
		delete(c.disks, id)
		return nil
	})
}
