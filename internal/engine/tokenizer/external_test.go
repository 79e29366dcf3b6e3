//go:build external

package tokenizer

import (
	"os"
	"os/exec"
	"testing"

	"xinfotabs/internal/testenv"
)

// TestEveryFamilyAgreesWithTransformers covers each layout of each folder. With
// $XINFOTABS_CORPORA it adds NTREX, InfoTabS, and the real Marian and M2M100 tokenizers.
func TestEveryFamilyAgreesWithTransformers(t *testing.T) {
	out := t.TempDir()
	args := []string{"../../../scripts/tokenizer_reference.py", "full", out}
	if corpora := os.Getenv("XINFOTABS_CORPORA"); corpora != "" {
		args = append(args, "--corpora", corpora)
	}
	if output, err := exec.CommandContext(t.Context(), testenv.Python(), args...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	compareRecordings(t, out, func(_ *testing.T, folder string) string { return folder })
}
