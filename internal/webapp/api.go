package webapp

import (
	"encoding/json"
	"errors"
	"net/http"

	"xinfotabs/internal/journal"
)

// mostJSON is the most that a request may send. A choice among many segments is the longest.
const mostJSON = 16 << 20

// Answer sends what handle gives as JSON.
func Answer[T any](handle func(*http.Request) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		result, err := handle(r)
		if err != nil {
			Fail(w, err)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(result) // The browser has gone.
	}
}

// Receive is Answer for a request whose body is JSON.
func Receive[In, Out any](handle func(*http.Request, In) (Out, error)) http.HandlerFunc {
	return Answer(func(r *http.Request) (out Out, err error) {
		var in In
		if err := json.NewDecoder(http.MaxBytesReader(nil, r.Body, mostJSON)).Decode(&in); err != nil {
			return out, journal.Refuse("cannot read the request: %w", err)
		}
		return handle(r, in)
	})
}

// Fail sends an error's text, with the status by which the page tells a conflict from a mistake.
func Fail(w http.ResponseWriter, err error) {
	status := http.StatusInternalServerError
	if errors.Is(err, journal.ErrChanged) {
		status = http.StatusConflict
	} else if errors.Is(err, journal.ErrRefused) {
		status = http.StatusBadRequest
	}
	http.Error(w, err.Error(), status)
}
