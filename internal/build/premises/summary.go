package premises

import (
	"fmt"
	"io"
	"strings"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/premise"
	"xinfotabs/translate"
)

// A Summary says what a run wrote.
type Summary struct {
	Form      premise.Form    `json:"premise"`
	Languages []Counts        `json:"languages"`
	Usage     translate.Usage `json:"usage"`
}

// Counts describe one language's premises.
type Counts struct {
	Tag      string `json:"lang"`
	Examples int    `json:"examples"`
	Words    int    `json:"words"`
	// Sentences and Definitions count each once for its table. Those that failed the checks are among them.
	Sentences         int `json:"sentences"`
	FailedSentences   int `json:"failed_sentences"`
	Definitions       int `json:"definitions"`
	FailedDefinitions int `json:"failed_definitions"`
}

func count(tag string, data dataset.Dataset, sentences []premise.Sentence, notes premise.Notes) Counts {
	c := Counts{Tag: tag}
	for _, split := range data.Splits {
		for _, example := range split.Examples {
			c.Examples, c.Words = c.Examples+1, c.Words+len(strings.Fields(example.Premise))
		}
	}
	for _, s := range sentences {
		all, failed := &c.Sentences, &c.FailedSentences
		if strings.Contains(s.Text, premise.KeyGap) {
			all, failed = &c.Definitions, &c.FailedDefinitions
		}
		if *all++; notes.Sentences != nil && notes.Sentences[s.ID()] == "" {
			*failed++
		}
	}
	return c
}

// Print writes the summary as a table.
func (s *Summary) Print(w io.Writer) error {
	lines, notes := []string{"language\texamples\tmean words\tsentences\tfailed\tdefinitions\tfailed"}, []string{"the form is " + s.Form.String()}
	failed := false
	for _, c := range s.Languages {
		lines = append(lines, fmt.Sprintf("%s\t%d\t%d\t%d\t%d\t%d\t%d", c.Tag, c.Examples, c.Words/max(c.Examples, 1), c.Sentences, c.FailedSentences, c.Definitions, c.FailedDefinitions))
		failed = failed || c.FailedSentences+c.FailedDefinitions > 0
	}
	if failed {
		notes = append(notes, `where a translation failed the checks, a row reads "key: value;" and a definition is left out`)
	}
	return output.PrintTables(w, lines, append(notes, output.UsageNotes(s.Usage)...))
}
