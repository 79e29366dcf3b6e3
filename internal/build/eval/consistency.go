package eval

// pairs compares the answers of each two languages that have examples in common. An example
// with another label in one of them is left out, as its answers ought to differ.
func (r *Results) pairs() []Pair {
	pairs := []Pair{}
	for i, a := range r.Languages {
		for _, b := range r.Languages[i+1:] {
			pair, same := Pair{Langs: [2]string{a.Lang, b.Lang}, Answers: newMatrix(len(r.Labels))}, 0.0
			matched := map[*split][][2]int{}
			for _, e := range a.judged {
				twin := r.corpus.judgedIn(b.Lang, e.id)
				if twin == nil || twin.label != e.label {
					continue
				}
				if matched[e.split] == nil {
					matched[e.split] = matchRuns(e.split, twin.split)
				}
				for _, runs := range matched[e.split] {
					first, second := e.said(runs[0]), twin.said(runs[1])
					if r.count(pair.Answers, first, second); first == second {
						same += 1 / float64(len(matched[e.split]))
					}
				}
				pair.Examples++
			}
			if pair.Examples > 0 {
				pair.Agreement = percent(same / float64(pair.Examples))
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs
}

// matchRuns pairs each run that answered in both languages with itself. If none did, as with a
// model for each language, it pairs them in the order given.
func matchRuns(a, b *split) (matched [][2]int) {
	for i, run := range a.runs {
		if j := b.indexOf(run.source, run.seed); j >= 0 {
			matched = append(matched, [2]int{i, j})
		}
	}
	if matched == nil {
		for i := range min(len(a.runs), len(b.runs)) {
			matched = append(matched, [2]int{i, i})
		}
	}
	return matched
}
