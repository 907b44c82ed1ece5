package store

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAFileSystemWithoutLocksIsNoObstacle(t *testing.T) {
	for errno, want := range map[syscall.Errno]bool{
		syscall.ENOLCK: true, syscall.ENOSYS: true, 524: true, syscall.EACCES: false, syscall.EIO: false,
	} {
		if got := lacksLocks(&fs.PathError{Op: "flock", Path: lockFile, Err: errno}); got != want {
			t.Errorf("errno %d: %v, want %v", errno, got, want)
		}
	}
}

func TestTheAdviceOnADamagedPlanWorksInACopyWithoutDotFiles(t *testing.T) {
	dir := t.TempDir()
	fill(t, dir, sampleManifest(9, "a"), "", nil, 1, 2)
	must(t, os.Remove(filepath.Join(dir, lockFile)))
	must(t, os.WriteFile(filepath.Join(dir, manifestFile), []byte("\x00\x00"), 0o600))
	wantError(t, CheckOwnership(dir), "study.json is damaged", "Delete it and run the study again")

	must(t, os.Remove(filepath.Join(dir, manifestFile)))
	fill(t, dir, sampleManifest(9, "a"), "", nil, 3)
	res, err := Open(dir)
	must(t, err)
	if done, _ := res.Progress(); done != 3 {
		t.Errorf("%d trials are left, want 3", done)
	}
}

func TestAnEarlierPlanOpensFromTheHistory(t *testing.T) {
	dir := t.TempDir()
	fill(t, dir, sampleManifest(5, "a"), "", nil, 1, 2, 3)
	fill(t, dir, sampleManifest(9, "b"), "", nil, 1)
	earlier, err := filepath.Glob(filepath.Join(dir, historyDir, "*.json"))
	must(t, err)
	res, err := Open(earlier...)
	must(t, err)
	if done, _ := res.Progress(); done != 3 || res.Methods[0].Label != "a" || len(Plans(dir)) != 2 {
		t.Errorf("%d trials of %s, and %d plans", done, res.Methods[0].Label, len(Plans(dir)))
	}
}
