package records

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
)

// textFormat is the built-in format "@", under which a cell stays text when it is edited.
const textFormat = 49

// EncodeWorkbook writes the sheets as one xlsx file, with every cell as text.
func EncodeWorkbook(w io.Writer, sheets ...Sheet) error {
	file := excelize.NewFile()
	defer file.Close()
	for i, sheet := range sheets {
		look := &excelize.Style{NumFmt: textFormat}
		if sheet.Widths != nil {
			look.Alignment = &excelize.Alignment{WrapText: true, Vertical: "top"}
		}
		style, err := file.NewStyle(look)
		if err != nil {
			return err
		}
		name := cmp.Or(sheet.Name, fmt.Sprintf("Sheet%d", i+1))
		if i == 0 {
			err = file.SetSheetName(file.GetSheetName(0), name)
		} else {
			_, err = file.NewSheet(name)
		}
		if err == nil {
			err = writeSheet(file, name, sheet, style)
		}
		if err != nil {
			return fmt.Errorf("sheet %q: %w", name, err)
		}
	}
	return file.Write(w)
}

func writeSheet(file *excelize.File, name string, sheet Sheet, style int) error {
	stream, err := file.NewStreamWriter(name)
	if err != nil {
		return err
	}
	for c, width := range sheet.Widths {
		if err := stream.SetColWidth(c+1, c+1, width); err != nil {
			return err
		}
	}
	grid := sheet.asGrid()
	top := len(grid.Rows) - len(sheet.Rows)
	if err := stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: top, TopLeftCell: fmt.Sprintf("A%d", top+1), ActivePane: "bottomLeft"}); err != nil {
		return err
	}
	var cells []any
	number := 0
	err = grid.each(func(row Row) error {
		if number++; max(number, len(grid.Rows)) > excelize.TotalRows {
			return fmt.Errorf("it has more than the %d rows that xlsx can hold: use CSV or JSON Lines", excelize.TotalRows)
		}
		cells = cells[:0]
		for _, text := range row.Cells {
			if err := checkCell(text); err != nil {
				return fmt.Errorf("row %d: %w: use CSV or JSON Lines", number, err)
			}
			cell := excelize.Cell{StyleID: style}
			if text != "" {
				cell.Value = text
			}
			cells = append(cells, cell)
		}
		return stream.SetRow("A"+strconv.Itoa(number), cells)
	})
	if err != nil {
		return err
	}
	return stream.Flush()
}

func checkCell(text string) error {
	switch {
	case len(text) > excelize.TotalCellChars && len(utf16.Encode([]rune(text))) > excelize.TotalCellChars:
		return fmt.Errorf("%.40q is longer than the %d characters that an xlsx cell can hold", text, excelize.TotalCellChars)
	case !FitsXML(text):
		return fmt.Errorf("%.40q has a control character that xlsx cannot hold", text)
	}
	return nil
}

// FitsXML tells whether XML 1.0 can hold the text. Go's encoder would write U+FFFD for what it cannot.
func FitsXML(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF
	})
}
