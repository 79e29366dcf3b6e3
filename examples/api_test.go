package examples

import (
	"go/doc"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

func isInternal(path string) bool { return strings.Contains(path+"/", "/internal/") }

func load(t *testing.T, patterns ...string) []*packages.Package {
	t.Helper()
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedFiles | packages.NeedTypes, Dir: ".."}, patterns...)
	if err != nil || packages.PrintErrors(loaded) > 0 || len(loaded) < len(patterns) {
		t.Fatalf("%d packages were loaded: %v", len(loaded), err)
	}
	return loaded
}

func public(t *testing.T) []*packages.Package {
	t.Helper()
	all := load(t, "./langs/...", "./linearize/...", "./translate/...", "./quality/...")
	return slices.DeleteFunc(all, func(p *packages.Package) bool { return isInternal(p.PkgPath) })
}

// unusable gives the types in a package's API that another module cannot name.
func unusable(p *types.Package) (names []string) {
	seen := map[types.Type]bool{}
	var visit func(types.Type)
	visitAll := func(objects ...types.Object) {
		for _, object := range objects {
			if object.Exported() {
				visit(object.Type())
			}
		}
	}
	visit = func(t types.Type) {
		if t = types.Unalias(t); seen[t] {
			return
		}
		seen[t] = true
		switch t := t.(type) {
		case *types.Named:
			if owner := t.Obj().Pkg(); owner != nil && (isInternal(owner.Path()) || !t.Obj().Exported()) {
				names = append(names, t.String())
			} else if owner == p {
				visit(t.Underlying())
				for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
					visitAll(method.Obj())
				}
			}
			for argument := range t.TypeArgs().Types() {
				visit(argument)
			}
		case *types.Struct:
			for field := range t.Fields() {
				visitAll(field)
			}
		case *types.Interface:
			for method := range t.Methods() {
				visitAll(method)
			}
		case *types.Signature:
			for _, variable := range slices.Concat(slices.Collect(t.Params().Variables()), slices.Collect(t.Results().Variables())) {
				visit(variable.Type())
			}
		case *types.Map:
			visit(t.Key())
			visit(t.Elem())
		case interface{ Elem() types.Type }:
			visit(t.Elem())
		}
	}
	for _, name := range p.Scope().Names() {
		visitAll(p.Scope().Lookup(name))
	}
	return names
}

func TestPublicAPIsNameNoInternalOrUnexportedType(t *testing.T) {
	for _, p := range public(t) {
		if names := unusable(p.Types); names != nil {
			t.Errorf("%s names %v", p.PkgPath, names)
		}
	}
	if names := unusable(load(t, "./examples/testdata/leaky")[0].Types); len(names) != 3 {
		t.Errorf("of three planted leaks, only %v are found", names)
	}
}

func TestPublicPackagesHaveADocAndACheckedExample(t *testing.T) {
	for _, p := range public(t) {
		documented, shown := false, false
		names, _ := filepath.Glob(filepath.Join(p.Dir, "*.go"))
		for _, name := range names {
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
			if err != nil {
				t.Fatal(err)
			}
			documented = documented || strings.HasPrefix(file.Doc.Text(), "Package "+p.Name+" ")
			shown = shown || slices.ContainsFunc(doc.Examples(file), func(e *doc.Example) bool { return e.Output != "" })
		}
		if !documented || !shown {
			t.Errorf("%s: has a package doc: %t; has an Example with Output: %t", p.PkgPath, documented, shown)
		}
	}
}
