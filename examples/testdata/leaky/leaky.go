// Package leaky has three types in its API that another module could not name.
package leaky

import "xinfotabs/internal/dataset"

type Options struct {
	Rows   map[string][]dataset.Row
	hidden dataset.Split
}

func (*Options) Each(func(*dataset.Table)) {}

type secret int

func New() secret { return 0 }
