package lines

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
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
}

var lineBreaks = strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ")

// Run translates a chunk at a time. A line that fails is left blank, so that the rest stay
// in place, and makes Run fail in the end. name is the progress task's.
func (t Translator) Run(ctx context.Context, name string, in io.Reader, out io.Writer) error {
	writer := bufio.NewWriter(out)
	number, failed := 0, 0
	var cut []int
	for chunk, err := range chunks(ctx, in) {
		if err != nil {
			return err
		}
		task := t.Display.Start(fmt.Sprintf("%s lines %d to %d", name, number+1, number+len(chunk)), int64(len(chunk)), "lines")
		results, err := t.chunk(ctx, chunk, task)
		task.Done()
		if err != nil {
			return err
		}
		for _, result := range results {
			number++
			if result.Err != nil {
				t.Display.Printf("line %d: %v", number, result.Err)
			}
			if result.Err != nil && !errors.Is(result.Err, errCopied) {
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

func (t Translator) chunk(ctx context.Context, texts []string, task *progress.Task) ([]translate.Result, error) {
	if t.Plain {
		return translateTexts(ctx, t.Models.Languages[0].Tables, texts, task)
	}
	return t.protected(ctx, texts, task)
}

func translateTexts(ctx context.Context, model *lineup.Translator, texts []string, task *progress.Task) ([]translate.Result, error) {
	requests := make([]translate.Request, len(texts))
	for i, text := range texts {
		requests[i] = translate.Request{Text: text, Search: model.Search}
	}
	return translate.All(ctx, model, requests, func(batch translate.Batch) error {
		task.Add(batch.Answered)
		return nil
	})
}
