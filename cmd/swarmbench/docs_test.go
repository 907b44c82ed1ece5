package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	fencedBlock  = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$")
	fileTitle    = regexp.MustCompile(` title="([\w.-]+)"$`)
	relativeLink = regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`)
)

// eachPage visits the README and the other pages of the manual.
func eachPage(t *testing.T, visit func(t *testing.T, path, text string)) {
	t.Helper()
	for _, pattern := range []string{"../../*.md", "../../docs/*.md", "../../reports/results/*.md"} {
		paths, err := filepath.Glob(pattern)
		if err != nil || len(paths) == 0 {
			t.Fatalf("no page matches %s: %v", pattern, err)
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			t.Run(strings.TrimPrefix(path, "../../"), func(t *testing.T) { visit(t, path, string(text)) })
		}
	}
}

// A block is a fenced block of code. Its kind is what follows the opening fence:
//
//   - "sh": commands, which run offline and in order, in a folder that is empty but for a link to examples/.
//   - "sh full": the same for commands that need more than Go. A page that has any runs only under the tag full.
//   - "text", directly after either: what those commands print, with "..." for whatever varies or is left out.
//   - `python title="mine.py"`, in any language: a file that the reader is to save.
type block struct {
	kind, code string
	// followsBlock means that no prose lies between it and the block before.
	followsBlock bool
}

func blocksOf(page string) []block {
	var blocks []block
	end := 0
	for _, at := range fencedBlock.FindAllStringSubmatchIndex(page, -1) {
		blocks = append(blocks, block{
			kind:         page[at[2]:at[3]],
			code:         page[at[4]:at[5]],
			followsBlock: strings.TrimSpace(page[end:at[0]]) == "",
		})
		end = at[1]
	}
	return blocks
}

func needsMoreThanGo(page string) bool { return strings.Contains(page, "\n```sh full\n") }

func TestCommandsInTheManual(t *testing.T) {
	eachPage(t, func(t *testing.T, _, page string) {
		if !needsMoreThanGo(page) {
			t.Parallel()
			followPage(t, page)
		}
	})
}

// followPage does what a page tells its reader to, and returns the folder in which it did.
func followPage(t *testing.T, page string) (dir string) {
	t.Helper()
	const endOfBlock = "END-OF-BLOCK"
	blocks := blocksOf(page)
	var script strings.Builder
	for _, b := range blocks {
		if title := fileTitle.FindStringSubmatch(b.kind); title != nil {
			fmt.Fprintf(&script, "cat > %s <<'END-OF-FILE'\n%sEND-OF-FILE\n", title[1], b.code)
		}
		if b.isShell() {
			script.WriteString(b.code)
		}
		fmt.Fprintln(&script, "echo", endOfBlock)
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", script.String())
	cmd.Dir = t.TempDir()
	examples, err := filepath.Abs("../../examples")
	if err == nil {
		err = os.Symlink(examples, filepath.Join(cmd.Dir, "examples"))
	}
	if err != nil {
		t.Fatal(err)
	}
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + cmd.Dir, "SWARMBENCH_OFFLINE=1",
		"PYTHONPATH=" + filepath.Join(examples, "python"), // in place of pip install
	}
	output, err := cmd.CombinedOutput()
	printed := strings.Split(string(output), endOfBlock+"\n")
	if err != nil {
		last := len(printed) - 1
		t.Fatalf("%v from\n%s\n%s", err, blocks[min(last, len(blocks)-1)].code, printed[last])
	}
	for i := 1; i < len(blocks); i++ {
		isOutput := blocks[i].kind == "text" && blocks[i].followsBlock && blocks[i-1].isShell()
		if isOutput && !shows(printed[i-1], blocks[i].code) {
			t.Errorf("%s\nprints\n%s\nbut the manual shows\n%s", blocks[i-1].code, printed[i-1], blocks[i].code)
		}
	}
	return cmd.Dir
}

func (b block) isShell() bool { return b.kind == "sh" || b.kind == "sh full" }

// shows reports whether an excerpt is part of what was printed. Blank lines and the width of spaces do not count.
func shows(printed, excerpt string) bool {
	pattern := "(?m)^"
	for line := range strings.Lines(squeeze(excerpt)) {
		if line == "...\n" {
			pattern += `(?:.*\n)*`
		} else {
			pattern += strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, ".*")
		}
	}
	return regexp.MustCompile(pattern).MatchString(squeeze(printed))
}

func squeeze(text string) string {
	var squeezed strings.Builder
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			fmt.Fprintln(&squeezed, strings.Join(words, " "))
		}
	}
	return squeezed.String()
}

func TestShows(t *testing.T) {
	const printed = "Ran 8 trials in 0.1 s.\n\nmethod   rank\nkmeans   1.5\npso      2\n"
	for excerpt, want := range map[string]bool{
		"method rank\nkmeans 1.5\n":            true,
		"Ran 8 trials in ... s.\n...\npso 2\n": true,
		"Ran 9 trials in ... s.\n":             false,
		"method rank\npso 2\n":                 false,
		"kmeans 1\n":                           false,
		"means 1.5\n":                          false,
	} {
		if shows(printed, excerpt) != want {
			t.Errorf("%q: want %v", excerpt, want)
		}
	}
}

func TestLinksInTheManual(t *testing.T) {
	eachPage(t, func(t *testing.T, path, text string) {
		for _, link := range relativeLink.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Error(err)
			}
		}
	})
}
