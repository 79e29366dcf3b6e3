package records

import "strings"

// A pool copies cells out of a file's text, so that the text can go. It holds each long one
// once, as a table is often repeated for each of its statements.
type pool map[string]string

// pooledBytes is the length from which a cell is worth an entry.
const pooledBytes = 128

func (p pool) keep(cell string) string {
	if len(cell) < pooledBytes {
		return strings.Clone(cell)
	}
	kept, known := p[cell]
	if !known {
		kept = strings.Clone(cell)
		p[kept] = kept
	}
	return kept
}
