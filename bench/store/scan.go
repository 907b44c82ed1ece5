package store

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
)

const (
	// maxLine bounds a record, and with it the memory that a damaged file can take.
	maxLine    = 1 << 30
	bufferSize = 256 << 10
)

// A header is the first line of a file of trials.
type header struct {
	Format int `json:"swarmbench_format"`
	model.Layout
	Session *model.Session `json:"session"`
}

// A line is a stored trial whose checksum is right. It is valid only during the
// call that it is passed to, but its header stays.
type line struct {
	cell   []byte
	run    int
	header *header

	path    string
	number  int
	decoder lineDecoder
}

func (l *line) place() string { return fmt.Sprintf("%s:%d", l.path, l.number) }

// trial decodes the rest of the line.
func (l *line) trial() (model.Trial, error) {
	t := model.Trial{Record: model.Record{Run: l.run, Session: l.header.Session, Recentred: l.header.Recentred}}
	if err := l.decoder.finish(&t); err != nil {
		return t, err
	}
	if t.OK() && (len(t.Scores) != len(l.header.Scores) || len(t.Traces) < len(l.header.Traces)) {
		return t, errMalformed
	}
	return t, nil
}

// lineFiles lists the files of trials or of scores in a folder, oldest first.
func lineFiles(dir string) ([]string, error) {
	files, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var paths []string
	for _, file := range files {
		// Hidden files are the litter of other programs, such as macOS's ._ files.
		if strings.HasSuffix(file.Name(), ".jsonl") && !strings.HasPrefix(file.Name(), ".") {
			paths = append(paths, filepath.Join(dir, file.Name()))
		}
	}
	return paths, nil
}

// scan visits every line of a folder's [lineFiles]. An error from visit is taken
// as damage to that line.
func scan(dir string, visit func(*line) error) error {
	paths, err := lineFiles(dir)
	if err != nil || len(paths) == 0 {
		return err
	}
	buffer := make([]byte, bufferSize)
	for _, path := range paths {
		if err := scanFile(path, buffer, visit); err != nil {
			return err
		}
	}
	return nil
}

func scanFile(path string, buffer []byte, visit func(*line) error) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return scanLines(f, path, buffer, visit)
}

func scanLines(r io.Reader, path string, buffer []byte, visit func(*line) error) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(buffer, maxLine)
	lines.Split(wholeLines)
	l := line{path: path, number: 1}
	if lines.Scan() {
		if err := l.readHeader(lines.Bytes()); err != nil {
			return err
		}
	}
	for lines.Scan() {
		l.number++
		if len(lines.Bytes()) == 0 {
			continue
		}
		err := l.start(lines.Bytes())
		if err == nil {
			err = visit(&l)
		}
		if err != nil {
			return fmt.Errorf("%s: this record is damaged: %w. "+
				"Delete the line and run the study again, which repeats only what is missing", l.place(), err)
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("%s: %w", l.place(), err)
	}
	return nil
}

func (l *line) start(text []byte) (err error) {
	if !sealed(text) {
		return errChecksum
	}
	l.cell, l.run, err = l.decoder.start(text)
	return err
}

func (l *line) readHeader(text []byte) error {
	l.header = new(header)
	err := json.Unmarshal(text, l.header)
	switch {
	case l.header.Format > Format && sealed(text):
		return tooNew(l.path, l.header.Format)
	case err != nil || !sealed(text) || l.header.Session == nil:
		return fmt.Errorf("%s: the header is damaged. "+
			"Delete the file and run the study again, which repeats only its trials", l.place())
	case l.header.Format == 1:
		migrateHeader(l.header)
	}
	return nil
}

// wholeLines splits lines, and leaves out a last one that has no end: its writer
// is still at work, or was cut off. That trial simply is not done yet.
func wholeLines(data []byte, _ bool) (advance int, text []byte, err error) {
	end := bytes.IndexByte(data, '\n')
	if end < 0 {
		return 0, nil, nil
	}
	return end + 1, bytes.TrimSuffix(data[:end], []byte("\r")), nil
}

// Trials visits every trial in a folder, whether or not its plan asks for it,
// oldest file first. The layout names the trial's scores and traces.
func Trials(dir string, visit func(cell string, layout *model.Layout, t *model.Trial)) error {
	return scan(filepath.Join(dir, trialsDir), func(l *line) error {
		t, err := l.trial()
		if err == nil {
			visit(string(l.cell), &l.header.Layout, &t)
		}
		return err
	})
}
