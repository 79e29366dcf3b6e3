package perturbed

import (
	"slices"
	"strings"

	"xinfotabs/internal/dataset"
)

// Withhold takes away the label, until a person confirms one.
func (h *Hypothesis) Withhold() {
	if h.Label != "" {
		h.Label, h.Unconfirmed = "", h.Label
	}
}

// decided tells the labels that rest on some rows from those, such as neutral, that rest on what no row says.
func decided(label string) bool {
	return slices.Contains([]string{"e", "c", "entailed", "entailment", "contradicted", "contradiction", "refuted"}, strings.ToLower(label))
}

// Doubt withholds each label that the changes since before may have made wrong. A label stays only
// if a person marked the rows that it rests on, and neither those nor any that Likely finds have
// changed. Likely alone misses too many to vouch for a label.
func (c *Copy) Doubt(before Copy) {
	changed := Changes(before, *c)
	if len(changed) == 0 {
		return
	}
	was, now := before.likely(), c.likely()
	folded := map[string]string{}
	fold := func(key string) string {
		if _, done := folded[key]; !done {
			folded[key] = FoldKey(key)
		}
		return folded[key]
	}
	for i := range c.Hypotheses {
		h := &c.Hypotheses[i]
		stems, ofTime := gist(h.Text)
		rests := slices.Concat(h.Relevant, was(stems, ofTime), now(stems, ofTime), []string{dataset.TitleKey})
		for n, key := range rests {
			rests[n] = fold(key)
		}
		touched := slices.DeleteFunc(slices.Clone(changed), func(key string) bool { return !slices.Contains(rests, fold(key)) })
		if len(touched) == 0 && decided(h.Label) && before.hasAll(h.Relevant) {
			continue
		}
		if len(touched) == 0 {
			touched = changed
		}
		h.Withhold()
		h.Changed = slices.Compact(slices.Sorted(slices.Values(slices.Concat(h.Changed, touched))))
	}
}

// FoldKey drops what makes no difference to a key: case, spacing, "(s)" and a closing colon.
func FoldKey(key string) string {
	return strings.Join(strings.Fields(strings.TrimRight(strings.ReplaceAll(strings.ToLower(key), "(s)", ""), ": ")), " ")
}

// SameKey compares keys as FoldKey leaves them.
func SameKey(a, b string) bool { return a == b || FoldKey(a) == FoldKey(b) }

// hasAll tells whether there are keys, and each names a row.
func (c Copy) hasAll(keys []string) bool {
	return len(keys) > 0 && !slices.ContainsFunc(keys, func(key string) bool {
		return !slices.ContainsFunc(c.Rows, func(row Row) bool { return SameKey(row.Key, key) })
	})
}

// Changes gives the sorted keys of the rows that only one of two tables has, or that have other values.
func Changes(a, b Copy) []string {
	values := map[string][2][]string{dataset.TitleKey: {{a.Title}, {b.Title}}}
	for side, table := range []Copy{a, b} {
		for _, row := range table.Rows {
			both := values[row.Key]
			both[side] = append(append(both[side], row.Key), row.Texts()...)
			values[row.Key] = both
		}
	}
	var keys []string
	for key, both := range values {
		if !slices.Equal(both[0], both[1]) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}
