package fingerprint

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A program is the user's own source, as top-level declarations. They refer to each other by bare names, whatever
// their package or scope. That finds too many references, which is safe, and needs no type checking.
type program struct {
	built        time.Time
	packageNames map[string]string // by import path
	declarations []*declaration
	// surroundings count for every method: versions of modules, and hashes of files that are not Go.
	surroundings []string
}

type declaration struct {
	// names are those that it declares. A method has the name of its type.
	names      []string
	isVariable bool
	mentions   map[string]bool
	// text is its tokens, and the paths of the imports that it uses.
	text string
}

func (p *program) addPackage(listed listedPackage) error {
	goFiles := slices.Concat(listed.GoFiles, listed.CgoFiles)
	// The comments of cgo's files are code, so those files count whole as well.
	whole := slices.Concat(listed.CgoFiles, listed.CFiles, listed.CXXFiles, listed.HFiles, listed.SFiles,
		listed.EmbedFiles)
	for _, name := range goFiles {
		if err := p.addGoFile(filepath.Join(listed.Dir, name)); err != nil {
			return err
		}
	}
	for _, name := range whole {
		digest, err := hashFile(filepath.Join(listed.Dir, name))
		if err != nil {
			return err
		}
		p.surroundings = append(p.surroundings, name+" "+digest)
	}
	for _, name := range slices.Concat(goFiles, whole) {
		info, err := os.Stat(filepath.Join(listed.Dir, name))
		if err != nil || info.ModTime().After(p.built) {
			return fmt.Errorf("%s was saved after the build began: %w", name, errNoSource)
		}
	}
	return nil
}

func (p *program) addGoFile(path string) error {
	source, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, source, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	for _, node := range file.Decls {
		d := newDeclaration(node, source[node.Pos()-file.FileStart:node.End()-file.FileStart])
		for _, imported := range file.Imports {
			name := p.importName(imported)
			if d.mentions[name] || name == "." {
				d.text += imported.Path.Value
			}
		}
		if len(d.names) > 0 {
			p.declarations = append(p.declarations, d)
		}
	}
	return nil
}

func (p *program) importName(imported *ast.ImportSpec) string {
	if imported.Name != nil {
		return imported.Name.Name
	}
	path, _ := strconv.Unquote(imported.Path.Value)
	return p.packageNames[path]
}

func newDeclaration(node ast.Decl, source []byte) *declaration {
	d := &declaration{text: tokens(source), mentions: map[string]bool{}}
	for inner := range ast.Preorder(node) {
		if identifier, ok := inner.(*ast.Ident); ok && identifier.Name != "_" {
			d.mentions[identifier.Name] = true
		}
	}
	switch node := node.(type) {
	case *ast.FuncDecl:
		d.names = []string{ownerOf(node)}
	case *ast.GenDecl:
		d.isVariable = node.Tok == token.VAR
		for _, spec := range node.Specs {
			d.names = append(d.names, namesOf(spec)...)
		}
	}
	return d
}

// ownerOf returns the name of a function, or of a method's type.
func ownerOf(function *ast.FuncDecl) string {
	if function.Recv != nil {
		for node := range ast.Preorder(function.Recv.List[0].Type) {
			if identifier, ok := node.(*ast.Ident); ok {
				return identifier.Name
			}
		}
	}
	return function.Name.Name
}

func namesOf(spec ast.Spec) (names []string) {
	switch spec := spec.(type) {
	case *ast.TypeSpec:
		names = append(names, spec.Name.Name)
	case *ast.ValueSpec:
		for _, identifier := range spec.Names {
			names = append(names, identifier.Name)
		}
	}
	return names
}

// tokens returns source without its comments and spacing.
func tokens(source []byte) string {
	var reader scanner.Scanner
	reader.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	var text strings.Builder
	for {
		_, kind, literal := reader.Scan()
		if kind == token.EOF {
			return text.String()
		}
		text.WriteString(kind.String() + " " + literal + " ")
	}
}

// needs returns the declarations that can affect what the named type does.
func (p *program) needs(typeName string) []*declaration {
	byName := map[string][]*declaration{}
	for _, d := range p.declarations {
		for _, name := range d.names {
			byName[name] = append(byName[name], d)
		}
	}
	if byName[typeName] == nil { // it is generic, or declared inside a function
		return p.declarations
	}
	reached := map[*declaration]bool{}
	var needed []*declaration
	var reach func(name string)
	reach = func(name string) {
		for _, d := range byName[name] {
			if reached[d] {
				continue
			}
			reached[d] = true
			needed = append(needed, d)
			for mentioned := range d.mentions {
				reach(mentioned)
			}
		}
	}
	reach(typeName)
	// Other code that mentions one of the method's variables may set it, to anything from anywhere.
	var variables []string
	for _, d := range needed {
		if d.isVariable {
			variables = append(variables, d.names...)
		}
	}
	for _, d := range p.declarations {
		if !reached[d] && d.mentionsAny(variables) {
			return p.declarations
		}
	}
	return needed
}

func (d *declaration) mentionsAny(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return d.mentions[name] })
}

// sortedTexts lets a declaration move within the program.
func sortedTexts(declarations []*declaration) []string {
	var texts []string
	for _, d := range declarations {
		texts = append(texts, d.text)
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}
