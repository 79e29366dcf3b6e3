package lines

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"xinfotabs/internal/textfile"
)

func readAll(ctx context.Context, r io.Reader) (lines []string, largest int, err error) {
	for chunk, err := range chunks(ctx, r) {
		if err != nil {
			return lines, largest, err
		}
		lines, largest = append(lines, chunk...), max(largest, len(chunk))
	}
	return lines, largest, nil
}

func TestAStreamReadsAsAFileDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	parts := []string{"a", "ü", " ", "\n", "\r", "\r\n"}
	inputs := []string{"\xff\xfea\x00\r\x00\n\x00b\x00", "\uFEFFa\n", "a\n\xfc\n", "a\x00"}
	for range 500 {
		var text strings.Builder
		for range random.IntN(10) {
			text.WriteString(parts[random.IntN(len(parts))])
		}
		inputs = append(inputs, text.String())
	}
	for _, input := range inputs {
		text, wantErr := textfile.Decode("input", input)
		want := textfile.Lines(text)
		got, _, err := readAll(t.Context(), iotest.OneByteReader(strings.NewReader(input)))
		if fmt.Sprint(err) != fmt.Sprint(wantErr) || err == nil && !slices.Equal(got, want) {
			t.Errorf("%q gave %q, %v; want %q, %v", input, got, err, want, wantErr)
		}
	}
}

func TestChunksAreBounded(t *testing.T) {
	input := strings.Repeat("line\n", 3*chunkLines) + strings.Repeat("x", maxLineBytes+1)
	lines, largest, err := readAll(t.Context(), strings.NewReader(input))
	if len(lines) != 3*chunkLines || largest > chunkLines || !strings.Contains(fmt.Sprint(err), "line 12289: over 1 MiB") {
		t.Errorf("%d lines, %d at once, %v", len(lines), largest, err)
	}
}

func TestAnOpenPipeIsAnsweredAndCanBeInterrupted(t *testing.T) {
	r, w := io.Pipe()
	defer func() { _ = w.Close() }()
	go func() { _, _ = io.WriteString(w, "first\n") }()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var got []string
	var last error
	for chunk, err := range chunks(ctx, r) {
		got, last = append(got, chunk...), err
		cancel()
	}
	if !slices.Equal(got, []string{"first"}) || !errors.Is(last, context.Canceled) {
		t.Errorf("got %q, %v", got, last)
	}
}
