package search

import (
	"cmp"
	"slices"
)

// A Term must stand in the translation, in any of its spellings.
type Term [][]int32

// progress counts the tokens of terms that a translation has written, whole or under way at its
// end. It appends the tokens that would go on with the terms that are missing: none if none is.
func progress(terms []Term, tokens, next []int32) (int, []int32) {
	whole, underWay := 0, 0
	for _, term := range terms {
		if slices.ContainsFunc(term, func(spelling []int32) bool { return holds(tokens, spelling) }) {
			whole += len(slices.MaxFunc(term, func(a, b []int32) int { return len(a) - len(b) }))
			continue
		}
		for _, spelling := range term {
			n := min(len(spelling)-1, len(tokens))
			for !slices.Equal(tokens[len(tokens)-n:], spelling[:n]) {
				n--
			}
			if underWay = max(underWay, n); !slices.Contains(next, spelling[n]) {
				next = append(next, spelling[n])
			}
		}
	}
	return whole + underWay, next
}

func holds(tokens, run []int32) bool {
	for i := 0; i+len(run) <= len(tokens); i++ {
		if slices.Equal(tokens[i:i+len(run)], run) {
			return true
		}
	}
	return false
}

// steer reorders ranked candidates so that the beams are shared out among all degrees of
// progress, after Post and Vilar (2018): the furthest first, and then each degree's
// best in turn. It drops those that would end with a term missing.
func (s *beamSearch) steer(ranked []candidate) []candidate {
	var kept []candidate
	var tokens []int32
	taken, furthest := map[int]int{}, 0
	for _, c := range ranked {
		tokens = append(append(tokens[:0], c.parent.tokens[s.prompt:]...), c.token)
		var missing []int32
		c.progress, missing = progress(s.Terms, tokens, nil)
		switch {
		case !s.rules.ends(c.token) && !s.atLimit():
			taken[c.progress]++
			c.turn, furthest = taken[c.progress], max(furthest, c.progress)
		case len(missing) > 0:
			continue
		}
		kept = append(kept, c)
	}
	for i := range kept {
		if kept[i].turn == 1 && kept[i].progress == furthest {
			kept[i].turn = 0
		}
	}
	slices.SortStableFunc(kept, func(a, b candidate) int { return cmp.Compare(a.turn, b.turn) })
	return kept
}
