package hub

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

func TestBrokenTransfersGoOnFromWhereTheyStopped(t *testing.T) {
	const piece = 20_000
	dir := tiny(t, "t5")
	var sent atomic.Int64
	serve(t, dir, func(w http.ResponseWriter, r *http.Request, hub http.Handler) {
		relay(w, r, hub, func(answer *httptest.ResponseRecorder) {
			if getsWeights(r) {
				answer.Body.Truncate(min(piece, answer.Body.Len()))
				sent.Add(int64(answer.Body.Len()))
			}
		})
	})
	fetchAll(t, dir)
	if size := fileSize(filepath.Join(dir, weights)); sent.Load() != size {
		t.Errorf("%d bytes were sent for %d", sent.Load(), size)
	}
}

func TestInterruptedDownload(t *testing.T) {
	const kept = 1000
	for _, test := range []struct {
		name               string
		damaged, noResumes bool
		ranges             []string
	}{
		{name: "resumes", ranges: []string{"", "bytes=1000-"}},
		{name: "starts again if its part is damaged", damaged: true, ranges: []string{"", "bytes=1000-", ""}},
		{name: "starts again if the server ignores ranges", noResumes: true, ranges: []string{"", "bytes=1000-"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := tiny(t, "t5")
			asked := make(chan string, 10)
			serve(t, dir, func(w http.ResponseWriter, r *http.Request, hub http.Handler) {
				if getsWeights(r) {
					if asked <- r.Header.Get("Range"); len(asked) == 1 {
						_, _ = w.Write(must(os.ReadFile(filepath.Join(dir, weights)))[:kept])
						w.(http.Flusher).Flush()
						<-r.Context().Done()
						return
					}
				}
				if test.noResumes {
					r.Header.Del("Range")
				}
				hub.ServeHTTP(w, r)
			})
			rest := fileSize(filepath.Join(dir, weights)) - kept
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			client := NewClient(Options{Progress: func(p Progress) {
				if p.Total-p.Done == rest {
					cancel()
				}
			}})
			if _, err := client.Fetch(ctx, model, ""); !errors.Is(err, context.Canceled) {
				t.Fatal(err)
			}
			if got := must(client.Describe(t.Context(), model, "")).Download; got != rest || must(client.List())[0].Complete {
				t.Errorf("%d bytes are left, want %d; listed as %v", got, rest, must(client.List()))
			}
			if test.damaged {
				put(t, strings.Repeat("x", kept), must(filepath.Glob(filepath.Join(os.Getenv("HF_HUB_CACHE"), "*/blobs/*"+incomplete)))[0])
			}
			fetchAll(t, dir)
			var ranges []string
			for len(asked) > 0 {
				ranges = append(ranges, <-asked)
			}
			if !slices.Equal(ranges, test.ranges) {
				t.Errorf("asked for %q, want %q", ranges, test.ranges)
			}
		})
	}
}

func TestStalledTransferIsTriedAgain(t *testing.T) {
	dir := tiny(t, "t5")
	var stalled atomic.Bool
	serve(t, dir, func(w http.ResponseWriter, r *http.Request, hub http.Handler) {
		if getsWeights(r) && !stalled.Swap(true) {
			w.(http.Flusher).Flush()
			<-r.Context().Done()
			return
		}
		hub.ServeHTTP(w, r)
	})
	t.Setenv("HF_HUB_DOWNLOAD_TIMEOUT", "1")
	fetchAll(t, dir)
}

func TestDamagedDownloadIsNotKept(t *testing.T) {
	for _, file := range []string{weights, "tokenizer.json"} { // one for each kind of hash
		dir := tiny(t, "t5")
		var mended atomic.Bool
		serve(t, dir, func(w http.ResponseWriter, r *http.Request, hub http.Handler) {
			relay(w, r, hub, func(answer *httptest.ResponseRecorder) {
				if r.Method == http.MethodGet && strings.HasSuffix(r.URL.Path, file) && !mended.Load() {
					answer.Body.Bytes()[500] ^= 1
				}
			})
		})
		_, err := fetch(t, model)
		wantError(t, err, file, "checksum")
		mended.Store(true)
		fetchAll(t, dir)
	}
}

// Clients share nothing but the cache, and its locks bind them as they would processes.
func TestConcurrentClientsDownloadEachFileOnce(t *testing.T) {
	dir := tiny(t, "t5-gated")
	h := serve(t, dir, nil)
	var group sync.WaitGroup
	for range 6 {
		group.Go(func() {
			if _, err := fetch(t, model); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	fetchAll(t, dir)
	if len(downloads(h)) != len(children(dir)) {
		t.Errorf("downloaded %v", downloads(h))
	}
}

func TestTokenStaysWithTheHub(t *testing.T) {
	dir := tiny(t, "t5")
	var expired atomic.Bool
	storage := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Error("the storage host got the token")
		}
		if expired.Load() {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		w.Header().Set("ETag", `"`+strings.Repeat("ab", 32)+`"`)
		http.ServeFile(w, r, filepath.Join(dir, weights))
	}))
	defer storage.Close()
	serve(t, dir, func(w http.ResponseWriter, r *http.Request, hub http.Handler) {
		if r.Header.Get("Authorization") != "Bearer hf_secret" {
			t.Errorf("%s came without the token", r.URL)
		}
		relay(w, r, hub, func(answer *httptest.ResponseRecorder) {
			header := answer.Header()
			if answer.Code != http.StatusOK || r.URL.RawQuery != "" {
				return
			}
			header.Set("X-Linked-Etag", header.Get("ETag"))
			header.Set("Location", r.URL.Path+"?cached")
			if strings.HasSuffix(r.URL.Path, weights) {
				header.Set("X-Linked-Size", header.Get("Content-Length"))
				header.Set("Location", storage.URL+"/blob?signature=secret")
			}
			header.Del("ETag")
			header.Set("Content-Length", "0")
			answer.Code = http.StatusFound
			answer.Body.Reset()
		})
	})
	put(t, "hf_secret\r\n", os.Getenv("HF_TOKEN_PATH"))
	expired.Store(true)
	if _, err := fetch(t, model); err == nil || errors.Is(err, ErrRefused) || strings.Contains(err.Error(), "secret") {
		t.Errorf("with an expired link: %v", err)
	}
	expired.Store(false)
	fetchAll(t, dir)
}

func TestOddOrMissingHeadersStayInsideTheCache(t *testing.T) {
	for _, value := range []string{"", "../../../../outside", `..\outside`} {
		dir := tiny(t, "t5")
		h := serve(t, dir, func(w http.ResponseWriter, r *http.Request, hub http.Handler) {
			relay(w, r, hub, func(answer *httptest.ResponseRecorder) {
				answer.Header().Set("ETag", value)
				answer.Header().Set("X-Repo-Commit", value)
			})
		})
		first := fetchAll(t, dir)
		asked := len(h.Requests())
		if fetchAll(t, dir) != first || len(h.Requests()) != asked {
			t.Errorf("%q: it was not cached", value)
		}
		check(t, filepath.WalkDir(filepath.Dir(filepath.Dir(os.Getenv("HF_HOME"))), func(path string, _ os.DirEntry, err error) error {
			if strings.Contains(path, "outside") {
				return fmt.Errorf("%q made %s", value, path)
			}
			return err
		}))
	}
}

func TestShardOutsideTheSnapshotIsRefused(t *testing.T) {
	dir := tiny(t, "t5-gated")
	put(t, `{"weight_map": {"x": "../../outside"}}`, dir, "model.safetensors.index.json")
	serve(t, dir, nil)
	_, err := fetch(t, model)
	wantError(t, err, "not a plain file name")
}
