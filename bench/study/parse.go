package study

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/swarmbench/swarmbench/internal/param"
)

// Parse reads the text of a study file. The file's path gives the study its
// default name, and is where errors point and relative paths start.
func Parse(file string, text []byte) (*Study, error) {
	root, err := parseTree(file, bytes.TrimPrefix(text, []byte("\ufeff")))
	if err != nil {
		return nil, err
	}
	d := decoder{file: file}
	s := d.study(root)
	if d.err != nil {
		return nil, d.err
	}
	return s, nil
}

// mostDigits is the number of significant digits that tells any two float64 apart.
const mostDigits = 17

// A decoder turns a tree into a study, and keeps the first error.
type decoder struct {
	file string
	err  error
}

// keys says what to do with each key that a table may have.
type keys map[string]func(*node)

func (d *decoder) check(n *node, err error) {
	if d.err == nil {
		d.err = Entry{File: d.file, Line: n.line}.Locate(err)
	}
}

func (d *decoder) fail(n *node, format string, args ...any) {
	d.check(n, fmt.Errorf(format, args...))
}

func canonical(key string) string { return strings.ReplaceAll(strings.ToLower(key), "-", "_") }

func (d *decoder) table(n *node, known keys) {
	seen := map[string]bool{}
	for _, c := range n.children {
		key := canonical(c.key)
		switch read, ok := known[key]; {
		case !ok:
			d.fail(c, "unknown key %q; %s", c.key, param.Remedy(key, slices.Sorted(maps.Keys(known))))
		case seen[key]:
			d.fail(c, "%s is given twice; keep one", key)
		default:
			seen[key] = true
			read(c)
		}
	}
}

func (d *decoder) study(root *node) *Study {
	s := &Study{
		Name: strings.TrimSuffix(filepath.Base(d.file), filepath.Ext(d.file)),
		File: d.file,
	}
	base := defaultGroup()
	var groups []*node
	known := d.groupKeys(root, &base)
	maps.Copy(known, keys{
		"task":        func(n *node) { s.Task = d.entry(n) },
		"name":        func(n *node) { s.Name = d.name(n) },
		"title":       func(n *node) { s.Title = d.text(n) },
		"description": func(n *node) { s.Description = strings.TrimSpace(d.text(n)) },
		"claims":      func(n *node) { s.Claims = strings.ToLower(d.text(n)) },
		"control":     func(n *node) { s.Control = d.entry(n) },
		"measure":     func(n *node) { s.Measure = d.entry(n) },
		"programs":    func(n *node) { s.Programs = d.programs(n) },
		"tune":        func(n *node) { s.Tune = d.tuning(n) },
		"rename":      func(n *node) { s.Print.Rename = d.names(n) },
		"order":       func(n *node) { s.Print.Order = d.texts(n) },
		"digits":      func(n *node) { s.Print.Digits = d.within(n, 1, mostDigits) },
		"columns":     func(n *node) { s.Print.Columns = d.within(n, 1, 2) },
		"monochrome":  func(n *node) { s.Print.Monochrome = d.flag(n) },
		"group":       func(n *node) { groups = list(n) },
	})
	d.table(root, known)
	for _, n := range groups {
		s.Groups = append(s.Groups, d.group(n, base))
	}
	if len(groups) == 0 {
		s.Groups = []Group{base}
	}
	return s
}

// names reads the table of names for print.
func (d *decoder) names(n *node) map[string]string {
	if !n.isTable() {
		d.fail(n, `%s must be a table, as in rename = { "pso-km" = "PSO-KM" }`, n.key)
	}
	names := map[string]string{}
	for _, c := range n.children {
		names[c.key] = d.text(c)
	}
	return names
}

func (d *decoder) name(n *node) string {
	name := d.text(n)
	if !filepath.IsLocal(name) || strings.ContainsAny(name, `/\`) || name == "." {
		d.fail(n, "the name %q cannot be a folder's; give a plain one, and put prose in title", name)
	}
	return name
}

// group reads a [[group]], which starts from the settings at the top of the file.
func (d *decoder) group(n *node, g Group) Group {
	if !n.isTable() {
		d.fail(n, "a group must be a table; start each with [[group]]")
	}
	known := d.groupKeys(n, &g)
	known["name"] = func(n *node) { g.Name = d.text(n) }
	d.table(n, known)
	return g
}

func (d *decoder) groupKeys(table *node, g *Group) keys {
	// A table that states either limit states the whole budget.
	timed := false
	for _, c := range table.children {
		key := canonical(c.key)
		if key == "budget" || key == "time" {
			g.Passes, g.Time, g.RunOnce = 0, 0, true
		}
		timed = timed || key == "time"
	}
	return keys{
		"algorithms": func(n *node) { g.Algorithms = d.entries(n) },
		"data":       func(n *node) { g.Data = d.entries(n) },
		"until_hit":  func(n *node) { g.UntilHit = d.flag(n) },
		"objective":  func(n *node) { g.Objectives = d.entries(n) },
		"measures":   func(n *node) { g.Measures = slices.Concat(g.Measures, d.entries(n)) },
		"silhouette": func(n *node) { g.setSilhouette(d.flag(n)) },
		"khm_p":      func(n *node) { g.Costs = []Entry{{Spec: harmonicCost(d.scalar(n)), File: d.file, Line: n.line}} },
		"seed":       func(n *node) { g.Seed = uint64(d.whole(n)) },
		"time":       func(n *node) { g.Time = d.duration(n) },
		"timeout":    func(n *node) { g.Timeout = d.duration(n) },
		"runs": func(n *node) {
			g.Runs = d.whole(n)
			d.check(n, g.checkNumbers())
		},
		"budget": func(n *node) {
			var err error
			g.Passes, err = ParseBudget(d.scalar(n))
			if err == nil && g.Passes == 0 && timed {
				err = ErrOwnRuleWithTime
			}
			d.check(n, err)
		},
	}
}

// list lets a single value stand for a list of one.
func list(n *node) []*node {
	if n.kind == unstable.Array {
		return n.children
	}
	return []*node{n}
}

func (d *decoder) entries(n *node) []Entry {
	var entries []Entry
	for _, item := range list(n) {
		entries = append(entries, d.entry(item))
	}
	if len(entries) == 0 {
		d.fail(n, "%s is empty; name at least one", n.key)
	}
	return entries
}

// entry reads "name:key=value" or {name = "name", key = values}.
func (d *decoder) entry(n *node) Entry {
	e := Entry{File: d.file, Line: n.line}
	if !n.isTable() {
		e.Spec = d.text(n)
		return e
	}
	for _, c := range n.children {
		if key := strings.ToLower(c.key); key == "name" {
			e.Spec = d.text(c)
		} else {
			e.Grid = append(e.Grid, Axis{Name: key, Values: d.values(c)})
		}
	}
	if e.Spec == "" {
		d.fail(n, `an entry of %s has no name; write it as {name = "...", option = value}`, n.key)
	}
	return e
}

// values reads a value, a list or a range {from, to, step}.
func (d *decoder) values(n *node) []string {
	if !n.isTable() {
		var values []string
		for _, item := range list(n) {
			values = append(values, d.scalar(item))
		}
		return values
	}
	var from, to, step string
	d.table(n, keys{
		"from": func(n *node) { from = d.scalar(n) },
		"to":   func(n *node) { to = d.scalar(n) },
		"step": func(n *node) { step = d.scalar(n) },
	})
	values, err := steps(from, to, step)
	if from == "" || to == "" {
		err = errors.New("a range needs both ends, as in {from = 0, to = 1, step = 0.25}")
	}
	d.check(n, err)
	return values
}

func (d *decoder) programs(n *node) []Program {
	const example = `sklearn = ["python3", "kmeans.py"]`
	if !n.isTable() {
		d.fail(n, "programs must be a table: [programs], then lines such as %s", example)
	}
	var programs []Program
	for _, c := range n.children {
		if c.kind != unstable.Array || len(c.children) == 0 {
			d.fail(c, "the program %s must be a list of words, as in %s; no shell is involved", c.key, example)
			continue
		}
		programs = append(programs, Program{Name: c.key, Args: d.values(c), Dir: filepath.Dir(d.file)})
	}
	return programs
}

func (d *decoder) scalar(n *node) string {
	switch n.kind {
	case unstable.String, unstable.Bool:
		return n.text
	case unstable.Integer, unstable.Float:
		return strings.ReplaceAll(n.text, "_", "")
	default:
		d.fail(n, "%s must be a single number or word here", n.key)
		return ""
	}
}

func (d *decoder) text(n *node) string {
	if n.kind != unstable.String {
		d.fail(n, "%s must be text in quotes", n.key)
	}
	return n.text
}

func (d *decoder) texts(n *node) []string {
	var texts []string
	for _, item := range list(n) {
		texts = append(texts, d.text(item))
	}
	return texts
}

func (d *decoder) within(n *node, least, most int) int {
	value := d.whole(n)
	if value < least || value > most {
		d.fail(n, "%s is %d; give a number from %d to %d", n.key, value, least, most)
	}
	return value
}

func (d *decoder) flag(n *node) bool {
	if n.kind != unstable.Bool {
		d.fail(n, "%s must be true or false", n.key)
	}
	return n.text == "true"
}

func (d *decoder) whole(n *node) int {
	value, err := strconv.Atoi(d.scalar(n))
	if err != nil || value < 0 {
		d.fail(n, "%s must be a whole number, not negative", n.key)
	}
	return value
}

func (d *decoder) duration(n *node) time.Duration {
	value, err := ParseTime(d.scalar(n))
	d.check(n, err)
	return value
}
