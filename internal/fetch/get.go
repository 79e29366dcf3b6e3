package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	maxRedirects = 10
	// patience is how long a server may send nothing, retries included.
	patience = time.Minute
)

var errRedirect = errors.New("it redirects in a loop, or away from https: download it yourself, and give the file")

// Get asks for a URL, again after a passing fault, and gives use a response whose status is 200.
// Its errors leave out the URL, which may hold a password or a signed query.
func Get(ctx context.Context, address string, use func(*http.Response) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stalled := time.AfterFunc(patience, func() { cancel(fmt.Errorf("the server sent nothing for %v: try again", patience)) })
	defer stalled.Stop()
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return withoutURL(err)
	}
	// Else net/http would unpack a .gz that is served with Content-Encoding, and leave its name.
	request.Header.Set("Accept-Encoding", "identity")
	response, err := newClient().Do(request)
	if err != nil {
		return cmp.Or(context.Cause(ctx), withoutURL(err))
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %d %s: check the URL, or download the file and give its path", response.StatusCode, http.StatusText(response.StatusCode))
	}
	response.Body = watched{response.Body, stalled}
	err = use(response)
	return cmp.Or(context.Cause(ctx), err)
}

func withoutURL(err error) error {
	if fault, ok := errors.AsType[*url.Error](err); ok {
		return fault.Err
	}
	return err
}

// transport is a variable so that tests can trust their own server.
var transport http.RoundTripper

func newClient() *retryablehttp.Client {
	client := retryablehttp.NewClient()
	client.Logger, client.RetryMax, client.RetryWaitMin, client.ErrorHandler = nil, 3, 200*time.Millisecond, retryablehttp.PassthroughErrorHandler
	client.HTTPClient = &http.Client{Transport: transport, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if via[len(via)-1].URL.Scheme == "https" && next.URL.Scheme != "https" || len(via) >= maxRedirects {
			return errRedirect
		}
		next.Header.Del("Referer") // It would hold the first URL's query.
		return nil
	}}
	return client
}

type watched struct {
	io.ReadCloser
	stalled *time.Timer
}

func (w watched) Read(data []byte) (int, error) {
	w.stalled.Reset(patience)
	return w.ReadCloser.Read(data)
}
