package report

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"xinfotabs/internal/page"
	"xinfotabs/langs"
	"xinfotabs/quality/risk"
)

// languages are summaries in the order of their tags. Each method lays out one section.
type languages []summary

const absent = "-"

// table has a row for each language that cells gives any for.
func (all languages) table(head []page.Cell, cells func(summary) []page.Cell) page.Table {
	table := page.Table{Head: append(page.Texts("Language"), head...)}
	for _, s := range all {
		if row := cells(s); row != nil {
			table.Rows = append(table.Rows, append(page.Texts(s.name()), row...))
		}
	}
	return table
}

func (s summary) name() string { return fmt.Sprintf("%s (%s)", langs.MustParse(s.Tag).Name(), s.Tag) }

func count(n int) string { return humanize.Comma(int64(n)) }

func percentOf(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }

func (all languages) overview() page.Section {
	// A few flags in a thousand should not fill the bar.
	most := 10.0
	for _, s := range all {
		most = max(most, percentOf(s.Flagged, s.Review.Segments))
	}
	scale := page.NewScale(0, most)
	head := append(page.Figures("Examples", "Segments", "Mean risk", "Untranslated", "Flagged"), scale.Axis("Flagged, %"))
	return page.Section{
		Title: "Languages",
		Text:  "A segment is one title, key, value or hypothesis. Risk runs from 0 to 1, worst highest, and is an order, not a probability.",
		Tables: []page.Table{all.table(head, func(s summary) []page.Cell {
			flagged, risks := percentOf(s.Flagged, s.Review.Segments), s.Scores[risk.Name]
			return append(page.Figures(count(s.Examples), count(s.Review.Segments), risks.Tables.plus(risks.Hypotheses).format("%.2f", 1),
				count(s.Untranslated), fmt.Sprintf("%s (%.1f%%)", count(s.Flagged), flagged)), scale.Bar(flagged))
		})},
	}
}
