package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func outputOf(t *testing.T, command string) string {
	t.Helper()
	return succeed(t, strings.Fields(command)...)
}

// findings returns all that an analysis says of pairs and ranks, within instances and across them.
func findings(t *testing.T, command string) string {
	t.Helper()
	var f struct{ Ranks, Friedman, Pairs, Instances json.RawMessage }
	if err := json.Unmarshal([]byte(outputOf(t, command+" --json")), &f); err != nil || f.Pairs == nil {
		t.Fatalf("%s: no pairs (%v)", command, err)
	}
	return fmt.Sprintf("%s", f)
}

func TestExportGivesTheFindingsOfItsFolder(t *testing.T) {
	const common = "runs = 6\ndata = [\"iris\", \"wine\", \"iris:class=none:k=4\"]\nbudget = 60\n"
	for name, c := range map[string]struct {
		study string
		flags []string
	}{
		"control": {
			common + `algorithms = ["kmeans", "pso", "khm", "kmeanspp:budget=own"]` + "\ncontrol = \"pso\"\n",
			[]string{"", "--measure sse", "--measure ari", "--measure passes", "--measure khm", "--alg kmeans,khm"},
		},
		"two objectives": {
			common + `algorithms = ["kmeans", "pso"]` + "\nobjective = [\"sse\", \"distance\"]\n",
			[]string{"", "--measure distance", "--group 2", "--group 2 --measure sse", "--measure purity"},
		},
		"shared splits": {
			"task = \"discretization\"\nruns = 6\ndata = [\"iris\", \"wine\"]\nalgorithms = [\"md\", \"entropy\"]\n",
			[]string{"", "--measure accuracy", "--measure leaves", "--measure gamma_loss"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			write := func(path, content string) {
				if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			write("study.toml", c.study)
			outputOf(t, "run study.toml --out folder")
			write("trials.csv", outputOf(t, "export folder"))
			for _, flags := range c.flags {
				got, want := findings(t, "compare trials.csv "+flags), findings(t, "compare folder "+flags)
				if got != want {
					t.Errorf("with %q the export gives\n%.900s\nand the folder\n%.900s", flags, got, want)
				}
			}
			if name != "shared splits" {
				return
			}
			write("trials.txt", outputOf(t, "export folder --format bench"))
			// The instances have longer names there.
			pValues := regexp.MustCompile(`"(p|test)": .*`)
			got := pValues.FindAllString(findings(t, "compare trials.txt --measure accuracy"), -1)
			want := pValues.FindAllString(findings(t, "compare folder --measure accuracy"), -1)
			if len(got) == 0 || !slices.Equal(got, want) {
				t.Error("the benchmark text has lost the pairing")
			}
		})
	}
}

func TestExportOfTheFirstReleaseIsRead(t *testing.T) {
	folder := filepath.Join("..", "..", "testdata", "format1-ruspini")
	if findings(t, "compare "+folder+".csv") != findings(t, "compare "+folder) {
		t.Error("the export and its folder differ")
	}
}
