package hub

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"xinfotabs/internal/engine/hub/hubtest"
)

func TestEveryFamilyIsFetchedOnceAndThenNeedsNoNetwork(t *testing.T) {
	for _, family := range strings.Fields("t5 t5-gated madlad marian marian-big marian-separate m2m100 nllb mbart50 bart bert xlm-roberta mpnet") {
		t.Run(family, func(t *testing.T) {
			dir := tiny(t, family)
			h := serve(t, dir, nil)
			first := fetchAll(t, dir)
			asked := len(h.Requests())
			pinned, err := NewClient(Options{}).Fetch(t.Context(), model, h.Commit(model))
			if err != nil || pinned != first || fetchAll(t, dir) != first || first.Revision != h.Commit(model) {
				t.Errorf("got %v, then %v, %v", first, pinned, err)
			}
			if later := h.Requests()[asked:]; len(later) > 0 {
				t.Errorf("asked again: %v", later)
			}
		})
	}
}

func TestDescribeForetellsTheDownload(t *testing.T) {
	dir := tiny(t, "t5")
	size := treeSize(dir)
	for _, unneeded := range []string{"pytorch_model.bin", "tf_model.h5", "README.md"} {
		put(t, "unneeded", dir, unneeded)
	}
	h := serve(t, dir, nil)
	var reports []Progress
	client := NewClient(Options{Progress: func(p Progress) { reports = append(reports, p) }})
	want := Description{model, h.Commit(model), size, size - fileSize(filepath.Join(dir, configFile))}
	if got := must(client.Describe(t.Context(), model, "")); got != want || !slices.Equal(downloads(h), []string{configFile}) {
		t.Errorf("got %v after downloading %v, want %v", got, downloads(h), want)
	}
	if got := treeSize(must(client.Fetch(t.Context(), model, "")).Dir + "/../../blobs"); got != size {
		t.Errorf("downloaded %v", downloads(h))
	}
	rising := slices.IsSortedFunc(reports, func(a, b Progress) int { return int(a.Done - b.Done) })
	if !rising || reports[len(reports)-1] != (Progress{model, want.Download, want.Download}) {
		t.Errorf("progress was %v", reports)
	}
	want.Download = 0
	if got := must(client.Describe(t.Context(), model, "")); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRefusalDiffersFromFailure(t *testing.T) {
	for _, test := range []struct {
		status  int
		token   string
		refused bool
		says    string
	}{
		{401, "", true, "no such folder"},
		{403, "hf_secret", true, "403"},
		{404, "", true, "check the name"},
		{401, "hf_secret", false, "rejected the token in HF_TOKEN"},
		{429, "", false, "try again later"},
		{503, "", false, "503"},
	} {
		serve(t, "", func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(test.status)
		})
		t.Setenv("HF_TOKEN", test.token)
		_, err := fetch(t, model)
		wantError(t, err, model, test.says)
		if errors.Is(err, ErrRefused) != test.refused || strings.Contains(err.Error(), "secret") {
			t.Errorf("%v: got %v", test, err)
		}
		if left := children(os.Getenv("HF_HUB_CACHE")); left != nil {
			t.Errorf("%v left %v", test, left)
		}
	}
}

func TestDeadHubIsNoRefusal(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer server.Close()
	hubtest.Use(t, server.URL)
	_, err := fetch(t, model)
	wantError(t, err, "cannot reach", "HF_ENDPOINT")
	if errors.Is(err, ErrRefused) {
		t.Error(err)
	}
}

func TestBadNamesNeverReachTheHub(t *testing.T) {
	h := serve(t, tiny(t, "t5"), nil)
	for _, name := range []string{"./model", "../absent", "/no/model", "~/no-such-model", "a/b/c", "a/b/", `C:\model`, "a--b", "a/b?c", ""} {
		_, err := fetch(t, name)
		wantError(t, err, "no such folder")
		if errors.Is(err, ErrRefused) {
			t.Error(err)
		}
	}
	_, err := NewClient(Options{}).Fetch(t.Context(), model, "../../x")
	wantError(t, err, `revision "../../x"`)
	if h.Requests() != nil {
		t.Errorf("asked %v", h.Requests())
	}
}

func TestUnknownArchitectureIsRefusedBeforeItsWeights(t *testing.T) {
	dir := tiny(t, "t5")
	put(t, `{"model_type": "llama"}`, dir, configFile)
	h := serve(t, dir, nil)
	_, err := fetch(t, model)
	wantError(t, err, `"llama"`, "marian")
	if len(downloads(h)) != 1 {
		t.Errorf("downloaded %v", downloads(h))
	}
}

// pythonCache lays files out as the Python client does where it cannot make links.
func pythonCache(t *testing.T, commit, dir string, files ...string) {
	root := filepath.Join(os.Getenv("HF_HUB_CACHE"), "models--owner--model")
	put(t, commit, root, "refs", "main")
	for _, name := range files {
		put(t, string(must(os.ReadFile(filepath.Join(dir, name)))), root, "snapshots", commit, name)
	}
}

func TestPartialSnapshotIsCompleted(t *testing.T) {
	dir := tiny(t, "marian")
	put(t, "a second format", dir, weights)
	h := serve(t, dir, nil)
	pythonCache(t, h.Commit(model), dir, configFile, "pytorch_model.bin", "source.spm", "target.spm")
	must(fetch(t, model))
	if want := []string{"vocab.json", "generation_config.json", "tokenizer_config.json"}; !slices.Equal(downloads(h), want) {
		t.Errorf("downloaded %v, want %v", downloads(h), want)
	}
}

func TestSnapshotKeepsToItsCommitWhenMainMoves(t *testing.T) {
	dir := tiny(t, "t5")
	newer := hubtest.New(map[string]string{model: tiny(t, "madlad")})
	h := serve(t, dir, func(w http.ResponseWriter, r *http.Request, hub http.Handler) {
		if strings.Contains(r.URL.Path, "/main/") {
			hub = newer
		}
		hub.ServeHTTP(w, r)
	})
	pythonCache(t, h.Commit(model), dir, configFile)
	fetchAll(t, dir)
}

func TestOfflineNeedsOnlyTheEssentials(t *testing.T) {
	dir := tiny(t, "t5")
	h := serve(t, dir, nil)
	t.Setenv("HF_HUB_OFFLINE", "yes")
	for _, file := range []string{configFile, "spiece.model", weights} {
		if _, err := fetch(t, model); !errors.Is(err, ErrOffline) {
			t.Errorf("without %s: %v", file, err)
		}
		pythonCache(t, h.Commit(model), dir, file)
	}
	if _, err := fetch(t, model); err != nil || h.Requests() != nil {
		t.Errorf("got %v after asking %v", err, h.Requests())
	}
	t.Setenv("HF_HUB_OFFLINE", "0")
	fetchAll(t, dir)
}

func TestMirrorWithoutTheModelMarksNoFileAbsent(t *testing.T) {
	dir := tiny(t, "mpnet")
	var stocked atomic.Bool
	h := serve(t, dir, func(w http.ResponseWriter, r *http.Request, hub http.Handler) {
		if !stocked.Load() {
			hub = http.NotFoundHandler()
		}
		hub.ServeHTTP(w, r)
	})
	pythonCache(t, h.Commit(model), dir, configFile, "vocab.txt", weights)
	must(fetch(t, model))
	stocked.Store(true)
	fetchAll(t, dir)
}

func TestCachePlaceFollowsPython(t *testing.T) {
	t.Setenv("HUGGINGFACE_HUB_CACHE", "")
	t.Setenv("HF_HUB_CACHE", "")
	t.Setenv("HF_HOME", "")
	for _, step := range [][3]string{
		{"XDG_CACHE_HOME", "", filepath.Join(must(os.UserHomeDir()), ".cache/huggingface/hub")},
		{"XDG_CACHE_HOME", "x", "x/huggingface/hub"},
		{"HF_HOME", "y", "y/hub"},
		{"HF_HUB_CACHE", "z", "z"},
	} {
		t.Setenv(step[0], step[1])
		t.Setenv("HF_TOKEN", "unused")
		if got := readSettings().cache; got != filepath.FromSlash(step[2]) {
			t.Errorf("%v: got %s", step, got)
		}
	}
}
