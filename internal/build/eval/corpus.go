package eval

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/premise"
	"xinfotabs/langs"
)

// A corpus is what is judged of a build. A language is read when it is first needed.
type corpus struct {
	*corrections.Folder
	options Options
	labels  labelSet
	by      []string
	// values has valuesOf each example, by split. Every language shares them.
	values    map[string][][][]string
	examples  int
	languages map[string]*language
	notes     []string
}

func openCorpus(options Options) (*corpus, error) {
	folder, err := corrections.Open(options.Dir)
	if err != nil {
		return nil, err
	}
	if options.Model == "" {
		folder.Manifest.Premise = premise.Form{} // Only a model reads premises.
	}
	c := &corpus{options: options, Folder: folder, languages: map[string]*language{}, values: map[string][][][]string{}}
	for _, to := range options.To {
		if err := c.checkTag(to.String()); err != nil {
			return nil, err
		}
	}
	for _, name := range options.Splits {
		if all := c.Input.SplitNames(); !slices.Contains(all, name) {
			return nil, fmt.Errorf("%s has no split %q: choose from %s", options.Dir, name, strings.Join(all, ","))
		}
	}
	if c.by, err = chooseColumns(c.Input, options.By); err != nil {
		return nil, err
	}
	known := map[string]bool{}
	for _, split := range c.Input.Splits {
		values := make([][][]string, len(split.Examples))
		for i, e := range split.Examples {
			known[strings.TrimSpace(e.Label)], values[i] = true, valuesOf(c.by, c.Input, split, e)
		}
		c.values[split.Name], c.examples = values, c.examples+len(values)
	}
	if delete(known, ""); len(known) == 0 {
		return nil, fmt.Errorf("%s has no labels to judge by", options.Dir)
	}
	c.labels, err = newLabelSet(slices.SortedFunc(maps.Keys(known), compareLabels), options.Labels)
	return c, err
}

func (c *corpus) source() string { return c.Manifest.Source.String() }

func (c *corpus) checkTag(tag string) error {
	if tags := c.Manifest.Tags(); !slices.Contains(tags, tag) {
		return fmt.Errorf("%s has no %s: its languages are %s", c.options.Dir, tag, strings.Join(tags, ","))
	}
	return nil
}

func (c *corpus) wantsLanguage(tag string) bool {
	return len(c.options.To) == 0 || slices.ContainsFunc(c.options.To, func(to langs.Language) bool { return to.String() == tag })
}

func (c *corpus) wantsSplit(name string) bool {
	return len(c.options.Splits) == 0 || slices.Contains(c.options.Splits, name)
}

func (c *corpus) note(format string, args ...any) {
	c.notes = append(c.notes, fmt.Sprintf(format, args...))
}
