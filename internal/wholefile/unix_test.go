//go:build unix

package wholefile

import (
	"errors"
	"fmt"
	"os"
	"syscall"
	"testing"
)

func TestFileSizeLimit(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, WriteBytes("labels", []byte("kept")))
	var before syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &before))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: before.Max}))
	err := WriteBytes("labels", make([]byte, 2<<20))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &before))
	if !errors.Is(err, syscall.EFBIG) {
		t.Errorf("got %v, want a file too large", err)
	}
	wantContent(t, "labels", "kept")
	wantOneFile(t)
}

func TestPermissions(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o027))
	wantMode := func(want os.FileMode) {
		t.Helper()
		check(t, WriteBytes("file", nil))
		info, err := os.Stat("file")
		check(t, err)
		if info.Mode() != want {
			t.Errorf("got mode %v, want %v", info.Mode(), want)
		}
	}
	wantMode(0o640)
	for _, mode := range []os.FileMode{0o600, 0o666} {
		check(t, os.Chmod("file", mode))
		wantMode(mode)
	}
}

func TestLinksStay(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.MkdirAll("paper/tables", 0o777))
	check(t, os.Symlink("paper/tables", "tables"))
	check(t, os.Symlink("../target", "tables/link"))
	for _, content := range []string{"created", "replaced"} {
		check(t, WriteBytes("tables/link", []byte(content)))
		wantContent(t, "paper/target", content)
	}
	check(t, os.Symlink("loop", "loop"))
	if WriteBytes("loop", nil) == nil {
		t.Error("wrote to a link to itself")
	}
}

func TestStreams(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, WriteBytes(os.DevNull, []byte("gone")))

	// As when standard output is redirected to a file.
	log, err := os.Create("log")
	check(t, err)
	defer log.Close()
	_, err = log.WriteString("summary, ")
	check(t, err)
	check(t, os.Symlink(fmt.Sprint("/dev/fd/", log.Fd()), "stdout"))
	check(t, WriteBytes("stdout", []byte("labels")))
	wantContent(t, "log", "summary, labels")
}
