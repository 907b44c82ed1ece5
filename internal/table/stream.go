package table

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Past its first freeExpansion bytes, a gzip stream may grow by maxExpansion.
const (
	freeExpansion = 32 << 20
	maxExpansion  = 200
)

const bufferSize = 64 << 10

// Unpack returns the bytes of r, expanded if they are gzipped.
func Unpack(r io.Reader) (*bufio.Reader, error) {
	buffered := bufio.NewReaderSize(r, bufferSize)
	magic, err := buffered.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if string(magic) != "\x1f\x8b" {
		return buffered, nil
	}
	packed := &counter{Reader: buffered}
	z, err := gzip.NewReader(packed)
	if err != nil {
		return nil, damaged(err)
	}
	return bufio.NewReaderSize(&expansion{counter{Reader: z}, packed}, bufferSize), nil
}

func damaged(err error) error {
	return fmt.Errorf("the gzip data is damaged or cut short (%w); get the file again", err)
}

type counter struct {
	io.Reader
	n int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.n += int64(n)
	return n, err
}

// An expansion stops a small gzip stream that would fill the memory.
type expansion struct {
	out counter
	in  *counter
}

func (e *expansion) Read(p []byte) (int, error) {
	if e.out.n > freeExpansion && e.out.n > maxExpansion*e.in.n {
		return 0, fmt.Errorf("the gzip data expands more than %d-fold, which is the limit; if that is right, unpack it first", maxExpansion)
	}
	n, err := e.out.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = damaged(err)
	}
	return n, err
}

// decode takes off a byte-order mark, and turns UTF-16 that has one into UTF-8.
func decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// A head is the start of a text, from which its layout is found.
type head struct {
	bytes []byte
	whole bool // nothing follows
}

// readHead reads a megabyte, or more where that holds only a few lines.
func readHead(r io.Reader) (head, error) {
	const step, enoughLines = 1 << 20, 16
	var text bytes.Buffer
	for lines := 0; lines < enoughLines && text.Len() <= 2*maxLine; {
		n, err := text.ReadFrom(io.LimitReader(r, step))
		if err != nil {
			return head{}, err
		}
		added := text.Bytes()[text.Len()-int(n):]
		if bytes.IndexByte(added, 0) >= 0 {
			return head{}, errors.New("it is not plain text; save it as CSV in UTF-8, or a NumPy array as .npy")
		}
		if n < step {
			return head{text.Bytes(), true}, nil
		}
		lines += max(bytes.Count(added, []byte("\n")), bytes.Count(added, []byte("\r")))
	}
	return head{text.Bytes(), false}, nil
}

// A filler fills each buffer that it is given, so that a long line from a slow
// source is not searched for its end again and again.
type filler struct{ io.Reader }

func (f filler) Read(p []byte) (n int, err error) {
	for n < len(p) && err == nil {
		var more int
		more, err = f.Reader.Read(p[n:])
		n += more
	}
	return n, err
}
