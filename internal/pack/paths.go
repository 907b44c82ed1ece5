package pack

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/internal/param"
)

// anyFolder matches the folders of an absolute path, after what stands before it. A URL does not match.
var anyFolder = regexp.MustCompile(`(^|[\s"'=(\[,])(?:/|[A-Za-z]:[\\/]+)(?:[^\s"',:=\\/]+[\\/]+)+`)

// A rewriter takes the paths of this machine out of text. A packed file gets its place in the archive, and any
// other keeps only its name.
type rewriter struct {
	sources *sources
	results string
	// others has a name for each file that the plan gives by an absolute path, and that is not packed.
	others map[string]string
	// folders are known ones, which anyFolder would miss if they held spaces.
	folders []string
}

func newRewriter(m *model.Manifest, s *sources, results string) *rewriter {
	r := &rewriter{sources: s, results: results, others: map[string]string{}}
	home, _ := os.UserHomeDir()
	r.folders = append([]string{home, absolute("", "."), absolute("", results)}, s.roots...)
	r.addPlan(m)
	return r
}

// addPlan notes the files that a plan names.
func (r *rewriter) addPlan(m *model.Manifest) {
	for _, in := range m.Instances {
		r.addSpec(in.Spec)
	}
	for _, method := range m.Methods {
		r.addSpec(method.Label)
		for _, word := range slices.Concat(method.Program, method.Sources) {
			r.addOther(pathIn(word))
		}
	}
	r.folders = slices.DeleteFunc(r.folders, func(folder string) bool {
		return folder == "" || filepath.Dir(folder) == folder
	})
}

func (r *rewriter) addSpec(spec string) {
	name, options := param.Split(spec)
	r.addOther(name)
	for _, o := range options {
		r.addOther(o.Value)
	}
}

// addOther keeps the names of different files apart.
func (r *rewriter) addOther(path string) {
	_, isPacked := r.sources.files[path]
	if !filepath.IsAbs(path) || filepath.Dir(path) == path || isPacked || r.others[path] != "" {
		return
	}
	taken := slices.Collect(maps.Values(r.others))
	name := filepath.Base(path)
	for n := 2; slices.Contains(taken, name); n++ {
		name = strconv.Itoa(n) + "/" + filepath.Base(path)
	}
	r.others[path] = name
	r.folders = append(r.folders, filepath.Dir(path))
}

// from returns the function that rewrites text whose relative paths start from a folder.
func (r *rewriter) from(folder string) func(text string) string {
	start := cmp.Or(r.sources.place(folder), store.SourcesDir)
	replacements := maps.Clone(r.others)
	for _, known := range r.folders {
		replacements[known+string(filepath.Separator)] = ""
		replacements[known] = cmp.Or(replacements[known], ".")
	}
	for path := range r.sources.files {
		relative, _ := filepath.Rel(start, r.sources.place(path))
		replacements[path] = filepath.ToSlash(relative)
	}
	longestFirst := slices.SortedFunc(maps.Keys(replacements), func(a, b string) int { return len(b) - len(a) })
	for i, path := range longestFirst {
		longestFirst[i] = regexp.QuoteMeta(path)
	}
	// A known path counts only from the start of a word: /data is not in https://example.org/data.
	known := regexp.MustCompile(`(^|[\s"'=(\[,])(` + strings.Join(append(longestFirst, `\x00`), "|") + `)`)
	return func(text string) string {
		if !strings.ContainsAny(text, `/\`) {
			return text
		}
		text = known.ReplaceAllStringFunc(text, func(match string) string {
			parts := known.FindStringSubmatch(match)
			return parts[1] + replacements[parts[2]]
		})
		return anyFolder.ReplaceAllString(text, "$1")
	}
}

func (r *rewriter) mentionsThisMachine(text string) bool {
	_, afterInterpreter, _ := strings.Cut(text, "\n")
	if strings.HasPrefix(text, "#!/usr/bin/") || strings.HasPrefix(text, "#!/bin/") {
		text = afterInterpreter
	}
	return slices.ContainsFunc(r.folders, func(folder string) bool {
		return strings.Contains(text, folder+string(filepath.Separator))
	})
}

// rewriteResults points the plan at the packed sources, and then goes through all its text and the records'.
func (r *rewriter) rewriteResults(res *model.Results) {
	res.StudyFile = r.sources.place(r.sources.studyFile)
	for _, method := range res.Methods {
		if method.Program != nil {
			r.rewriteProgram(method)
		}
	}
	for _, in := range res.Instances {
		if in.Dir != "" {
			in.Dir = r.sources.place(locate(r.results, in.Dir))
		}
	}
	rewriteStrings(reflect.ValueOf(res), r.from(absolute("", ".")))
}

func (r *rewriter) rewriteProgram(method *model.Method) {
	home := locate(r.results, method.ProgramDir)
	method.ProgramDir = r.sources.place(home)
	rewrite := r.from(home)
	method.Program = slices.Clone(method.Program)
	for i, word := range method.Program {
		method.Program[i] = rewrite(word)
		isBareName := filepath.Base(method.Program[i]) == method.Program[i]
		if i == 0 && isBareName && r.sources.files[word] != nil {
			method.Program[i] = "./" + method.Program[i] // or it would be looked for on PATH
		}
	}
	var names, digests []string
	for i, name := range method.Sources {
		path := absolute(home, name)
		if r.sources.files[path] == nil {
			continue
		}
		names = append(names, rewrite(path))
		if i < len(method.SourceDigests) {
			digests = append(digests, method.SourceDigests[i])
		}
	}
	method.Sources, method.SourceDigests = names, digests
}

// rewriteStrings reaches every exported string, so that a field which is added to the model cannot be forgotten.
func rewriteStrings(v reflect.Value, rewrite func(string) string) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(rewrite(v.String()))
	case reflect.Pointer:
		rewriteStrings(v.Elem(), rewrite)
	case reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanSet() {
				rewriteStrings(field, rewrite)
			}
		}
	case reflect.Slice:
		for i := range v.Len() {
			rewriteStrings(v.Index(i), rewrite)
		}
	case reflect.Map:
		for _, key := range v.MapKeys() {
			value := rewrittenCopy(v.MapIndex(key), rewrite)
			v.SetMapIndex(key, reflect.Value{})
			v.SetMapIndex(rewrittenCopy(key, rewrite), value)
		}
	default:
	}
}

func rewrittenCopy(v reflect.Value, rewrite func(string) string) reflect.Value {
	clone := reflect.New(v.Type()).Elem()
	clone.Set(v)
	rewriteStrings(clone, rewrite)
	return clone
}
