package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/hashicorp/go-retryablehttp"
)

var errNotFound = errors.New("404 Not Found")

// remote speaks the hub's one endpoint for files, /NAME/resolve/REVISION/FILE.
type remote struct {
	settings
	origin *url.URL // nil if HF_ENDPOINT is not a URL
	client *retryablehttp.Client
}

// remoteFile is what the hub says of a file. A plain file server may leave out any of it.
type remoteFile struct {
	name, url    string
	commit, etag string
	size         int64 // negative if unknown
}

func newRemote(s settings) *remote {
	r := &remote{settings: s}
	if origin, err := url.Parse(s.endpoint); err == nil && origin.Host != "" {
		r.origin = origin
	}
	r.client = newHTTPClient(r)
	return r
}

func (r *remote) isHub(u *url.URL) bool {
	return u.Scheme == r.origin.Scheme && u.Host == r.origin.Host
}

// stat reads the headers that huggingface_hub's get_hf_file_metadata does. The commit may
// be set even with an error.
func (r *remote) stat(ctx context.Context, model, revision, name string) (remoteFile, error) {
	file := remoteFile{name: name, url: r.endpoint + "/" + model + "/resolve/" + url.PathEscape(revision) + "/" + name}
	response, err := r.send(ctx, http.MethodHead, file.url, 0)
	if err != nil {
		return file, err
	}
	defer func() { _ = response.Body.Close() }()
	file.size = response.ContentLength
	// A storage host's ETag can look like a SHA-256 without being the file's.
	if r.isHub(response.Request.URL) || response.Header.Get("X-Repo-Commit") != "" {
		file.etag = response.Header.Get("ETag")
	}
	for hop := response; hop != nil; hop = hop.Request.Response {
		file.commit = cmp.Or(hop.Header.Get("X-Repo-Commit"), file.commit)
		file.etag = cmp.Or(hop.Header.Get("X-Linked-Etag"), file.etag)
		if size, err := strconv.ParseInt(hop.Header.Get("X-Linked-Size"), 10, 64); err == nil {
			file.size = size
		}
	}
	if !plainName.MatchString(file.commit) {
		file.commit = ""
	}
	file.etag = strings.Trim(strings.TrimPrefix(file.etag, "W/"), `"`)
	return file, r.check(response)
}

// send asks for a file from the given byte on.
func (r *remote) send(ctx context.Context, method, address string, from int64) (*http.Response, error) {
	if r.offline {
		return nil, ErrOffline
	}
	if r.origin == nil {
		return nil, errors.New("HF_ENDPOINT is not a URL; give one such as https://huggingface.co")
	}
	request, err := retryablehttp.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "xinfotabs")
	request.Header.Set("Accept-Encoding", "identity") // sizes and ranges are of the file itself
	if from > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", from))
	}
	response, err := r.client.Do(request)
	if ctx.Err() != nil && err != nil {
		return nil, ctx.Err()
	}
	if failure, ok := errors.AsType[*url.Error](err); ok {
		// Its URL may be a signed one, which is a secret.
		return nil, fmt.Errorf("cannot reach %s: %w; check the network and HF_ENDPOINT", r.origin.Host, failure.Err)
	}
	return response, err
}

func (r *remote) check(response *http.Response) error {
	code, host := response.StatusCode, response.Request.URL.Host
	status := fmt.Sprintf("%d %s", code, http.StatusText(code))
	const advice = "check the name, or set HF_TOKEN if the model is private or gated"
	// A storage host that turns down an expired link has not refused the model.
	fromHub := r.isHub(response.Request.URL) || response.Header.Get("X-Error-Code") != ""
	switch {
	case code < http.StatusBadRequest:
		return nil
	case fromHub && code == http.StatusUnauthorized && r.token != "" && r.isHub(response.Request.URL):
		return fmt.Errorf("%s rejected the token in %s (%s); renew or remove it", host, r.tokenSource, status)
	case fromHub && (code == http.StatusUnauthorized || code == http.StatusForbidden):
		return fmt.Errorf("%w (%s); %s", ErrRefused, status, advice)
	case fromHub && code == http.StatusNotFound:
		return fmt.Errorf("%w (%w); %s", ErrRefused, errNotFound, advice)
	}
	return fmt.Errorf("%s answered %s; try again later", host, status)
}
