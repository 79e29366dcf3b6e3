package lines

import (
	"errors"

	"xinfotabs/translate"
)

// A memo holds the results of recent texts, so that one that comes again costs nothing.
type memo struct {
	results map[string]translate.Result
	bytes   int
}

// A memo starts afresh past mostMemoBytes, with entryBytes for each result and its place in the map.
const mostMemoBytes, entryBytes = 64 << 20, 160

// translate gives each text's result, and asks only for those that it lacks, each once.
func (m *memo) translate(texts []string, ask func([]string) ([]translate.Result, error)) ([]translate.Result, error) {
	if m.results == nil || m.bytes > mostMemoBytes {
		*m = memo{results: map[string]translate.Result{}}
	}
	var unknown []string
	asked := map[string]bool{}
	for _, text := range texts {
		// A server that gave no reply may give one next time.
		if result, known := m.results[text]; !asked[text] && (!known || hasNoText(result)) {
			unknown, asked[text] = append(unknown, text), true
		}
	}
	if len(unknown) > 0 {
		fresh, err := ask(unknown)
		if err != nil {
			return nil, err
		}
		for i, result := range fresh {
			result.Tokens = nil
			m.results[unknown[i]], m.bytes = result, m.bytes+entryBytes+len(unknown[i])+len(result.Text)
		}
	}
	results := make([]translate.Result, len(texts))
	for i, text := range texts {
		results[i] = m.results[text]
	}
	return results, nil
}

func hasNoText(result translate.Result) bool {
	return result.Err != nil && !errors.Is(result.Err, errCopied)
}
