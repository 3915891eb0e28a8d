package guest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/engine/overlay"
)

func (b *builder) inWorkspace() bool { return b.toolchain.GOWORK != "" && b.toolchain.GOWORK != "off" }

// copyWorkspace has the build use a copy of go.work in the cache, since the go command adds what
// sums it lacks to the file beside it. A vendored workspace needs no sums.
func (b *builder) copyWorkspace(ctx context.Context) error {
	original := b.toolchain.GOWORK
	if _, err := os.Stat(filepath.Join(filepath.Dir(original), "vendor")); err == nil || !b.inWorkspace() {
		return nil
	}
	type module struct{ Path, Version string }
	var work struct {
		Use     []struct{ DiskPath string }
		Replace []struct{ Old, New module }
	}
	out, err := overlay.Output(b.toolchain.Go(ctx, "work", "edit", "-json"))
	if err == nil {
		err = json.Unmarshal(out, &work)
	}
	if err != nil {
		return err
	}
	edit := []string{"work", "edit", "-print"}
	for _, use := range work.Use {
		if !filepath.IsAbs(use.DiskPath) {
			edit = append(edit, "-dropuse="+use.DiskPath, "-use="+filepath.Join(filepath.Dir(original), use.DiskPath))
		}
	}
	for _, r := range work.Replace {
		if r.New.Version == "" && !filepath.IsAbs(r.New.Path) {
			edit = append(edit, fmt.Sprintf("-replace=%s=%s", strings.TrimSuffix(r.Old.Path+"@"+r.Old.Version, "@"), filepath.Join(filepath.Dir(original), r.New.Path)))
		}
	}
	text, err := overlay.Output(b.toolchain.Go(ctx, edit...))
	if err != nil {
		return err
	}
	// There may be none.
	sums, _ := os.ReadFile(original + ".sum")
	if b.toolchain.GOWORK, err = overlay.Store(text, "go.work"); err != nil {
		return err
	}
	return os.WriteFile(b.toolchain.GOWORK+".sum", sums, 0o644)
}
