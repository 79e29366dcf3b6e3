package report

import (
	"fmt"
	"slices"

	"xinfotabs/internal/page"
	"xinfotabs/quality"
	"xinfotabs/quality/risk"
)

func (m mean) format(verb string, factor float64) string {
	if m.N == 0 {
		return absent
	}
	return fmt.Sprintf(verb, factor*m.value())
}

// scored keeps the names of the scores that any language has.
func (all languages) scored(names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool {
		return !slices.ContainsFunc(all, func(s summary) bool { _, has := s.Scores[name]; return has })
	})
}

func (all languages) paperTable() page.Section {
	names := all.scored(quality.Names())
	rated := slices.ContainsFunc(all, func(s summary) bool { return s.Human.All.N > 0 })
	head := page.Figures(names...)
	if rated {
		head = append(head, page.Figures("human")...)
	}
	return page.Section{
		Title: "Scores",
		Text: "Means for tables / hypotheses, as XInfoTabS (Minhas et al., 2022) gives them, of the text before any correction. " +
			"Higher is better. Likelihood is a log-probability, and the others are out of 100.",
		Tables: []page.Table{all.table(head, func(s summary) []page.Cell {
			var texts []string
			both := func(tables, hypotheses mean, verb string, factor float64) {
				if texts = append(texts, absent); tables.N+hypotheses.N > 0 {
					texts[len(texts)-1] = tables.format(verb, factor) + " / " + hypotheses.format(verb, factor)
				}
			}
			for _, name := range names {
				if d := s.Scores[name]; name == quality.Likelihood {
					both(d.Tables, d.Hypotheses, "%.2f", 1)
				} else {
					both(d.Tables, d.Hypotheses, "%.1f", 100)
				}
			}
			if rated {
				both(meanOf(s.Human.Tables), meanOf(s.Human.Hypotheses), "%.1f", 100)
			}
			return page.Figures(texts...)
		})},
	}
}

func (all languages) distributions() page.Section {
	names := all.scored(scoreNames())
	var head []page.Cell
	for _, name := range names {
		axis := page.NewScale(limits(name)).Axis(name)
		axis.Text, axis.Note = name, ""
		head = append(head, axis)
	}
	return page.Section{
		Title: "Distributions",
		Text: "How each score is spread over the segments, with the value that the worst 5% of them lie beyond. " +
			"The first bar also counts all that is below its scale.",
		Tables: []page.Table{all.table(head, func(s summary) []page.Cell {
			cells := page.Texts(slices.Repeat([]string{absent}, len(names))...)
			for i, name := range names {
				if d, has := s.Scores[name]; has {
					cells[i] = page.NewScale(limits(name)).Histogram(d.Bins[:], "histogram of "+name+" in "+s.name())
					beyond := "under"
					if name == risk.Name {
						beyond = "over"
					}
					cells[i].Text = fmt.Sprintf("median %.2f, 5%% %s %.2f", d.Median, beyond, d.Worst)
				}
			}
			return cells
		})},
	}
}

func (all languages) heatMap(source string) page.Section {
	table, sizes := page.Table{Head: append(page.Texts("Category"), page.Figures("Segments")...)}, map[string]int{}
	low, high := 1.0, 0.0
	for _, s := range all {
		table.Head = append(table.Head, page.Figures(s.Tag)...)
		for category, m := range s.Categories {
			sizes[category], low, high = max(sizes[category], m.N), min(low, m.value()), max(high, m.value())
		}
	}
	// Otherwise, differences too small to matter would look as bad as any.
	high = max(high, low+0.2)
	for _, category := range largestFirst(sizes, func(size int) int { return size }) {
		row := append([]page.Cell{{Text: category, Lang: source}}, page.Figures(count(sizes[category]))...)
		for _, s := range all {
			cell := page.Cell{Text: absent, Figure: true, Bad: true}
			if m := s.Categories[category]; m.N > 0 {
				cell.Text, cell.Shade = m.format("%.2f", 1), page.Between(m.value(), low, high)
			}
			row = append(row, cell)
		}
		table.Rows = append(table.Rows, row)
	}
	text := "The mean risk of each category's segments."
	if len(sizes) >= mostCategories {
		text += fmt.Sprintf(" Only the %d largest categories of a language are listed.", mostCategories)
	}
	return page.Section{Title: "Risk by category", Text: text, Tables: []page.Table{table}}
}
