package records

import (
	"fmt"
	"slices"
	"strings"

	"xinfotabs/internal/textfile"
)

const (
	separators = "\t;," + rareSeparators
	// rareSeparators are more often text, so they count only if they split all the first rows alike. TabFact's is #.
	rareSeparators = "|#"
)

func parseText(path, data string, required []string, ours bool) (Sheet, error) {
	text, err := textfile.Decode(path, data)
	if err != nil {
		return Sheet{}, err
	}
	ext := extension(path)
	if strings.HasSuffix(ext, "json") || ext == ".jsonl" || !Supported(path) && strings.HasPrefix(strings.TrimSpace(text), "{") {
		return parseJSON(path, text, required)
	}
	start := chooseSeparator(text, required)
	rows, err := start.rows(MaxCells)
	if err != nil {
		return Sheet{}, fmt.Errorf("%s, %w", path, err)
	}
	if start.separator != '\t' && len(rows) > 0 {
		trimPadding(rows[findHeader(rows, required):])
	}
	if ext == ".csv" && (ours || isGuarded(data, rows)) {
		for _, row := range rows {
			for c, cell := range row.Cells {
				row.Cells[c] = unguard(cell)
			}
		}
	}
	sheet := Sheet{Path: path, Separator: start.separator}
	err = sheet.fill(rows, required)
	return sheet, err
}

// isGuarded tells a file that Encode could have written. In any other, an apostrophe is the user's text.
func isGuarded(data string, rows []Row) bool {
	header, _, _ := strings.Cut(data, "\n")
	isBare := func(cell string) bool { return formulaLike(cell) && cell[0] != '\'' }
	return strings.HasPrefix(header, "\uFEFF") && !strings.HasSuffix(header, "\r") &&
		!slices.ContainsFunc(rows, func(row Row) bool { return slices.ContainsFunc(row.Cells, isBare) })
}

// chooseSeparator takes the one that Excel's "sep=" line names, or else the one under which
// most of the first rows are as wide as the header. Extensions are no guide: Excel saves
// semicolons as .csv, and tabs as .txt.
func chooseSeparator(text string, required []string) scanner {
	best, most := scanner{text: text, line: 1, separator: '\t'}, 0
	for _, separator := range []byte(separators) {
		if rest, ok := strings.CutPrefix(text, "sep="+string(separator)+"\n"); ok {
			return scanner{text: rest, line: 2, separator: separator}
		}
		candidate := scanner{text: text, line: 1, separator: separator}
		rows, _ := candidate.rows(2 * headerSearch) // A fault is reported once a separator is chosen.
		if len(rows) == 0 {
			continue
		}
		if strings.Contains(rareSeparators, string(separator)) &&
			(len(rows) == 1 || slices.ContainsFunc(rows, func(row Row) bool { return len(row.Cells) != len(rows[0].Cells) })) {
			continue
		}
		rows = rows[findHeader(rows, required):]
		header, score := rows[0].Cells, 0
		if len(header) == 1 {
			if separator == ',' && most == 0 && !strings.Contains(text, "\t") {
				best = candidate
			}
			continue
		}
		for _, row := range rows {
			if len(row.Cells) == len(header) {
				score++
			}
		}
		for _, names := range required {
			if Find(header, names) >= 0 {
				score += 2 * headerSearch
			}
		}
		if score > most {
			best, most = candidate, score
		}
	}
	return best
}

// trimPadding drops the space after each separator, if the header is typed "a, b, c".
func trimPadding(rows []Row) {
	if header := rows[0].Cells; len(header) == 1 || slices.ContainsFunc(header[1:], func(cell string) bool { return !strings.HasPrefix(cell, " ") }) {
		return
	}
	for _, row := range rows {
		for c := 1; c < len(row.Cells); c++ {
			row.Cells[c] = strings.TrimPrefix(row.Cells[c], " ")
		}
	}
}
