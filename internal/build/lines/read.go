// Package lines translates and scores plain lines of text.
package lines

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxLineBytes = 1 << 20
	chunkLines   = 4096
	chunkBytes   = 4 << 20
	// patience is how long a chunk waits for more input, so that a person or a program that
	// sends a line and waits gets an answer.
	patience = 100 * time.Millisecond
)

// chunks gives the lines of a stream in runs of bounded size, then any error.
func chunks(ctx context.Context, r io.Reader) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		// A read cannot be cancelled, so it has a goroutine of its own.
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		lines, failure := make(chan string, 16), make(chan error, 1)
		go func() {
			failure <- scan(ctx, r, lines)
			close(lines)
		}()

		for open := true; open; {
			var chunk []string
			chunk, open = gather(ctx, lines)
			if ctx.Err() != nil {
				yield(nil, ctx.Err())
				return
			}
			if len(chunk) > 0 && !yield(chunk, nil) {
				return
			}
		}
		if err := <-failure; err != nil {
			yield(nil, err)
		}
	}
}

func gather(ctx context.Context, lines <-chan string) (chunk []string, open bool) {
	var waited <-chan time.Time
	for size := 0; len(chunk) < chunkLines && size < chunkBytes; {
		select {
		case line, open := <-lines:
			if !open {
				return chunk, false
			}
			if chunk, size = append(chunk, line), size+len(line); waited == nil {
				waited = time.After(patience)
			}
		case <-waited:
			return chunk, true
		case <-ctx.Done():
			return nil, false
		}
	}
	return chunk, true
}

// scan reads text by the rules of textfile.Decode, without holding all of it.
func scan(ctx context.Context, r io.Reader, lines chan<- string) error {
	scanner := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	scanner.Buffer(nil, maxLineBytes)
	scanner.Split(splitLines)
	number := 1
	for ; scanner.Scan(); number++ {
		line := scanner.Text()
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return fmt.Errorf("input, line %d: not UTF-8 text; save it as UTF-8", number)
		}
		select {
		case lines <- line:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("input, line %d: over 1 MiB; put one sentence or cell on each line", number)
	}
	return scanner.Err()
}

// splitLines ends a line at LF, CRLF or a lone CR.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 && data[i] == '\r' && i+1 < len(data) && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}
