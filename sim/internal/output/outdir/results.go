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

// ResultFile is written last, so a run's folder without one is unfinished.
const ResultFile = "result.json"

// The summaries at the top of an output folder.
const (
	PageFile     = "index.html"
	JUnitFile    = "junit.xml"
	MarkdownFile = "summary.md"
)

// SweepPrefix, and a dot, begin the name of each file of a sweep.
const SweepPrefix = "sweep"

// Summaries lists the summaries.
var Summaries = []string{PageFile, JUnitFile, MarkdownFile}

// ErrUnfinished is the error of a run that began and left no result.
var ErrUnfinished = errors.New("the run did not finish, and left no " + ResultFile)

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
	// Err says why there is no Result.
	Err error
}

// Results finds the runs in out: itself, a scenario's variants, or every scenario's.
func Results(out string) ([]Entry, error) {
	var entries []Entry
	var visit func(dir string, depth int) error
	visit = func(dir string, depth int) error {
		path := filepath.Join(out, dir)
		files, _ := readLedger(path)
		entry := Entry{Dir: filepath.ToSlash(dir), Ours: slices.Contains(files, ResultFile)}
		entry.Result, entry.Err = readResult(filepath.Join(path, ResultFile))
		switch {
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
			if child.IsDir() && err == nil {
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
