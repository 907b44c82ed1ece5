package fingerprint

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// The program prints the fingerprints of three methods. It has a copy of this package, so that it builds quickly.
var sample = map[string]string{
	"go.mod": "module example.com/sample\ngo 1.26\nrequire " + libraryModule + " v0.0.0\n" +
		"replace " + libraryModule + " => ./library\n",
	"library/go.mod": "module " + libraryModule + "\ngo 1.26\n",
	"main.go": `package main
import ("fmt"; "github.com/swarmbench/swarmbench")
var data = "iris"
func main() {
	rate = 0.25
	for _, method := range []any{Plain{}, &Filled{hidden: 7}, Shared{}} {
		print, _ := fingerprint.Of(method)
		fmt.Println(print)
	}
}`,
	"main_test.go": "package main\nimport \"testing\"\nfunc TestMain(*testing.M) { main() }",
	"methods.go": `package main
import ("example.com/sample/moves"; "math/rand")
type Plain struct{ Steps int "param:\"steps\"" }
func (*Plain) Run() int { return moves.Far() + weights[0] + rand.Int() } // a comment
var weights = []int{11}
type Filled struct{ hidden int }
type Shared struct{}
var rate float64
func (Shared) Run() float64 { return rate }`,
	"moves/moves.go": "package moves\nconst reach = 22\nfunc Far() int { return reach }",
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// writeSample writes the program to a new folder, with one piece of text replaced.
func writeSample(t *testing.T, from, to string) string {
	t.Helper()
	dir := t.TempDir()
	write := func(name, text string) {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o700))
		check(t, os.WriteFile(path, []byte(text), 0o600))
	}
	for name, text := range sample {
		write(name, strings.Replace(text, from, to, 1))
	}
	for _, name := range []string{"fingerprint.go", "build.go", "program.go"} {
		text, err := os.ReadFile(name)
		check(t, err)
		write("library/"+name, string(text))
	}
	return dir
}

func run(t *testing.T, dir string, command ...string) []string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "GOFLAGS=-trimpath -buildvcs=false")
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, output)
	}
	return strings.Fields(string(output))
}

// changes has an x for each method whose fingerprint differs.
func changes(before, after []string) (marks string) {
	for i := range 3 {
		if before[i] == after[i] {
			marks += "-"
		} else {
			marks += "x"
		}
	}
	return marks
}

func TestEditsUnderGoRun(t *testing.T) {
	t.Parallel()
	original := run(t, writeSample(t, "", ""), "go", "run", ".")
	for _, edit := range []struct{ from, to, want string }{
		{"", "", "---"},
		{"// a comment", "// another\n\n", "---"},
		{"iris", "glass", "-xx"},
		{"0.25", "0.5", "-xx"},
		{"{11}", "{12}", "xxx"},
		{"22", "23", "xxx"},
		{"math/rand", "math/rand/v2", "xxx"},
	} {
		edited := run(t, writeSample(t, edit.from, edit.to), "go", "run", ".")
		if got := changes(original, edited); got != edit.want {
			t.Errorf("from %q to %q: changed %s, want %s", edit.from, edit.to, got, edit.want)
		}
	}
	dir := writeSample(t, "", "")
	if tested := run(t, dir, "go", "test"); tested[0] != original[0] {
		t.Errorf("go test gives %s, and go run %s", tested[0], original[0])
	}
	later := time.Now().Add(time.Hour)
	check(t, os.Chtimes(filepath.Join(dir, "methods.go"), later, later))
	if got := changes(original, run(t, dir, "go", "run", ".")); got != "xxx" {
		t.Errorf("source that was saved after the build was trusted: %s", got)
	}
}

func TestBuiltExecutable(t *testing.T) {
	t.Parallel()
	build := func(dir string) string {
		executable := filepath.Join(t.TempDir(), "sample.exe")
		run(t, dir, "go", "build", "-o", executable)
		return executable
	}
	dir := writeSample(t, "", "")
	executable := build(dir)
	original := run(t, dir, executable)
	if got := changes(original, run(t, dir, build(writeSample(t, "22", "23")))); got != "xxx" {
		t.Errorf("an edited build, beside the old source, changed %s", got)
	}
	check(t, os.RemoveAll(dir))
	if got := changes(original, run(t, t.TempDir(), executable)); got != "---" {
		t.Errorf("removing the source changed %s", got)
	}
}
