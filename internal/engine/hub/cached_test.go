package hub

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestFolderRevisionFollowsItsContent(t *testing.T) {
	h := serve(t, "", nil)
	dir, duplicate := tiny(t, "t5"), tiny(t, "t5")
	put(t, "not read", duplicate, "notes.txt")
	t.Chdir(filepath.Dir(dir))
	first := must(fetch(t, filepath.Base(dir)))
	if first.Dir != dir || first.Name != dir || must(fetch(t, duplicate)).Revision != first.Revision {
		t.Errorf("got %v, and %v for a copy", first, must(fetch(t, duplicate)))
	}
	seen := []string{must(PackedDir(first))}
	large := strings.Repeat("x", rememberFrom)
	for i, edit := range [][2]string{{"spiece.model", "other"}, {weights, large + "a"}, {weights, large + "b"}} {
		put(t, edit[1], dir, edit[0])
		check(t, os.Chtimes(filepath.Join(dir, edit[0]), time.Time{}, time.Unix(int64(1e9+10*i), 0)))
		packed := must(PackedDir(must(fetch(t, dir))))
		if slices.Contains(seen, packed) || packed != must(PackedDir(must(fetch(t, dir)))) {
			t.Errorf("edit %d of %s gave %s after %v", i, edit[0], packed, seen)
		}
		seen = append(seen, packed)
	}
	if h.Requests() != nil {
		t.Errorf("asked %v", h.Requests())
	}
}

func TestIncompleteFolderIsExplained(t *testing.T) {
	serve(t, "", nil)
	dir := tiny(t, "nllb")
	_, err := fetch(t, filepath.Join(dir, configFile))
	wantError(t, err, "name the folder")
	for _, step := range [][2]string{
		{"pytorch_model-00002-of-00002.bin", "00002-of-00002.bin"},
		{"pytorch_model.bin.index.json", "has no weights"},
		{configFile, "holds a model's config.json"},
	} {
		check(t, os.Remove(filepath.Join(dir, step[0])))
		_, err := fetch(t, dir)
		wantError(t, err, dir, step[1])
	}
}

func TestListAndRemove(t *testing.T) {
	dir := tiny(t, "t5")
	size := treeSize(dir)
	h := serve(t, dir, nil)
	client := NewClient(Options{})
	if got := must(client.List()); len(got) > 0 {
		t.Errorf("an empty cache has %v", got)
	}
	put(t, `{"model_type": "llama"}`, os.Getenv("HF_HUB_CACHE"), "models--other--chat", "snapshots", "abc", configFile)
	put(t, "12345", must(PackedDir(fetchAll(t, dir))), "int8")
	put(t, "123", must(PackedDir(must(fetch(t, dir)))), "int8")
	want := []Cached{{dir, "", 0, 3, true}, {model, h.Commit(model), size + int64(len(h.Commit(model))), 5, true}}
	for _, entry := range slices.Clone(want) {
		if got := must(client.List()); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
		if freed := must(client.Remove(entry.Name)); freed < entry.Size+entry.Packed {
			t.Errorf("%s freed %d bytes", entry.Name, freed)
		}
		want = want[1:]
	}
	for _, name := range []string{model, dir, "..", "", "../hub", "other/chat/.."} {
		_, err := client.Remove(name)
		wantError(t, err, "not in the cache")
	}
	if got := must(client.List()); len(got) > 0 || treeSize(dir) != size || treeSize(os.Getenv("HF_HUB_CACHE")) == 0 {
		t.Errorf("%v is left, or too much is gone", got)
	}
}
