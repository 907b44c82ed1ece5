package external_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/algorithms/external"
)

func TestFingerprintFollowsContents(t *testing.T) {
	t.Parallel()
	files := []string{"script.py", "config", "imported.py", "package/main.go"}
	folder := func(edited string) string {
		dir := t.TempDir()
		check(os.Mkdir(filepath.Join(dir, "package"), 0o700))
		for _, name := range append([]string{"unrelated"}, files...) {
			check(os.WriteFile(filepath.Join(dir, name), []byte(strings.Replace(name, edited, "edited", 1)), 0o600))
		}
		return dir
	}
	openIn := func(dir string, args ...string) *external.Program {
		p, err := external.Open(t.Context(), "p", helper(args...), dir)
		check(err)
		t.Cleanup(func() { check(p.Close()) })
		return p
	}
	revision := func(edited, extra string) int {
		dir := folder(edited)
		p := openIn(dir, "say", "swarmbench 1", "source imported.py", "ready",
			filepath.Join(dir, "script.py"), "--config=config", "package", extra)
		if got := p.Files(); len(got) != len(files) {
			t.Errorf("its files are %v, want %v", got, files)
		}
		return p.Info().Revision
	}
	original := revision("nothing", "")
	if revision("unrelated", "") != original {
		t.Error("moving the program or editing another file changed the revision")
	}
	if revision("nothing", "--fast") == original {
		t.Error("another argument kept the revision")
	}
	for _, name := range files {
		if revision(name, "") == original {
			t.Errorf("editing %s kept the revision", name)
		}
	}

	dir := folder("nothing")
	p := openIn(dir, "text", "script.py")
	check(os.WriteFile(filepath.Join(dir, "script.py"), nil, 0o600))
	_, err := play(t.Context(), p, "crash", pairs(), algorithms.Options{})
	wantError(t, err, "it broke")
	_, err = play(t.Context(), p, "-", pairs(), algorithms.Options{})
	wantError(t, err, "script.py changed during the run")
}

func TestOurOwnOutputIsNotWatched(t *testing.T) {
	t.Chdir(t.TempDir())
	command := helper("text", ".", "results", "results/mine", "--plan=results/mine/study.json", "results/mine/sources/a")
	revision := func() int {
		p, err := external.Open(t.Context(), "p", command, "", external.Ignore("results/mine", "labels.csv"))
		check(err)
		check(p.Close())
		return p.Info().Revision
	}
	before := revision()
	check(os.MkdirAll("results/mine/sources", 0o700))
	for _, name := range []string{"results/mine/study.json", "results/mine/report.md", "labels.csv"} {
		check(os.WriteFile(name, nil, 0o600))
	}
	if revision() != before {
		t.Error("writing the results changed the fingerprint")
	}
	check(os.WriteFile("results/mine/sources/a", nil, 0o600))
	if revision() == before {
		t.Error("the sources of an unpacked study are not watched")
	}
}

// The null device stands in for an alias of the Microsoft Store, which is no regular file either.
func TestAnExecutableNeedNotBeReadable(t *testing.T) {
	digest, err := external.ExecutableDigest(os.DevNull)
	if err != nil || digest == "" {
		t.Errorf("got %q, %v", digest, err)
	}
}
