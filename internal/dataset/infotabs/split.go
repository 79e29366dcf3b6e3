package infotabs

import (
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/tablefile"
	"xinfotabs/internal/problem"
	"xinfotabs/internal/records"
)

var required = []string{dataset.TableColumn, dataset.HypothesisColumn}

// ReadSplit reads one split's file, and gives the line of each example.
func ReadSplit(path, name string, problems *problem.List) (dataset.Split, []int) {
	sheet, err := records.Read(path, required...)
	if !problems.Note(err) && len(sheet.Rows) == 0 {
		problems.At(path, 0, "it has no examples: add some, or leave the split out with --split")
	}
	if at := sheet.Index(dataset.LabelColumn); at >= 0 && !slices.Contains(sheet.Columns, dataset.LabelColumn) {
		sheet.Columns[at] = dataset.LabelColumn
	}
	split := dataset.NewSplit(name, sheet.Columns, sheet.Cells())
	for i, heading := range sheet.Headings {
		if heading != split.Columns[i].Name {
			split.Columns[i].Heading = &heading
		}
	}
	lines := make([]int, len(sheet.Rows))
	for i, row := range sheet.Rows {
		lines[i] = row.Line
	}
	return split, lines
}

const categoryColumn = "category"

// readCategories allows the file to be absent, as it may leave out any table.
func readCategories(path string, problems *problem.List) map[string]string {
	sheet, err := records.Read(path, dataset.TableColumn, categoryColumn)
	if !errors.Is(err, fs.ErrNotExist) {
		problems.Note(err)
	}
	categories := make(map[string]string, len(sheet.Rows))
	idAt, categoryAt := sheet.Index(dataset.TableColumn), sheet.Index(categoryColumn)
	for _, row := range sheet.Rows {
		id, category := strings.TrimSpace(row.Cell(idAt)), strings.TrimSpace(row.Cell(categoryAt))
		if earlier, listed := categories[id]; listed && earlier != category {
			problems.At(path, row.Line, "table %s is both %q and %q: keep one", id, earlier, category)
		}
		categories[id] = category
	}
	return categories
}

// WriteSplit writes a split's file. One that was read in another layout takes this one's names for its columns.
func WriteSplit(split dataset.Split, ownHeadings bool) func(io.Writer) error {
	if ownHeadings {
		return tablefile.TSV(split, split.Columns)
	}
	split.Columns = slices.Clone(split.Columns)
	for _, name := range required {
		if split.Columns.Index(name) < 0 {
			split.Columns = append(split.Columns, dataset.Column{Name: name})
		}
	}
	return tablefile.TSV(split, dataset.Strings(split.Columns.Names()...))
}
