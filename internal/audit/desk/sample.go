package desk

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/journal"
)

// A Sample says which segments are rated for the human score.
type Sample struct {
	Size int
	Seed uint64
}

// A Question is a segment as a rater sees it: the machine's text, with no score, flag or correction.
type Question struct {
	ID          string       `json:"id"`
	Kind        dataset.Kind `json:"kind"`
	Category    string       `json:"category"`
	Title       string       `json:"title"`
	Key         string       `json:"key"`
	Source      string       `json:"source"`
	Translation string       `json:"translation"`
	Seen        string       `json:"seen"`
}

// A Sitting is where a rater stands.
type Sitting struct {
	Done  int `json:"done"`
	Total int `json:"total"`
	// Next is nil once all are rated.
	Next *Question `json:"next"`
}

// Sitting gives the first segment of the sample that a person has not rated.
func (d *Desk) Sitting(tag, by string, sample Sample) (Sitting, error) {
	return withLanguage(d, tag, func(l *language) (sitting Sitting, err error) {
		if l == l.source {
			return sitting, journal.Refuse("%s is the source: choose a translation to rate", tag)
		}
		if l.samples[sample] == nil {
			l.samples[sample] = l.draw(sample)
		}
		for _, r := range l.samples[sample] {
			if _, done := l.Log.Ratings(tag, r.segment())[strings.TrimSpace(by)]; done {
				sitting.Done++
			} else if sitting.Next == nil {
				sitting.Next = new(r.question())
			}
			sitting.Total++
		}
		return sitting, nil
	})
}

func (r row) question() Question {
	machine, place := r.segment().Uncorrected(), r.place()
	return Question{
		machine.ID, machine.Kind, place.category, r.Input.Tables[machine.TableID].Title, place.Key,
		machine.Source, machine.Translation, digest(machine.Source, machine.Translation),
	}
}

// draw takes hypotheses and tables' segments in turn, as the paper scores them apart. Each kind is
// in the order of a hash of the seed and the id, so that every rater and language has the same
// sample, and any first part of it is a random one too.
func (l *language) draw(sample Sample) (drawn []row) {
	type lot struct {
		number uint64
		row
	}
	var kinds [2][]lot
	for rank := range l.rows {
		r, kind := row{l, int32(rank)}, 1
		if r.place().Kind == dataset.Hypothesis {
			kind = 0
		}
		if strings.TrimSpace(r.place().Text) != "" {
			sum := sha256.Sum256(fmt.Appendf(nil, "%d %s", sample.Seed, r.place().ID))
			kinds[kind] = append(kinds[kind], lot{binary.BigEndian.Uint64(sum[:]), r})
		}
	}
	for _, lots := range kinds {
		slices.SortFunc(lots, func(a, b lot) int { return cmp.Compare(a.number, b.number) })
	}
	for i := 0; i < max(len(kinds[0]), len(kinds[1])); i++ {
		for _, lots := range kinds {
			if i < len(lots) && len(drawn) < sample.Size {
				drawn = append(drawn, lots[i].row)
			}
		}
	}
	return drawn
}
