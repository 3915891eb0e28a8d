package expression

import (
	"errors"
	"reflect"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
)

// A World is what a condition can see. The cluster "" is the first.
type World interface {
	Objects(cluster, kind string) ([]map[string]any, error)
	// Object gives nil when there is none.
	Object(cluster, kind, namespace, name string) (map[string]any, error)
	// State gives a service's state in JSON shape.
	State(service string) (any, error)
}

// worldVariable cannot be written in CEL, so no parameter hides it.
const worldVariable = "@world"

var (
	worldNames = []string{"objects", "object", "service"}
	worldType  = cel.OpaqueType("world")
)

// worldFunctions declares objects(), object() and service(). Macros pass each the world
// as a hidden first argument, so that one compiled condition serves every run.
func worldFunctions() []cel.EnvOption {
	text := cel.StringType
	return []cel.EnvOption{
		cel.Variable(worldVariable, worldType),
		cel.Macros(withWorld("objects", 1, true), withWorld("objects", 2, false),
			withWorld("object", 2, true), withWorld("object", 3, false), withWorld("service", 1, false)),
		worldFunction("objects", []*cel.Type{text, text}, cel.ListType(cel.DynType), func(w World, args []string) (any, error) {
			return w.Objects(args[0], args[1])
		}),
		worldFunction("object", []*cel.Type{text, text, text}, cel.DynType, func(w World, args []string) (any, error) {
			namespace, name, namespaced := strings.Cut(args[2], "/")
			if !namespaced {
				namespace, name = "", namespace
			}
			object, err := w.Object(args[0], args[1], namespace, name)
			if object == nil {
				return nil, err
			}
			return object, err
		}),
		worldFunction("service", []*cel.Type{text}, cel.DynType, func(w World, args []string) (any, error) {
			return w.State(args[0])
		}),
	}
}

func withWorld(name string, arity int, firstCluster bool) cel.Macro {
	return cel.GlobalMacro(name, arity, func(f cel.MacroExprFactory, _ ast.Expr, args []ast.Expr) (ast.Expr, *cel.Error) {
		hidden := []ast.Expr{f.NewIdent(worldVariable)}
		if firstCluster {
			hidden = append(hidden, f.NewLiteral(types.String("")))
		}
		return f.NewCall(name, append(hidden, args...)...), nil
	})
}

func worldFunction(name string, params []*cel.Type, result *cel.Type, call func(World, []string) (any, error)) cel.EnvOption {
	binding := cel.FunctionBinding(func(args ...ref.Val) ref.Val {
		var texts []string
		for _, arg := range args[1:] {
			texts = append(texts, string(arg.(types.String)))
		}
		value, err := call(args[0].(worldValue).World, texts)
		if err != nil {
			return types.WrapErr(err)
		}
		return types.DefaultTypeAdapter.NativeToValue(value)
	})
	return cel.Function(name, cel.Overload(name+"_of_world", append([]*cel.Type{worldType}, params...), result, binding))
}

// worldValue carries a World through an evaluation.
type worldValue struct{ World }

func (worldValue) ConvertToNative(reflect.Type) (any, error) {
	return nil, errors.New("the world is not a value")
}
func (worldValue) ConvertToType(ref.Type) ref.Val { return types.NewErr("the world is not a value") }
func (worldValue) Equal(ref.Val) ref.Val          { return types.False }
func (worldValue) Type() ref.Type                 { return worldType }
func (w worldValue) Value() any                   { return w.World }
