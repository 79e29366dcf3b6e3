package lines

import (
	"cmp"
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

// Run translates and emits a chunk at a time. A line that fails is left blank, so that the rest stay
// in place, and makes Run fail in the end. If the backend stops, what it has done is still emitted.
// name is the progress task's.
func (t Translator) Run(ctx context.Context, name string, in io.Reader, emit func(Chunk) error) error {
	t.backend, t.memo = newHalting(ctx, t.Models.Languages[0].Tables), &memo{}
	defer t.backend.halt(nil)
	number, firstCut, counts := 0, 0, map[string]int{}
	for texts, err := range chunks(ctx, in) {
		if err != nil {
			return err
		}
		task := t.Display.Start(fmt.Sprintf("%s lines %d to %d", name, number+1, number+len(texts)), 0, "texts")
		results, err := t.chunk(ctx, texts, task)
		task.Done()
		if err != nil {
			return err
		}
		lines := make(Chunk, len(results))
		for i, result := range results {
			lines[i] = newLine(number+i+1, texts[i], result)
		}
		if cause := t.backend.cause(); cause != nil {
			return errors.Join(cause, emit(t.salvage(lines, number)))
		}
		for _, line := range lines {
			if counts[line.Status]++; line.Problem != "" {
				t.Display.Printf("line %d: %s", line.Number, line.Problem)
			} else if line.Status == cutOff {
				firstCut = cmp.Or(firstCut, line.Number)
			}
		}
		if err := emit(lines); err != nil {
			return err
		}
		number += len(lines)
	}
	if firstCut > 0 {
		t.Display.Printf("%d of %d lines were cut off at the token limit, first line %d; see --max-tokens", counts[cutOff], number, firstCut)
	}
	if counts[failed] > 0 {
		return fmt.Errorf("%d of %d lines could not be translated, and were left blank", counts[failed], number)
	}
	return nil
}

// salvage keeps a chunk that was cut short as far as its last translation. It follows so many lines.
func (t Translator) salvage(lines Chunk, before int) Chunk {
	end := 0
	for i := range lines {
		// A line that was copied has not had all its tries.
		if line := &lines[i]; line.Problem != "" {
			line.Status, line.Translation = failed, ""
		} else if strings.TrimSpace(line.Translation) != "" {
			end = i + 1
		}
	}
	if first := slices.IndexFunc(lines[:end], func(line Line) bool { return line.Status == failed }); first >= 0 {
		t.Display.Printf("the output ends at line %d, and lines that were not done are blank, first line %d", before+end, before+first+1)
	} else if before+end > 0 {
		t.Display.Printf("the output ends at line %d", before+end)
	}
	return lines[:end]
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
