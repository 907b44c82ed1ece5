//go:build unix

package main

import (
	"archive/zip"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// shellPlugin answers with the same two centres of two attributes, or crashes if it is given other data.
const shellPlugin = `printf 'swarmbench 2\nmetered\nsource %s\nready\n' "${1:-$0}"
while read -r verb first second rest; do
	case $verb in
	data) width=$second; read -r rows ;;
	trial) echo ready ;;
	run)
		[ "$width" = 2 ] || { echo "File \"$PWD/plug.sh\", line 7" >&2; exit 1; }
		printf 'centers 2 2 inf\n1 1 9 9\n'; read -r reply; echo done ;;
	esac
done
`

// A packing is a study with a plug-in and a private file, both named by absolute paths.
type packing struct {
	*testing.T
	home string
}

const privateValue = "7654.321"

func newPacking(t *testing.T) packing {
	t.Helper()
	t.Parallel()
	p := packing{T: t, home: filepath.Join(t.TempDir(), "alice smith")}
	p.write("private/patients.csv", "a,b\n0.5,1.5\n1.5,0.25\n2.5,1\n"+privateValue+",2.5\n")
	p.write("work/methods/plug.sh", shellPlugin)
	p.write("work/methods/tokens.json", "a secret")
	p.write("library/helper.sh", "# a helper\n")
	p.write("work/studies/mine.toml", strings.ReplaceAll(`
algorithms = ["plug", "kmeanspp"]
data = ["HOME/private/patients.csv:k=2", "iris"]
runs = 3
budget = 50
[programs]
plug = ["sh", "../methods/plug.sh", "HOME/library/helper.sh", "../methods"]
`, "HOME", p.home))
	p.run("work", "run", filepath.Join(p.home, "work/studies/mine.toml"))
	p.write("work/results/mine/notes.txt", "a secret")
	return p
}

func (p packing) check(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p packing) write(name, text string) {
	p.Helper()
	path := filepath.Join(p.home, name)
	p.check(os.MkdirAll(filepath.Dir(path), 0o700))
	p.check(os.WriteFile(path, []byte(text), 0o600))
}

func (p packing) try(dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(p.Context(), "swarmbench", args...)
	cmd.Dir = filepath.Join(p.home, dir)
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func (p packing) run(dir string, args ...string) string {
	p.Helper()
	output, err := p.try(dir, args...)
	if err != nil {
		p.Fatalf("%v: %v\n%s", args, err, output)
	}
	return output
}

func (p packing) want(text string, parts ...string) {
	p.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			p.Errorf("want %q in:\n%s", part, text)
		}
	}
}

// unpack extracts work/mine.zip into reader/mine, and returns the text of each file.
func (p packing) unpack() map[string]string {
	p.Helper()
	archive, err := zip.OpenReader(filepath.Join(p.home, "work/mine.zip"))
	p.check(err)
	defer archive.Close()
	files := map[string]string{}
	for _, file := range archive.File {
		text, err := fs.ReadFile(archive, file.Name)
		p.check(err)
		files[file.Name] = string(text)
		p.write(filepath.Join("reader/mine", file.Name), string(text))
	}
	return files
}

func TestPackLeaksNothing(t *testing.T) {
	p := newPacking(t)
	listing := p.run("work", "pack", "results/mine", "mine.zip")
	p.want(listing, "study.json", "report.md", "sources/studies/mine.toml", "sources/methods/plug.sh",
		"sources/elsewhere-1/helper.sh", "tokens.json is not packed", "--centers")
	for name, text := range p.unpack() {
		p.want(listing, name)
		for _, secret := range []string{"alice", "smith", t.Name(), privateValue, "a secret"} {
			if at := strings.Index(name+text, secret); at >= 0 {
				t.Errorf("%s holds %q: %.200s", name, secret, (name + text)[max(0, at-80):])
			}
		}
	}
	p.run("work", "pack", "results/mine", "mine.zip", "--centers")
	kept := false
	for _, text := range p.unpack() {
		kept = kept || strings.Contains(text, privateValue)
	}
	if !kept {
		t.Error("--centers packed no centre of the private data")
	}
}

func TestReaderOfAPackCanGoOn(t *testing.T) {
	p := newPacking(t)
	p.run("work", "pack", "results/mine", "mine.zip")
	p.unpack()
	for _, dir := range []string{"work", "private", "library"} {
		p.check(os.RemoveAll(filepath.Join(p.home, dir)))
	}
	p.run("reader", "report", "mine")
	p.want(p.run("reader", "export", "mine", "--format", "json"), "patients")
	p.write("reader/theirs.sh", shellPlugin)
	added := p.run("reader", "run", "mine", "--alg", "theirs,hartigan", "--program", "theirs=sh theirs.sh")
	p.want(added, "hartigan", "theirs", "kmeanspp", "plug")
	p.want(p.run("reader", "pack", "mine", "again.zip"), "plug.sh", "theirs.sh", "mine.toml")
}

func TestPackRefuses(t *testing.T) {
	p := newPacking(t)
	p.write("work/methods/plug.sh", shellPlugin+"# edited\n")
	for args, want := range map[string]string{
		"pack results/mine mine.zip":  "plug.sh has changed since the trials",
		"pack results/mine paper.tex": "must end in .zip",
		"pack methods mine.zip":       "not a folder of results",
	} {
		output, err := p.try("work", strings.Fields(args)...)
		if err == nil {
			t.Errorf("%s succeeded", args)
		}
		p.want(output, want)
	}
}

func TestTuningIsSubmittedAndPackedInPrivate(t *testing.T) {
	p := newPacking(t)
	p.write("work/tuned.toml", `
algorithms = ["pso"]
data = ["iris"]
runs = 2
budget = 100
tune = { trials = 100, data = ["`+p.home+`/private/patients.csv:k=4"] }
`)
	p.want(p.run("work", "submit", "tuned.toml", "--shards", "1", "--print"), "--array=1 ")
	p.run("work", "submit", "results/tuned", "--shards", "1", "--task", "1")
	p.want(p.run("work", "pack", "results/tuned", "mine.zip"), "tuning/trials/")
	for name, text := range p.unpack() {
		if strings.Contains(text, "alice") || strings.Contains(text, privateValue) {
			t.Errorf("%s holds a private path or value", name)
		}
	}
	p.run("reader", "report", "mine")
}
