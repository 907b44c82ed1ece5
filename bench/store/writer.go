package store

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/swarmbench/swarmbench/bench/model"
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
	pending []byte
	timer   *time.Timer // set while pending waits to be written
	err     error

	// The file has its own lock, taken before mu, so that workers go on
	// gathering during a write.
	writing sync.Mutex
	file    *os.File // created with the first record
	batch   []byte
	synced  time.Time
	syncing sync.WaitGroup
}

// NewWriter returns a writer for the trials of one session that have one layout.
func (f *Folder) NewWriter(layout model.Layout, session *model.Session) *Writer {
	return newWriter(filepath.Join(f.dir, trialsDir), layout, session)
}

// NewScoreWriter returns a writer for scores that are added to stored trials.
func (f *Folder) NewScoreWriter(keys []string, session *model.Session) *Writer {
	return newWriter(filepath.Join(f.dir, scoresDir), model.Layout{Scores: keys}, session)
}

func newWriter(dir string, layout model.Layout, session *model.Session) *Writer {
	name := session.Started.UTC().Format("20060102T150405Z") + "-" + strings.ToLower(rand.Text()[:10])
	return &Writer{
		path:     filepath.Join(dir, name+".jsonl"),
		header:   header{Format: Format, Layout: layout, Session: session},
		encoders: sync.Pool{New: func() any { return new(lineEncoder) }},
		synced:   time.Now(),
	}
}

// Append stores one of a cell's runs.
func (w *Writer) Append(cell string, t *model.Trial) error {
	encoder, _ := w.encoders.Get().(*lineEncoder)
	defer w.encoders.Put(encoder)
	gathered, err := w.gather(encoder.encode(cell, t))
	if err == nil && (isSlow(t) || gathered >= gatherSize) {
		return w.flush()
	}
	return err
}

// AppendScores adds scores to a stored trial, for a writer from [Folder.NewScoreWriter].
func (w *Writer) AppendScores(cell string, r *model.Record, scores []float64) error {
	added := model.Record{Run: r.Run, Seed: r.Seed, Seconds: r.Seconds, Session: r.Session, Scores: scores}
	return w.Append(cell, &model.Trial{Record: added})
}

// isSlow reports whether a trial has just been run, and took long enough to be
// worth a write of its own. A copy of a stored trial has a session already.
func isSlow(t *model.Trial) bool {
	return t.Session == nil && t.Seconds >= gatherTime.Seconds()
}

// gather adds a line to those that are written within gatherTime, and returns
// their size.
func (w *Writer) gather(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err != nil {
		return 0, w.err
	}
	w.pending = append(w.pending, line...)
	if w.timer == nil {
		// The next Append or Close returns any error.
		w.timer = time.AfterFunc(gatherTime, func() { _ = w.flush() })
	}
	return len(w.pending), nil
}

// flush writes what is pending.
func (w *Writer) flush() error {
	w.writing.Lock()
	defer w.writing.Unlock()
	w.mu.Lock()
	if w.timer != nil {
		w.timer.Stop()
	}
	w.timer = nil
	w.batch, w.pending = w.pending, w.batch[:0]
	err := w.err
	w.mu.Unlock()
	if err != nil || len(w.batch) == 0 {
		return err
	}

	if w.file == nil {
		if err := w.create(); err != nil {
			return w.fail(err)
		}
	}
	_, err = w.file.Write(w.batch)
	if time.Since(w.synced) > syncTime {
		w.synced = time.Now()
		w.syncing.Go(func() { _ = w.fail(w.file.Sync()) }) // aside, so that no worker waits for the disk
	}
	return w.fail(err)
}

func (w *Writer) create() error {
	line, err := marshalSealed(w.header)
	if err != nil {
		return err
	}
	w.batch = append(append(line, '\n'), w.batch...)
	if err := os.MkdirAll(filepath.Dir(w.path), 0o777); err != nil {
		return err
	}
	w.file, err = os.OpenFile(w.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	return err
}

// fail notes err, if there is one, and returns the writer's first error.
func (w *Writer) fail(err error) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err == nil && err != nil {
		w.err = writeError(err)
	}
	return w.err
}

// Close puts every record on the disk. Later records are refused.
func (w *Writer) Close() error {
	_ = w.flush() // its error is kept
	w.writing.Lock()
	defer w.writing.Unlock()
	w.syncing.Wait()
	var cause error
	if w.file != nil {
		cause = errors.Join(w.file.Sync(), w.file.Close())
	}
	err := w.fail(cause)
	_ = w.fail(os.ErrClosed)
	return err
}
