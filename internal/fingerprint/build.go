package fingerprint

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"time"
)

const libraryModule = "github.com/swarmbench/swarmbench"

// These are taken before the program can change its folder, and as soon after the build as can be.
var (
	startDir, _ = os.Getwd()
	startTime   = time.Now()
)

// The go command runs what it has just built from a work folder, and what it built before from its cache.
var (
	inWorkFolder = regexp.MustCompile(`^(.*[/\\]go-build\d+)[/\\]b\d+[/\\]`)
	inBuildCache = regexp.MustCompile(`[/\\][0-9a-f]{64}-d[/\\]`)
)

var errNoSource = errors.New("the source of this executable is not known")

// A listedPackage is what "go list" says of a package.
type listedPackage struct {
	ImportPath, Name, Dir string
	Standard              bool
	Module                *listedModule

	GoFiles, CgoFiles                            []string
	CFiles, CXXFiles, HFiles, SFiles, EmbedFiles []string
}

type listedModule struct {
	Path, Version string
	Replace       *listedModule
}

// release returns the module's path and version, or "" for one in a folder of the user's.
func (m *listedModule) release() string {
	switch {
	case m.Replace != nil:
		return m.Replace.release()
	case m.Version == "":
		return ""
	}
	return m.Path + "@" + m.Version
}

// loadProgram reads the source of the running program, and fails unless that is sure to be what was compiled.
func loadProgram() (*program, error) {
	built, err := buildStart()
	if err != nil {
		return nil, err
	}
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Main.Sum != "" { // a sum means "go run package@version"
		return nil, errNoSource
	}
	packages, err := listPackages(info)
	if err != nil {
		return nil, err
	}
	source := &program{built: built, packageNames: map[string]string{}}
	source.surroundings = []string{buildSetting(info, "-ldflags")}
	for _, p := range packages {
		source.packageNames[p.ImportPath] = p.Name
	}
	for _, p := range packages {
		switch {
		case p.Standard, strings.HasSuffix(p.ImportPath, ".test"):
		case p.Module == nil:
			return nil, errNoSource
		case p.Module.Path == libraryModule && info.Main.Path != libraryModule:
			// As for the built-in methods, a change that alters results comes with a new revision.
		case p.Module.release() != "":
			source.surroundings = append(source.surroundings, p.Module.release())
		default:
			if err := source.addPackage(p); err != nil {
				return nil, err
			}
		}
	}
	slices.Sort(source.surroundings)
	source.surroundings = slices.Compact(source.surroundings)
	return source, nil
}

// buildStart returns when the go command began to compile this program, if that command is what runs it.
func buildStart() (time.Time, error) {
	executable, err := os.Executable()
	if err != nil {
		return time.Time{}, err
	}
	if inBuildCache.MatchString(executable) {
		return startTime, nil
	}
	match := inWorkFolder.FindStringSubmatch(executable)
	if match == nil {
		return time.Time{}, errNoSource
	}
	earliest := startTime
	steps, _ := filepath.Glob(filepath.Join(match[1], "*", "*"))
	for _, step := range steps {
		info, err := os.Stat(step)
		if err == nil && info.ModTime().Before(earliest) {
			earliest = info.ModTime()
		}
	}
	return earliest, nil
}

func listPackages(info *debug.BuildInfo) ([]listedPackage, error) {
	const fields = "ImportPath,Name,Dir,Standard,Module,GoFiles,CgoFiles,CFiles,CXXFiles,HFiles,SFiles,EmbedFiles"
	main, isTest := strings.CutSuffix(info.Path, ".test")
	list := exec.CommandContext(context.Background(), "go", "list", "-deps", "-json="+fields, //nolint:gosec // our own
		fmt.Sprint("-test=", isTest), "-tags="+buildSetting(info, "-tags"), main)
	list.Dir = startDir
	list.Env = append(list.Environ(), "GOPROXY=off")
	output, err := list.Output()
	if err != nil {
		return nil, err
	}
	var packages []listedPackage
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p listedPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		packages = append(packages, p)
	}
	return packages, nil
}

func buildSetting(info *debug.BuildInfo, key string) string {
	for _, setting := range info.Settings {
		if setting.Key == key {
			return setting.Value
		}
	}
	return ""
}
