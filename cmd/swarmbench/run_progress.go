package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// logInterval is the time between lines of progress where there is no terminal.
const logInterval = 30 * time.Second

// A progress shows how many trials are done: as a bar on a terminal, and as an
// occasional line in a log.
type progress struct {
	w        io.Writer
	terminal bool
	bar      *progressbar.ProgressBar
	logged   time.Time
}

func newProgress(w io.Writer) *progress {
	f, ok := w.(*os.File)
	return &progress{w: w, terminal: ok && term.IsTerminal(int(f.Fd())), logged: time.Now()}
}

func (p *progress) update(done, total int) {
	if !p.terminal {
		if time.Since(p.logged) >= logInterval {
			p.logged = time.Now()
			fmt.Fprintf(p.w, "%d of %d trials done\n", done, total)
		}
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(p.w),
			progressbar.OptionSetDescription("trials"),
			progressbar.OptionShowCount(),
			progressbar.OptionSetWidth(30),
			progressbar.OptionClearOnFinish())
	}
	if total != p.bar.GetMax() { // tuning comes first, and has a total of its own
		p.bar.Reset()
		p.bar.ChangeMax(total)
	}
	_ = p.bar.Set(done) // a bar that cannot be drawn is no reason to stop
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
