// Package remote holds what the backends that talk to a server share.
package remote

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

// Retries wait twice as long each time, from half a second.
const (
	// ProbeRetries are few, so that a wrong address is soon reported.
	ProbeRetries = 2
	// WorkRetries outlast a restart or a minute's rate limit.
	WorkRetries = 7
)

const (
	attemptTimeout = 5 * time.Minute
	longestWait    = 2 * time.Minute
	maxReplyBytes  = 16 << 20
)

// NewClient gives a client that retries what policy allows, and honours Retry-After.
// It follows no redirect, which could take a key or the text to another host.
func NewClient(retries int, policy retryablehttp.CheckRetry) *http.Client {
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	client := &retryablehttp.Client{
		HTTPClient:   &http.Client{Transport: bounded{}, Timeout: attemptTimeout, CheckRedirect: stay},
		RetryMax:     retries,
		RetryWaitMin: 500 * time.Millisecond,
		RetryWaitMax: longestWait,
		CheckRetry:   policy,
		Backoff: func(shortest, longest time.Duration, attempt int, response *http.Response) time.Duration {
			return min(retryablehttp.DefaultBackoff(shortest, longest, attempt, response), longest)
		},
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
	}
	refuse := func(*http.Request, []*http.Request) error {
		return errors.New("the server redirects here, and redirects are not followed")
	}
	return &http.Client{Transport: &retryablehttp.RoundTripper{Client: client}, CheckRedirect: refuse}
}

// transport keeps a connection for each call in flight, where the default keeps two.
var transport = &http.Transport{
	Proxy:               http.ProxyFromEnvironment,
	ForceAttemptHTTP2:   true,
	MaxIdleConnsPerHost: 32,
	IdleConnTimeout:     time.Minute,
}

// bounded stops an endless reply from filling memory.
type bounded struct{}

func (bounded) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := transport.RoundTrip(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxReplyBytes)
	}
	return response, err
}

// Excerpt makes a server's words fit to print: short, on one line, with no control characters.
func Excerpt(text string) string { return fmt.Sprintf("%.300q", strings.TrimSpace(text)) }
