package guest

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
)

// ArchVariable gives a guest the architecture of its node.
const ArchVariable = "SIMULATED_GOARCH"

const archSource = `package %s

import _reconsimSyscall "syscall"

func _reconsimArch(built string) string {
	if arch, _ := _reconsimSyscall.Getenv(%q); arch != "" {
		return arch
	}
	return built
}
`

// followArch has one of the operator's own packages see its node's architecture in runtime.GOARCH.
func (b *builder) followArch(pkg listed) error {
	for _, name := range pkg.GoFiles {
		path := filepath.Join(pkg.Dir, name)
		text, err := b.files.Read(path)
		if err != nil {
			return err
		}
		if edited := withNodeArch(text); edited != text {
			b.files[path] = edited
			b.files[filepath.Join(pkg.Dir, "reconsim_node.go")] = fmt.Sprintf(archSource, pkg.Name, ArchVariable)
		}
	}
	return nil
}

// withNodeArch moves no line. It leaves the declarations of constants, which cannot hold a call.
func withNodeArch(text string) string {
	if !strings.Contains(text, "GOARCH") {
		return text
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	if err != nil {
		// The compiler says what is wrong.
		return text
	}
	i := slices.IndexFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"runtime"` })
	if i < 0 {
		return text
	}
	runtime := "runtime"
	if name := file.Imports[i].Name; name != nil {
		runtime = name.Name
	}
	edited, copied := "", 0
	ast.Inspect(file, func(n ast.Node) bool {
		if use, ok := n.(*ast.SelectorExpr); ok && use.Sel.Name == "GOARCH" && fmt.Sprint(use.X) == runtime {
			start, end := int(use.Pos()-file.FileStart), int(use.End()-file.FileStart)
			edited, copied = edited+text[copied:start]+"_reconsimArch("+text[start:end]+")", end
		}
		declaration, ok := n.(*ast.GenDecl)
		return !ok || declaration.Tok != token.CONST
	})
	return edited + text[copied:]
}
