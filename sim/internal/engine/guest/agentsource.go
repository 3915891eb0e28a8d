package guest

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/reconsim/reconsim/sim/internal/engine/overlay"
)

//go:embed added agent/*.go primes/primes.go primes/table.go wire/messages.go wire/encoding.go
var sources embed.FS

// agentFiles gives the source of the agent, by its path in the standard library.
var agentFiles = sync.OnceValue(func() map[string]string {
	files := map[string]string{}
	// The files are embedded, so they can be read.
	names, _ := fs.Glob(sources, "*/*.go")
	for _, name := range names {
		text, _ := sources.ReadFile(name)
		files["reconsim/"+name] = strings.ReplaceAll(string(text), "github.com/reconsim/reconsim/sim/internal/engine/guest/", "reconsim/")
	}
	return files
})

func addAgent(files overlay.Files, t overlay.Toolchain) {
	for name, text := range agentFiles() {
		files[t.Source(name)] = text
	}
}

// agentCalls holds the agent's functions that one package calls. The package reaches them through
// the linker. An import would make a cycle, and have every package compiled again when the agent changes.
type agentCalls map[string]bool

var (
	agentCall = regexp.MustCompile(`\bagent\.([A-Z]\w*)`)
	qualifier = regexp.MustCompile(`\b([a-z]+)\.`)
	anyType   = regexp.MustCompile(`\bany\b`)
)

// rename turns each "agent.F" into a name that declare declares.
func (c agentCalls) rename(code string) string {
	for _, m := range agentCall.FindAllStringSubmatch(code, -1) {
		c[m[1]] = true
	}
	return agentCall.ReplaceAllString(code, "agent$1")
}

// declare gives a file that declares the functions, with the signatures that the agent gives them.
func (c agentCalls) declare(pkg string) string {
	agent := strings.Join(slices.Collect(maps.Values(agentFiles())), "\n")
	imports, declarations := map[string]bool{"import _ \"unsafe\"\n": true}, ""
	for _, name := range slices.Sorted(maps.Keys(c)) {
		_, signature, _ := strings.Cut(agent, "\nfunc "+name+"(")
		signature, _, _ = strings.Cut(signature, " {")
		signature = anyType.ReplaceAllString(strings.ReplaceAll(signature, pkg+".", ""), "interface{}")
		for _, m := range qualifier.FindAllStringSubmatch(signature, -1) {
			imports[fmt.Sprintf("import %q\n", m[1])] = true
		}
		declarations += fmt.Sprintf("\n//go:linkname agent%s reconsim/agent.%[1]s\nfunc agent%[1]s(%s\n", name, signature)
	}
	return "package " + pkg + "\n\n" + strings.Join(slices.Sorted(maps.Keys(imports)), "") + declarations
}
