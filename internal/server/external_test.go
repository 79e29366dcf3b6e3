//go:build external

package server

import (
	"os/exec"
	"testing"

	"xinfotabs/internal/testenv"
)

func TestPythonClients(t *testing.T) {
	_, url := start(t, small(), "secret")
	if printed, err := exec.CommandContext(t.Context(), testenv.Python(), "testdata/clients.py", url, "secret", miniLM).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
}
