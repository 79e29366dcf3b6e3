package hub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
)

// errBroken marks a transfer that may go better from where it stopped.
var errBroken = errors.New("the download broke off")

// fill completes and verifies a partial file. It goes on for as long as each try gets further.
func (r *remote) fill(ctx context.Context, file remoteFile, path string, advance func(int64)) error {
	inherited := fileSize(path)
	for furthest, failures := inherited, 0; ; {
		err := r.resume(ctx, file, path, advance)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err == nil {
			break
		}
		if failures++; fileSize(path) > furthest {
			furthest, failures = fileSize(path), 0
		}
		if !errors.Is(err, errBroken) || failures > retries {
			return err
		}
	}
	err := verify(path, file)
	if err != nil && os.Remove(path) == nil && inherited > 0 {
		return r.fill(ctx, file, path, advance) // the fault may be in the earlier run's part
	}
	return err
}

func (r *remote) resume(ctx context.Context, file remoteFile, path string, advance func(int64)) (err error) {
	done := fileSize(path)
	if done > 0 && done == file.size {
		return nil
	}
	if done > file.size {
		done = 0
	}
	response, err := r.send(ctx, http.MethodGet, file.url, done)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if err := r.check(response); err != nil {
		return err
	}
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if done == 0 || !strings.HasPrefix(response.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", done)) {
		done, flags = 0, os.O_WRONLY|os.O_CREATE|os.O_TRUNC
	}
	out, err := os.OpenFile(path, flags, 0o666)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, out.Close()) }()
	body := io.Reader(response.Body)
	if file.size >= 0 {
		body = io.LimitReader(body, file.size-done+1) // one more shows that it is too long
	}
	advance(done)
	if _, err := io.Copy(out, &meter{body, done, advance}); err != nil {
		return err
	}
	return out.Sync()
}

// meter reports a body's progress, and tells its errors from the disk's.
type meter struct {
	body    io.Reader
	done    int64
	advance func(int64)
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.body.Read(p)
	m.done += int64(n)
	m.advance(m.done)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("%w (%w); run again to resume it", errBroken, err)
	}
	return n, err
}
