package pack

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/wholefile"
)

// A plug-in's files may include data or anything else that lies in a folder which it names. So only code is packed,
// and settings that its command names.
var (
	codeExtensions = strings.Fields(".py .pyx .r .m .jl .go .mod .sum .c .cc .cpp .h .hpp .f .f90 .rs " +
		".java .scala .js .mjs .ts .rb .pl .lua .sh")
	settingsExtensions = strings.Fields(".toml .yaml .yml .json .ini .cfg .conf")
)

// sources are the user's files that go into the archive. All paths are absolute.
type sources struct {
	studyFile string
	files     map[string][]byte
	// roots are folders whose files keep their layout. The first becomes store.SourcesDir, and holds all that the study
	// names by relative paths.
	roots []string
}

func findSources(m *model.Manifest, dir string, contents *Contents) (*sources, error) {
	s := &sources{files: map[string][]byte{}}
	if name := studyFileOf(m); name != "" {
		s.studyFile = locate(dir, name)
		text, err := readSource(s.studyFile)
		if err != nil {
			return nil, err
		}
		s.files[s.studyFile] = text
		s.include(filepath.Dir(s.studyFile))
	}
	seen := map[string]bool{}
	for _, method := range m.Methods {
		if seen[method.Name] {
			continue
		}
		seen[method.Name] = true
		switch {
		case method.Program != nil:
			if err := s.addProgram(method, dir, contents); err != nil {
				return nil, err
			}
		case method.Fingerprint != "":
			contents.noticef("%s is written in Go, and its code is not packed; publish its module too.", method.Name)
		}
	}
	s.addRoots()
	return s, nil
}

// studyFileOf also reads plans of stored format 1, which name the file only in "swarmbench run FILE".
func studyFileOf(m *model.Manifest) string {
	if m.StudyFile == "" && len(m.Command) > 2 && strings.HasSuffix(m.Command[2], ".toml") {
		return m.Command[2]
	}
	return m.StudyFile
}

func (s *sources) addProgram(method *model.Method, dir string, contents *Contents) error {
	home := locate(dir, method.ProgramDir)
	s.include(home)
	var named []string
	for _, word := range method.Program {
		name := pathIn(word)
		path := absolute(home, name)
		if !isFile(path) {
			continue
		}
		named = append(named, path)
		if !filepath.IsAbs(name) {
			s.include(filepath.Dir(path))
		}
	}
	names := method.Sources
	if names == nil { // as in a plan of stored format 1
		names = named
		contents.noticef("The plan lists no sources of %s, so only files on its command line are packed.", method.Name)
	}
	for i, name := range names {
		path := absolute(home, name)
		text, err := readSource(path)
		if err != nil {
			return err
		}
		if !isPackable(path, text, slices.Contains(named, path)) {
			contents.noticef("%s is not packed, since it may be data and not code of %s.", name, method.Name)
			continue
		}
		if i < len(method.SourceDigests) && method.SourceDigests[i] != fmt.Sprintf("%x", sha256.Sum256(text)) {
			return fmt.Errorf("%s has changed since the trials of %s; restore it, or run the study again", path, method.Name)
		}
		s.files[path] = text
	}
	return nil
}

func readSource(path string) ([]byte, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w; pack from the folder in which the study was run", err)
	}
	return text, nil
}

func isPackable(path string, text []byte, isNamed bool) bool {
	extension := strings.ToLower(filepath.Ext(path))
	isCode := slices.Contains(codeExtensions, extension) || bytes.HasPrefix(text, []byte("#!"))
	return isCode || isNamed && slices.Contains(settingsExtensions, extension)
}

// include widens the first root until it holds a folder.
func (s *sources) include(folder string) {
	if s.roots == nil {
		s.roots = []string{folder}
	}
	for !holds(s.roots[0], folder) && filepath.Dir(s.roots[0]) != s.roots[0] {
		s.roots[0] = filepath.Dir(s.roots[0])
	}
}

// addRoots finds a place for the files that lie elsewhere, outer folders first.
func (s *sources) addRoots() {
	var folders []string
	for path := range s.files {
		folders = append(folders, filepath.Dir(path))
	}
	slices.Sort(folders)
	for _, folder := range folders {
		if s.place(folder) == "" {
			s.roots = append(s.roots, folder)
		}
	}
}

// place returns the path in the archive of a file or folder, or "" if it has none.
func (s *sources) place(path string) string {
	for i, root := range s.roots {
		if !holds(root, path) {
			continue
		}
		inside, _ := filepath.Rel(root, path)
		if i > 0 {
			inside = filepath.Join("elsewhere-"+strconv.Itoa(i), inside)
		}
		return filepath.ToSlash(filepath.Join(store.SourcesDir, inside))
	}
	return ""
}

// stage copies the files. Only the study file is rewritten, since a plug-in's fingerprint depends on every byte.
func (s *sources) stage(staging string, paths *rewriter, contents *Contents) error {
	for _, path := range slices.Sorted(maps.Keys(s.files)) {
		text := s.files[path]
		if path == s.studyFile {
			text = []byte(paths.from(filepath.Dir(path))(string(text)))
		} else if paths.mentionsThisMachine(string(text)) {
			contents.noticef("%s holds an absolute path of this machine; check that you want it published.", s.place(path))
		}
		target := filepath.Join(staging, s.place(path))
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		if err := wholefile.WriteBytes(target, text); err != nil {
			return err
		}
		if bytes.HasPrefix(text, []byte("#!")) {
			_ = os.Chmod(target, 0o755) //nolint:gosec // a script may be a command's first word
		}
	}
	return nil
}

// isOwn reports whether an instance is the user's data, and not a set of the catalogue.
func isOwn(in *model.Instance) bool {
	name, _ := param.Split(in.Spec)
	return !slices.ContainsFunc(datasets.Catalog(), func(e datasets.Entry) bool { return strings.EqualFold(e.Name, name) })
}

// pathIn returns what may be a path in a word of a command: all of it, or the value of --flag=value.
func pathIn(word string) string {
	_, value, found := strings.Cut(word, "=")
	if found && strings.HasPrefix(word, "-") {
		return value
	}
	return word
}

// locate makes a path of the plan absolute. In a study that was itself unpacked, it starts from the results.
func locate(results, path string) string { return absolute("", store.StartDir(results, path)) }

func absolute(dir, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	full, err := filepath.Abs(path)
	if err != nil { // the current folder is gone
		return path
	}
	return full
}

// holds reports whether a path is a folder or lies within it.
func holds(folder, path string) bool {
	inside, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(inside)
}
