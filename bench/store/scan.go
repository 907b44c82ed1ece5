package store

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
)

// maxLine bounds a record, and with it the memory that a damaged file can take.
const maxLine = 1 << 30

// A header is the first line of a file of trials.
type header struct {
	Format   int            `json:"swarmbench_format"`
	Measures []string       `json:"measures"`
	Session  *model.Session `json:"session"`
}

// A storedTrial is a line whose checksum is right. It is valid only during the
// call that it is passed to.
type storedTrial struct {
	cell []byte
	run  int

	path    string
	line    int
	header  header
	decoder lineDecoder
}

func (t *storedTrial) place() string { return fmt.Sprintf("%s:%d", t.path, t.line) }

// record decodes the line, with its scores in the order of measures.
func (t *storedTrial) record(measures []string) (model.Record, error) {
	r := model.Record{Run: t.run, Session: t.header.Session}
	if err := t.decoder.finish(&r); err != nil {
		return r, err
	}
	if !r.OK() {
		return r, nil
	}
	if len(r.Scores) != len(t.header.Measures) {
		return r, errMalformed
	}
	if !slices.Equal(measures, t.header.Measures) { // written by another version
		scores := make([]float64, len(measures))
		for i, name := range measures {
			scores[i] = math.NaN()
			if j := slices.Index(t.header.Measures, name); j >= 0 {
				scores[i] = r.Scores[j]
			}
		}
		r.Scores = scores
	}
	return r, nil
}

// scan visits every trial in a folder, oldest file first. An error from visit
// is taken as damage to that line.
func scan(dir string, visit func(*storedTrial) error) error {
	files, err := os.ReadDir(filepath.Join(dir, trialsDir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	buffer := make([]byte, 256<<10)
	for _, file := range files {
		// Hidden files are the litter of other programs, such as macOS's ._ files.
		if name := file.Name(); strings.HasSuffix(name, ".jsonl") && !strings.HasPrefix(name, ".") {
			if err := scanFile(filepath.Join(dir, trialsDir, name), buffer, visit); err != nil {
				return err
			}
		}
	}
	return nil
}

func scanFile(path string, buffer []byte, visit func(*storedTrial) error) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return scanLines(f, path, buffer, visit)
}

func scanLines(r io.Reader, path string, buffer []byte, visit func(*storedTrial) error) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(buffer, maxLine)
	lines.Split(wholeLines)
	t := storedTrial{path: path, line: 1}
	if lines.Scan() {
		if err := t.readHeader(lines.Bytes()); err != nil {
			return err
		}
	}
	for lines.Scan() {
		t.line++
		err := errChecksum
		if line := lines.Bytes(); len(line) == 0 {
			continue
		} else if sealed(line) {
			if t.cell, t.run, err = t.decoder.start(line); err == nil {
				err = visit(&t)
			}
		}
		if err != nil {
			return fmt.Errorf("%s: this record is damaged: %w. Delete the line and run the study again, which repeats only what is missing", t.place(), err)
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("%s: %w", t.place(), err)
	}
	return nil
}

func (t *storedTrial) readHeader(line []byte) error {
	if json.Unmarshal(line, &t.header) == nil {
		if err := checkFormat(t.path, t.header.Format); err != nil {
			return err
		}
	}
	if !sealed(line) || t.header.Session == nil {
		return fmt.Errorf("%s: the header is damaged. Delete the file and run the study again, which repeats only its trials", t.place())
	}
	return nil
}

// wholeLines splits lines, and leaves out a last one that has no end: its writer
// is still at work, or was cut off. That trial simply is not done yet.
func wholeLines(data []byte, _ bool) (advance int, line []byte, err error) {
	end := bytes.IndexByte(data, '\n')
	if end < 0 {
		return 0, nil, nil
	}
	return end + 1, bytes.TrimSuffix(data[:end], []byte("\r")), nil
}
