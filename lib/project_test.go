package lib_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/neonforth/neonforth/"

// sourceFiles returns the product's Go files for every system, by their path in the project.
func sourceFiles(t *testing.T) map[string]*ast.File {
	files := map[string]*ast.File{}
	err := fs.WalkDir(os.DirFS(".."), ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			files[name], err = parser.ParseFile(token.NewFileSet(), "../"+name, nil, parser.SkipObjectResolution)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("%d files were read: %v", len(files), err)
	}
	return files
}

// placeOf returns the place of a package of vm/internal in the architecture page's table of packages.
func placeOf(t *testing.T, pkg string) (place int, isInternal bool) {
	name, isInternal := strings.CutPrefix(pkg, "vm/internal/")
	if !isInternal {
		return 0, false
	}
	name, _, _ = strings.Cut(name, "/")
	page, err := os.ReadFile("../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, parts, _ := strings.Cut(string(page), "## The packages of vm")
	if place = strings.Index(parts, "\n| `"+name+"` |"); place < 0 {
		t.Fatalf("docs/architecture.md does not list the package %s", name)
	}
	return place, true
}

func TestImportsPointOneWay(t *testing.T) {
	mayImport := map[string][]string{
		"cmd":                      {"cmd", "lib", "words", "vm"},
		"lib":                      {"lib", "words", "classes", "vm"},
		"words":                    {"words", "vm"},
		"words/internal/quickdraw": {},
		"classes":                  {"vm"},
		"vm":                       {"vm"},
	}
	onlyIn := map[string]string{
		"unsafe":                 "vm/internal/core",
		"github.com/fogleman/gg": "words/internal/quickdraw",
	}
	for name, file := range sourceFiles(t) {
		top, _, _ := strings.Cut(name, "/")
		allowed, known := mayImport[path.Dir(name)]
		if !known {
			allowed, known = mayImport[top]
		}
		if !known {
			t.Errorf("%s is outside the layout", name)
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			ours, isOurs := strings.CutPrefix(imported, module)
			layer, _, _ := strings.Cut(ours, "/")
			if home := onlyIn[imported]; isOurs && !slices.Contains(allowed, layer) || home != "" && home != path.Dir(name) {
				t.Errorf("%s imports %s", name, imported)
			}
			if from, internal := placeOf(t, path.Dir(name)); internal && isOurs {
				if to, ok := placeOf(t, ours); !ok || to > from {
					t.Errorf("%s imports %s, which is not a package before it", name, ours)
				}
			}
		}
	}
}

// The list makes each change to the API a deliberate one. A name that a manual page shows may not change or go.
func TestExportedNames(t *testing.T) {
	var exported []string
	for name, file := range sourceFiles(t) {
		if file.Name.Name != "main" && !strings.Contains(name, "/internal/") {
			for _, declaration := range file.Decls {
				for _, line := range exportsOf(declaration) {
					exported = append(exported, file.Name.Name+"."+line)
				}
			}
		}
	}
	text, err := os.ReadFile("testdata/api.list")
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.Split(tidy(strings.ReplaceAll(string(text), "\r", "")), "\n")
	for _, line := range promised {
		if !slices.Contains(exported, line) {
			t.Errorf("promised, but gone or changed: %s", line)
		}
	}
	for _, line := range slices.Sorted(slices.Values(exported)) {
		if !slices.Contains(promised, line) {
			t.Errorf("exported, but not in testdata/api.list: %s", line)
		}
	}
}

func exportsOf(declaration ast.Decl) (lines []string) {
	add := func(owner string, names []*ast.Ident, what string) {
		for _, name := range names {
			if name.IsExported() && (owner == "" || ast.IsExported(owner)) {
				lines = append(lines, strings.TrimPrefix(fmt.Sprintf("%s.%s %s", owner, name, what), "."))
			}
		}
	}
	if f, ok := declaration.(*ast.FuncDecl); ok {
		owner := ""
		if f.Recv != nil {
			owner = strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*")
		}
		add(owner, []*ast.Ident{f.Name}, types.ExprString(f.Type))
		return lines
	}
	group := declaration.(*ast.GenDecl)
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			add("", spec.Names, group.Tok.String())
		case *ast.TypeSpec:
			kind, members := types.ExprString(spec.Type), new(ast.FieldList)
			switch body := spec.Type.(type) {
			case *ast.StructType:
				kind, members = "struct", body.Fields
			case *ast.InterfaceType:
				kind, members = "interface", body.Methods
			}
			add("", []*ast.Ident{spec.Name}, "type "+kind)
			for _, member := range members.List {
				add(spec.Name.Name, member.Names, types.ExprString(member.Type))
			}
		}
	}
	return lines
}
