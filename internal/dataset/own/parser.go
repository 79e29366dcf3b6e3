package own

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/unicode/norm"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/records"
)

// A parser builds one table from parts of a JSON text, and notes where each of its texts stands.
type parser struct {
	table dataset.Table
	slots []slot
	// key is the index of the cell that heads the latest row of an infobox, and rows counts the rows.
	key, rows int
	// namesAreTexts is set if a field's name is among the table's texts.
	namesAreTexts bool
	err           error
}

func newParser() *parser { return &parser{table: dataset.Table{TitleAt: dataset.NoTitle}} }

func (p *parser) failf(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf(format, args...)
	}
}

func (p *parser) text(value gjson.Result, cell int) string {
	if value.Type == gjson.JSON {
		p.failf("the table has %.60s where a text belongs: give each cell a text or a number; "+
			"if that is a table or a record itself, see the shapes in docs/reference/inputs.md", value.Get("@ugly").Raw)
	}
	if value.Type == gjson.String && value.Index > 0 {
		p.slots = append(p.slots, slot{value.Index, value.Index + len(value.Raw), cell})
	}
	text, _ := records.CellOf(value)
	return text
}

// fixed makes a text that has no slot, and so is not written back.
func fixed(text string) gjson.Result { return gjson.Result{Type: gjson.String, Str: text} }

// title takes the table's title, or tells that it has another already.
func (p *parser) title(value gjson.Result) bool {
	if list := items(value); value.IsArray() && len(list) == 1 {
		value = list[0]
	}
	text, _ := records.CellOf(value)
	switch {
	case value.Type == gjson.JSON:
		return false
	case text == "":
		return true
	case p.table.TitleAt == dataset.NoTitle:
		p.table.Title, p.table.TitleAt = text, p.rows
	case !sameText(p.table.Title, text):
		return false
	}
	p.text(value, titleSlot)
	return true
}

// sameText ignores the differences that cannot be seen.
func sameText(a, b string) bool {
	return norm.NFC.String(strings.TrimSpace(a)) == norm.NFC.String(strings.TrimSpace(b))
}

// row adds a key with a value, a list of values, or null for none.
func (p *parser) row(key, values gjson.Result) {
	if strings.EqualFold(strings.TrimSpace(key.Str), dataset.TitleKey) && p.title(values) {
		return
	}
	p.key = len(p.table.Cells)
	p.table.Cells = append(p.table.Cells, dataset.Cell{Row: p.rows, Header: dataset.NoHeader, Text: p.text(key, p.key)})
	p.rows++
	p.values(values)
}

func (p *parser) values(values gjson.Result) {
	add := func(_, value gjson.Result) bool {
		at := len(p.table.Cells)
		p.table.Cells = append(p.table.Cells, dataset.Cell{Row: p.rows - 1, Column: at - p.key, Header: p.key, Text: p.text(value, at)})
		return true
	}
	if values.IsArray() {
		values.ForEach(add)
	} else if values.Type != gjson.Null {
		add(gjson.Result{}, values)
	}
}

// line is row for the long form, in which a key goes on for as long as it is repeated.
func (p *parser) line(key, values gjson.Result) {
	if text, _ := records.CellOf(key); p.rows == 0 || p.table.Cells[p.key].Text != text {
		p.row(key, values)
		return
	}
	p.text(key, p.key)
	p.values(values)
}

// grid makes the table a relational one, whose first line is its header.
func (p *parser) grid(lines [][]gjson.Result) {
	texts, at := make([][]string, len(lines)), 0
	for r, line := range lines {
		for _, value := range line {
			texts[r], at = append(texts[r], p.text(value, at)), at+1
		}
	}
	made := dataset.Grid(texts, min(len(lines), 1))
	p.table.Relational, p.table.HeaderRows, p.table.Cells = true, made.HeaderRows, made.Cells
}
