package eval

import (
	"maps"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"
	"gonum.org/v1/gonum/stat"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/dataset"
)

func (r *Results) measure() error {
	c, labels := r.corpus, map[string]bool{}
	for _, label := range c.labels.known {
		labels[label] = true
	}
	for _, tag := range c.Manifest.Tags() {
		if l := c.gather(tag, labels); len(l.judged) > 0 {
			r.Languages = append(r.Languages, l)
		} else if len(c.options.To) > 0 && c.wantsLanguage(tag) {
			c.note("%s is in --to, but has nothing to judge", tag)
		}
	}
	if len(r.Languages) == 0 {
		return errNothing
	}
	r.Labels = slices.SortedFunc(maps.Keys(labels), compareLabels)
	iter.ForEach(r.Languages, r.scoreLanguage)
	for _, l := range r.Languages {
		r.Mean += l.Accuracy / Percent(len(r.Languages))
	}
	r.Consistency, r.Notes = r.pairs(), c.notes
	return nil
}

func (r *Results) scoreLanguage(l *Language) {
	l.Score = r.score(l.judged)
	l.By = map[string][]Group{
		bySplit: r.groups(l.judged, func(e *example) []string { return []string{e.split.name} }, dataset.CompareSplits),
		byRisk:  r.groups(l.judged, func(e *example) []string { return riskBand(e.risk) }, strings.Compare),
	}
	for column, name := range r.corpus.by {
		l.By[name] = r.groups(l.judged, func(e *example) []string { return e.values[column] }, strings.Compare)
	}
}

// gather finds a language's judged examples, and adds their labels and answers to labels.
func (c *corpus) gather(tag string, labels map[string]bool) Language {
	l, unlabelled := Language{Lang: tag}, 0
	if c.languages[tag] == nil {
		return l
	}
	if warning := c.languages[tag].warning; warning != "" {
		c.note("%s", warning)
	}
	for _, s := range c.languages[tag].splits {
		for _, e := range s.examples {
			switch {
			case len(s.runs) == 0:
			case e.excluded:
				l.Excluded++
			case !e.judged():
				unlabelled++
			default:
				if l.judged, labels[e.label] = append(l.judged, e), true; e.relabelled {
					l.Relabelled++
				}
				if tag != c.source() {
					e.original = c.judgedIn(c.source(), e.id)
				}
				for run := range s.runs {
					labels[e.said(run)] = true
				}
			}
		}
	}
	if l.Excluded+l.Relabelled > 0 {
		c.note("%s: reviewers excluded %d examples, which are left out, and relabelled %d", tag, l.Excluded, l.Relabelled)
	}
	if unlabelled > 0 {
		c.note("%s: %d examples have no label, and are left out", tag, unlabelled)
	}
	return l
}

func (r *Results) groups(examples []*example, values func(*example) []string, order func(a, b string) int) []Group {
	members, groups := map[string][]*example{}, []Group{}
	for _, e := range examples {
		for _, value := range values(e) {
			members[value] = append(members[value], e)
		}
	}
	for _, value := range slices.SortedFunc(maps.Keys(members), order) {
		groups = append(groups, Group{value, r.score(members[value])})
	}
	return groups
}

func (r *Results) score(examples []*example) Score {
	s := Score{Examples: len(examples), Confusion: newMatrix(len(r.Labels))}
	var shares, inSource []float64
	right, even := make([]float64, len(examples[0].split.runs)), true
	for _, e := range examples {
		shares, even = append(shares, e.share()), even && len(e.split.runs) == len(right)
		for run := range e.split.runs {
			if r.count(s.Confusion, e.label, e.said(run)); even && e.said(run) == e.label {
				right[run]++
			}
		}
		if e.original != nil {
			inSource = append(inSource, e.original.share())
		}
	}
	// More runs are not more examples, so they do not narrow the interval.
	share := corrections.Wilson(shares)
	s.Accuracy, s.Low, s.High = percent(share.Mean), percent(share.Low), percent(share.High)
	if even && len(right) > 1 {
		for run := range right {
			right[run] /= float64(len(examples))
			s.Runs = append(s.Runs, percent(right[run]))
		}
		s.Deviation = new(percent(stat.StdDev(right, nil)))
	}
	if len(inSource) == len(examples) {
		s.SourceAccuracy = new(percent(stat.Mean(inSource, nil)))
		s.Gap = new(s.Accuracy - *s.SourceAccuracy)
	}
	return s
}

func (r *Results) count(m Matrix, row, column string) {
	m[slices.Index(r.Labels, row)][slices.Index(r.Labels, column)]++
}

// judgedIn gives an example in another language, or nil if it is not judged there.
func (c *corpus) judgedIn(tag, id string) *example {
	if l := c.languages[tag]; l != nil {
		if e := l.byID[id]; e != nil && e.judged() && len(e.split.runs) > 0 {
			return e
		}
	}
	return nil
}

func percent(share float64) Percent { return Percent(100 * share) }
