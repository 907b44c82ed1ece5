package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/wholefile"
)

// A storedManifest is study.json, less its checksum.
type storedManifest struct {
	Format int             `json:"swarmbench_format"`
	Study  *model.Manifest `json:"study"`
}

// ReadManifest returns the plan of the study in a folder, without records.
func ReadManifest(dir string) (*model.Manifest, error) {
	folder, path := locate(dir)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, notResults(dir, err)
	}
	format, err := formatOf(text)
	switch {
	case err == nil && format == 0:
		return nil, notResults(dir, fmt.Errorf("its %s is another program's", manifestFile))
	case format > Format:
		return nil, tooNew(path, format)
	}
	m, err := decodeManifest(text)
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w. Delete it and run the study again, which keeps the finished trials",
			path, err)
	}
	m.Folder = folder
	for _, in := range m.Instances {
		in.Folder = folder
	}
	return m, nil
}

// locate returns a folder of results and the file of its plan. A file in the
// history stands for the folder as it was under that plan.
func locate(name string) (dir, plan string) {
	parent := filepath.Dir(name)
	if filepath.Base(parent) == historyDir && filepath.Ext(name) == ".json" {
		return filepath.Dir(parent), name
	}
	return name, filepath.Join(name, manifestFile)
}

// StartDir returns the folder that stored paths start from, for a plan that was
// read from folder. A packed study has its files within its own folder.
func StartDir(folder, dir string) string {
	first, _, _ := strings.Cut(filepath.ToSlash(dir), "/")
	packed := filepath.Join(folder, dir)
	if folder != "" && first == SourcesDir && exists(packed) {
		return packed
	}
	return dir
}

func formatOf(object []byte) (int, error) {
	var head struct {
		Format int `json:"swarmbench_format"`
	}
	err := json.Unmarshal(object, &head)
	return head.Format, err
}

func notResults(dir string, cause error) error {
	return fmt.Errorf("%s is not a folder of results (%w); name one that swarmbench run has written", dir, cause)
}

func tooNew(path string, format int) error {
	return fmt.Errorf("%s has format %d, newer than the %d that this swarmbench reads; upgrade swarmbench",
		path, format, Format)
}

func decodeManifest(text []byte) (*model.Manifest, error) {
	var object bytes.Buffer
	if err := json.Compact(&object, text); err != nil {
		return nil, err
	}
	if !sealed(object.Bytes()) {
		return nil, errChecksum
	}
	var stored storedManifest
	if err := json.Unmarshal(object.Bytes(), &stored); err != nil {
		return nil, err
	}
	if err := link(stored.Study); err != nil {
		return nil, err
	}
	if stored.Format == 1 {
		return stored.Study, migrateManifest(stored.Study, object.Bytes())
	}
	return stored.Study, nil
}

func encodeManifest(m *model.Manifest) ([]byte, error) {
	object, err := marshalSealed(storedManifest{Format: Format, Study: m})
	if err != nil {
		return nil, err
	}
	var indented bytes.Buffer
	err = json.Indent(&indented, append(object, '\n'), "", " ")
	return indented.Bytes(), err
}

// Hashes become parts of lines, so nothing else may pass for one.
var hashSyntax = regexp.MustCompile(`^[0-9a-zA-Z]+$`)

// link points each cell at the method and the instance that it names.
func link(m *model.Manifest) error {
	if m == nil || slices.Contains(m.Methods, nil) || slices.Contains(m.Instances, nil) || slices.Contains(m.Groups, nil) {
		return errors.New("a part of the study is empty")
	}
	methods := map[string]*model.Method{}
	for _, method := range m.Methods {
		methods[method.Label] = method
	}
	instances := map[string]*model.Instance{}
	for _, in := range m.Instances {
		instances[in.Label] = in
	}
	for _, c := range m.Cells() {
		if c == nil || !hashSyntax.MatchString(c.ID) || c.Runs < 1 {
			return errors.New("a cell has no id or no runs")
		}
		c.Method, c.Instance = methods[c.Method.Label], instances[c.Instance.Label]
		if c.Method == nil || c.Instance == nil {
			return fmt.Errorf("cell %s names a method or an instance that is not listed", c.ID)
		}
	}
	return nil
}

// SetManifest makes m the folder's study. Trials that m does not ask for stay
// where they are, and the plan that describes them moves to the history. So does
// a plan of an older format. Retired is then its file, which [Open] can read.
func (f *Folder) SetManifest(m *model.Manifest) (retired string, err error) {
	text, err := encodeManifest(m)
	if err != nil {
		return "", err
	}
	path := filepath.Join(f.dir, manifestFile)
	previous, _ := os.ReadFile(path) // a new folder has none
	if bytes.Equal(previous, text) {
		return "", nil
	}
	if worthKeeping(previous, m) {
		retired = filepath.Join(f.dir, historyDir, fmt.Sprintf("%.8x.json", sha256.Sum256(previous)))
		if err := writeFile(retired, previous); err != nil {
			return "", err
		}
	}
	return retired, writeFile(path, text)
}

// worthKeeping reports whether a stored plan says anything that its successor does not.
func worthKeeping(previous []byte, successor *model.Manifest) bool {
	old, err := decodeManifest(previous)
	if err != nil {
		return false
	}
	format, _ := formatOf(previous) // it has just been decoded
	if format < Format || old.Task.Traced != successor.Task.Traced {
		return true
	}
	runs := map[string]int{}
	for _, c := range successor.DistinctCells() {
		runs[c.ID] = c.Runs
	}
	return slices.ContainsFunc(old.Cells(), func(c *model.Cell) bool { return c.Runs > runs[c.ID] })
}

// Plans returns the plan of a folder, if it has one, and then those in its
// history. Between them they describe all its trials.
func Plans(dir string) []*model.Manifest {
	names := []string{dir}
	history, _ := os.ReadDir(filepath.Join(dir, historyDir)) // most folders have none
	for _, file := range history {
		names = append(names, filepath.Join(dir, historyDir, file.Name()))
	}
	var plans []*model.Manifest
	for _, name := range names {
		m, err := ReadManifest(name)
		if err == nil {
			plans = append(plans, m)
		}
	}
	return plans
}

func writeFile(path string, text []byte) error {
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = wholefile.WriteBytes(path, text)
	}
	return writeError(err)
}

func writeError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot save the results: %w. What was saved before is safe; "+
		"free some space or fix the cause, and run the same command again", err)
}
