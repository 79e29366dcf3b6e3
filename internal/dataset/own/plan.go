package own

import (
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/records"
)

// planNote is the name of the plan among a dataset's Notes.
const (
	planNote    = "own"
	planVersion = 1
)

// A plan holds what it takes to write a dataset back in the user's files.
type plan struct {
	Version int         `json:"version"`
	Sheets  []sheetPlan `json:"sheets"`
}

type sheetPlan struct {
	File      string        `json:"file"`
	Name      string        `json:"name,omitempty"`
	Title     string        `json:"title,omitempty"`
	Separator byte          `json:"separator,omitempty"`
	Frame     records.Frame `json:"frame,omitempty"`
	Beside    string        `json:"beside,omitempty"`
	Form      form          `json:"form,omitempty"`
	Columns   []columnPlan  `json:"columns"`
	// Split is that of a sheet whose records are all the examples of one split. Other sheets list their Records.
	Split string `json:"split,omitempty"`
	// Records has the id of the example or table that each record stands for.
	Records []string `json:"records,omitempty"`
	// Skeletons is indexed by table.
	Skeletons map[string]skeleton `json:"skeletons,omitempty"`
}

type columnPlan struct {
	// The Column's Name is the one that it has among those of examples or of tables.
	dataset.Column
	Role string `json:"role,omitempty"`
	// InTable is set for a column whose cells are in the skeletons.
	InTable  bool     `json:"in_table,omitempty"`
	Encoding encoding `json:"encoding,omitempty"`
	// Sparse is set if records leave the field out, where others would give null.
	Sparse bool `json:"sparse,omitempty"`
}

// An encoding is how a text holds a table.
type encoding string

const (
	asJSON   encoding = "json"
	asHashed encoding = "hashed"
)
