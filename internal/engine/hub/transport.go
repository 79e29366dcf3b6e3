package hub

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	retries      = 3
	maxRedirects = 10
	maxWait      = time.Minute // whatever Retry-After says
)

func newHTTPClient(r *remote) *retryablehttp.Client {
	dialer := net.Dialer{Timeout: r.patience}
	transport := &http.Transport{
		Proxy: http.ProxyFromEnvironment,
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := dialer.DialContext(ctx, network, address)
			if err != nil {
				return nil, err
			}
			return impatientConn{conn, r.patience}, nil
		},
	}
	client := retryablehttp.NewClient()
	client.HTTPClient = &http.Client{Transport: authorizer{r, transport}, CheckRedirect: checkRedirect}
	client.Logger = nil
	client.RetryMax, client.RetryWaitMin = retries, 200*time.Millisecond
	client.ErrorHandler = retryablehttp.PassthroughErrorHandler
	client.Backoff = func(least, most time.Duration, attempt int, response *http.Response) time.Duration {
		return min(retryablehttp.DefaultBackoff(least, most, attempt, response), maxWait)
	}
	return client
}

func checkRedirect(next *http.Request, via []*http.Request) error {
	if next.Method == http.MethodHead && next.Response.Header.Get("X-Linked-Size") != "" {
		return http.ErrUseLastResponse // the hub has said all there is to know
	}
	if len(via) >= maxRedirects {
		return errors.New("too many redirects")
	}
	return nil
}

// authorizer adds the token hop by hop, as net/http would pass it on to a subdomain or to
// another port.
type authorizer struct {
	remote *remote
	next   http.RoundTripper
}

func (a authorizer) RoundTrip(request *http.Request) (*http.Response, error) {
	if a.remote.token != "" && a.remote.isHub(request.URL) {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+a.remote.token)
	}
	return a.next.RoundTrip(request)
}

// impatientConn fails when it stalls, with no limit on how long a whole download takes.
type impatientConn struct {
	net.Conn
	patience time.Duration
}

func (c impatientConn) Read(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(c.patience)) // if this fails, so does the read
	return c.Conn.Read(p)
}

func (c impatientConn) Write(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(c.patience))
	return c.Conn.Write(p)
}
