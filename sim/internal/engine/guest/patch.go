package guest

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/engine/overlay"
)

// isFor reports whether the patch is for a package.
func (p patch) isFor(files overlay.Files, pkg listed) bool {
	if p.path != pkg.ImportPath || !p.mends {
		return p.path == pkg.ImportPath
	}
	// A version that lacks the file needs no mending either.
	text, _ := files.Read(filepath.Join(pkg.Dir, p.rewrites[0].file))
	return regexp.MustCompile(p.rewrites[0].pattern).MatchString(text)
}

// apply puts the patched files of a package in files. No line moves, so stacks and debuggers
// still match the sources.
func (p patch) apply(files overlay.Files, pkg listed) error {
	calls := agentCalls{}
	found := make([]bool, len(p.hooks))
	for _, name := range pkg.GoFiles {
		name = filepath.Join(pkg.Dir, name)
		text, err := files.Read(name)
		if err != nil {
			return err
		}
		hooked, err := p.hookFile(name, text, calls, found)
		if err != nil {
			return err
		}
		if hooked != text {
			files[name] = hooked
		}
	}
	for n, h := range p.hooks {
		if h.need == required && !found[n] {
			return fmt.Errorf("%s has no function %s", pkg.Dir, strings.ReplaceAll(h.functions, " ", " or "))
		}
	}
	for _, r := range p.rewrites {
		name, pattern := filepath.Join(pkg.Dir, r.file), regexp.MustCompile(r.pattern)
		text, err := files.Read(name)
		if err != nil || !pattern.MatchString(text) {
			return cmp.Or(err, fmt.Errorf("%s has nothing like %s", name, r.pattern))
		}
		files[name] = pattern.ReplaceAllString(text, calls.rename(r.replacement))
	}
	for name := range strings.FieldsSeq(p.added) {
		text, err := sources.ReadFile(path.Join("added", name))
		if err != nil {
			return err
		}
		files[filepath.Join(pkg.Dir, "reconsim_guest_"+strings.TrimSuffix(name, ".txt"))] = calls.rename(string(text))
	}
	files[filepath.Join(pkg.Dir, "reconsim_agent.go")] = calls.declare(pkg.Name)
	return nil
}

// A splice replaces the text between two places in a file.
type splice struct {
	from, to token.Pos
	text     string
}

func (p patch) hookFile(name, text string, calls agentCalls, found []bool) (string, error) {
	if !slices.ContainsFunc(p.hooks, func(h hook) bool { return h.mayBeIn(text) }) {
		return text, nil
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
	if err != nil {
		return "", err
	}
	var splices []splice
	for _, declaration := range file.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if !ok || function.Body == nil {
			continue
		}
		if n := slices.IndexFunc(p.hooks, func(h hook) bool { return slices.Contains(strings.Fields(h.functions), nameOf(function)) }); n >= 0 {
			found[n], splices = true, append(splices, insert(function, calls.rename(p.hooks[n].code))...)
		}
	}
	for _, s := range slices.Backward(splices) {
		text = text[:s.from-file.FileStart] + s.text + text[s.to-file.FileStart:]
	}
	return text, nil
}

// mayBeIn saves parsing most files.
func (h hook) mayBeIn(text string) bool {
	return slices.ContainsFunc(strings.Fields(h.functions), func(name string) bool {
		name = " " + name[strings.Index(name, ".")+1:]
		return strings.Contains(text, name+"(") || strings.Contains(text, name+"[")
	})
}

// nameOf gives "F" or "Type.Method".
func nameOf(function *ast.FuncDecl) string {
	receiver := ""
	if function.Recv != nil {
		ast.Inspect(function.Recv.List[0].Type, func(n ast.Node) bool {
			if name, ok := n.(*ast.Ident); ok && receiver == "" {
				receiver = name.Name + "."
			}
			return true
		})
	}
	return receiver + function.Name.Name
}

// insert gives the splices, in order, that put code at the start of a function and name what it uses.
func insert(function *ast.FuncDecl, code string) (splices []splice) {
	for _, part := range []struct {
		prefix string
		first  int
		fields *ast.FieldList
	}{{"$", 0, function.Recv}, {"$", 1, function.Type.Params}, {"$r", 1, function.Type.Results}} {
		if part.fields == nil || part.prefix == "$r" && !strings.Contains(code, "$r") {
			continue
		}
		bare, number := !part.fields.Opening.IsValid(), part.first
		if bare {
			splices = append(splices, splice{part.fields.Pos(), part.fields.Pos(), "("})
		}
		for _, field := range part.fields.List {
			for n := range max(len(field.Names), 1) {
				placeholder := fmt.Sprint(part.prefix, number)
				name := "guest" + placeholder[1:]
				switch {
				case len(field.Names) == 0:
					splices = append(splices, splice{field.Pos(), field.Pos(), name + " "})
				case field.Names[n].Name == "_":
					splices = append(splices, splice{field.Names[n].Pos(), field.Names[n].End(), name})
				default:
					name = field.Names[n].Name
				}
				code, number = strings.ReplaceAll(code, placeholder, name), number+1
			}
		}
		if bare {
			splices = append(splices, splice{part.fields.End(), part.fields.End(), ")"})
		}
	}
	return append(splices, splice{function.Body.Lbrace + 1, function.Body.Lbrace + 1, " " + code + ";"})
}
