package store

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
)

// The names inside a result folder.
const (
	manifestFile = "study.json"
	lockFile     = ".swarmbench.lock"
	trialsDir    = "trials"
	picturesDir  = "pictures"
	historyDir   = "history"
)

var errChecksum = errors.New("its checksum does not match")

// A manifestFileBody is study.json, less its checksum.
type manifestFileBody struct {
	Format int             `json:"swarmbench_format"`
	Study  *model.Manifest `json:"study"`
}

func encodeManifest(m *model.Manifest) ([]byte, error) {
	object, err := marshalSealed(manifestFileBody{Format, m})
	if err != nil {
		return nil, err
	}
	var indented bytes.Buffer
	err = json.Indent(&indented, append(object, '\n'), "", " ")
	return indented.Bytes(), err
}

// ReadManifest returns the plan of the study in a folder, without records or
// pictures.
func ReadManifest(dir string) (*model.Manifest, error) {
	path := filepath.Join(dir, manifestFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, notResults(dir, err)
	}
	var head struct {
		Format int `json:"swarmbench_format"`
	}
	if json.Unmarshal(text, &head) == nil {
		if head.Format == 0 {
			return nil, notResults(dir, fmt.Errorf("its %s is another program's", manifestFile))
		}
		if err := checkFormat(path, head.Format); err != nil {
			return nil, err
		}
	}
	var body manifestFileBody
	if err = unmarshalSealed(text, &body); err == nil {
		err = link(body.Study)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w. Delete it and run the study again, which keeps the finished trials", path, err)
	}
	return body.Study, nil
}

func notResults(dir string, cause error) error {
	return fmt.Errorf("%s is not a folder of results (%w); name one that swarmbench run has written", dir, cause)
}

func checkFormat(path string, format int) error {
	if format > Format {
		return fmt.Errorf("%s has format %d, newer than the %d that this swarmbench reads; upgrade swarmbench", path, format, Format)
	}
	return nil
}

// unmarshalSealed reads a JSON object with a checksum, however it is indented.
func unmarshalSealed(text []byte, v any) error {
	var object bytes.Buffer
	if err := json.Compact(&object, text); err != nil {
		return err
	}
	if !sealed(object.Bytes()) {
		return errChecksum
	}
	return json.Unmarshal(object.Bytes(), v)
}

// Hashes become parts of paths and of lines, so nothing else may pass for one.
var hashSyntax = regexp.MustCompile(`^[0-9a-zA-Z]+$`)

// link points each cell at the method and the instance that it names.
func link(m *model.Manifest) error {
	if m == nil {
		return errors.New("it has no study")
	}
	methods, instances := map[string]*model.Method{}, map[string]*model.Instance{}
	for _, method := range m.Methods {
		if method == nil {
			return errors.New("a method is empty")
		}
		methods[method.Label] = method
	}
	for _, in := range m.Instances {
		if in == nil || !hashSyntax.MatchString(in.Hash) {
			return errors.New("an instance has no hash")
		}
		instances[in.Label] = in
	}
	for _, g := range m.Groups {
		if g == nil {
			return errors.New("a group is empty")
		}
		for _, c := range g.Cells {
			if c == nil || !hashSyntax.MatchString(c.ID) || c.Runs < 1 {
				return errors.New("a cell has no id or no runs")
			}
			if c.Method, c.Instance = methods[c.Method.Label], instances[c.Instance.Label]; c.Method == nil || c.Instance == nil {
				return fmt.Errorf("cell %s names a method or an instance that is not listed", c.ID)
			}
		}
	}
	return nil
}

// picturePath is shared by the instances that have the same points.
func picturePath(dir string, in *model.Instance) string {
	return filepath.Join(dir, picturesDir, fmt.Sprintf("%.16s.json", in.Hash))
}

// readPictures gives each instance its picture, if the folder has one.
func readPictures(dir string, instances []*model.Instance) error {
	read := map[string]*model.Picture{}
	for _, in := range instances {
		path := picturePath(dir, in)
		if in.Picture = read[path]; in.Picture != nil {
			continue
		}
		text, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		in.Picture = new(model.Picture)
		if err = unmarshalSealed(text, in.Picture); err == nil && slices.ContainsFunc(in.Picture.Rows, func(row []float64) bool { return len(row) != in.D }) {
			err = errors.New("it does not fit its data set")
		}
		if err != nil {
			return fmt.Errorf("%s is damaged: %w. Delete it; running the study again restores it", path, err)
		}
		read[path] = in.Picture
	}
	return nil
}

// writeFile puts a whole file in place or none of it, whenever the process dies.
func writeFile(path string, text []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, text) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	f, err := createNew(filepath.Join(filepath.Dir(path), "."+rand.Text()+".tmp"))
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	_, err = f.Write(text)
	if err = errors.Join(err, f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}

func createNew(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}
