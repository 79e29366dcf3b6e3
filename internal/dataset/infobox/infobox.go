// Package infobox reads and writes infoboxes in HTML, as Wikipedia serves them and as InfoTabS publishes them.
package infobox

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"sync"

	"golang.org/x/net/html"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/tablefile"
	"xinfotabs/internal/problem"
	"xinfotabs/internal/textfile"
)

// PageColumn has the source's HTML, into which Write puts a table's texts.
const PageColumn = "source_html"

var hasTable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)<table\b|mediawiki`) })

// Layout is an HTML file, or a folder of them.
func Layout() dataset.Layout {
	layout := tablefile.Format{
		Name: "infobox", Description: "infoboxes in HTML", Needs: "HTML files that each have an infobox",
		Extensions: []string{".html", ".htm"}, Mark: hasTable, TableColumns: dataset.Strings(PageColumn), Parse: parseFile,
		Write: func(w io.Writer, content tablefile.Content) error { return Write(w, content.Tables[0]) },
	}.Layout()
	open := layout.Open
	layout.Open = func(path string, options dataset.Options) (dataset.Source, error) {
		// Beside a user's own tables, a page is only a report on them.
		if _, sheets, _ := tablefile.Find(path, tablefile.Sheets...); len(sheets) > 0 && options.Layout == "" {
			return nil, nil
		}
		return open(path, options)
	}
	return layout
}

func parseFile(path, name string, data []byte, problems *problem.List) tablefile.Content {
	page, err := textfile.Decode(path, data)
	if problems.Note(err) {
		return tablefile.Content{}
	}
	table, err := Parse(page)
	if table.ID = name; err != nil {
		problems.At(path, 0, "%w", err)
	}
	return tablefile.Content{Tables: []dataset.Table{table}}
}

// Parse makes one table of a page's infoboxes. Its Extra is the page.
func Parse(page string) (dataset.Table, error) {
	box, err := parseBox(page)
	if err != nil {
		return dataset.Table{}, err
	}
	rows := make([]dataset.Row, len(box.rows))
	for i, row := range box.rows {
		rows[i].Key = row[0].text
		for _, value := range row[1:] {
			rows[i].Values = append(rows[i].Values, value.text)
		}
	}
	table := dataset.Table{Title: box.title.text, Cells: dataset.Infobox(rows), Extra: []dataset.Datum{{Text: page}}}
	if table.Title == "" {
		table.TitleAt = dataset.NoTitle
	}
	return table, nil
}

// Write writes the page that a table was parsed from, with the table's texts in place of its own.
func Write(w io.Writer, table dataset.Table) error {
	page := table.Extra[0].Text
	box, err := parseBox(page)
	if err != nil {
		return err
	}
	passages := slices.Concat(box.rows...)
	if len(passages) != len(table.Cells) {
		return errors.New("the table " + table.ID + " does not have the shape of its HTML: build again")
	}
	changed := box.title.replace(table.Title)
	for i, cell := range table.Cells {
		changed = passages[i].replace(cell.Text) || changed
	}
	if !changed {
		return tablefile.Text(page)(w)
	}
	declareUTF8(box.root)
	return html.Render(w, box.root)
}

// declareUTF8 keeps a browser from guessing at the translation's letters. The first declaration counts.
func declareUTF8(root *html.Node) {
	for node := range root.Descendants() {
		if node.Type == html.ElementNode && node.Data == "head" {
			node.InsertBefore(&html.Node{Type: html.ElementNode, Data: "meta", Attr: []html.Attribute{{Key: "charset", Val: "utf-8"}}}, node.FirstChild)
			return
		}
	}
}
