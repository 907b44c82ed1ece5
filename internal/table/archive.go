package table

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/param"
)

var (
	errNoWorkbook = errors.New("sheet= is for Excel workbooks, and this is none; leave it out")
	errNoArchive  = errors.New("array= is for NumPy's .npz files, and this is none; leave it out")
)

// readArchive reads the two formats that are zip files: workbooks and .npz.
func (f *File) readArchive(o Options) (*Table, error) {
	content, err := f.content()
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(content, content.Size())
	if err != nil {
		return nil, fmt.Errorf("the zip data is damaged or cut short (%w); get the file again", err)
	}
	// Package zip holds each member to the size that it declares.
	var unpacked int64
	for _, member := range archive.File {
		unpacked += int64(min(member.UncompressedSize64, math.MaxInt64/2))
		if err := checkExpansion(content.Size(), unpacked); err != nil {
			return nil, err
		}
	}
	has := func(suffix string) bool {
		return slices.ContainsFunc(archive.File, func(m *zip.File) bool { return strings.HasSuffix(m.Name, suffix) })
	}
	switch {
	case has("workbook.xml") && o.Array != "":
		return nil, errNoArchive
	case has("workbook.xml"):
		return f.readWorkbook(archive, o)
	case has(".npy") && o.Sheet != "":
		return nil, errNoWorkbook
	case has("format.npy") && has("shape.npy") && has("data.npy"):
		return nil, errors.New("it holds a sparse matrix of SciPy; save it with numpy.save and toarray(), or as LIBSVM")
	case has(".npy"):
		return f.readNPZ(archive, o)
	}
	return nil, errors.New("this zip file is neither an .xlsx workbook nor NumPy's .npz; unpack it, or save it as CSV")
}

// content gives all the bytes at once, from memory if they come as a stream.
func (f *File) content() (*io.SectionReader, error) {
	if f.whole != nil {
		return f.whole, nil
	}
	held, err := io.ReadAll(io.LimitReader(f.stream, MaxHeldBytes+1))
	if len(held) > MaxHeldBytes {
		return nil, errors.New("a zip file of over 1 GiB cannot come gzipped or through a pipe; give its path")
	}
	return io.NewSectionReader(bytes.NewReader(held), 0, int64(len(held))), err
}

// A member is an array of an .npz file.
type member struct {
	npyArray
	file *zip.File
	name string
}

// readNPZ reads one array, and as further columns those that have a value for each of its rows.
func (f *File) readNPZ(archive *zip.Reader, o Options) (*Table, error) {
	members, err := listMembers(archive)
	if err != nil {
		return nil, err
	}
	chosen, err := chooseMember(members, o.Array)
	if err != nil {
		return nil, err
	}
	t, err := f.readMember(chosen, o)
	if err != nil {
		return nil, err
	}
	if len(members) > 1 {
		t.notef("Read the array %s.", Quote(chosen.name))
	}
	o.Watch = nil
	for _, m := range members {
		if m.file == chosen.file || !m.isColumn() || m.shape[0] != t.Rows {
			continue
		}
		if m.kind == 0 {
			t.notef("The array %s holds neither numbers nor plain strings, so it is not read. "+
				"If it has the classes, save it with astype(str).", Quote(m.name))
			continue
		}
		if err := checkSize(t.Rows, len(t.Columns)+1); err != nil {
			return nil, err
		}
		beside, err := f.readMember(m, o)
		if err != nil {
			return nil, err
		}
		beside.Columns[0].Name = Tidy(m.name)
		t.adopt(beside.Columns[0], Beside)
	}
	return t, nil
}

func listMembers(archive *zip.Reader) ([]member, error) {
	const most = 1000
	var members []member
	for _, file := range archive.File {
		name, isArray := strings.CutSuffix(file.Name, ".npy")
		switch {
		case !isArray:
			continue
		case len(members) == most:
			return nil, fmt.Errorf("it has more than %d arrays, which is the limit; save the points as one", most)
		}
		r, err := file.Open()
		if err != nil {
			return nil, err
		}
		a, err := readNPYArray(r)
		if err := errors.Join(err, r.Close()); err != nil {
			return nil, fmt.Errorf("the array %s: %w", Quote(name), err)
		}
		members = append(members, member{npyArray: a, file: file, name: name})
	}
	return members, nil
}

// chooseMember takes the array that is named, the only one, or the only matrix.
func chooseMember(members []member, wanted string) (member, error) {
	var names []string
	var matrices []member
	for _, m := range members {
		if m.name == wanted {
			return m, nil
		}
		names = append(names, m.name)
		if len(m.shape) > 1 && m.shape[1] > 1 {
			matrices = append(matrices, m)
		}
	}
	if wanted != "" {
		return member{}, fmt.Errorf("there is no array %q; %s", wanted, Printable(param.Remedy(wanted, names)))
	}
	if matrices == nil {
		matrices = members
	}
	if len(matrices) == 1 {
		return matrices[0], nil
	}
	slices.SortStableFunc(matrices, func(a, b member) int {
		return cmp.Compare(b.file.UncompressedSize64, a.file.UncompressedSize64)
	})
	q := Ask("several of its arrays could hold the points")
	for _, m := range matrices[:min(len(matrices), mostAnswers)] {
		q.Answers = append(q.Answers, Option("array", m.name, fmt.Sprintf("for the one of shape %v", m.shape)))
	}
	return member{}, q
}

// mostAnswers keeps a question about sheets or arrays on one screen.
const mostAnswers = 12

func (f *File) readMember(m member, o Options) (*Table, error) {
	r, err := m.file.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	stream := bufio.NewReaderSize(interruptible{ctx: f.ctx, r: r}, bufferSize)
	t, err := readNPY(stream, int64(m.file.UncompressedSize64), o)
	if err != nil {
		return nil, fmt.Errorf("the array %s: %w", Quote(m.name), err)
	}
	return t, nil
}
