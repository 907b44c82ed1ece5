package bench

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/store"
)

// writers has a file for each layout, since a file has only one. It is safe for
// concurrent use.
type writers struct {
	create func(model.Layout) *store.Writer

	mu       sync.Mutex
	byLayout map[string]*store.Writer
}

func newWriters(create func(model.Layout) *store.Writer) *writers {
	return &writers{create: create, byLayout: map[string]*store.Writer{}}
}

func (w *writers) of(layout model.Layout) *store.Writer {
	key := fmt.Sprintf("%q %q", layout.Scores, layout.Traces)
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byLayout[key] == nil {
		w.byLayout[key] = w.create(layout)
	}
	return w.byLayout[key]
}

func (w *writers) close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	var first error
	for _, file := range w.byLayout {
		first = cmp.Or(first, file.Close())
	}
	return first
}
