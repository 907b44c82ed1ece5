package table

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Past its first freeExpansion bytes, packed data may grow by maxExpansion.
const (
	freeExpansion = 32 << 20
	maxExpansion  = 200
)

const bufferSize = 64 << 10

const (
	gzipMagic = "\x1f\x8b"
	xzMagic   = "\xfd7zXZ\x00"
	zstdMagic = "\x28\xb5\x2f\xfd"
)

// unpack returns the bytes of r, expanded if they are gzipped.
func unpack(r io.Reader) (content *bufio.Reader, gzipped bool, err error) {
	buffered := bufio.NewReaderSize(r, bufferSize)
	start, err := buffered.Peek(len(xzMagic))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, false, err
	}
	packer := otherPacker(start)
	if packer != "" {
		return nil, false, fmt.Errorf("it is packed with %s, and only gzip is read; unpack it with %[1]s -d", packer)
	}
	if !bytes.HasPrefix(start, []byte(gzipMagic)) {
		return buffered, false, nil
	}
	packed := &counter{Reader: buffered}
	z, err := gzip.NewReader(packed)
	if err != nil {
		return nil, true, damaged(err)
	}
	return bufio.NewReaderSize(&expansion{out: counter{Reader: z}, in: packed}, bufferSize), true, nil
}

// otherPacker names the program other than gzip that packed a stream, if any.
func otherPacker(start []byte) string {
	switch {
	case bytes.HasPrefix(start, []byte("BZh")) && bytes.HasSuffix(start, []byte("1A")): // its level is in between
		return "bzip2"
	case bytes.HasPrefix(start, []byte(xzMagic)):
		return "xz"
	case bytes.HasPrefix(start, []byte(zstdMagic)):
		return "zstd"
	}
	return ""
}

// checkExpansion refuses packed data that grows as no real table does.
func checkExpansion(packed, unpacked int64) error {
	if unpacked > freeExpansion && unpacked/maxExpansion > packed {
		return fmt.Errorf("the data expands more than %d-fold, which is the limit; if that is right, save it unpacked",
			maxExpansion)
	}
	return nil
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
	if err := checkExpansion(e.in.n, e.out.n); err != nil {
		return 0, err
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
			return head{}, errors.New("it is not plain text; save it as CSV in UTF-8, as .xlsx, or as NumPy's .npy")
		}
		if n < step {
			return head{bytes: text.Bytes(), whole: true}, nil
		}
		lines += max(bytes.Count(added, []byte("\n")), bytes.Count(added, []byte("\r")))
	}
	return head{bytes: text.Bytes()}, nil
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

// section returns what is left of a regular file, or nil for any other reader.
func section(r io.Reader) *io.SectionReader {
	file, ok := r.(*os.File)
	if !ok {
		return nil
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	start, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil
	}
	return io.NewSectionReader(file, start, info.Size()-start)
}

// An interruptible reader returns when its context ends, even from a terminal
// or a pipe that sends nothing.
type interruptible struct {
	ctx      context.Context //nolint:containedctx // io.Reader takes none
	r        io.Reader
	mayBlock bool
}

func (r interruptible) Read(p []byte) (int, error) {
	if r.ctx.Err() != nil {
		return 0, context.Cause(r.ctx)
	}
	if !r.mayBlock {
		return r.r.Read(p)
	}
	type result struct {
		n   int
		err error
	}
	done := make(chan result, 1)
	go func() {
		n, err := r.r.Read(p) // after an interruption, nobody looks at p again
		done <- result{n: n, err: err}
	}()
	select {
	case got := <-done:
		return got.n, got.err
	case <-r.ctx.Done():
		return 0, context.Cause(r.ctx)
	}
}
