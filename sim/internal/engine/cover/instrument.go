package cover

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/engine/overlay"
)

// A Package is one of the operator's own, as "go list" gives it.
type Package struct {
	ImportPath, Name, Dir string
	GoFiles               []string
	Module                struct{ Path string }
}

// A source is a file that has points.
type source struct {
	path, text string
	places     []place
}

// scan gives the package's map, and the source of each file in it.
func (pkg Package) scan(files overlay.Files) (m Map, sources []source, err error) {
	sum := sha256.New()
	fmt.Fprintln(sum, pkg.ImportPath)
	for _, name := range pkg.GoFiles {
		s := source{path: filepath.Join(pkg.Dir, name)}
		if s.text, err = files.Read(s.path); err != nil {
			return nil, nil, err
		}
		if s.places = scan(s.text); len(s.places) > 0 && !strings.HasPrefix(name, "zz_generated") {
			sources = append(sources, s)
			fmt.Fprintln(sum, name, s.text)
		}
	}
	// The numbers depend on no other package, so that an edit has only its own compiled again.
	next := ID(binary.BigEndian.Uint32(sum.Sum(nil))) << 20
	folder := strings.TrimPrefix(strings.TrimPrefix(pkg.ImportPath, pkg.Module.Path), "/")
	for _, s := range sources {
		f := File{Package: pkg.ImportPath, Name: path.Join(folder, filepath.Base(s.path))}
		for _, p := range s.places {
			p.ID, next = next, next+1
			f.Points = append(f.Points, p.Point)
		}
		m = append(m, f)
	}
	return m, sources, nil
}

// reporter joins each instrumented package. It must compile as Go 1.12, and its file comes
// first, or its variable would change the order in which the package's own are initialised.
const reporterFile, reporter = "0_reconsim.go", `package %s

import _ "unsafe"

var _reconsimSeen [%d]bool

//go:linkname _reconsimReport %s
func _reconsimReport(point uint64)

func _reconsimAt(n uint64) uint64 {
	if !_reconsimSeen[n] {
		_reconsimSeen[n] = true
		_reconsimReport(%d + n)
	}
	return 0
}
`

// Reports tells whether a function in a stack is one that [Instrument] added.
func Reports(function string) bool { return strings.HasSuffix(function, "._reconsimAt") }

// Instrument edits a package in files, so that it calls report with the ID of each point as it first
// gets there. report is the linker's name of a func(uint64). No line moves.
func Instrument(files overlay.Files, pkg Package, report string) (Map, error) {
	m, sources, err := pkg.scan(files)
	if len(m) == 0 {
		return nil, err
	}
	count := 0
	for _, s := range sources {
		type insertion struct {
			offset int
			code   string
		}
		var insertions []insertion
		for _, p := range s.places {
			// A comparison has whatever boolean type its neighbours have.
			form := map[token.Token]string{token.ILLEGAL: "_reconsimAt(%d); ", token.LAND: "&& _reconsimAt(%d) == 0 ", token.LOR: "|| _reconsimAt(%d) != 0 "}[p.operator]
			insertions, count = append(insertions, insertion{p.offset, fmt.Sprintf(form, count)}), count+1
		}
		slices.SortStableFunc(insertions, func(a, b insertion) int { return a.offset - b.offset })
		var text strings.Builder
		// The compiler would name the overlay's copy in its errors. A byte order mark may only come first.
		fmt.Fprintf(&text, "//line %s:1:1\n", s.path)
		copied := len(s.text) - len(strings.TrimPrefix(s.text, "\ufeff"))
		for _, i := range insertions {
			text.WriteString(s.text[copied:i.offset] + i.code)
			copied = i.offset
		}
		files[s.path] = text.String() + s.text[copied:]
	}
	files[filepath.Join(pkg.Dir, reporterFile)] = fmt.Sprintf(reporter, pkg.Name, count, report, m[0].Points[0].ID)
	return m, nil
}
