package wholefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	check(t, err)
	if string(got) != want {
		t.Errorf("%s holds %.20q, want %q", path, got, want)
	}
}

func wantOneFile(t *testing.T) {
	t.Helper()
	entries, err := os.ReadDir(".")
	check(t, err)
	if len(entries) != 1 {
		t.Errorf("the folder holds %v, want one file", entries)
	}
}

func TestReplaces(t *testing.T) {
	t.Chdir(t.TempDir())
	name := strings.Repeat("n", 200)
	check(t, WriteBytes(name, []byte("the first")))
	check(t, WriteBytes(name, []byte("second")))
	wantContent(t, name, "second")
	wantOneFile(t)
}

func TestFailureChangesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, WriteBytes("old", []byte("kept")))
	failure := errors.New("no more")
	for _, name := range []string{"old", "new"} {
		err := Write(name, func(w io.Writer) error {
			_, err := w.Write(make([]byte, 2*bufferSize))
			return errors.Join(err, failure)
		})
		if !errors.Is(err, failure) {
			t.Errorf("got %v, want the writer's error", err)
		}
	}
	wantContent(t, "old", "kept")
	wantOneFile(t)
}

func TestErrorNamesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "absent", "labels.csv")
	err := WriteBytes(path, nil)
	if err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v, want an error about %s", err, path)
	}
}
