package desk

import (
	"maps"
	"slices"
	"strings"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
)

// places is what is the same of the segments in every language.
type places struct {
	all  []place
	byID map[string]int32
	// byTable and byText give indexes into all. The texts are the input's, trimmed.
	byTable, byText    map[string][]int32
	examples           map[string]*dataset.Example
	categories, labels []string
}

type place struct {
	dataset.Segment
	category string
	// splits has several for a table that they share.
	splits []string
	// first is the index of the first place with this text.
	first int32
}

// mostLabels keeps free-text answers from being offered as labels.
const mostLabels = 50

// share makes a row use the place's copy of each text that they have in common.
func (p *place) share(s *output.Segment) {
	s.ID, s.Kind, s.TableID = p.ID, p.Kind, p.TableID
	for _, text := range []*string{&s.Source, &s.Translation} {
		if *text == p.Text {
			*text = p.Text
		}
	}
}

func newPlaces(data dataset.Dataset) *places {
	segments := data.Segments()
	p := &places{
		all: make([]place, len(segments)), byID: make(map[string]int32, len(segments)),
		byTable: map[string][]int32{}, byText: make(map[string][]int32, len(segments)/2), examples: map[string]*dataset.Example{},
	}
	splits, categories, labels := map[string][]string{}, map[string]bool{}, map[string]bool{}
	for _, split := range data.Splits {
		for _, id := range split.TableIDs() {
			splits[id], categories[data.Tables[id].Category] = append(splits[id], split.Name), true
		}
		own := []string{split.Name}
		for i, example := range split.Examples {
			p.examples[example.ID], splits[example.ID], labels[example.Label] = &split.Examples[i], own, true
		}
	}
	for i, segment := range segments {
		owner, text := segment.TableID, strings.TrimSpace(segment.Text)
		if segment.Kind == dataset.Hypothesis {
			owner = dataset.ExampleID(segment.ID)
		}
		twins := append(p.byText[text], int32(i))
		p.all[i] = place{segment, data.Tables[segment.TableID].Category, splits[owner], twins[0]}
		p.byID[segment.ID], p.byText[text], p.byTable[segment.TableID] = int32(i), twins, append(p.byTable[segment.TableID], int32(i))
	}
	delete(categories, "")
	delete(labels, "")
	if p.categories = slices.Sorted(maps.Keys(categories)); len(labels) <= mostLabels {
		p.labels = slices.Sorted(maps.Keys(labels))
	}
	return p
}
