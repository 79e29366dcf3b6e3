package build

import (
	"cmp"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/build/brief"
	"xinfotabs/internal/build/repair"
	"xinfotabs/internal/dataset"
	"xinfotabs/linearize"
)

// A selection gives some segments, by index, with their units.
type selection func() (places []int, units []repair.Unit)

func (t *translation) ofKind(kind dataset.Kind) selection {
	return func() (places []int, units []repair.Unit) {
		for _, i := range t.part.segments {
			if text := &t.part.texts[i]; text.Kind == kind && text.Text != "" && !t.part.adoptIfSound(i) {
				places = append(places, i)
			}
		}
		places = slices.DeleteFunc(places, t.part.adoptRepeatedKey)
		return places, t.units(places)
	}
}

func (t *translation) units(places []int) []repair.Unit {
	texts := make([]brief.Text, len(places))
	for n, i := range places {
		texts[n] = t.part.texts[i]
	}
	units := t.part.briefer.Units(texts)
	if t.forced {
		iter.ForEachIdx(units, func(n int, unit *repair.Unit) {
			// After a caption that stayed in the source's language, a model goes on in that language.
			if topic := texts[n].Topic; len(unit.Frame) > 0 && topic != texts[n].Table.Category && repair.Alike(cmp.Or(t.part.topics[topic], topic), topic) {
				unit.Frame[0] = ""
			}
			unit.Prefix = t.prefix(texts[n], unit.Frame)
		})
	}
	return units
}

// prefix gives a frame as it was settled. A heading that could not be translated stands as it is.
func (t *translation) prefix(text brief.Text, frame linearize.Frame) string {
	settled := slices.Clone(frame)
	for n, translated := range []string{t.part.topics[text.Topic], t.part.keys[tableKey{text.Table, text.Key}]}[:len(frame)] {
		if translated != "" && linearize.Translatable(frame[n]) {
			settled[n] = translated
		}
	}
	return settled.String()
}
