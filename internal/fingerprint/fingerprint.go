// Package fingerprint tells whether the code of a user's Go method has changed, so that an edited method is never
// given the stored trials of its earlier self.
//
// Under "go run" and "go test" the source is at hand and is what was just compiled. The fingerprint then covers only
// the declarations that the method can reach, without comments or layout, so the rest of the program may be edited
// freely. Nothing ties a built executable to the source that lies around it, so its fingerprint covers the whole
// executable.
package fingerprint

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"io"
	"os"
	"reflect"
	"sync"
)

// The program is read only once, since it cannot change while it runs.
var (
	runningSource     = sync.OnceValues(loadProgram)
	runningExecutable = sync.OnceValues(hashExecutable)
)

// Of returns 12 hexadecimal digits that change whenever the code of the method does.
func Of(method any) (string, error) {
	source, err := runningSource()
	if err != nil {
		return runningExecutable()
	}
	kind := reflect.TypeOf(method)
	if kind.Kind() == reflect.Pointer {
		kind = kind.Elem()
	}
	declarations := source.declarations
	if holdsOnlyParameters(kind) {
		declarations = source.needs(kind.Name())
	}
	digest := sha256.New()
	fmt.Fprintf(digest, "%q", source.surroundings)
	for _, text := range sortedTexts(declarations) {
		fmt.Fprintf(digest, "%q", text)
	}
	return short(digest), nil
}

// holdsOnlyParameters reports whether a type's values differ only in what a method's key already tells. Any other
// field may have been filled in anywhere in the program.
func holdsOnlyParameters(kind reflect.Type) bool {
	if kind.Kind() != reflect.Struct {
		return false
	}
	for field := range kind.Fields() {
		isParameter := field.IsExported() && field.Tag.Get("param") != ""
		embedsParameters := field.Anonymous && holdsOnlyParameters(field.Type)
		if !isParameter && !embedsParameters {
			return false
		}
	}
	return true
}

func hashExecutable() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	return hashFile(path)
}

func hashFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	digest := sha256.New()
	_, err = io.Copy(digest, file)
	return short(digest), err
}

func short(digest hash.Hash) string { return fmt.Sprintf("%.6x", digest.Sum(nil)) }
