package outdir

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
)

// ResultFile holds the verdict of a run's folder.
const ResultFile = "result.json"

// UnfinishedFile lies in a run's folder from when a command plans the run until its result is in place.
const UnfinishedFile = "unfinished.txt"

// ExploredFile keeps the result of an exploration once a plain run's has taken its place.
const ExploredFile = "explored.json"

// GoesWithResult reports whether a file in a run's folder is outdated by a new result. The YAML
// files beside a result are not: they are reproducers and their scenarios, which stand by themselves.
func GoesWithResult(name string) bool {
	return name != ExploredFile && (filepath.Dir(name) != "." || filepath.Ext(name) != ".yaml")
}

// Await marks a run's folder as unfinished, so that an earlier result there is not taken for the new one.
func (f *Folder) Await() error {
	if err := f.Claim(ResultFile, UnfinishedFile); err != nil {
		return err
	}
	return f.WriteBytes(UnfinishedFile, []byte("The latest run in this folder has not finished. Any result here is that of an earlier run.\n"))
}

// The summaries at the top of an output folder.
const (
	PageFile     = "index.html"
	JUnitFile    = "junit.xml"
	MarkdownFile = "summary.md"
)

// SweepPrefix begins the name of each file of a sweep.
const SweepPrefix = "sweep"

// Summaries lists the summaries.
var Summaries = []string{PageFile, JUnitFile, MarkdownFile}

// ErrUnfinished is the error of a run that was planned and left no result.
var ErrUnfinished = errors.New("the run did not finish")

// Segment turns any name into one portable file name. Different names stay different.
func Segment(name string) string {
	if name == "" {
		return "%"
	}
	var b strings.Builder
	for i, c := range []byte(name) {
		plain := c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '_' || c == '-' || c == '.' && i > 0
		if plain {
			b.WriteByte(c)
		} else {
			fmt.Fprintf(&b, "%%%02X", c)
		}
	}
	return b.String()
}

// An Entry is the folder of one run.
type Entry struct {
	// Dir is relative to the folder that was searched, with forward slashes.
	Dir string
	// Ours is set when the folder's ledger lists the result.
	Ours   bool
	Result check.Result
	// Err says why there is no Result, or with Earlier, why it is not the latest run's.
	Err     error
	Earlier bool
}

// Results finds the runs in out: itself, a scenario's variants, or every scenario's.
func Results(out string) ([]Entry, error) {
	var entries []Entry
	var visit func(dir string, depth int) error
	visit = func(dir string, depth int) error {
		path := filepath.Join(out, dir)
		files, _ := Listed(path)
		entry := Entry{Dir: filepath.ToSlash(dir), Ours: slices.Contains(files, ResultFile)}
		entry.Result, entry.Err = readResult(filepath.Join(path, ResultFile))
		_, markErr := os.Lstat(filepath.Join(path, UnfinishedFile))
		switch {
		case entry.Err == nil && markErr == nil && slices.Contains(files, UnfinishedFile):
			entry.Err, entry.Earlier = fmt.Errorf("%s: %w; the files there are an earlier run's", path, ErrUnfinished), true
			entries = append(entries, entry)
		case !errors.Is(entry.Err, fs.ErrNotExist) && (entry.Ours || !errors.Is(entry.Err, fs.ErrPermission)):
			entries = append(entries, entry)
		case entry.Ours:
			entry.Err = fmt.Errorf("%s: %w", path, ErrUnfinished)
			entries = append(entries, entry)
		}
		if depth == 2 {
			return nil
		}
		children, err := os.ReadDir(path)
		if depth > 0 && errors.Is(err, fs.ErrPermission) {
			return nil // someone else's, such as lost+found
		}
		for _, child := range children {
			if child.IsDir() && child.Name() != draftDir && err == nil {
				err = visit(filepath.Join(dir, child.Name()), depth+1)
			}
		}
		return err
	}
	if _, err := os.ReadDir(out); err != nil {
		return nil, err
	}
	err := visit(".", 0)
	return entries, err
}

func readResult(path string) (res check.Result, err error) {
	if err := ReadJSON(path, check.ResultFormat, &res); err != nil {
		return check.Result{}, err
	}
	return res, nil
}

// ReadJSON reads a stored file whose "format" must be the one given. Errors name the line.
func ReadJSON(path string, format int, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var header struct {
		Format int `json:"format"`
	}
	if err = json.Unmarshal(data, &header); err == nil {
		if header.Format != format {
			return fmt.Errorf("%s: has format %d, and this version of reconsim reads format %d", path, header.Format, format)
		}
		err = json.Unmarshal(data, into)
	}
	if err == nil {
		return nil
	}
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = mismatch.Offset
	}
	return fmt.Errorf("%s:%d: cut off or damaged: %w", path, 1+strings.Count(string(data[:offset]), "\n"), err)
}
