package journal

import (
	"errors"
	"fmt"
)

var (
	// ErrChanged is in the error for a decision that was made on a view which no longer holds.
	ErrChanged = errors.New("nothing was saved")
	// ErrRefused matches the errors of Refuse.
	ErrRefused = errors.New("refused")
)

// Refuse gives an error that the person who asked can mend.
func Refuse(format string, args ...any) error { return refusal{fmt.Errorf(format, args...)} }

type refusal struct{ error }

func (refusal) Is(target error) bool { return target == ErrRefused }
