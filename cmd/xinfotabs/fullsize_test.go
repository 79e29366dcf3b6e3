//go:build soak && linux

package main

import (
	"cmp"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"xinfotabs/internal/engine/hub"
	"xinfotabs/internal/engine/hub/hubtest"
	"xinfotabs/internal/testenv"
)

// TestFullSizeDefaults builds the sample with a random checkpoint in the place of each default
// family's. $XINFOTABS_FULL_SIZE may name a folder that keeps the checkpoints, 10 GB in all.
func TestFullSizeDefaults(t *testing.T) {
	marian, m2m100 := testenv.Corpora(t, "tokenizers", "opus-mt-tc-big-fr-en"), testenv.Corpora(t, "tokenizers", "m2m100_418M")
	xlmr, err := hub.NewClient(hub.Options{}).Fetch(t.Context(), "FacebookAI/xlm-roberta-base", "")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		shape, tokenizer, name, to string
		parameters                 int64
	}{
		{"marian-base", marian, "Helsinki-NLP/opus-mt-en-de", "de", 72e6},
		{"marian-big", marian, "Helsinki-NLP/opus-mt-tc-big-gmw-gmw", "de", 231e6},
		{"m2m100-418M", m2m100, "facebook/m2m100_418M", "ko", 484e6},
		{"m2m100-1.2B", m2m100, "facebook/m2m100_1.2B", "ko", 1240e6},
		{"mbart50", xlmr.Dir, "facebook/mbart-large-50-many-to-many-mmt", "hi", 611e6},
	} {
		t.Run(c.shape, func(t *testing.T) {
			dir := filepath.Join(cmp.Or(os.Getenv("XINFOTABS_FULL_SIZE"), t.TempDir()), c.shape)
			if _, err := os.Stat(dir); err != nil {
				measure(t, testenv.Python(), "../../scripts/random_checkpoints.py", "full", c.shape, dir, "--tokenizer", c.tokenizer)
			}
			hubtest.Use(t, hubtest.Start(t, map[string]string{c.name: dir}).URL)
			// Random weights never end a translation, so each is stopped early.
			short := []string{"--to", c.to, "--beam=1", "--max-tokens=3"}
			out := filepath.Join(t.TempDir(), "out")
			first := measure(t, "xinfotabs", append(short, "build", "../../testdata/sample", "--out", out, "--scores=likelihood", "--tagger=none")...)
			later := measure(t, "xinfotabs", append(short, "translate", "--plain")...)
			t.Logf("files %d MB; first build %d MB; later %d MB", size(t, dir)/1e6, first/1e6, later/1e6)
			if manifest, _ := os.ReadFile(filepath.Join(out, "manifest.json")); !strings.Contains(string(manifest), c.name) {
				t.Errorf("the manifest does not name %s:\n%s", c.name, manifest)
			}
			if first > size(t, dir)+1e9 || later > c.parameters*11/10+150e6 {
				t.Error("that is more than the files' size and 1 GB at first, or more than about a byte a weight later")
			}
		})
	}
}

// measure runs a command, and gives its peak memory in bytes.
func measure(t *testing.T, name string, args ...string) int64 {
	command := exec.CommandContext(t.Context(), name, args...)
	command.Stdin = strings.NewReader("The bridge opened in 1931.\n")
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss * 1024
}

func size(t *testing.T, dir string) (total int64) {
	err := filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			total += info.Size()
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return total
}
