// Package server offers the built-in engine over LibreTranslate's API and OpenAI's embeddings API.
// Every model is loaded before the first request, so a client only chooses among them.
package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"xinfotabs/internal/listen"
)

// The limits, which docs/reference/backends.md states.
const (
	maxBody  = 1 << 20
	maxTexts = 2048
	// A text to translate has so many bytes at most, and a sentence past maxSentence is refused without a wait for the model.
	maxText, maxSentence = 100_000, 10_000
	// maxRequests bounds the memory that bodies take.
	maxRequests = 512
	// maxWaiting is the bytes of text that may wait for one model, where none counts as less than leastWeight.
	maxWaiting, leastWeight = 2 * maxBody, 128
)

// A Server holds loaded models.
type Server struct {
	directions []*direction
	embedders  []*embedder
	detector   detector
	closers    []io.Closer
}

// Serve answers until ctx ends, and then finishes the requests under way.
func (s *Server) Serve(ctx context.Context, listener *listen.Listener) error {
	// LibreTranslate's clients send their key in the body.
	listener.Exempt = []string{"/health", "/languages", "/translate", "/detect"}
	busy := make(chan struct{}, maxRequests)
	mux := http.NewServeMux()
	mux.Handle("GET /health", endpoint(func(*http.Request) (any, error) { return object{"status": "ok"}, nil }))
	mux.Handle("GET /languages", endpoint(s.languages))
	mux.Handle("POST /translate", limited(busy, libreTranslate(listener, s.translate)))
	mux.Handle("POST /detect", limited(busy, libreTranslate(listener, s.detect)))
	mux.Handle("GET /v1/models", endpoint(s.models))
	mux.Handle("POST /v1/embeddings", limited(busy, s.embed))
	return listener.Serve(ctx, http.MaxBytesHandler(mux, maxBody))
}

// Close frees the models.
func (s *Server) Close() (err error) {
	for _, closer := range s.closers {
		err = errors.Join(err, closer.Close())
	}
	return err
}

type object = map[string]any

// A refusal is an error with its HTTP status.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func refuse(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

// An endpoint gives a reply to be written as JSON.
type endpoint func(*http.Request) (any, error)

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	reply, err := e(r)
	status := http.StatusOK
	if err != nil {
		status, reply = http.StatusInternalServerError, object{"error": err.Error()}
		kind := "server_error"
		if refused, ok := errors.AsType[*refusal](err); ok {
			status, kind = refused.status, "invalid_request_error"
		}
		if status == http.StatusTooManyRequests {
			w.Header().Set("Retry-After", "1")
			kind = "rate_limit_exceeded"
		}
		if strings.HasPrefix(r.URL.Path, "/v1/") {
			reply = object{"error": object{"message": err.Error(), "type": kind, "param": nil, "code": nil}}
		}
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(reply) // It fails only if the client has gone.
}

// limited refuses a request while busy is full.
func limited(busy chan struct{}, next endpoint) endpoint {
	return func(r *http.Request) (any, error) {
		select {
		case busy <- struct{}{}:
			defer func() { <-busy }()
			return next(r)
		default:
			return nil, refuse(http.StatusTooManyRequests, "Slowdown: %d requests are under way; try again shortly", cap(busy))
		}
	}
}
