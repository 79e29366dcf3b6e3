package lines

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"xinfotabs/translate"
)

// What came of a line.
const (
	translated = "translated"
	cutOff     = "cut"
	copied     = "copied"
	failed     = "failed"
)

// A Line is one line of the input, with what came of it.
type Line struct {
	Number int    `json:"line"`
	Source string `json:"source"`
	// Translation is empty if the line failed, and the source if it was copied.
	Translation string `json:"translation"`
	Status      string `json:"status"`
	Problem     string `json:"problem,omitempty"`
}

var lineBreaks = strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ")

func newLine(number int, source string, result translate.Result) Line {
	line := Line{Number: number, Source: source, Translation: lineBreaks.Replace(result.Text), Status: translated}
	switch {
	case errors.Is(result.Err, errCopied):
		line.Status, line.Problem = copied, result.Err.Error()
	case result.Err != nil:
		line.Status, line.Problem, line.Translation = failed, result.Err.Error(), ""
	case result.Cut:
		line.Status = cutOff
	}
	return line
}

// A Chunk is some lines in a row.
type Chunk []Line

// Records gives the lines, for JSON.
func (c Chunk) Records() iter.Seq[any] {
	return func(yield func(any) bool) {
		for _, line := range c {
			if !yield(line) {
				return
			}
		}
	}
}

// Print writes only the translations.
func (c Chunk) Print(w io.Writer) error {
	for _, line := range c {
		if _, err := fmt.Fprintln(w, line.Translation); err != nil {
			return err
		}
	}
	return nil
}
