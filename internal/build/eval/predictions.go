package eval

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"xinfotabs/internal/problem"
	"xinfotabs/internal/records"
	"xinfotabs/langs"
)

// mostRuns stops a seed that differs on every line from being taken for so many runs.
const mostRuns = 200

// readAhead gives a function that gives the files in turn. Each is read while the one before it is used.
func readAhead(paths []string) (next func() (records.Sheet, error)) {
	start := func() (sheet func() (records.Sheet, error)) {
		if len(paths) > 0 {
			path := paths[0]
			paths, sheet = paths[1:], sync.OnceValues(func() (records.Sheet, error) {
				return records.Read(path, "id", "lang|language", "prediction|pred|predicted|predicted_label")
			})
			go func() { _, _ = sheet() }()
		}
		return sheet
	}
	coming := start()
	return func() (records.Sheet, error) {
		sheet, err := coming()
		coming = start()
		return sheet, err
	}
}

// readPredictions takes each file as a run, or as one for each value of its seed column.
func (c *corpus) readPredictions(ctx context.Context, paths []string, next func() (records.Sheet, error)) error {
	var problems problem.List
	for i, path := range paths {
		if earlier := sameFile(path, paths[:i]); earlier != "" {
			return fmt.Errorf("%s is given twice, which would hide the spread between runs: give each file once", earlier)
		}
		sheet, err := next()
		if err != nil {
			return err
		}
		if len(sheet.Rows) == 0 {
			return fmt.Errorf("%s has no predictions", path)
		}
		if err := c.readSheet(ctx, sheet, &problems); err != nil {
			return err
		}
	}
	// A line that was refused would be reported again as missing.
	if err := problems.Err(); err != nil {
		return err
	}
	for _, tag := range c.Manifest.Tags() {
		if l := c.languages[tag]; l != nil {
			l.orderRuns()
			l.findMissing(&problems)
		}
	}
	return problems.Err()
}

func (c *corpus) readSheet(ctx context.Context, sheet records.Sheet, problems *problem.List) error {
	id, lang, prediction, seed := sheet.Index("id"), sheet.Index("lang"), sheet.Index("prediction"), sheet.Index("seed")
	if err := c.load(ctx, c.tagsIn(sheet, lang)); err != nil {
		return err
	}
	// A fault in a language or a label would be on most lines, so each is told once.
	tags, labels := map[string]string{}, map[string]string{}
	for _, row := range sheet.Rows {
		tell := func(err error) { problems.Addf("%s: %w", sheet.Where(row), err) }
		l := c.languages[once(tags, row.Cell(lang), c.readTag, tell)]
		if l == nil {
			continue
		}
		e, err := c.find(l, strings.TrimSpace(row.Cell(id)))
		if err != nil {
			tell(err)
			continue
		} else if !c.wantsSplit(e.split.name) {
			continue
		}
		given := &e.split.run(sheet.Path, strings.TrimSpace(row.Cell(seed))).answers[e.index]
		switch {
		case len(e.split.runs) > mostRuns:
			return fmt.Errorf("%s: there are more than %d runs: give all of a run's lines the same seed", sheet.Where(row), mostRuns)
		case given.line > 0:
			tell(fmt.Errorf("%s in %s is repeated from %s: keep one, or tell runs apart by a seed column", e.id, l.tag, sheet.Where(records.Row{Line: given.line})))
		case e.judged():
			*given = answer{once(labels, row.Cell(prediction), c.labels.read, tell), row.Line}
		default:
			given.line = row.Line
		}
	}
	return nil
}

// tagsIn gives the languages to judge that a column names.
func (c *corpus) tagsIn(sheet records.Sheet, column int) []string {
	tags := map[string]string{}
	for _, row := range sheet.Rows {
		once(tags, row.Cell(column), c.readTag, func(error) {})
	}
	named := slices.Collect(maps.Values(tags))
	return slices.DeleteFunc(c.Manifest.Tags(), func(tag string) bool { return !slices.Contains(named, tag) })
}

// once reads each distinct text once, and gives "" for one that cannot be read.
func once(known map[string]string, text string, read func(string) (string, error), tell func(error)) string {
	if _, seen := known[text]; !seen {
		value, err := read(text)
		if known[text] = value; err != nil {
			known[text] = ""
			tell(err)
		}
	}
	return known[text]
}

// readTag gives "" for a language that is left out.
func (c *corpus) readTag(text string) (string, error) {
	language, err := langs.Parse(strings.TrimSpace(text))
	if err != nil || !c.wantsLanguage(language.String()) {
		return "", err
	}
	return language.String(), c.checkTag(language.String())
}

func (c *corpus) find(l *language, id string) (*example, error) {
	if e := l.byID[id]; e != nil {
		return e, nil
	}
	return nil, fmt.Errorf("%s has no example with the id %q: use the ids of the rows of %s that have a hypothesis", l.tag, id, filepath.Join(c.options.Dir, l.tag, "<split>.parquet"))
}
