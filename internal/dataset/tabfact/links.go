package tabfact

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"xinfotabs/internal/dataset"
	"xinfotabs/linearize"
	"xinfotabs/linearize/source"
)

// A link ties a part of a statement to a cell, or to the caption if Row is negative. Start counts bytes of the source.
type link struct {
	Text   string `json:"text"`
	Start  int    `json:"start"`
	Row    int    `json:"row"`
	Column int    `json:"column"`
}

func linksColumn() dataset.Column {
	number := func(name string) dataset.Column { return dataset.Column{Name: name, Type: dataset.Int32} }
	return dataset.ListOf("links", dataset.Column{Type: dataset.Struct, Fields: dataset.Columns{{Name: "text"}, number("start"), number("row"), number("column")}})
}

var annotation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`#([^#]+);(0|-?[1-9]\d{0,8}),(0|-?[1-9]\d{0,8})#`) })

// unlink takes the annotations out of a statement, as a model would garble them.
func unlink(statement string) (string, dataset.Datum) {
	var plain strings.Builder
	var links []link
	done := 0
	for _, at := range annotation().FindAllStringSubmatchIndex(statement, -1) {
		plain.WriteString(statement[done:at[0]])
		row, _ := strconv.Atoi(statement[at[4]:at[5]]) // The pattern admits only numbers that fit.
		column, _ := strconv.Atoi(statement[at[6]:at[7]])
		links = append(links, link{statement[at[2]:at[3]], plain.Len(), row, column})
		plain.WriteString(statement[at[2]:at[3]])
		done = at[1]
	}
	if links == nil {
		return statement, dataset.Datum{Null: true}
	}
	described, _ := json.Marshal(links) // A link holds nothing that JSON cannot.
	return plain.String() + statement[done:], dataset.Datum{Text: string(described)}
}

// relink annotates a statement again. In a translation a link goes on the text of its cell if that is
// there, else on the source's own words, and is left out if neither is found.
func relink(statement string, described dataset.Datum, table dataset.Table, lines [][]string) string {
	var links []link
	if json.Unmarshal([]byte(described.Text), &links) != nil {
		return statement
	}
	if slices.ContainsFunc(links, func(l link) bool {
		return l.Start < 0 || l.Start > len(statement) || !strings.HasPrefix(statement[l.Start:], l.Text)
	}) {
		statement = harmless(statement)
		links = place(links, statement, table, lines)
	}
	for _, l := range slices.Backward(links) {
		statement = fmt.Sprintf("%s#%s;%d,%d#%s", statement[:l.Start], l.Text, l.Row, l.Column, statement[l.Start+len(l.Text):])
	}
	return statement
}

func place(links []link, statement string, table dataset.Table, lines [][]string) (placed []link) {
	free := func(at linearize.Span) bool {
		return !slices.ContainsFunc(placed, func(l link) bool { return at.Start < l.Start+len(l.Text) && l.Start < at.End })
	}
	// A short text must not take its place inside a longer one.
	slices.SortStableFunc(links, func(a, b link) int { return len(b.Text) - len(a.Text) })
	for _, l := range links {
		cell := table.Title
		if l.Row >= 0 && l.Row < len(lines) && l.Column >= 0 && l.Column < len(lines[l.Row]) {
			cell = lines[l.Row][l.Column]
		}
		mentions := slices.Concat(source.Mentions(statement, []string{harmless(cell)}), source.Mentions(statement, []string{l.Text}))
		if at := slices.IndexFunc(mentions, free); at >= 0 {
			l.Start, l.Text = mentions[at].Start, statement[mentions[at].Start:mentions[at].End]
			placed = append(placed, l)
		}
	}
	slices.SortFunc(placed, func(a, b link) int { return a.Start - b.Start })
	return placed
}
