// Package testenv finds what tests need from outside the repository.
package testenv

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"
)

// Corpora gives a path in the folder of outside data, and skips the test if there is no such folder.
func Corpora(t testing.TB, path ...string) string {
	t.Helper()
	root := os.Getenv("XINFOTABS_CORPORA")
	if root == "" {
		t.Skip("XINFOTABS_CORPORA is not set")
	}
	return filepath.Join(root, filepath.Join(path...))
}

// Python names the interpreter that has the scripts' requirements.
func Python() string { return cmp.Or(os.Getenv("XINFOTABS_PYTHON"), "python3") }
