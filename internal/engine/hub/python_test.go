//go:build external

package hub

import (
	"os/exec"
	"slices"
	"testing"

	"xinfotabs/internal/testenv"
)

func python(t *testing.T, program string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), testenv.Python(), "-c", program)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

func TestPythonUsesWhatWeCached(t *testing.T) {
	dir := tiny(t, "t5-gated")
	serve(t, dir, nil)
	fetchAll(t, dir)
	t.Setenv("HF_HUB_OFFLINE", "1")
	python(t, `
import huggingface_hub, transformers
cache = huggingface_hub.scan_cache_dir()
assert not cache.warnings and [repo.repo_id for repo in cache.repos] == ["owner/model"], cache
transformers.AutoTokenizer.from_pretrained("owner/model")
transformers.AutoModelForSeq2SeqLM.from_pretrained("owner/model")
`)
}

func TestWeUseWhatPythonCached(t *testing.T) {
	dir := tiny(t, "t5")
	h := serve(t, dir, nil)
	python(t, `
import huggingface_hub
for name in "config.json", "model.safetensors", "tokenizer.json":
    huggingface_hub.hf_hub_download("owner/model", name)
`)
	fetchAll(t, dir)
	if got := slices.Sorted(slices.Values(downloads(h))); !slices.Equal(got, children(dir)) {
		t.Errorf("the two downloaded %v", got)
	}
}
