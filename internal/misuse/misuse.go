// Package misuse marks the errors that lie in the command line itself, whatever the files and
// servers that it names may hold. They have an exit status of their own.
package misuse

import (
	"errors"
	"fmt"
)

type fault struct{ error }

func (f fault) Unwrap() error { return f.error }

// Errorf is fmt.Errorf for a fault in the command line.
func Errorf(format string, args ...any) error { return fault{fmt.Errorf(format, args...)} }

// Mark makes an error a fault in the command line. It leaves nil as it is.
func Mark(err error) error {
	if err == nil {
		return nil
	}
	return fault{err}
}

// Is tells whether an error, or one that it wraps, is marked.
func Is(err error) bool {
	_, marked := errors.AsType[fault](err)
	return marked
}
