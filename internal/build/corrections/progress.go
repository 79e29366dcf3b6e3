package corrections

import (
	"xinfotabs/internal/build/output"
)

// Progress counts a language's segments by what people have made of them.
type Progress struct {
	Segments  int `json:"segments"`
	Accepted  int `json:"accepted"`
	Corrected int `json:"corrected"`
	Patched   int `json:"patched"`
	// Gone counts the segments, keys and names that are no longer there, whose decisions are stale too.
	Gone int `json:"gone"`
	// These count the segments with each flag. Those of the last two are examples.
	Stale      int `json:"stale"`
	Conflicts  int `json:"conflicts"`
	Outdated   int `json:"outdated"`
	Excluded   int `json:"excluded"`
	Relabelled int `json:"relabelled"`
}

// Reviewed counts the segments that a person has vouched for.
func (p Progress) Reviewed() int { return p.Accepted + p.Corrected }

// Unsettled counts the segments with decisions that could not be applied.
func (p Progress) Unsettled() int { return p.Stale + p.Gone + p.Conflicts + p.Outdated }

// Count counts a row n more times.
func (p *Progress) Count(row *output.Segment, n int) {
	if p.Segments += n; row.Machine == nil {
		return
	}
	counts := map[string]*int{
		Accepted: &p.Accepted, Corrected: &p.Corrected, Patched: &p.Patched,
		Stale: &p.Stale, Conflict: &p.Conflicts, Outdated: &p.Outdated, Excluded: &p.Excluded, Relabelled: &p.Relabelled,
	}
	for _, name := range append([]string{row.Review}, row.Flags...) {
		if count := counts[name]; count != nil {
			*count += n
		}
	}
}
