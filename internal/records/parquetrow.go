package records

import "github.com/parquet-go/parquet-go"

// A ParquetColumn makes cells of a column's values. The library's own assembly gives Go maps, which lose the order of keys.
type ParquetColumn struct {
	name, kind string
	leaf       parquet.Type
	repeats    bool
	// defined and depth are the highest definition and repetition levels that the column can have.
	defined, depth int
	// First and end bound its leaves among the schema's.
	First, end int
	children   []ParquetColumn
}

// ParquetColumns describes a schema's columns. It panics at one that has no leaf.
func ParquetColumns(schema *parquet.Schema) []ParquetColumn {
	var root ParquetColumn
	root.adopt(schema.Fields())
	return root.children
}

func (c *ParquetColumn) adopt(fields []parquet.Field) {
	for _, field := range fields {
		child := ParquetColumn{name: field.Name(), repeats: field.Repeated(), defined: c.defined, depth: c.depth, First: c.end, end: c.end}
		if !field.Required() {
			child.defined++
		}
		if child.repeats {
			child.depth++
		}
		if field.Leaf() {
			child.leaf, child.end = field.Type(), child.First+1
		} else {
			child.kind = field.Type().String()
			child.adopt(field.Fields())
		}
		if child.end == child.First {
			panic("the group " + child.name + " has no columns")
		}
		c.children, c.end = append(c.children, child), child.end
	}
}

// Cell takes a row's values by leaf, and uses up the column's own. It panics if they do not fit the schema.
func (c *ParquetColumn) Cell(leaves [][]parquet.Value) (string, Kind) {
	if first := leaves[c.First][0]; c.leaf != nil && !c.repeats && !first.IsNull() {
		return scalar(c.leaf, first)
	}
	if text := string(c.appendValue(make([]byte, 0, 512), leaves)); text != "null" {
		return text, JSON
	}
	return "", Null
}

type appender func(*ParquetColumn, []byte, [][]parquet.Value) []byte

func (c *ParquetColumn) appendValue(json []byte, leaves [][]parquet.Value) []byte {
	switch {
	case c.repeats:
		return append(c.appendEach(append(json, '['), leaves, (*ParquetColumn).appendPresent), ']')
	case c.skipAbsent(leaves):
		return append(json, "null"...)
	}
	return c.appendPresent(json, leaves)
}

// skipAbsent takes the one value that each leaf has for a null or an empty list.
func (c *ParquetColumn) skipAbsent(leaves [][]parquet.Value) bool {
	absent := leaves[c.First][0].DefinitionLevel() < c.defined
	for leaf := c.First; absent && leaf < c.end; leaf++ {
		leaves[leaf] = leaves[leaf][1:]
	}
	return absent
}

func (c *ParquetColumn) appendPresent(json []byte, leaves [][]parquet.Value) []byte {
	if c.leaf != nil {
		cell, kind := scalar(c.leaf, leaves[c.First][0])
		leaves[c.First] = leaves[c.First][1:]
		return appendValue(json, cell, kind)
	}
	if len(c.children) == 1 && c.children[0].repeats {
		switch items := &c.children[0]; {
		case c.kind == "MAP" && len(items.children) == 2:
			return append(items.appendEach(append(json, '{'), leaves, (*ParquetColumn).appendEntry), '}')
		case c.kind == "LIST":
			return append(items.appendEach(append(json, '['), leaves, (*ParquetColumn).appendElement), ']')
		}
	}
	json = append(json, '{')
	for i := range c.children {
		if i > 0 {
			json = append(json, ',')
		}
		json = c.children[i].appendValue(append(AppendQuote(json, c.children[i].name), ':'), leaves)
	}
	return append(json, '}')
}

func (c *ParquetColumn) appendEntry(json []byte, leaves [][]parquet.Value) []byte {
	start := len(json)
	if json = c.children[0].appendValue(json, leaves); json[start] != '"' {
		json = AppendQuote(json[:start], string(json[start:]))
	}
	return c.children[1].appendValue(append(json, ':'), leaves)
}

// appendElement unwraps the group around an element, which older writers leave out.
func (c *ParquetColumn) appendElement(json []byte, leaves [][]parquet.Value) []byte {
	if len(c.children) == 1 && c.name != "array" {
		return c.children[0].appendValue(json, leaves)
	}
	return c.appendPresent(json, leaves)
}

// appendEach writes the repetitions of a column, which go on while the next value repeats at its depth.
func (c *ParquetColumn) appendEach(json []byte, leaves [][]parquet.Value, write appender) []byte {
	if c.skipAbsent(leaves) {
		return json
	}
	for {
		if json = write(c, json, leaves); len(leaves[c.First]) == 0 || leaves[c.First][0].RepetitionLevel() != c.depth {
			return json
		}
		json = append(json, ',')
	}
}
