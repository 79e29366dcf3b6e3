package offline

import (
	"fmt"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/records"
)

const (
	decisionHelp    = "accept, exclude, or relabel and a label"
	decisionHeading = "decision (accept or exclude)"
)

func sheetOf(units []Unit) records.Sheet {
	cells := iter.Map(units, func(u *Unit) []string {
		row := []string{
			u.Context, u.Source, u.Translation, "", "", strings.Join(u.Reasons, "\n"), u.BackTranslation,
			u.Label, fmt.Sprintf("%.2f", u.Risk), u.Kind, u.Lang, u.ID, u.stamp(),
		}
		for c, cell := range row {
			row[c] = storable(cell)
		}
		return row
	})
	sheet := records.New([]string{
		"context", "source", "translation", decisionHeading, "comment", "reasons", "back_translation", "label", "risk", "kind", "language", "id", "stamp",
	}, cells)
	sheet.Name, sheet.Widths = "Review", []float64{24, 45, 45, 20, 24, 40, 35, 7, 6, 11, 9, 16, 12}
	return sheet
}

func readSheet(name string, content []byte, take func(r Review, stamp string, err error)) error {
	sheet, err := records.Parse(name, content, "id", "language", "source", "translation", "stamp", "decision|"+decisionHeading)
	if err != nil {
		return err
	}
	id, language, source, translation := sheet.Index("id"), sheet.Index("language"), sheet.Index("source"), sheet.Index("translation")
	decision, comment, label, stamp := sheet.Index("decision"), sheet.Index("comment|note"), sheet.Index("label"), sheet.Index("stamp")
	for _, row := range sheet.Rows {
		r := Review{
			Where: sheet.Where(row), Lang: strings.TrimSpace(row.Cell(language)), ID: strings.TrimSpace(row.Cell(id)),
			Source: row.Cell(source), Translation: row.Cell(translation), Comment: strings.TrimSpace(row.Cell(comment)),
		}
		if label >= 0 {
			r.shownLabel = new(row.Cell(label))
		}
		err := r.decide(row.Cell(decision))
		take(r, row.Cell(stamp), err)
	}
	return nil
}

func (r *Review) decide(decision string) error {
	word, rest, _ := strings.Cut(strings.TrimSpace(strings.Replace(decision, ":", " ", 1)), " ")
	switch word, rest = strings.ToLower(word), strings.TrimSpace(rest); {
	case word == "":
	case rest == "" && (word == "accept" || word == "accepted" || word == "ok"):
		r.Accept = true
	case rest == "" && (word == "exclude" || word == "excluded"):
		r.Exclude = true
	case rest != "" && word == "relabel":
		r.Label = rest
	default:
		return fmt.Errorf("the decision %q is unknown: write %s", decision, decisionHelp)
	}
	return nil
}
