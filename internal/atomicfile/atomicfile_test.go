package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

func wantOnly(t *testing.T, path, content string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != content {
		t.Errorf("got %q, %v; want %q", got, err, content)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func text(content string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}
}

func TestFailedWriteLeavesTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "file")
	if err := WriteBytes(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	failure := errors.New("failure")
	err := Write(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		if got, _ := os.ReadFile(path); string(got) != "old" {
			t.Error("the file changed during the write")
		}
		return failure
	})
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	wantOnly(t, path, "old")
}

func TestReplacedFileKeepsItsPermissions(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if err := errors.Join(os.WriteFile(path, []byte("old and long"), 0o600), WriteBytes(path, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	wantOnly(t, path, "new")
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("mode is %v", info.Mode())
	}
}

func TestSweepTakesOnlyOldLeftovers(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	for _, old := range []string{path, filepath.Join(dir, tempPrefix+"KILLED")} {
		if err := errors.Join(os.WriteFile(old, []byte("old"), 0o600), os.Chtimes(old, time.Time{}, time.Unix(1e9, 0))); err != nil {
			t.Fatal(err)
		}
	}
	killed, err := Stage(dir)
	if err = errors.Join(err, Create(filepath.Join(killed, "a", "b"), text("b")), os.Chtimes(killed, time.Time{}, time.Unix(1e9, 0))); err != nil {
		t.Fatal(err)
	}
	err = Write(path, func(w io.Writer) error {
		Sweep(dir)
		old, err := os.ReadFile(path)
		_, _ = w.Write(append(old, " and new"...))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	wantOnly(t, path, "old and new")
}

func TestStagedFilesTakeTheirPlaces(t *testing.T) {
	dir := t.TempDir()
	staging, err := Stage(dir)
	err = errors.Join(err, WriteBytes(filepath.Join(dir, "old/a"), []byte("old")), os.Chmod(filepath.Join(dir, "old/a"), 0o600),
		Create(filepath.Join(staging, "old/a"), text("a")), Create(filepath.Join(staging, "new/b"), text("b")))
	if err != nil {
		t.Fatal(err)
	}
	Sweep(dir)
	wantOnly(t, filepath.Join(dir, "old/a"), "old")
	if err := Move(staging, dir, "old/a", "new/b"); err != nil {
		t.Fatal(err)
	}
	wantOnly(t, filepath.Join(dir, "old/a"), "a")
	wantOnly(t, filepath.Join(dir, "new/b"), "b")
	if info, _ := os.Stat(filepath.Join(dir, "old/a")); info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("mode is %v", info.Mode())
	}
}
