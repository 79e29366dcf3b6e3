package build

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"xinfotabs/internal/lineup"
	"xinfotabs/linearize"
)

// Print writes the size of the work and the models that it needs. It counts as if the store were empty.
func (p *Plan) Print(w io.Writer) error {
	lines := []string{"language\tsplits\tsegments\tto translate\tcharacters"}
	for _, t := range p.targets {
		texts, characters := t.workload()
		lines = append(lines, fmt.Sprintf("%s\t%s\t%d\t%d\t%d", t.tag, strings.Join(t.data.SplitNames(), ","), len(t.sources), texts, characters))
	}

	lines = append(lines, "", "job\tmodel\tdownload\tmemory")
	var download, memory int64
	counted := map[string]bool{}
	list := func(job string, model lineup.Model) {
		lines = append(lines, fmt.Sprintf("%s\t%s\t%s\t%s", job, model.Pin, size(model.Download), size(model.Memory)))
		if !counted[model.Pin.Model] {
			download += model.Download
		}
		counted[model.Pin.Model], memory = true, max(memory, model.Memory)
	}
	if p.models.Tagger != nil {
		list("entities", *p.models.Tagger)
	}
	for _, t := range p.targets {
		for _, part := range t.parts() {
			list(part.label(), part.translator.Model)
		}
		if t.Back != nil {
			list(t.tag+" back", t.Back.Model)
		}
	}
	for _, scorer := range p.models.Scorers {
		list(scorer.Column, scorer.Model)
	}
	lines = append(lines, fmt.Sprintf("total\tloaded one at a time\t%s\t%s", size(download), size(memory)))
	return printTables(w, lines, p.models.Notes)
}

// workload counts distinct lines with their frames, but without the quotes that tagging will add.
func (t *target) workload() (texts, characters int) {
	seen := map[string]bool{}
	for _, source := range t.sources {
		line := linearizeSegment(t.data.Tables[source.TableID], source, nil).String()
		if linearize.Translatable(source.Text) && !seen[line] {
			seen[line] = true
			characters += utf8.RuneCountInString(line)
		}
	}
	return len(seen), characters
}

func size(bytes int64) string {
	if bytes <= 0 {
		return "-"
	}
	return humanize.Bytes(uint64(bytes))
}
