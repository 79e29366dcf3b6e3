package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"xinfotabs/internal/progress"
)

func open(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestOnlyWhatIsMissingIsComputed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "odd name?#%20.sqlite")
	task := (*progress.Display)(nil).Start("", 0, "")
	ctx, interrupt := context.WithCancel(t.Context())
	var seen []string
	stage := Stage[string, string]{Signature: "upper", BatchSize: 2, Provisional: func(out string) bool { return out == "B" }}
	stage.Compute = func(_ context.Context, batch []string) ([]string, error) {
		interrupt()
		seen = append(seen, batch...)
		return strings.Fields(strings.ToUpper(strings.Join(batch, " "))), nil
	}
	inputs := strings.Fields("a b a c d c")
	if _, _, err := stage.Run(ctx, open(t, path), inputs, task); !errors.Is(err, context.Canceled) || strings.Join(seen, "") != "ab" {
		t.Fatalf("an interrupted run computed %v and gave %v", seen, err)
	}
	if _, err := os.Stat(path); err != nil {
		t.Fatal(err)
	}

	for _, c := range []struct{ signature, computes string }{{"upper", "bcd"}, {"upper", "b"}, {"other", "abcd"}} {
		seen, stage.Signature = nil, c.signature
		results, computed, err := stage.Run(t.Context(), open(t, path), inputs, task)
		if err != nil || strings.Join(results, "") != "ABACDC" || strings.Join(seen, "") != c.computes || computed != len(seen) {
			t.Errorf("%v: computed %v, gave %v, %v", c, seen, results, err)
		}
	}

	stage.Compute = nil
	if results, _, err := stage.Run(t.Context(), open(t, path), []string{"z", "a"}, task); err != nil || !slices.Equal(results, []string{"", "A"}) {
		t.Errorf("looking up gave %q, %v", results, err)
	}
}

func TestUnusableStoresAreRefused(t *testing.T) {
	newer, junk := filepath.Join(t.TempDir(), "newer"), filepath.Join(t.TempDir(), "junk")
	_, err := open(t, newer).db.Exec("PRAGMA user_version = 99")
	if err := errors.Join(err, os.WriteFile(junk, []byte(strings.Repeat("junk", 500)), 0o666)); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{newer: "has format 99", junk: "if it is damaged, delete it"} {
		if _, err := Open(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
