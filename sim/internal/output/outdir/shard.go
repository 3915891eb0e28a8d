package outdir

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ShardFile marks a folder as one finished shard. It is written last.
const ShardFile = "shard.json"

const shardFormat = 1

// A Shard is part Index, from 1, of Count. The zero Shard is the whole.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

func (s Shard) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// A Marker is the content of a [ShardFile].
type Marker struct {
	Format int `json:"format"`
	Shard
	// Command is "sweep", "explore" or "fuzz".
	Command string `json:"command"`
	// Plan describes the whole job, and is the same in all its shards.
	Plan string `json:"plan"`
	// Files gives the SHA-256 of each file of the shard, so that a bad copy shows.
	Files map[string]string `json:"files"`
}

// Mark declares the shard in out finished. Call it after all else is written.
// For the zero Shard it does nothing.
func (s Shard) Mark(out, command, plan string) error {
	if s.Count == 0 {
		return nil
	}
	folder, err := Open(out)
	if err != nil {
		return err
	}
	files, err := shardFiles(out, folder, command == "sweep")
	if err != nil {
		return err
	}
	return folder.WriteJSON(ShardFile, Marker{Format: shardFormat, Shard: s, Command: command, Plan: plan, Files: files})
}

// shardFiles covers a sweep's own file, or else all that lies in a run's folder and the files
// at the top that a run may need. What other commands left in the folder is no part of a sweep.
func shardFiles(out string, top *Folder, ofSweep bool) (map[string]string, error) {
	if ofSweep {
		sum, err := digest(filepath.Join(out, SweepPrefix+".json"))
		return map[string]string{SweepPrefix + ".json": sum}, err
	}
	names := slices.DeleteFunc(top.Files(), func(name string) bool {
		return name == ShardFile || slices.Contains(Summaries, name) || strings.HasPrefix(name, SweepPrefix)
	})
	entries, err := Results(out)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if !entry.Ours {
			continue
		}
		if entry.Err != nil {
			return nil, entry.Err
		}
		err := fs.WalkDir(os.DirFS(out), entry.Dir, func(name string, d fs.DirEntry, err error) error {
			if err == nil && d.Type().IsRegular() && d.Name() != Ledger {
				names = append(names, name)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	files := map[string]string{}
	for _, name := range names {
		if files[filepath.ToSlash(name)], err = digest(filepath.Join(out, name)); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func digest(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}

// ReadShards reads the marker of each folder, and returns the folders in shard order.
// It fails, naming every fault, unless they are all the shards of one job, each whole.
func ReadShards(dirs []string) ([]string, []Marker, error) {
	var faults []error
	var first string
	var job Marker
	found := map[int]string{}
	markers := map[int]Marker{}
	for _, dir := range dirs {
		marker, err := readMarker(dir)
		switch {
		case err != nil:
			faults = append(faults, err)
			continue
		case first == "":
			first, job = dir, marker
		case marker.Command != job.Command || marker.Plan != job.Plan || marker.Count != job.Count:
			faults = append(faults, fmt.Errorf("%s is shard %s of another job than %s: %s %s, not %s %s in %d shards",
				dir, marker.Shard, first, marker.Command, marker.Plan, job.Command, job.Plan, job.Count))
			continue
		}
		if other, twice := found[marker.Index]; twice {
			faults = append(faults, fmt.Errorf("%s and %s are both shard %s", other, dir, marker.Shard))
		}
		found[marker.Index], markers[marker.Index] = dir, marker
		faults = append(faults, marker.verify(dir))
	}
	var orderedDirs []string
	var ordered []Marker
	for i := 1; i <= job.Count && len(faults) < len(dirs)+100; i++ {
		if found[i] == "" {
			faults = append(faults, fmt.Errorf("shard %s is missing", Shard{i, job.Count}))
		}
		orderedDirs, ordered = append(orderedDirs, found[i]), append(ordered, markers[i])
	}
	return orderedDirs, ordered, errors.Join(faults...)
}

func readMarker(dir string) (Marker, error) {
	var marker Marker
	if _, err := os.Stat(dir); err != nil {
		return marker, err
	}
	path := filepath.Join(dir, ShardFile)
	err := ReadJSON(path, shardFormat, &marker)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = fmt.Errorf("%s has no %s: it was cut off, or made without --shard", dir, ShardFile)
	case err == nil && (marker.Index < 1 || marker.Index > marker.Count):
		err = fmt.Errorf("%s: there is no shard %d of %d", path, marker.Index, marker.Count)
	}
	return marker, err
}

func (m Marker) verify(dir string) error {
	for _, name := range slices.Sorted(maps.Keys(m.Files)) {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("%s: %q lies outside the shard", filepath.Join(dir, ShardFile), name)
		}
		got, err := digest(filepath.Join(dir, name))
		if err != nil {
			return fmt.Errorf("shard %s is cut off: %w", m.Shard, err)
		}
		if got != m.Files[name] {
			return fmt.Errorf("shard %s is cut off or altered: %s is not what it wrote", m.Shard, filepath.Join(dir, name))
		}
	}
	return nil
}
