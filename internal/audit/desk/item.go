package desk

import (
	"slices"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/quality"
)

// An Item is a row with all that helps to judge it.
type Item struct {
	Line
	Seen            string             `json:"seen"`
	Key             string             `json:"key,omitempty"`
	Splits          []string           `json:"splits"`
	BackTranslation *string            `json:"back_translation"`
	Scores          map[string]float64 `json:"scores"`
	Model           *string            `json:"model"`
	Reasons         []output.Reason    `json:"reasons"`
	Dismissible     []string           `json:"dismissible"`
	Alternatives    []Alternative      `json:"alternatives"`
	// Entries are the decisions and comments on the row, and the rules that reach it. Ratings stay blind.
	Entries []*corrections.Entry `json:"entries"`
	Table   Table                `json:"table"`
}

// A Table has a Cell for each of its segments, those of its hypotheses too.
type Table struct {
	ID         string `json:"id"`
	Category   string `json:"category"`
	Relational bool   `json:"relational"`
	Title      Cell   `json:"title"`
	Cells      []Cell `json:"cells"`
	// Notes are the legend and the table's other texts.
	Notes      []Cell `json:"notes"`
	Hypotheses []Cell `json:"hypotheses"`
}

// A Cell is a row in its place in a table.
type Cell struct {
	Line
	Row     int `json:"row"`
	Rows    int `json:"rows,omitempty"`
	Columns int `json:"columns,omitempty"`
	// Label is the source's, and OwnLabel this language's.
	Label    string `json:"label,omitempty"`
	OwnLabel string `json:"own_label,omitempty"`
	Example  bool   `json:"example,omitempty"`
}

// Item gives one segment.
func (d *Desk) Item(tag, id string) (Item, error) {
	return withRow(d, tag, id, func(r row) (Item, error) {
		s := r.segment()
		item := Item{
			Line: r.line(), Seen: r.seen(), Key: r.place().Key, Splits: r.place().splits, BackTranslation: s.BackTranslation, Scores: map[string]float64{},
			Model: s.Model, Reasons: append([]output.Reason{}, s.Reasons...), Dismissible: r.dismissible(), Alternatives: r.alternatives(), Table: r.table(),
			Entries: slices.DeleteFunc(r.entries(), func(e *corrections.Entry) bool { return e.Action == corrections.Rate }),
		}
		if len(r.textDecisions()) == 0 {
			item.Entries = append(item.Entries, r.Log.Rules(r.tag, s.Kind, s.Source)...)
		}
		for _, name := range quality.Names() {
			if score := *s.Score(name); score != nil {
				item.Scores[name] = *score
			}
		}
		return item, nil
	})
}

// mates gives the rows of the row's table: the title, the cells, and then the rest.
func (r row) mates() []row { return r.among(r.byTable[r.segment().TableID]) }

func (r row) table() Table {
	input, mates := r.Input.Tables[r.segment().TableID], r.mates()
	table := Table{ID: input.ID, Category: input.Category, Relational: input.Relational, Title: Cell{Line: mates[0].line()}}
	for i, mate := range mates[1:] {
		cell := Cell{Line: mate.line()}
		switch {
		case i < len(input.Cells):
			at := input.Cells[i]
			cell.Row, cell.Rows, cell.Columns = at.Row, int(at.MoreRows)+1, int(at.MoreColumns)+1
			table.Cells = append(table.Cells, cell)
		case cell.Kind != dataset.Hypothesis:
			table.Notes = append(table.Notes, cell)
		default:
			if example, ok := r.examples[cell.ID]; ok {
				cell.Label, cell.Example = example.Label, true
				cell.OwnLabel, _ = r.Log.Label(r.tag, *example, cell.Source)
			}
			table.Hypotheses = append(table.Hypotheses, cell)
		}
	}
	return table
}
