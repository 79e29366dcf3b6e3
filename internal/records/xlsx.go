package records

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"xinfotabs/internal/problem"

	"github.com/xuri/excelize/v2"
)

// parseWorkbook leaves out the sheets that are empty or lack a required column, unless that is all of them.
func parseWorkbook(path, data string, required []string) (sheets []Sheet, err error) {
	defer damaged(path, &err)
	file, err := excelize.OpenReader(strings.NewReader(data), excelize.Options{UnzipSizeLimit: MaxBytes, UnzipXMLSizeLimit: MaxBytes})
	if err != nil {
		return nil, fmt.Errorf("%s is not an xlsx workbook of up to 1 GiB unpacked, with no password (%w): save it again", path, err)
	}
	defer file.Close()
	book := workbook{File: file}
	if err := book.checkSize(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var lacking error
	var problems problem.List
	for _, name := range file.GetSheetList() {
		sheet := Sheet{Path: path, Name: name}
		rows, err := book.rows(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", sheet, err)
		}
		if len(rows) == 0 {
			continue
		}
		header := Sheet{Path: path, Name: name, Columns: filled(rows[findHeader(rows, required)].Cells)}
		if err := header.require(required); errors.Is(err, ErrNoColumn) {
			lacking = cmp.Or(lacking, err)
			continue
		}
		problems.Note(sheet.fill(rows, required))
		sheets = append(sheets, sheet)
	}
	if len(sheets) == 0 {
		return nil, cmp.Or(lacking, fmt.Errorf("%s is empty: it needs a header row that names its columns", path))
	}
	return sheets, problems.Err()
}

// damaged turns the panic of a library that trusts its input into an error.
func damaged(path string, err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("%s is damaged (%v): save it again", path, fault)
	}
}

type workbook struct{ *excelize.File }

// rows gives the rows that are not blank.
func (b *workbook) rows(sheet string) ([]Row, error) {
	stored, err := b.grid(sheet, excelize.Options{RawCellValue: true})
	if err != nil {
		return nil, err
	}
	shown, err := b.grid(sheet, excelize.Options{})
	if err != nil {
		return nil, err
	}
	merged, err := b.GetMergeCells(sheet, true)
	if err == nil && len(merged) > 0 {
		err = b.UnmergeCell(sheet, "A1", "XFD1048576") // Else each look at a cell goes through them all.
	}
	if err != nil {
		return nil, err
	}
	for r, cells := range stored {
		for c := range cells {
			if cells[c], err = b.text(sheet, r, c, cells[c], cellAt(shown, r, c)); err != nil {
				return nil, err
			}
		}
	}
	if err := fillMerged(merged, stored); err != nil {
		return nil, err
	}
	var rows []Row
	for r, cells := range stored {
		if len(filled(cells)) > 0 {
			rows = append(rows, Row{Line: r + 1, Cells: cells})
		}
	}
	return rows, nil
}

func (b *workbook) grid(sheet string, options excelize.Options) ([][]string, error) {
	rows, err := b.Rows(sheet)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var grid [][]string
	for rows.Next() {
		cells, err := rows.Columns(options)
		if err != nil {
			return nil, err
		}
		if len(cells) > MaxColumns || len(grid) > excelize.TotalRows {
			return nil, errTooLarge
		}
		grid = append(grid, cells)
	}
	return grid, rows.Error()
}

func cellAt(grid [][]string, r, c int) string {
	if r < len(grid) && c < len(grid[r]) {
		return grid[r][c]
	}
	return ""
}

// fillMerged repeats a cell that is merged down several rows, as it belongs to each of them.
func fillMerged(merged []excelize.MergeCell, grid [][]string) error {
	for _, area := range merged {
		column, top, err := excelize.CellNameToCoordinates(area.GetStartAxis())
		_, bottom, endErr := excelize.CellNameToCoordinates(area.GetEndAxis())
		if err := cmp.Or(err, endErr); err != nil {
			return err
		}
		text := cellAt(grid, top-1, column-1)
		for r := top; r < min(bottom, len(grid)) && text != ""; r++ {
			if len(grid[r]) > 0 {
				grid[r] = append(grid[r], make([]string, max(0, column-len(grid[r])))...)
				grid[r][column-1] = text
			}
		}
	}
	return nil
}
