//go:build full

package repro

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/swarmbench/swarmbench/"

// fusedInstruction matches a multiply-add in the compiler's listing, with its file and line.
var fusedInstruction = regexp.MustCompile(`\(` + regexp.QuoteMeta(module) + `(\S+\.go):(\d+)\)\tFN?M(?:ADD|SUB)[DS]\t`)

// On arm64 the compiler fuses x*y + z unless the product is written float64(x*y), and
// then a trial no longer replays on amd64. Digests find that only on the paths they run.
func TestNoMultiplyAddIsFusedByAccident(t *testing.T) {
	root := filepath.Join("..", "..")
	build := exec.CommandContext(t.Context(), "go", "build", "-trimpath", "-gcflags=-S",
		"./algorithms", "./algorithms/discretize", "./internal/repro", "./internal/tree")
	build.Dir = root
	build.Env = append(os.Environ(), "GOARCH=arm64")
	listing, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, listing)
	}
	matches := fusedInstruction.FindAllStringSubmatch(string(listing), -1)
	if len(matches) == 0 {
		t.Fatal("the listing does not even show the calls of math.FMA")
	}
	for _, match := range matches {
		file, line := match[1], match[2]
		if !strings.Contains(sourceLine(t, filepath.Join(root, file), line), "math.FMA") {
			t.Errorf("%s:%s: a product is fused with this sum; write it as float64(x*y)", file, line)
		}
	}
}

func sourceLine(t *testing.T, path, number string) string {
	t.Helper()
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	line, err := strconv.Atoi(number)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(source), "\n")[line-1]
}
