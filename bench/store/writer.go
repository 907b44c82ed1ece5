package store

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

const (
	// A trial that took longer than this is written at once. Quicker ones are
	// gathered for this long, since a write for each would outweigh them.
	gatherTime = 5 * time.Millisecond
	gatherSize = 256 << 10
	// syncTime is the least time between syncs, which guard against power cuts.
	syncTime = 5 * time.Second
)

// A Writer appends records to a new file of its own. It is safe for concurrent
// use. After an error it writes nothing more, so a torn record is always last.
type Writer struct {
	path     string
	header   header
	encoders sync.Pool

	mu      sync.Mutex
	file    *os.File // created with the first record
	pending []byte
	timer   *time.Timer // set while pending waits to be written
	synced  time.Time
	syncing sync.WaitGroup
	closing bool
	err     error
}

// NewWriter returns a writer for the trials of one session.
func (f *Folder) NewWriter(task *Task, session *Session) *Writer {
	name := session.Started.UTC().Format("20060102T150405Z") + "-" + strings.ToLower(rand.Text()[:10])
	return &Writer{
		path:     filepath.Join(f.dir, trialsDir, name+".jsonl"),
		header:   header{Format, task.names(), session},
		encoders: sync.Pool{New: func() any { return new(lineEncoder) }},
		synced:   time.Now(),
	}
}

// Append stores the record of one of a cell's runs.
func (w *Writer) Append(cell string, r *Record) error {
	encoder, _ := w.encoders.Get().(*lineEncoder)
	defer w.encoders.Put(encoder)
	line := encoder.encode(cell, r)

	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err != nil {
		return w.err
	}
	w.pending = append(w.pending, line...)
	if r.Seconds >= gatherTime.Seconds() || len(w.pending) >= gatherSize {
		w.flush()
	} else if w.timer == nil {
		w.timer = time.AfterFunc(gatherTime, func() {
			w.mu.Lock()
			defer w.mu.Unlock()
			w.timer = nil
			w.flush()
		})
	}
	return w.err
}

// flush writes what is pending. The caller holds w.mu.
func (w *Writer) flush() {
	if w.err != nil || len(w.pending) == 0 {
		return
	}
	if w.file == nil {
		if w.fail(w.create()); w.err != nil {
			return
		}
	}
	_, err := w.file.Write(w.pending)
	w.pending = w.pending[:0]
	w.fail(err)
	if !w.closing && time.Since(w.synced) > syncTime {
		w.synced = time.Now()
		w.syncing.Go(func() { // aside, so that no worker waits for the disk
			err := w.file.Sync()
			w.mu.Lock()
			defer w.mu.Unlock()
			w.fail(err)
		})
	}
}

func (w *Writer) create() error {
	line, err := marshalSealed(w.header)
	if err != nil {
		return err
	}
	w.pending = append(append(line, '\n'), w.pending...)
	if err := os.MkdirAll(filepath.Dir(w.path), 0o777); err != nil {
		return err
	}
	w.file, err = createNew(w.path)
	return err
}

func (w *Writer) fail(err error) {
	if w.err == nil && err != nil {
		w.err = writeError(err)
	}
}

// Close puts every record on the disk. Later records are refused.
func (w *Writer) Close() error {
	w.mu.Lock()
	w.closing = true
	w.mu.Unlock()
	w.syncing.Wait()

	w.mu.Lock()
	defer w.mu.Unlock()
	w.flush()
	err := w.err
	w.fail(os.ErrClosed)
	if w.file == nil {
		return err
	}
	if cause := errors.Join(w.file.Sync(), w.file.Close()); err == nil && cause != nil {
		return writeError(cause)
	}
	return err
}
