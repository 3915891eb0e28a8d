package overlay

import (
	"embed"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// seedSymbol is the variable through which package exact reaches the runtime.
const seedSymbol = "github.com/reconsim/reconsim/sim/internal/engine/exact.seed"

// edit replaces text in a file below GOROOT/src. The text must occur exactly count times.
type edit struct {
	file     string
	count    int
	old, new string
}

// appendTo adds code after text that occurs once.
func appendTo(file, text, code string) edit { return edit{file, 1, text, text + " " + code} }

const (
	assignKey       = "(typ *abi.MapType, m *Map, key unsafe.Pointer) unsafe.Pointer {"
	assignedPointer = "held := key; exactAssigned(typ, abi.NoEscape(unsafe.Pointer(&held)))"
)

// The edits only call hooks, which are in the added files. None adds a line, so that stack
// traces and debuggers still match the installed sources.
var edits = []edit{
	// Goroutines take turns.
	appendTo("runtime/synctest.go", "type synctestBubble struct {", "exact exactBubble"),
	{"runtime/synctest.go", 1, "\ttotal := bubble.total\n\tunlock(&bubble.mu)", "\ttotal := bubble.total\n\tunlock(&bubble.mu); bubble.exact.end()"},
	appendTo("runtime/proc.go", "func runqput(pp *p, gp *g, next bool) {", "if gp = exactAdmit(gp); gp == nil { return }"),
	{"runtime/proc.go", 1, "bubble.decActive()\n\t}\n\n\tschedule()", "exactParked(bubble, gp); bubble.decActive()\n\t}\n\n\tschedule()"},
	appendTo("runtime/proc.go", "func goexit0(gp *g) {", "exactPassTurn(gp.bubble, gp)"),
	appendTo("runtime/proc.go", "func Gosched() {", "if getg().bubble != nil && exactGosched(sys.GetCallerPC()) { return }"),
	{"runtime/coro.go", 1, "bubble.decActive()", "exactSwitched(bubble, gp, gnext); bubble.decActive()"},
	{"runtime/traceback.go", 1, "\t// Override.", `if gpstatus == _Grunnable && exactQueued(gp) { status = "waiting for its turn" }`},

	// A wait for a mutex is idle.
	{"runtime/synctest.go", 2, "gp.waitreason.isIdleInSynctest()", "bubble.isIdle(gp.waitreason)"},
	{"runtime/traceback.go", 1, "gp.waitreason.isIdleInSynctest()", "bubble.isIdle(gp.waitreason)"},
	{"runtime/sema.go", 1, "// Easy case.\n\tif cansemacquire(addr) {", "\n\tif cansemacquire(addr) || exactAwaitOutside(addr, reason) {"},
	{"runtime/sema.go", 1, "func internal_sync_nanotime() int64 {\n\treturn nanotime()", "func internal_sync_nanotime() int64 {\n\treturn exactMutexClock()"},

	// Select and timer ties follow the seed.
	{"runtime/select.go", 1, "cheaprandn(uint32(norder + 1))", "exactCheaprand(exactSelect) % uint32(norder+1)"},
	{"runtime/time.go", 1, "t.rand = cheaprand()", "t.rand = exactCheaprand(exactTimers)"},

	// A map's layout depends only on its keys, and the start of a range follows the seed.
	{"internal/runtime/maps/map.go", 5, ", m.seed)", ", 0)"},
	{"internal/runtime/maps/table.go", 4, ", m.seed)", ", 0)"},
	{"internal/runtime/maps/table.go", 1, "it.entryOffset = rand()", "it.entryOffset = exactOffset()"},
	{"internal/runtime/maps/table.go", 1, "it.dirOffset = rand()", "it.dirOffset = it.entryOffset >> 32"},
	{"internal/sync/hashtriemap.go", 1, "ht.seed = uintptr(runtime_rand())", "ht.seed = 0"},

	// A map whose keys hold addresses is ranged over in the order of assignment.
	appendTo("internal/runtime/maps/runtime.go", "func runtime_mapassign"+assignKey, "exactAssigned(typ, key)"),
	appendTo("internal/runtime/maps/runtime_fast32.go", "func runtime_mapassign_fast32ptr"+assignKey, assignedPointer),
	appendTo("internal/runtime/maps/runtime_fast64.go", "func runtime_mapassign_fast64ptr"+assignKey, assignedPointer),
	appendTo("internal/runtime/maps/table.go", "it.clearSeq = m.clearSeq", "; it.exactSort()"),
	appendTo("internal/runtime/maps/table.go", "func (it *Iter) Next() {", "if it.dirIdx == exactSorted { it.exactNext(); return }"),

	// Random numbers follow the seed.
	{"math/rand/rand.go", 1, "runtime_rand runtime.rand\n", "runtime_rand runtime.exactRand\n"},
	{"math/rand/v2/rand.go", 1, "runtime_rand runtime.rand\n", "runtime_rand runtime.exactRand\n"},
	appendTo("crypto/internal/fips140/drbg/rand.go", "func Read(b []byte) {", "if testingReader == nil && exactRead(b) { return }"),
}

// releases holds the further edits for each Go release that they were written and proved against.
var releases = map[string][]edit{
	"go1.26": {
		{"runtime/alg.go", 1, "hashkey[i] = uintptr(bootstrapRand())", "hashkey[i] = uintptr(exactMix(uint64(i)))"},
		{"runtime/alg.go", 1, "key[i] = bootstrapRand()", "key[i] = exactMix(uint64(i))"},
		{"internal/runtime/maps/runtime.go", 3, ", m.seed)", ", 0)"},
		{"internal/runtime/maps/runtime_fast32.go", 4, ", m.seed)", ", 0)"},
		{"internal/runtime/maps/runtime_fast64.go", 4, ", m.seed)", ", 0)"},
		{"internal/runtime/maps/runtime_faststr.go", 4, ", m.seed)", ", 0)"},
		{"hash/maphash/maphash_runtime.go", 1, "runtime_rand runtime.rand\n", "runtime_rand runtime.exactRand\n"},
	},
	"go1.27": {
		{"internal/runtime/maps/runtime_alg.go", 1, "hashkey[i] = uintptr(bootstrapRand())", "hashkey[i] = uintptr(exactMix(uint64(i)))"},
		{"internal/runtime/maps/runtime_alg.go", 1, "key[i] = bootstrapRand()", "key[i] = exactMix(uint64(i))"},
		{"internal/runtime/maps/runtime.go", 2, ", m.seed)", ", 0)"},
		{"internal/runtime/maps/runtime_fast32.go", 6, ", m.seed)", ", 0)"},
		{"internal/runtime/maps/runtime_fast64.go", 6, ", m.seed)", ", 0)"},
		{"internal/runtime/maps/runtime_faststr.go", 6, ", m.seed,", ", 0,"},
		{"hash/maphash/maphash.go", 1, "runtime_rand runtime.rand\n", "runtime_rand runtime.exactRand\n"},
	},
}

//go:embed added
var added embed.FS

// addedTo maps a file in added to the package that it joins.
var addedTo = map[string]string{
	"runtime.go.txt": "runtime",
	"maps.go.txt":    "internal/runtime/maps",
	"drbg.go.txt":    "crypto/internal/fips140/drbg",
}

func (t Toolchain) edits() []edit { return slices.Concat(edits, releases[version.Lang(t.version())]) }

// editedSources returns the content of each edited or added file, by its path below GOROOT/src.
func (t Toolchain) editedSources() (map[string]string, error) {
	goroot, sources := t.GOROOT, map[string]string{}
	for _, e := range t.edits() {
		text, read := sources[e.file]
		if !read {
			data, err := os.ReadFile(filepath.Join(goroot, "src", e.file))
			if err != nil {
				return nil, fmt.Errorf("the runtime's sources cannot be read: %w", err)
			}
			text = string(data)
		}
		if found := strings.Count(text, e.old); found != e.count {
			return nil, fmt.Errorf("src/%s in %s is not as expected: %q occurs %d times, not %d", e.file, goroot, e.old, found, e.count)
		}
		sources[e.file] = strings.ReplaceAll(text, e.old, e.new)
	}
	if err := checkMapHashes(goroot, sources); err != nil {
		return nil, err
	}
	for name, pkg := range addedTo {
		data, err := added.ReadFile("added/" + name)
		if err != nil {
			return nil, err
		}
		sources[pkg+"/reconsim_exact.go"] = strings.ReplaceAll(string(data), "SEED_SYMBOL", seedSymbol)
	}
	return sources, nil
}

// checkMapHashes refuses a Go that hashes with a map's seed in a place that the edits do not
// know. That would compile, and lose keys.
func checkMapHashes(goroot string, sources map[string]string) error {
	const pkg = "internal/runtime/maps"
	entries, err := os.ReadDir(filepath.Join(goroot, "src", pkg))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := pkg + "/" + entry.Name()
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.HasSuffix(name, "_debug.go") {
			continue
		}
		text, edited := sources[name]
		if !edited {
			data, err := os.ReadFile(filepath.Join(goroot, "src", name))
			if err != nil {
				return err
			}
			text = string(data)
		}
		if strings.Count(text, "m.seed") != strings.Count(text, "m.seed = ") {
			return fmt.Errorf("src/%s in %s is not as expected: it reads a map's seed", name, goroot)
		}
	}
	return nil
}
