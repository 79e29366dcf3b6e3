// Package listen gives an HTTP server what makes it safe to run: a token on any address but loopback,
// no answers to other sites' pages, time-outs, and a shutdown that finishes the requests under way.
package listen

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"xinfotabs/internal/misuse"
)

// TokenVariable names the environment variable that holds the token. A flag would show in the process list.
const TokenVariable = "XINFOTABS_TOKEN"

const (
	headerTimeout = 10 * time.Second
	readTimeout   = time.Minute
	replyTimeout  = 10 * time.Minute
	idleTimeout   = 2 * time.Minute
	grace         = 30 * time.Second
	maxHeader     = 64 << 10
)

// Listener is an open port.
type Listener struct {
	// Exempt lists paths that are served without a token in the header:
	// those that are public, and those whose handler calls [Listener.Allows] itself.
	Exempt []string

	socket net.Listener
	token  string
}

// Open listens on HOST:PORT; port 0 takes a free one. Any address but loopback needs a token,
// and a token that is set is asked for on loopback too.
func Open(address string) (*Listener, error) {
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil || address == "" {
		return nil, misuse.Errorf("cannot listen on %q: give --listen HOST:PORT, such as 127.0.0.1:5000", address)
	}
	token := strings.TrimSpace(os.Getenv(TokenVariable))
	if token == "" && !resolved.IP.IsLoopback() {
		return nil, fmt.Errorf("other machines can reach %s: set %s to a secret that clients must send, or listen on 127.0.0.1", address, TokenVariable)
	}
	socket, err := net.ListenTCP("tcp", resolved)
	if err != nil {
		return nil, fmt.Errorf("%w: choose another address with --listen", err)
	}
	return &Listener{socket: socket, token: token}, nil
}

// URL is where the server is, with the port that it got and no final slash.
func (l *Listener) URL() string { return "http://" + l.socket.Addr().String() }

// Close frees the port, for a caller that fails before [Listener.Serve].
func (l *Listener) Close() error { return l.socket.Close() }

// Serve answers requests until ctx ends, and then gives those under way half a minute to finish.
// A clean shutdown returns nil.
func (l *Listener) Serve(ctx context.Context, handler http.Handler) error {
	server := &http.Server{
		Handler:           l.guard(handler),
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       readTimeout,
		WriteTimeout:      replyTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeader,
	}
	defer server.Close()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(l.socket) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if server.Shutdown(draining) != nil {
		return fmt.Errorf("stopped with requests still unanswered after %v", grace)
	}
	return nil
}
