//go:build external

package build

import (
	"os"
	"os/exec"
	"testing"

	"xinfotabs/internal/testenv"
	"xinfotabs/langs"
)

func TestDatasetsAndDuckDBReadTheOutput(t *testing.T) {
	options, _ := onServer(t)
	// Unquoted, Norwegian's tag would be a boolean in the card's YAML.
	options.To = append(options.To, langs.MustParse("no"))
	mustRun(t, options)
	python := exec.CommandContext(t.Context(), testenv.Python(), "testdata/read_output.py", options.Out)
	python.Env = append(os.Environ(), "HF_DATASETS_CACHE="+t.TempDir(), "HF_HUB_OFFLINE=1")
	if printed, err := python.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
}
