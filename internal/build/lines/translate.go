package lines

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"xinfotabs/internal/build/brief"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/progress"
	"xinfotabs/langs"
	"xinfotabs/linearize"
	"xinfotabs/translate"
)

// A Translator writes a line out for each line in.
type Translator struct {
	// Models has one language.
	Models *lineup.Lineup
	From   langs.Language
	Terms  brief.Options
	// Plain gives the model's own output.
	Plain bool
	// Tagger finds the names to keep. It may be nil.
	Tagger  linearize.Tagger
	Display *progress.Display

	backend *halting
	memo    *memo
}

var lineBreaks = strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ")

// Run translates a chunk at a time. A line that fails is left blank, so that the rest stay
// in place, and makes Run fail in the end. If the backend stops, what it has done is still written.
// name is the progress task's.
func (t Translator) Run(ctx context.Context, name string, in io.Reader, out io.Writer) error {
	t.backend, t.memo = newHalting(ctx, t.Models.Languages[0].Tables), &memo{}
	defer t.backend.halt(nil)
	writer := bufio.NewWriter(out)
	number, failed := 0, 0
	var cut []int
	for chunk, err := range chunks(ctx, in) {
		if err != nil {
			return err
		}
		task := t.Display.Start(fmt.Sprintf("%s lines %d to %d", name, number+1, number+len(chunk)), 0, "texts")
		results, err := t.chunk(ctx, chunk, task)
		task.Done()
		if err != nil {
			return err
		}
		if cause := t.backend.cause(); cause != nil {
			t.salvage(writer, results, number)
			return errors.Join(cause, writer.Flush())
		}
		for _, result := range results {
			number++
			if result.Err != nil {
				t.Display.Printf("line %d: %v", number, result.Err)
			}
			if hasNoText(result) {
				result.Text = ""
				failed++
			} else if result.Cut {
				cut = append(cut, number)
			}
			_, _ = fmt.Fprintln(writer, lineBreaks.Replace(result.Text)) // Flush reports it.
		}
		if err := writer.Flush(); err != nil {
			return err
		}
	}
	if len(cut) > 0 {
		t.Display.Printf("%d of %d lines were cut off at the token limit, first line %d; see --max-tokens", len(cut), number, cut[0])
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d lines could not be translated, and were left blank", failed, number)
	}
	return nil
}

// salvage writes a chunk that was cut short, as far as its last translation. It follows so many lines.
func (t Translator) salvage(out io.Writer, results []translate.Result, before int) {
	unfinished := func(r translate.Result) bool { return r.Err != nil }
	for len(results) > 0 && (unfinished(results[len(results)-1]) || strings.TrimSpace(results[len(results)-1].Text) == "") {
		results = results[:len(results)-1]
	}
	for _, result := range results {
		if unfinished(result) {
			result.Text = ""
		}
		_, _ = fmt.Fprintln(out, lineBreaks.Replace(result.Text))
	}
	if first := slices.IndexFunc(results, unfinished); first >= 0 {
		t.Display.Printf("the output ends at line %d, and lines that were not done are blank, first line %d", before+len(results), before+first+1)
	} else if before+len(results) > 0 {
		t.Display.Printf("the output ends at line %d", before+len(results))
	}
}

func (t Translator) chunk(ctx context.Context, texts []string, task *progress.Task) ([]translate.Result, error) {
	if !t.Plain {
		return t.protected(ctx, texts, task)
	}
	return t.memo.translate(texts, func(texts []string) ([]translate.Result, error) {
		task.Grow(len(texts))
		return translateTexts(context.WithoutCancel(ctx), t.backend, t.Models.Languages[0].Tables.Search, texts, task)
	})
}

func translateTexts(ctx context.Context, backend translate.Backend, search translate.Search, texts []string, task *progress.Task) ([]translate.Result, error) {
	requests := make([]translate.Request, len(texts))
	for i, text := range texts {
		requests[i] = translate.Request{Text: text, Search: search}
	}
	return translate.All(ctx, backend, requests, func(batch translate.Batch) error {
		task.Add(batch.Answered)
		return nil
	})
}
