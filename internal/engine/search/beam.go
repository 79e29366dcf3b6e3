package search

import (
	"errors"
	"slices"

	"xinfotabs/internal/engine/layer"
	"xinfotabs/internal/engine/model"
)

// beamSearch keeps the likeliest few translations going. With one beam it is greedy search.
type beamSearch struct {
	*Task
	rules  *Rules
	memory *model.Memory

	// prompt and generated count the tokens of every beam, given and chosen. used counts slots.
	prompt, generated, used int
	beams, spare            []beam
	predictions             []layer.Prediction
	candidates              []candidate
	// ranks holds those of the best finished translations, best first.
	ranks []float32
}

// A beam is a translation under way. Its last token is still to be fed.
type beam struct {
	tokens, slots []int32
	logProbs      []float32
	total         float32
}

// A candidate is a beam with one more token.
type candidate struct {
	parent         *beam
	token          int32
	logProb, total float32
	forced         bool
	// progress and turn serve a search with Terms.
	progress, turn int
}

func newBeamSearch(task *Task, rules *Rules, memory *model.Memory) *beamSearch {
	prompt := slices.Concat(rules.Start, task.Opening, task.Prefix)
	s := &beamSearch{Task: task, rules: rules, memory: memory, prompt: len(prompt), generated: len(task.Opening), used: len(prompt)}
	s.beams, s.spare = make([]beam, 1, task.Beam), make([]beam, task.Beam)
	s.beams[0] = beam{tokens: prompt, slots: inOrder(len(prompt))}
	s.predictions = make([]layer.Prediction, task.Beam)
	return s
}

func (s *beamSearch) feed(feeds []model.Feed) []model.Feed {
	for i, b := range s.beams {
		p := &s.predictions[i]
		p.Count, p.Banned = s.Beam, s.rules.banned(p.Banned[:0], b.tokens)
		if s.Beam > 1 {
			p.Count += len(s.rules.End) // Enough to fill every beam, whichever candidates end.
		}
		_, watched := progress(s.Terms, b.tokens[s.prompt:], nil)
		if s.mustEnd() {
			watched = s.rules.ForcedEnd
		}
		p.Watched = p.Watched[:0]
		for _, token := range watched {
			p.Watched = append(p.Watched, layer.Choice{Token: token})
		}
		if len(b.tokens) == s.prompt {
			return feedAll(feeds, s.memory, b.tokens, s.predictions[:1])
		}
		feeds = append(feeds, model.Feed{Memory: s.memory, Token: b.tokens[len(b.tokens)-1], Slots: b.slots, Next: p})
	}
	return feeds
}

func (s *beamSearch) atLimit() bool { return s.generated+1 >= s.MaxTokens }
func (s *beamSearch) mustEnd() bool { return s.atLimit() && len(s.rules.ForcedEnd) > 0 }

func (s *beamSearch) advance() bool {
	next := s.spare[:0]
	for place, c := range s.rankCandidates() {
		switch {
		case s.atLimit() || s.rules.ends(c.token):
			if place < s.Beam || len(s.Terms) > 0 {
				s.finish(c)
			}
		case len(next) < s.Beam:
			next = next[:len(next)+1]
			next[len(next)-1].follow(c, int32(s.used))
			s.used++
		}
	}
	s.beams, s.spare = next, s.beams
	s.generated++
	if len(s.beams) == 0 && len(s.ranks) == 0 {
		s.Result.Cut = s.generated >= s.MaxTokens
		if !s.Result.Cut {
			s.Result.Err = errors.New("the model gives no usable probabilities for this text")
		}
	}
	return len(s.beams) == 0 || s.settled()
}

func (s *beamSearch) rankCandidates() []candidate {
	s.candidates = s.candidates[:0]
	for i := range s.beams {
		b, p := &s.beams[i], &s.predictions[i]
		if s.mustEnd() {
			end := p.Watched[0]
			forced := len(p.Best) == 0 || p.Best[0].Token != end.Token
			s.candidates = append(s.candidates, candidate{parent: b, token: end.Token, logProb: end.Logit - p.LogTotal, total: b.total, forced: forced})
			continue
		}
		base := p.LogTotal
		if s.rules.Renormalize {
			base = p.LogAllowed
		}
		for _, choice := range p.Watched {
			if !slices.Contains(p.Best, choice) {
				p.Best = append(p.Best, choice)
			}
		}
		for _, choice := range p.Best {
			s.candidates = append(s.candidates, candidate{parent: b, token: choice.Token, logProb: choice.Logit - p.LogTotal, total: b.total + (choice.Logit - base)})
		}
	}
	slices.SortStableFunc(s.candidates, func(a, b candidate) int { return descending(a.total, b.total) })
	if len(s.Terms) > 0 {
		return s.steer(s.candidates)
	}
	return s.candidates
}

func (b *beam) follow(c candidate, slot int32) {
	b.tokens = append(append(b.tokens[:0], c.parent.tokens...), c.token)
	b.slots = append(append(b.slots[:0], c.parent.slots...), slot)
	b.logProbs = append(append(b.logProbs[:0], c.parent.logProbs...), c.logProb)
	b.total = c.total
}

func (s *beamSearch) finish(c candidate) {
	rank := s.rules.rank(c.total, s.generated+1)
	if len(s.Terms) > 0 {
		rank = c.total // By the mean, padding with easy words would pay for an unlikely term.
	}
	if len(s.ranks) == 0 || rank > s.ranks[0] {
		var whole beam
		whole.follow(c, 0)
		s.Result = Result{Tokens: whole.tokens[s.prompt:], LogProbs: whole.logProbs, Cut: c.forced || !s.rules.ends(c.token)}
	}
	s.ranks = append(s.ranks, rank)
	slices.SortFunc(s.ranks, descending)
	s.ranks = s.ranks[:min(len(s.ranks), s.Beam)]
}

// settled tells whether enough translations have finished that no beam looks like passing them.
func (s *beamSearch) settled() bool {
	if len(s.Terms) > 0 {
		return len(s.ranks) > 0 && !slices.ContainsFunc(s.beams, func(b beam) bool { return b.total > s.ranks[0] })
	}
	if len(s.ranks) < s.Beam {
		return false
	}
	length := s.generated
	if s.rules.EarlyStopping == "never" && s.rules.LengthPenalty > 0 {
		length = s.MaxTokens
	}
	return s.rules.EarlyStopping == true || s.rules.rank(s.beams[0].total, length) <= s.ranks[s.Beam-1]
}
