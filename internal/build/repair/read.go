package repair

import (
	"errors"
	"strings"

	"xinfotabs/langs"
	"xinfotabs/translate"
)

var errCut = errors.New("the translation reached the token limit")

// A candidate is the backend's replies to one form, joined.
type candidate struct {
	text     string
	tokens   []translate.Token
	err      error
	rejected bool
}

// read takes a result for each try that has a request, and gives back the rest.
func (t Translator) read(tries []try, results []translate.Result) (c candidate, rest []translate.Result) {
	var text strings.Builder
	for _, attempt := range tries {
		if attempt.request.Text == "" {
			text.WriteString(attempt.written)
			continue
		}
		result := results[0]
		results = results[1:]
		reply, err := attempt.read(result, t.To)
		if c.err == nil {
			c.err, c.rejected = err, result.Err != nil || strings.TrimSpace(result.Text) == "" && result.Tokens == nil
		}
		text.WriteString(reply)
		c.tokens = append(c.tokens, result.Tokens...)
	}
	c.text = text.String()
	return c, results
}

func (a try) read(result translate.Result, to langs.Language) (text string, err error) {
	switch {
	case result.Err != nil:
		return "", result.Err
	case result.Cut:
		return "", errCut
	}
	if text, err = mended(a.request, result, to); err != nil {
		return "", err
	}
	if text, err = a.line.Read(text, a.request.Prefix); err != nil {
		return "", err
	}
	return a.hidden.restore(text)
}
