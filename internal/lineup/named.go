package lineup

import "cmp"

// NamedScorer gives the model and the precision that the flags, or else the config file, name
// for a score. Either is empty if neither does.
func (o Options) NamedScorer(score string) (model, precision string, err error) {
	s, err := readSettings(o)
	return cmp.Or(s.flags.Scorers[score], s.config.Scorers[score]), cmp.Or(s.flags.Precision, s.config.Precision), err
}
