package output

import (
	"slices"

	"xinfotabs/internal/dataset"
	"xinfotabs/quality/risk"
)

// Verdicts holds the risk and the flags of each hypothesis and each table, by id. The id of a
// hypothesis has colons, and that of a table has none.
type Verdicts map[string]verdict

type verdict struct {
	risk  *float64
	flags []string
}

// Judge gives a table the flags of all its segments, and the risk of the worst.
func Judge(segments []Segment) Verdicts {
	verdicts := Verdicts{}
	for _, segment := range segments {
		owner := segment.TableID
		if segment.Kind == dataset.Hypothesis {
			owner = dataset.ExampleID(segment.ID)
		}
		v := verdicts[owner]
		if v.flags = append(v.flags, segment.Flags...); segment.Risk != nil && (v.risk == nil || *segment.Risk > *v.risk) {
			v.risk = segment.Risk
		}
		verdicts[owner] = v
	}
	return verdicts
}

// Risk is nil for an example that was not translated. One with its table's id stands for the table alone.
func (v Verdicts) Risk(e dataset.Example) *float64 {
	if v[e.ID].risk == nil || v[e.TableID].risk == nil {
		return nil
	}
	if e.ID == e.TableID {
		return v[e.ID].risk
	}
	return new(risk.OfExample(*v[e.ID].risk, *v[e.TableID].risk))
}

// Of gives an example's risk and flags.
func (v Verdicts) Of(e dataset.Example) (*float64, []string) {
	return v.Risk(e), slices.Compact(slices.Sorted(slices.Values(slices.Concat(v[e.ID].flags, v[e.TableID].flags))))
}
