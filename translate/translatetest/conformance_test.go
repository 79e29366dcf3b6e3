package translatetest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"xinfotabs/translate"
)

// flawed is a sound backend but for the flaw that it names.
type flawed struct {
	flaw   string
	closed bool
}

func (f *flawed) Info() translate.Info {
	info := translate.Info{Model: "m", Signature: "s", BatchSize: 1, Concurrency: 1, HonoursPrefix: f.flaw == "prefix", HonoursTerms: f.flaw == "terms"}
	if f.flaw == "unsigned" {
		info.Signature = ""
	}
	return info
}

func (f *flawed) Close() error {
	defer func() { f.closed = true }()
	return unless(f.flaw != "closed once" || !f.closed, "closed already")
}

func (f *flawed) Translate(ctx context.Context, batch []translate.Request) ([]translate.Result, error) {
	results := make([]translate.Result, len(batch))
	for i, request := range batch {
		text := Pseudo(strings.TrimSpace(request.Text), "de")
		switch {
		case f.flaw == "copies":
			text = strings.TrimSpace(request.Text)
		case f.flaw == "fills blanks" && text == "":
			text = "nichts"
		case f.flaw == "numbers its texts" && text != "":
			text += fmt.Sprint(i)
		case f.flaw == "cuts" && request.Search.MaxTokens > 0:
			text = text[:5]
		case f.flaw == "writes to the batch":
			batch[i].Search.Beam = 4
		}
		results[i].Text = text
	}
	switch {
	case f.flaw == "reverses":
		slices.Reverse(results)
	case f.flaw == "answers nothing":
		results = nil
	case f.flaw == "needs a text" && len(batch) == 0:
		return nil, errors.New("no text")
	case f.flaw == "runs on":
		return results, nil
	}
	return results, ctx.Err()
}

func TestASoundBackendConforms(t *testing.T) { Conform(t, &flawed{}) }

func TestEachFlawBreaksItsRule(t *testing.T) {
	for flaw, want := range map[string]string{
		"unsigned": "Info is complete", "copies": "in order", "fills blanks": "blank stays blank", "reverses": "in order",
		"answers nothing": "in order", "writes to the batch": "in order", "numbers its texts": "batch mates", "needs a text": "empty batch",
		"prefix": "honoured", "terms": "honoured", "cuts": "was cut", "runs on": "cancelling", "closed once": "closed twice",
	} {
		backend, broken := &flawed{flaw: flaw}, ""
		for _, rule := range rules {
			if rule.check(t.Context(), backend) != nil {
				broken += rule.name + "; "
			}
		}
		if !strings.Contains(broken, want) {
			t.Errorf("the flaw %q breaks %q, want %q", flaw, broken, want)
		}
	}
}

func ExamplePseudo() {
	fmt.Println(Pseudo(`Person | Born | 1931 in "Lyon"`, "fr"))
	// Output: Person_fr | Born_fr | 1931 in_fr "Lyon"
}
