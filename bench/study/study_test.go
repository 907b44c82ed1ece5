package study_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/swarmbench/swarmbench/bench/study"

	"github.com/swarmbench/swarmbench/bench/model"
)

func ExampleParse() {
	s, err := study.Parse("tuning.toml", []byte(`
algorithms = [{name = "pso-km", swarm = [10, 20], c2 = {from = 0.1, to = 0.3, step = 0.1}}]
data = ["glass"]
budget = "own"
`))
	if err != nil {
		fmt.Println(err)
		return
	}
	specs, varied, _ := s.Groups[0].Algorithms[0].Expand()
	fmt.Println(s.Name, "varies", varied, "under", s.Groups[0].Budget())
	fmt.Println(strings.Join(specs, "\n"))
	// Output:
	// tuning varies [swarm c2] under own rule
	// pso-km:swarm=10:c2=0.1
	// pso-km:swarm=10:c2=0.2
	// pso-km:swarm=10:c2=0.3
	// pso-km:swarm=20:c2=0.1
	// pso-km:swarm=20:c2=0.2
	// pso-km:swarm=20:c2=0.3
}

func TestGroupsInheritFromTheTop(t *testing.T) {
	s, err := study.Parse(filepath.Join("lab", "x.toml"), []byte("\ufeff"+strings.ReplaceAll(`
Runs = 1_000
seed = 0
algorithms = "kmeans"
data = ["iris"]

[programs]
mine = ["python3", "a b.py", 3]

[[group]]
time = "2 S"
until-hit = true

[[group]]
name = "own"
budget = "OWN"
khm_p = 2
[[group.algorithms]]
name = "pso"
swarm.from = 2
swarm.to = 3
`, "\n", "\r\n")))
	if err != nil {
		t.Fatal(err)
	}
	timed, own := s.Groups[0], s.Groups[1]
	if want := (model.Settings{Time: 2 * time.Second, UntilHit: true}); timed.Settings != want || timed.Runs != 1000 ||
		timed.Algorithms[0].Spec != "kmeans" {
		t.Errorf("first group: %+v", timed)
	}
	specs, _, _ := own.Algorithms[0].Expand()
	if !own.SettingsOr(9).OwnRule() || own.Costs[0].Spec != "khm:p=2" || own.Data[0].Line != 5 ||
		!slices.Equal(specs, []string{"pso:swarm=2", "pso:swarm=3"}) {
		t.Errorf("second group: %+v", own)
	}
	if want := []study.Program{{Name: "mine", Args: []string{"python3", "a b.py", "3"},
		Dir: "lab"}}; !reflect.DeepEqual(s.Programs, want) {
		t.Errorf("programs: %+v", s.Programs)
	}
}

func TestErrorsGiveTheLineAndTheRemedy(t *testing.T) {
	for text, want := range map[string]string{
		"runs = 3\n\nbudgte = 5":             `s.toml:3: unknown key "budgte"; did you mean budget?`,
		"[[group]]\n[[group]]\ntitle = 'x'":  `s.toml:3: unknown key "title"`,
		"runs = 3\nRUNS = 4":                 "s.toml:2: runs is given twice",
		"\nruns = 0":                         "s.toml:2: runs is 0; give a number from 1",
		"runs = 2.5":                         "s.toml:1: runs must be a whole number",
		"seed = -1":                          "s.toml:1: seed must be a whole number",
		"budget = 0":                         `s.toml:1: "0" is not a budget`,
		"budget = 'own'\ntime = '2s'":        "s.toml:1: a time restarts a method",
		"time = 2":                           `s.toml:1: "2" is not a length of time`,
		"digits = 0":                         "s.toml:1: digits is 0; give a number from 1 to 17",
		"rename = 'a=b'":                     "s.toml:1: rename must be a table",
		"until_hit = 'yes'":                  "s.toml:1: until_hit must be true or false",
		"name = '../up'":                     "s.toml:1: the name \"../up\" cannot be a folder's",
		"data = [\n'iris',\n 3]":             "s.toml:3: data must be text",
		"data = []":                          "s.toml:1: data is empty",
		"data = [\n\n{k = 3}]":               "s.toml:3: an entry of data has no name",
		"data = [{name='a', k={from=1}}]":    "s.toml:1: a range needs both ends",
		"data = [{name='a', k={form=1}}]":    `unknown key "form"; did you mean from?`,
		"data = {name='a', k={from=3,to=1}}": "is empty; go upwards",
		"[programs]\nx = 'python3 x.py'":     "s.toml:2: the program x must be a list of words",
		"group = 3":                          "s.toml:1: a group must be a table",
		"runs = 3\ndata = [iris]":            "s.toml:2: this is not valid TOML",
		"runs = 3\nruns = 4":                 "s.toml:2: this is not valid TOML",
	} {
		if _, err := study.Parse("s.toml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", text, err, want)
		}
	}
}

func TestRangesInSpecs(t *testing.T) {
	for spec, want := range map[string]string{
		"iris:k=2..4":              "iris:k=2 iris:k=3 iris:k=4",
		"a:x=-0.5..0.6/0.5:y=1":    "a:x=-0.5:y=1 a:x=0:y=1 a:x=0.5:y=1",
		"../a.csv:labels=../b.txt": "../a.csv:labels=../b.txt",
		"a:x=1..2/0":               "error",
		"a:x=1..2/b":               "error",
		"a:x=0..1e300":             "error",
		"a:x=1..1000:y=1..1000":    "error",
		"a:x=1:X=2":                "error",
		"":                         "error",
	} {
		specs, _, err := study.Entry{Spec: spec}.Expand()
		if err != nil {
			specs = []string{"error"}
		}
		if got := strings.Join(specs, " "); got != want {
			t.Errorf("%q expands to %q (%v), want %q", spec, got, err, want)
		}
	}
}

func TestATimeReplacesThePassesUnlessBothAreGiven(t *testing.T) {
	s := study.New("s", []string{"kmeans"}, []string{"iris"})
	second, passes := time.Second, 7
	for want, o := range map[string]study.Overrides{
		"2000 passes":    {},
		"1s":             {Time: &second},
		"7 passes or 1s": {Time: &second, Passes: &passes},
		"own rule":       {Passes: new(0)},
	} {
		if got := s.With(o).Groups[0].SettingsOr(2000).Budget(); got != want {
			t.Errorf("budget %q, want %q", got, want)
		}
	}
}

func TestLoad(t *testing.T) {
	for _, name := range study.Builtins() {
		s, err := study.Load(strings.ToUpper(name))
		if err != nil || s.Name != name || s.Title == "" || !s.Groups[0].Data[0].Optional {
			t.Errorf("built-in %s: %+v, %v", name, s, err)
		}
	}
	if _, err := study.Load("defualt"); err == nil || !strings.Contains(err.Error(), "did you mean default?") {
		t.Errorf("a slip: %v", err)
	}
	big := filepath.Join(t.TempDir(), "points.csv")
	if err := os.WriteFile(big, make([]byte, 2<<20), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := study.Load(big); err == nil || !strings.Contains(err.Error(), "--data") {
		t.Errorf("a data file: %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range study.Builtins() {
		text, _ := study.Source(name)
		f.Add(text)
	}
	f.Add([]byte("[[group]]\n[group.data]\nname='a'\nk.from=1\nk.to=2\n[programs]\na=['b']"))
	f.Fuzz(func(t *testing.T, text []byte) {
		s, err := study.Parse("s.toml", text)
		if err == nil && len(s.Groups) == 0 || err != nil && !strings.HasPrefix(err.Error(), "s.toml:") {
			t.Errorf("study %+v, error %v", s, err)
		}
	})
}

func TestABuiltInTitleGoesWithWhatItDescribes(t *testing.T) {
	builtin, err := study.Load("hard")
	if err != nil {
		t.Fatal(err)
	}
	other := study.Overrides{Algorithms: []string{"kmeans"}}
	if s := builtin.With(other); s.Title != "" || s.Description != "" {
		t.Errorf("k-means alone is reported as %q: %s", s.Title, s.Description)
	}
	if s := builtin.With(study.Overrides{Runs: new(3)}); s.Title != builtin.Title || s.Description != builtin.Description {
		t.Error("fewer runs changed the head of the report")
	}
	if s := (&study.Study{Title: "Mine"}).With(other); s.Title != "Mine" {
		t.Error("the user's own title is lost")
	}
}
