package build

import (
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/lineup"
)

// A part is the segments of a target that one translator does, by index.
type part struct {
	*target
	translator *lineup.Translator
	name       string
	segments   []int
}

func (t *target) parts() []part {
	tables, hypotheses := part{t, t.Tables, "tables", nil}, part{t, t.Hypotheses, "hypotheses", nil}
	for i := range t.rows {
		if t.rows[i].Kind == dataset.Hypothesis && t.Hypotheses != t.Tables {
			hypotheses.segments = append(hypotheses.segments, i)
		} else {
			tables.segments = append(tables.segments, i)
		}
	}
	if t.Hypotheses == t.Tables {
		tables.name = ""
		return []part{tables}
	}
	return []part{tables, hypotheses}
}

// label is "de", or "de tables" where the hypotheses have another translator.
func (p part) label() string { return strings.TrimSpace(p.tag + " " + p.name) }

// stage names the part's share of a stage, in the manifest's signatures.
func (p part) stage(name string) string { return strings.TrimSpace(name + " " + p.name) }
